package config

import (
	"fmt"
	"math"
	"unicode/utf8"

	"esrepro/experiments/formula"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// maxText bounds a title or a label, in characters.
const maxText = 1000

var anyNumber = param.Real{Min: math.Inf(-1), Max: math.Inf(1)}

// value reads one value of a type that has no keys inside it.
func (at place) value(t param.Type, raw any) (param.Value, bool) {
	switch t := t.(type) {
	case param.Real, param.Integer:
		x, ok := at.number(t, raw)
		return param.Number(x), ok
	case param.Choice:
		name, ok := at.choose(t, raw)
		return param.Text(name), ok
	case param.Formula:
		if text, ok := raw.(string); ok {
			n, err := formula.Parse(text)
			if err != nil {
				at.fail("%v", err)
				return nil, false
			}
			return param.Text(n.String()), true
		}
	case param.Flag:
		if b, ok := raw.(bool); ok {
			return param.Bool(b), true
		}
	case param.Vector:
		if _, named := raw.(string); named && t.Names != nil {
			return at.value(t.Names, raw)
		}
		if list, _ := raw.([]any); len(list) > 0 && len(list) <= t.MaxLen {
			entries, ok := at.numbers(t.Entries, list)
			return param.NewVector(entries...), ok
		}
	case param.Matrix:
		if list, _ := raw.([]any); len(list) > 0 && len(list) <= t.MaxOrder {
			return at.matrix(list)
		}
	case param.MatrixFile:
		if named, _ := raw.(table); len(named) == 1 && named[0].name == "file" { // as a Hessian is given
			raw = named[0].value
		}
		if name, _ := raw.(string); name != "" {
			return at.matrixFile(t, name)
		}
	case param.DataFile:
		if name, _ := raw.(string); name != "" {
			return at.dataFile(name)
		}
	case param.Columns:
		if text, ok := columns(raw); ok {
			return text, true
		}
	}
	at.refuse(raw, Describe(t))
	return nil, false
}

// number reads a Real or an Integer, given as a number or as an expression.
func (at place) number(t param.Type, raw any) (float64, bool) {
	x, ok := raw.(float64)
	text, isText := raw.(string)
	if isText {
		var err error
		if x, err = formula.Constant(text); err != nil {
			at.fail("must be %s, not %s: %v", Describe(t), show(raw), err)
			return 0, false
		}
	}
	if (ok || isText) && allows(t, x) {
		return x + 0, true // −0 becomes 0
	}
	given := show(raw)
	if isText {
		given += " = " + show(x)
	}
	if r, _ := t.(param.Real); r.Angle && x > math.Pi/2 && x <= 360 && x == math.Round(10*x)/10 {
		given += fmt.Sprintf(`; if that is in degrees, write "%s*pi/180"`, show(x))
	}
	at.fail("must be %s, not %s", Describe(t), given)
	return 0, false
}

func allows(t param.Type, x float64) bool {
	switch t := t.(type) {
	case param.Integer:
		return model.Exists(x) && x == math.Trunc(x) && t.Min <= x && x <= t.Max
	case param.Real:
		return model.Exists(x) && (t.Min < x || t.Min == x && !t.OpenMin) && (x < t.Max || x == t.Max && !t.OpenMax)
	}
	return false
}

func (at place) numbers(t param.Real, list []any) ([]float64, bool) {
	xs := make([]float64, len(list))
	for i, raw := range list {
		var ok bool
		if xs[i], ok = at.number(t, raw); !ok {
			return nil, false
		}
	}
	return xs, true
}

// choose reads one of some names, in any letter case.
func (at place) choose(names param.Choice, raw any) (string, bool) {
	word, _ := raw.(string)
	name, ok := find(names, word)
	if !ok && !at.faults.more {
		at.fail("must be %s, not %s%s", Describe(names), show(raw), Suggest(word, names))
	}
	return name, ok
}

// text reads free text, which is empty where the key is absent.
func (at place) text(raw any) string {
	s, ok := raw.(string)
	if raw != nil && (!ok || utf8.RuneCountInString(s) > maxText) {
		at.refuse(raw, fmt.Sprintf("text in quotes, of up to %d characters", maxText))
		return ""
	}
	return s
}

// oneOrMore takes a single value for a list of one, and an absent one for an empty list.
func oneOrMore(raw any) []any {
	if list, ok := raw.([]any); ok || raw == nil {
		return list
	}
	return []any{raw}
}

func (at place) matrix(list []any) (param.Value, bool) {
	rows := make([][]float64, len(list))
	for i, raw := range list {
		row, ok := raw.([]any)
		if !ok || len(row) != len(list) {
			at.fail("must be a square matrix, so row %d must be a list of %d numbers, not %s", i+1, len(list), show(raw))
			return nil, false
		}
		if rows[i], ok = at.numbers(anyNumber, row); !ok {
			return nil, false
		}
	}
	return param.NewMatrix(rows), true
}
