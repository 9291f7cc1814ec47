package tex

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxDepth bounds the nesting of a formula, well below that at which TeX gives up.
const maxDepth = 20

type parser struct {
	rest  string
	face  Face
	depth int
	err   error
}

func parse(source string) ([]Node, error) {
	p := parser{rest: source}
	nodes := p.list("")
	return nodes, p.err
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.rest = ""
}

func (p *parser) skip(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimSpace(p.rest), prefix)
	return found
}

// list reads nodes up to a closing bracket, or to the end if there is none to find.
func (p *parser) list(closing string) (nodes []Node) {
	for closing == "" || !p.skip(closing) {
		if p.rest = strings.TrimSpace(p.rest); p.rest == "" {
			if closing != "" {
				p.fail(fmt.Errorf("a %s is missing", closing))
			}
			break
		}
		nodes = append(nodes, p.atom()...)
	}
	return nodes
}

// argument reads a group, or one token.
func (p *parser) argument() []Node {
	if p.rest = strings.TrimSpace(p.rest); p.rest == "" {
		p.fail(errors.New("an argument is missing at the end"))
		return nil
	}
	nodes := p.atom()
	if len(nodes) == 1 && nodes[0].Kind == Group {
		return nodes[0].Body
	}
	return nodes
}

func (p *parser) atom() []Node {
	p.depth++
	defer func() { p.depth-- }()
	r, size := utf8.DecodeRuneInString(p.rest)
	switch p.rest = p.rest[size:]; {
	case p.depth > maxDepth:
		p.fail(fmt.Errorf("it is nested more than %d deep", maxDepth))
		return nil
	case r == '\\':
		return p.command()
	case r == '{':
		return []Node{{Kind: Group, Body: p.list("}")}}
	case r == '}':
		p.fail(errors.New("a { is missing"))
		return nil
	case r == '^':
		return []Node{{Kind: Superscript, Body: p.argument()}}
	case r == '_':
		return []Node{{Kind: Subscript, Body: p.argument()}}
	case r == '~':
		return []Node{{Kind: Space, Text: " "}}
	case r == '\'':
		return []Node{{Kind: Superscript, Body: []Node{{Text: "′"}}}}
	case scriptOf(r) != Word:
		run := len(p.rest) - len(strings.TrimLeftFunc(p.rest, func(next rune) bool {
			return scriptOf(next) == scriptOf(r)
		}))
		text := string(r) + p.rest[:run]
		p.rest = p.rest[run:]
		return FromUnicode(text)
	}
	return []Node{{Text: strings.NewReplacer("-", "−", "*", "∗").Replace(string(r)), Face: p.face}}
}

// name reads the letters after a backslash, or else one character.
func (p *parser) name() (name string) {
	n := len(p.rest) - len(strings.TrimLeftFunc(p.rest, func(r rune) bool {
		return r < utf8.RuneSelf && unicode.IsLetter(r)
	}))
	if n == 0 {
		_, n = utf8.DecodeRuneInString(p.rest)
	}
	name, p.rest = p.rest[:n], p.rest[n:]
	return name
}

func (p *parser) command() []Node {
	name := p.name()
	face, isFace := faces[name]
	switch {
	case symbols[name] != "":
		return []Node{{Text: symbols[name], Face: p.face}}
	case accents[name] != "":
		return []Node{{Kind: Accent, Text: accents[name], Body: p.argument()}}
	case spaces[name] != "":
		return []Node{{Kind: Space, Text: spaces[name]}}
	case slices.Contains(functions, name):
		return []Node{{Kind: Function, Text: name}}
	case slices.Contains(ignored, name):
		p.skip(".") // of \right.
		return nil
	case isFace:
		defer func(outer Face) { p.face = outer }(p.face)
		p.face = face
		return []Node{{Kind: Group, Body: p.argument()}}
	}
	switch name {
	case "rm":
		return p.restIn(Upright)
	case "frac", "tfrac", "dfrac":
		over := p.argument()
		return []Node{{Kind: Fraction, Body: over, Under: p.argument()}}
	case "sqrt":
		root := Node{Kind: Root}
		if p.skip("[") {
			root.Under = p.list("]")
		}
		root.Body = p.argument()
		return []Node{root}
	case "text", "textrm", "mbox":
		return []Node{{Kind: Word, Text: p.verbatim()}}
	case "operatorname":
		return []Node{{Kind: Function, Text: p.verbatim()}}
	}
	p.fail(fmt.Errorf(`\%s is not among the commands that a label may use`, name))
	return nil
}

// restIn reads what is left of a group in a face.
func (p *parser) restIn(face Face) (nodes []Node) {
	defer func(outer Face) { p.face = outer }(p.face)
	for p.face = face; strings.TrimSpace(p.rest) != "" && !strings.HasPrefix(strings.TrimSpace(p.rest), "}"); {
		p.rest = strings.TrimSpace(p.rest)
		nodes = append(nodes, p.atom()...)
	}
	return nodes
}

// verbatim reads plain text in braces.
func (p *parser) verbatim() string {
	opened := p.skip("{")
	text, rest, closed := strings.Cut(p.rest, "}")
	if p.rest = rest; !opened || !closed {
		p.fail(errors.New("text must stand in braces"))
	}
	return text
}
