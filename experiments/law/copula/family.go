package copula

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/param"
)

// A Family is a set of copulas with one parameter p.
type Family struct {
	Name      string // as in the config
	Title     string // as in a sentence
	Generator string // ψ(t)
	Range     param.Real
	Neutral   float64 // the parameter that gives independence
	// FourMonotone is the least parameter with a 4-monotone generator.
	FourMonotone float64

	member func(p float64) generator
}

// Families are all the families.
var Families = []Family{independenceFamily, claytonFamily, gumbelFamily, frankFamily, joeFamily, amhFamily}

// Find returns the family of a valid name.
func Find(name string) Family {
	return Families[slices.IndexFunc(Families, func(f Family) bool { return f.Name == name })]
}

// Member returns the copula with a parameter in the family's range.
func (f Family) Member(p float64) Copula {
	if math.Abs(p-f.Neutral) < 1e-20 { // independence to the last digit
		f, p = independenceFamily, 0
	}
	return Copula{f.Name, p, f.member(p)}
}

func (f Family) admits(p float64) bool {
	r := f.Range
	return (p > r.Min || p == r.Min && !r.OpenMin) && (p < r.Max || p == r.Max && !r.OpenMax)
}

// Interval returns the range of the parameter: "(-1, 1000]".
func (f Family) Interval() string {
	left, right := "[", "]"
	if f.Range.OpenMin {
		left = "("
	}
	if f.Range.OpenMax {
		right = ")"
	}
	return fmt.Sprintf("%s%v, %v%s", left, f.Range.Min, f.Range.Max, right)
}

// Keys declares `family` and `parameter`, which Resolve checks together.
func Keys() []param.Key {
	var names param.Choice
	var ranges []string
	for _, f := range Families {
		names = append(names, f.Name)
		if f.Name != independenceFamily.Name {
			ranges = append(ranges, f.Name+" "+f.Interval())
		}
	}
	return []param.Key{
		{Name: "family", Symbol: "family", Help: "Archimedean family", Type: names},
		{
			Name: "parameter", Symbol: "p", Help: "the generator's parameter: " + strings.Join(ranges, ", "),
			Type: param.Real{Min: math.Inf(-1), Max: math.Inf(1)}, Absent: "none; only independence goes without",
		},
	}
}

// Resolve checks the parameter against its family's range, and spells independence in one way.
// Independence ignores a parameter, so that it can be swept with the other families.
func Resolve(t param.Table) (param.Table, error) {
	if f := Find(t.Text("family")); f.Name != independenceFamily.Name {
		if !t.Has("parameter") {
			return nil, param.Errorf("parameter", "the %s family needs one, in %s", f.Name, f.Interval())
		}
		if p := t.Float("parameter"); !f.admits(p) {
			return nil, param.Errorf("parameter", "%v is outside the %s family's range %s", p, f.Name, f.Interval())
		}
	}
	if c := New(t); c.Independent() {
		return t.Without("parameter").With("family", param.Text(c.Family)), nil
	}
	return t, nil
}

// New returns the copula of a table with the Keys.
func New(t param.Table) Copula {
	return Find(t.Text("family")).Member(t.Float("parameter"))
}
