// Package markdown composes documents and writes them as GitHub's Markdown. Whatever passes through
// Text, Inline or Rich stays text.
package markdown

import (
	"bytes"
	"fmt"
	"strings"
)

// A Document is a list of blocks. Its methods take markup unless they say otherwise.
type Document struct {
	Blocks []Block

	medium Medium
}

// A Block is markup, a figure or a table.
type Block struct {
	Markup  string
	Heading *Heading // what the markup is, if it is one
	Figure  *Figure
	Grid    *Grid
	Medium  Medium
}

// A Medium says where a block appears.
type Medium int

// The media.
const (
	Everywhere Medium = iota
	Files             // the Markdown files of the results folder
	Web               // the web page
)

// A Heading is an entry for the navigation.
type Heading struct {
	Level     int
	ID, Title string
}

// A Figure is a picture with its caption.
type Figure struct {
	Target      string // relative to the document
	Description string // plain text, for those who cannot see it
	Caption     string
}

func (d *Document) add(b Block) {
	b.Medium = d.medium
	d.Blocks = append(d.Blocks, b)
}

// Only adds blocks that appear in one medium.
func (d *Document) Only(m Medium, write func()) {
	d.medium = m
	write()
	d.medium = Everywhere
}

// Heading starts a section whose title is text. Link(…, "#"+id) leads to it, if it has an id.
func (d *Document) Heading(level int, id, title string) {
	d.add(Block{Markup: strings.Repeat("#", level) + " " + Anchor(id) + Rich(title), Heading: &Heading{level, id, title}})
}

// Anchor returns the markup of a place that Link(…, "#"+id) leads to. The id needs no quoting, and may be empty.
func Anchor(id string) string {
	if id == "" {
		return ""
	}
	return `<a id="` + id + `"></a>`
}

// Paragraph adds a block.
func (d *Document) Paragraph(format string, args ...any) {
	d.add(Block{Markup: fmt.Sprintf(format, args...)})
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

// Figure adds a picture.
func (d *Document) Figure(f Figure) { d.add(Block{Figure: &f}) }

// Bytes returns the document as Markdown.
func (d *Document) Bytes() ([]byte, error) {
	var out bytes.Buffer
	for _, b := range d.Blocks {
		if b.Medium == Web {
			continue
		}
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		switch {
		case b.Figure != nil:
			fmt.Fprintf(&out, "![%s](%s)\n\n%s\n", alternative(b.Figure.Description), b.Figure.Target, b.Figure.Caption)
		case b.Grid != nil:
			if err := b.Grid.write(&out); err != nil {
				return nil, err
			}
		default:
			out.WriteString(b.Markup + "\n")
		}
	}
	return out.Bytes(), nil
}

// alternative returns the first sentences of a description, since Markdown is also read as it is typed.
// It cannot hold the elements that Inline makes.
func alternative(description string) string {
	const enough = 60 // characters
	for start := enough; start < len(description); start++ {
		if strings.HasPrefix(description[start:], "; ") || strings.HasPrefix(description[start:], ". ") {
			description = description[:start] + "."
		}
	}
	return strings.NewReplacer("<span>", "", "</span>", "").Replace(Inline(description))
}
