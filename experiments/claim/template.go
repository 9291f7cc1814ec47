package claim

import (
	"errors"
	"strings"

	"esrepro/experiments/formula"
)

// A Template is a sentence with formulas in braces: "For {cell}, the lemma gives {rate / beta}."
// The name cell stands for the keys of the cell.
type Template []Phrase

// A Phrase is some text, and the formula after it if there is one.
type Phrase struct {
	Text    string
	Formula *formula.Node
	Cell    bool // the cell's keys follow the text
}

// ParseTemplate reads a template.
func ParseTemplate(text string) (t Template, err error) {
	for text != "" {
		before, rest, opened := strings.Cut(text, "{")
		inside, after, closed := strings.Cut(rest, "}")
		p := Phrase{Text: before, Cell: strings.TrimSpace(inside) == "cell"}
		if opened != closed || strings.Contains(before, "}") {
			return nil, errors.New("its braces do not match; they enclose a formula, as in {rate}")
		}
		if opened && !p.Cell {
			if p.Formula, err = formula.Parse(inside); err != nil {
				return nil, err
			}
		}
		t, text = append(t, p), after
	}
	return t, nil
}

// fill returns the sentence for a comparison, given the values of its formulas in order.
func (t Template) fill(c Comparison, values []Value) string {
	var b strings.Builder
	for _, p := range t {
		b.WriteString(p.Text)
		if p.Cell {
			b.WriteString(c.Label())
		} else if p.Formula != nil {
			b.WriteString(brief(values[0].Row))
			values = values[1:]
		}
	}
	return b.String()
}

func (t Template) formulas() (nodes []*formula.Node) {
	for _, p := range t {
		if p.Formula != nil {
			nodes = append(nodes, p.Formula)
		}
	}
	return nodes
}
