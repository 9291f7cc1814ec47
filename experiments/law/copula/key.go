package copula

import (
	"math"
	"slices"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/param"
)

// Keys declares `family` and what picks a member of it, which Resolve checks together.
func Keys() []param.Key {
	var names param.Choice
	var ranges []string
	titles := map[string]string{formulaFamily.Name: "Archimedean copula"}
	for _, f := range Families {
		names = append(names, f.Name)
		if f.Range != (param.Real{}) {
			titles[f.Name] = f.Title + "(p)"
			ranges = append(ranges, f.Name+" "+f.Interval())
		}
	}
	return []param.Key{
		{Name: "family", Symbol: "family", Help: "family of the copula", Type: names, Titles: titles},
		{
			Name: "parameter", Symbol: "p", Help: "the family's parameter: " + strings.Join(ranges, ", "),
			Type: param.Real{Min: math.Inf(-1), Max: math.Inf(1)}, Absent: "none, for independence or a formula",
		},
		{
			Name: "generator", Symbol: "ψ", Phrase: "ψ = %s",
			Help: "of the formula family: ψ(t), which may read `parameter`",
			Type: param.Formula{Variables: []string{"t"}}, Absent: "none",
		},
		// Below ν = 1, the scores of ordinary tail probabilities overflow.
		{
			Name:   "nu",
			Symbol: "ν",
			Help:   "degrees of freedom of the student family",
			Type:   param.Real{Min: 1, Max: 1e4},
			Absent: "none",
		},
		{
			Name: "rotation", Symbol: "rotation", Help: "90 gives (1 − U, V), 180 (1 − U, 1 − V), and 270 (U, 1 − V)",
			Type: param.Integer{Min: 0, Max: 270}, Absent: "0",
		},
	}
}

// Resolve checks the keys against the family, and gives equal copulas one spelling. A family ignores the
// keys that it does not need, so that it can be swept with others.
func Resolve(t param.Table) (param.Table, error) {
	f := Find(t.Text("family"))
	switch {
	case rotation(t)%90 != 0:
		return nil, param.Errorf("rotation", "must be 0, 90, 180 or 270, not %d", rotation(t))
	case f.Name == formulaFamily.Name && !t.Has("generator"):
		return nil, param.Errorf("generator", "the formula family needs one, such as \"(1 + t)^-0.5\"")
	case f.Name == formulaFamily.Name:
		if rotation(t) == 0 {
			t = t.Without("rotation")
		}
		_, t, err := readFormula(t)
		return t, err
	case f.Name == independenceFamily.Name:
	case !t.Has("parameter"):
		return nil, param.Errorf("parameter", "the %s family needs one, in %s", f.Name, f.Interval())
	case !f.admits(t.Float("parameter")):
		p := t.Float("parameter")
		return nil, param.Errorf("parameter", "%v is outside the %s family's range %s", p, f.Name, f.Interval())
	case f.Name == studentFamily.Name && !t.Has("nu"):
		return nil, param.Errorf("nu", "the student family needs its degrees of freedom")
	}
	if t.Has("generator") {
		read := formula.MustParse(t.Text("generator")).Names()
		read = slices.DeleteFunc(read, func(name string) bool { return slices.Contains(reserved, name) })
		t = t.Without(append(read, "generator")...)
	}
	if c := New(t); c.Independent() {
		return t.Without("parameter", "nu", "rotation").With("family", param.Text(c.Family)), nil
	}
	if f.Name != studentFamily.Name {
		t = t.Without("nu")
	}
	if f.Symmetric && rotation(t)%180 != 0 {
		t = t.With("parameter", param.Number(0-t.Float("parameter")))
	}
	if f.Symmetric || rotation(t) == 0 {
		t = t.Without("rotation")
	}
	return t, nil
}

// reserved are the numeric keys that a table with a copula has for its own ends.
var reserved = []string{"parameter", "nu", "rotation", "u", "v"}

// optional holds the numeric keys, each of which may be absent.
type optional struct {
	Parameter float64 `key:"parameter,optional"`
	Nu        float64 `key:"nu,optional"`
	Rotation  int     `key:"rotation,optional"`
}

func rotation(t param.Table) int { return param.Decode[optional](t).Rotation }

// New returns the copula of a resolved table with the Keys.
func New(t param.Table) Copula {
	keys := param.Decode[optional](t)
	if t.Text("family") == formulaFamily.Name {
		g, _, _ := readFormula(t)
		return Copula{formulaFamily.Name, keys.Parameter, keys.Rotation, archimedean{g}}
	}
	c := Find(t.Text("family")).build(spec{keys.Parameter, keys.Nu})
	c.Rotation = keys.Rotation
	return c
}
