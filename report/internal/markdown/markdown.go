// Package markdown writes GitHub's Markdown. Whatever passes through Text stays text.
package markdown

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// A Document is Markdown in the making. Its methods take markup unless they say otherwise.
type Document struct {
	Headings []Heading

	text bytes.Buffer
	err  error
}

// Bytes returns the document, and any error in writing it.
func (d *Document) Bytes() ([]byte, error) { return d.text.Bytes(), d.err }

// A Heading is an entry for the navigation.
type Heading struct {
	Level     int
	ID, Title string
}

// Heading starts a section whose title is plain text, and to which Link(…, "#"+id) leads.
func (d *Document) Heading(level int, id, title string) {
	d.Headings = append(d.Headings, Heading{level, id, title})
	d.Paragraph(`%s <a id="%s"></a>%s`, strings.Repeat("#", level), id, Text(title))
}

// Paragraph adds a block.
func (d *Document) Paragraph(format string, args ...any) {
	if d.text.Len() > 0 {
		d.text.WriteByte('\n')
	}
	fmt.Fprintf(&d.text, format+"\n", args...)
}

// List adds a bulleted list, if there are any items.
func (d *Document) List(items []string) {
	if len(items) > 0 {
		d.Paragraph("- %s", strings.Join(items, "\n- "))
	}
}

// Code adds a block of plain text in a language. GitHub typesets the language "math".
func (d *Document) Code(language, code string) {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	d.Paragraph("%s%s\n%s\n%s", fence, language, strings.TrimSpace(code), fence)
}

// Fold adds blocks that stay hidden until the reader opens them. The summary is plain text.
func (d *Document) Fold(summary string, write func()) {
	d.Paragraph("<details><summary>%s</summary>", entities.Replace(oneLine(summary)))
	write()
	d.Paragraph("</details>")
}

// Link returns markup as a link to a target that needs no quoting.
func Link(markup, target string) string { return "[" + markup + "](" + target + ")" }

// GitHub finds formulas after it has read Markdown's escapes, but not across HTML elements.
var entities = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "$", "<span>&#36;</span>")

// blockStart matches the starts of a list item, a rule and a heading's underline.
var blockStart = regexp.MustCompile(`^(\d+[.)]( |$)|[-+=])`)

// Text returns markup that shows a plain text on one line.
func Text(s string) string {
	s = Inline(s)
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
