package config

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/formula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// The least and the most significant digits in a label.
const (
	fewDigits  = 3
	everyDigit = 17
)

// A labeller names values for readers: "λ = 5", "θ = π/8", "Clayton(2), normal × Laplace".
type labeller struct {
	swept  []param.Key              // left out of the values that hold them, since they have labels of their own
	names  map[string]string        // of the laws, by path and canonical value
	symbol func(name string) string // for formulas; may be nil
	digits int
}

func (l labeller) label(n node) string {
	symbol := cmp.Or(n.key.Symbol, n.key.Name)
	switch t := n.key.Type.(type) {
	case nil:
		return ""
	case param.Variant:
		return cmp.Or(l.names[n.path+n.value.Canonical()], study.JoinLabels(l.fields(t, n)...))
	case param.List:
		var halves []string
		for _, half := range n.children() {
			halves = append(halves, l.half(half))
		}
		if t.MaxLen > 2 {
			return strings.Join(halves, " + ")
		}
		return strings.Join(halves, " × ")
	}
	switch v := n.value.(type) {
	case param.Number:
		return symbol + " = " + l.number(float64(v))
	case keyFormula:
		return symbol + " = " + v.Pretty(l.symbol)
	case study.Search:
		return symbol + " " + v.Describe(l.symbol)
	case param.Text:
		if v == "none" {
			return "no " + symbol
		}
		if _, isFormula := n.key.Type.(param.Formula); isFormula {
			return formula.MustParse(string(v)).Pretty(nil)
		}
		return cmp.Or(n.key.Titles[string(v)], string(v))
	case param.Array:
		_, vector := n.key.Type.(param.Vector)
		return cmp.Or(v.File, symbol+" = "+l.array(v, vector))
	}
	return symbol + " = " + n.value.String()
}

// symbol returns that of a key, in the first study that has it.
func (r *reader) symbol(path string) string {
	for _, s := range r.Studies {
		if keys := param.Declared(s.Keys, path); len(keys) > 0 {
			return keys[0].Symbol
		}
	}
	return ""
}

// fields labels the keys of a variant. A required choice, such as a copula's family, says more
// than the tag does, and so takes its place.
func (l labeller) fields(v param.Variant, n node) []string {
	nodes := n.children()
	if v.Tag != "" && len(nodes) > 1 {
		if _, isChoice := nodes[1].key.Type.(param.Choice); isChoice && required(nodes[1].key) &&
			!hasKey(l.swept, nodes[1].path) {
			nodes = nodes[1:]
		}
	}
	var labels []string
	for _, c := range nodes {
		if !hasKey(l.swept, c.path) {
			labels = append(labels, l.label(c))
		}
	}
	return labels
}

// half labels one value of a pair: "normal(scale = 2)".
func (l labeller) half(n node) string {
	if hasKey(l.swept, n.path) {
		return "…"
	}
	label := l.label(n)
	if name, rest, ok := strings.Cut(label, ", "); ok {
		return name + "(" + rest + ")"
	}
	return label
}

// number rounds x, unless it is an integer or as short as one that was typed: 0.9999 is not 1.
// Only an expression with pi gives a fraction of π to the last bits, and so that reads as it was spelt.
func (l labeller) number(x float64) string {
	if fraction := exhibit.PiFraction(x); fraction != "" && l.digits != everyDigit {
		return fraction
	}
	round := func(digits int) float64 {
		y, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
		return y
	}
	if l.digits == everyDigit || x == math.Trunc(x) && math.Abs(x) < 1<<53 || round(6) == x {
		return shortest(x)
	}
	return shortest(round(l.digits))
}

// array abridges a long vector or matrix. With every digit, its digest tells it from others.
func (l labeller) array(a param.Array, vector bool) string {
	row := func(xs []float64) string {
		texts := make([]string, len(xs))
		for i, x := range xs {
			texts[i] = l.number(x)
		}
		return strings.Join(texts, ", ")
	}
	var text string
	switch rows, n := a.Rows(), len(a.Rows()[0]); {
	case vector && n <= 5:
		return "(" + row(rows[0]) + ")"
	case vector:
		text = fmt.Sprintf("(%s, …, %s) of %d", row(rows[0][:2]), row(rows[0][n-1:]), n)
	case n <= 3:
		lines := make([]string, n)
		for i := range rows {
			lines[i] = row(rows[i])
		}
		return "[" + strings.Join(lines, "; ") + "]"
	default:
		text = fmt.Sprintf("%d×%d matrix", n, n)
	}
	if l.digits == everyDigit {
		text += " " + a.Canonical()[:9]
	}
	return text
}
