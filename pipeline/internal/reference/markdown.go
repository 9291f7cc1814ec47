package reference

import (
	"cmp"
	"fmt"
	"strings"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/config"
)

// escape keeps plain text plain, also inside a table. Backquotes still mark code.
var escape = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "<", "&lt;", "$", `\$`, "~", `\~`).Replace

// Markdown returns the reference of the common keys, the studies and the forms of their tables.
func Markdown(c config.Catalogue) string {
	var b strings.Builder
	b.WriteString("## Keys of every study\n")
	keyTable(&b, config.CommonKeys)
	b.WriteString("\n## Studies\n")
	for _, s := range c.Studies {
		markdownStudy(&b, s, c.ClaimsOn(s))
	}
	for _, v := range variants(c.Studies) {
		fmt.Fprintf(&b, "\n## Forms of `%s`\n", strings.Join(v.keys, "` and `"))
		for _, f := range v.Forms {
			fmt.Fprintf(&b, "\n`%s`: %s.\n", pattern(v.Variant, f), escape(strings.TrimSuffix(f.Help, ".")))
			keyTable(&b, f.Keys)
		}
	}
	return b.String()
}

func markdownStudy(b *strings.Builder, s *study.Study, claims []string) {
	fmt.Fprintf(b, "\n### `%s`\n\n%s %s\n", s.Name, escape(sentence(s.Help)), routes(s))
	keyTable(b, s.Keys)
	table(b, []string{"Quantity", "Meaning"}, s.Quantities, func(q study.Quantity) []string {
		return []string{q.Name, quantityHelp(q)}
	})
	table(b, []string{"Curve", "Meaning"}, s.Curves, func(c study.Curve) []string { return []string{c.Name, c.Help} })
	if claims != nil {
		fmt.Fprintf(b, "\nClaims: `%s`.\n", strings.Join(claims, "`, `"))
	}
}

func keyTable(b *strings.Builder, keys []param.Key) {
	table(b, []string{"Key", "Meaning", "Allowed", "Default"}, keys, func(key param.Key) []string {
		return []string{key.Name, key.Help, config.Describe(key.Type), cmp.Or(fallback(key), "required")}
	})
}

// table writes a row for each item, if there is any. The first column holds names.
func table[T any](b *strings.Builder, header []string, items []T, row func(T) []string) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintf(b, "\n| %s |\n|%s\n", strings.Join(header, " | "), strings.Repeat("---|", len(header)))
	for _, item := range items {
		fields := row(item)
		fmt.Fprintf(b, "| `%s` |", fields[0])
		for _, text := range fields[1:] {
			fmt.Fprintf(b, " %s |", escape(text))
		}
		b.WriteString("\n")
	}
}
