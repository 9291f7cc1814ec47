package markdown

import (
	"regexp"
	"strings"
	"unicode"

	"esrepro/experiments/exhibit/tex"
)

// Link returns markup as a link to a target that needs no quoting.
func Link(markup, target string) string { return "[" + markup + "](" + target + ")" }

// GitHub finds formulas after it has read Markdown's escapes, but not across HTML elements.
var entities = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "$", "<span>&#36;</span>")

// blockStart matches the starts of a list item, a rule and a heading's underline.
var blockStart = regexp.MustCompile(`^(\d+[.)]( |$)|[-+=])`)

// Text returns markup that shows a plain text on one line.
func Text(s string) string { return Opening(Inline(s)) }

// Opening keeps the markup of a text from starting a list or a rule, where it opens a line.
func Opening(s string) string {
	if start := strings.TrimSpace(blockStart.FindString(s)); start != "" {
		return s[:len(start)-1] + `\` + s[len(start)-1:]
	}
	return s
}

// Inline is Text for a place that does not start a line.
func Inline(s string) string {
	runes := []rune(oneLine(s))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	var b strings.Builder
	for i, r := range runes {
		if strings.ContainsRune("\\`*[]|~#", r) || r == '_' && (!inWord(i-1) || !inWord(i+1)) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return entities.Replace(b.String())
}

// oneLine turns each run of blanks and control characters into a space.
func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	}), " ")
}

// Rich is Inline for a text that may hold formulas between dollar signs. Only those that package
// tex can read become formulas, so none runs a command.
func Rich(s string) string {
	var b strings.Builder
	spans, _ := tex.Parse(oneLine(s)) // what it cannot read stays text
	for _, span := range spans {
		if span.Math != nil && !strings.Contains(span.Text, "`") {
			b.WriteString("$`" + strings.Trim(span.Text, "$") + "`$")
			continue
		}
		core := strings.TrimSpace(span.Text)
		before, after, _ := strings.Cut(span.Text, core)
		b.WriteString(before + Inline(core) + after)
	}
	return b.String()
}
