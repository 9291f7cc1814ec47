package copula

import (
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/param"
)

// A Family is a set of copulas with one parameter p.
type Family struct {
	Name      string // as in the config
	Title     string // as in a sentence
	Generator string // ψ(t), if it is Archimedean
	Range     param.Real
	Neutral   float64 // the parameter that gives independence
	// FourMonotone is the least parameter with a 4-monotone generator.
	FourMonotone float64
	// Symmetric says that a half turn changes no member, and a quarter turn the sign of its parameter.
	Symmetric bool

	member func(spec) base
}

// A spec picks a member of a family.
type spec struct{ parameter, nu float64 }

// generated returns the members of an Archimedean family.
func generated(member func(p float64) generator) func(spec) base {
	return func(s spec) base { return archimedean{member(s.parameter)} }
}

// Families are all the families.
var Families = []Family{
	independenceFamily, claytonFamily, gumbelFamily, frankFamily, joeFamily, amhFamily, gaussianFamily, studentFamily,
	formulaFamily,
}

// Find returns the family of a valid name.
func Find(name string) Family {
	return Families[slices.IndexFunc(Families, func(f Family) bool { return f.Name == name })]
}

// Member returns the copula with a parameter in the family's range. The Student and formula families need New.
func (f Family) Member(p float64) Copula { return f.build(spec{parameter: p}) }

func (f Family) build(s spec) Copula {
	if math.Abs(s.parameter-f.Neutral) < 1e-20 { // independence to the last digit
		f, s = independenceFamily, spec{}
	}
	return Copula{Family: f.Name, Parameter: s.parameter, base: f.member(s)}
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
