// Package tex reads the TeX that people type in labels: Greek, operators, sub- and superscripts, accents,
// fractions and roots, between dollar signs. It knows a fixed list of commands and runs none,
// so that whatever is drawn or typeset from its nodes is harmless.
package tex

import (
	"cmp"
	"strings"
	"unicode"
)

// A Span is a formula, or the plain text between formulas.
type Span struct {
	Text string // a formula's source, with its dollar signs
	Math []Node // nil for plain text
}

// A Node is a part of a formula.
type Node struct {
	Kind        Kind
	Text        string // the characters of a Symbol, Word or Space, or the combining mark of an Accent
	Face        Face
	Body, Under []Node // Under is a denominator, or the degree of a root
}

// A Kind says what a Node is.
type Kind int

// The kinds. A script belongs to the node before it.
const (
	Symbol   Kind = iota
	Word          // upright text
	Function      // a name such as log
	Space
	Group
	Subscript
	Superscript
	Fraction
	Root
	Accent
)

// A Face is the alphabet of a Symbol.
type Face int

// The faces. Italic leaves digits and Greek capitals upright, as TeX does.
const (
	Italic Face = iota
	Upright
	Bold
	Script
	Blackboard
)

// Parse splits a text into spans. A formula that it cannot read stays plain text, and gives the error.
// A dollar sign is plain after a backslash, without a partner, and in prices such as "$5 or $6".
func Parse(text string) (spans []Span, err error) {
	var plain strings.Builder
	flush := func() {
		if plain.Len() > 0 {
			spans = append(spans, Span{Text: plain.String()})
			plain.Reset()
		}
	}
	for text != "" {
		n := 1
		if strings.HasPrefix(text, `\$`) {
			text = text[1:]
		} else if end := formulaEnd(text); end > 0 {
			nodes, fault := parse(text[1 : end-1])
			if n, err = end, cmp.Or(err, fault); nodes != nil && fault == nil {
				flush()
				spans, text = append(spans, Span{text[:n], nodes}), text[n:]
				continue
			}
		}
		plain.WriteString(text[:n])
		text = text[n:]
	}
	flush()
	return spans, err
}

// formulaEnd returns the length of the formula that starts a text, or 0.
func formulaEnd(text string) int {
	if text[0] != '$' {
		return 0
	}
	n := strings.IndexByte(text[1:], '$')
	if n <= 0 || text[n] == '\\' {
		return 0
	}
	source, rest := text[1:1+n], text[2+n:]
	price := strings.TrimSpace(source) != source || rest != "" && unicode.IsDigit(rune(rest[0]))
	if price && !strings.ContainsAny(source, `\^_`) {
		return 0
	}
	return n + 2
}

// Literal returns a text in which Parse finds no formula, and which reads as s does.
func Literal(s string) string { return strings.ReplaceAll(s, "$", `\$`) }

// Words splits a text at the blanks outside its formulas.
func Words(text string) []string {
	if !strings.Contains(text, "$") {
		return strings.Fields(text)
	}
	const blank = "\x00" // stands for a blank inside a formula
	var joined strings.Builder
	spans, _ := Parse(strings.ReplaceAll(text, blank, " "))
	for _, s := range spans {
		if s.Math == nil {
			joined.WriteString(Literal(s.Text))
		} else {
			joined.WriteString(strings.Join(strings.Fields(s.Text), blank))
		}
	}
	words := strings.Fields(joined.String())
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], blank, " ")
	}
	return words
}
