package reference

import (
	"fmt"
	"slices"
	"strings"

	"esrepro/pipeline/internal/config"
)

// escape keeps plain text plain, also inside a table. Backquotes still mark code.
var escape = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "<", "&lt;", "$", `\$`, "~", `\~`).Replace

// Markdown returns the reference of the common keys, the studies and the forms of their tables.
func Markdown(c config.Catalogue) string {
	var b strings.Builder
	b.WriteString("## Keys of every study\n")
	writeGroups(&b, group{kind: kinds[0], entries: keyEntries(config.CommonKeys)})
	common, each := studyGroups(c.Studies)
	b.WriteString("\n## Shared by several studies\n")
	writeGroups(&b, common...)
	b.WriteString("\n## Studies\n")
	for i, s := range c.Studies {
		fmt.Fprintf(&b, "\n### `%s`\n\n%s %s\n", s.Name, escape(sentence(s.Help)), routes(s))
		writeGroups(&b, each[i]...)
		if claims := c.ClaimsOn(s); claims != nil {
			fmt.Fprintf(&b, "\nClaims: %s.\n", codes(claims))
		}
	}
	all := variants(c.Studies)
	for i, v := range all {
		title, repeats := v.title(all[:i], "`")
		if fmt.Fprintf(&b, "\n## %s\n", title); repeats {
			continue
		}
		shared, each := formGroups(v.Variant)
		for i, f := range v.Forms {
			fmt.Fprintf(&b, "\n`%s`: %s.\n", pattern(v.Variant, f), escape(strings.TrimSuffix(f.Help, ".")))
			writeGroups(&b, each[i])
		}
		if !isEmpty(shared) {
			b.WriteString("\nIn several forms:\n")
			writeGroups(&b, shared)
		}
	}
	return b.String()
}

func codes(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }

// writeGroups writes the shared names of some groups, and a table for each that has entries of its own.
func writeGroups(b *strings.Builder, groups ...group) {
	for _, g := range slices.DeleteFunc(slices.Clone(groups), isEmpty) {
		if g.shared != nil {
			fmt.Fprintf(b, "\nShared %s: %s.\n", strings.ToLower(g.plural()), codes(g.shared))
		}
		if g.entries == nil {
			continue
		}
		header := []string{g.kind, "Meaning"}
		if g.kind == kinds[0] {
			header = append(header, "Allowed", "Default")
		}
		fmt.Fprintf(b, "\n|%s|\n|%s\n", strings.Join(header, "|"), strings.Repeat("---|", len(header)))
		for _, e := range g.entries {
			fields := []string{"`" + e.name + "`", escape(e.help), escape(e.allowed), escape(e.fallback)}
			fmt.Fprintf(b, "|%s|\n", strings.Join(fields[:len(header)], "|"))
		}
	}
}
