package step

import (
	"math"
	"slices"

	"esrepro/experiments/param"
)

// Key declares `steps`. Equal laws resolve to one spelling.
var Key = param.Key{
	Name: "steps", Symbol: "steps", Phrase: "%s steps", Help: "law of a random step",
	Type: variant(append(components(), mixtureForm())), Default: standardNormal, SeedsAtDefault: true,
}

// components returns the forms of the laws that can be mixed.
func components() []param.Form { return []param.Form{normalForm, studentForm, joinedForm, formulaForm} }

// New returns the law that a resolved value of Key describes. It is cheap, since tables are built on
// first use and shared.
func New(t param.Table) Law {
	var law Law
	switch t.Text("law") {
	case "student":
		law = newStudent(t)
	case "copula":
		law = newJoined(t)
	case "mixture":
		law = newMixture(t)
	case "formula":
		law, _, _ = readFormula(t)
	case "normal":
		law = moved(scaleMatrix(t), t)
	default:
		law = defined[t.Text("law")]
	}
	if t.Has(unitVariance.Name) {
		s := law.Shape()
		x, y := math.Sqrt(s.X.Variance), math.Sqrt(s.Y.Variance)
		return affine{of: law, scaleX: 1 / x, scaleY: 1 / y, note: ", at unit variance"}
	}
	return law
}

var unitVariance = param.Key{
	Name: "unit_variance", Symbol: "unit variance", Help: "divide each coordinate by its standard deviation",
	Type: param.Flag{}, Absent: "false",
}

// farthest is the most scales by which a law may lie off 0, so that a step keeps nine digits of its spread.
const farthest = 1e6

// variant returns the type of a key that holds a law in one of the forms, each of which can be rescaled.
func variant(forms []param.Form) param.Variant {
	for i, form := range forms {
		forms[i].Keys = append(slices.Clone(form.Keys), unitVariance)
		forms[i].Resolve = func(t param.Table) (param.Table, error) {
			law, err := form.Resolve(t.Without(unitVariance.Name))
			if err != nil {
				return nil, err
			}
			s := New(law).Shape()
			if math.Abs(s.X.Centre) > farthest*s.X.Scale || math.Abs(s.Y.Centre) > farthest*s.Y.Scale {
				const problem = "its centre lies over %g spreads from 0, so steps would lose their digits"
				return nil, param.Errorf("law", problem, farthest)
			}
			if t.Get(unitVariance.Name) == param.Bool(true) {
				return rescaled(law, s)
			}
			return law, nil
		}
	}
	return param.Variant{Tag: "law", Forms: forms, Label: func(t param.Table) string { return New(t).String() }}
}

// rescaled returns the spelling of a resolved law at unit variance.
func rescaled(t param.Table, s Shape) (param.Table, error) {
	const rounding = 1e-14
	switch sum := s.X.Variance + s.Y.Variance; {
	case math.IsInf(sum, 1):
		return nil, param.Errorf(unitVariance.Name, "the variance of %v is infinite", New(t))
	case math.IsNaN(sum):
		return nil, param.Errorf(unitVariance.Name, "%v has tails too heavy to compute its variance", New(t))
	case math.Abs(s.X.Variance-1)+math.Abs(s.Y.Variance-1) < rounding:
		return t, nil
	case t.Text("law") == "normal":
		return standardised(t), nil
	}
	return t.With(unitVariance.Name, param.Bool(true)), nil
}
