package step

import (
	"fmt"
	"math"

	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// Joined is two marginals joined by a copula: H(x, y) = C(H₁(x), H₂(y)).
type Joined struct {
	Copula copula.Copula
	X, Y   marginal.Marginal
}

var joinedForm = param.Form{
	Name: "copula", Help: "two marginals joined by an Archimedean copula",
	Keys: append(copula.Keys(), param.Key{
		Name: "marginals", Symbol: "marginals", Help: "laws of the two coordinates, with location 0 and scale 1",
		Type: param.List{Of: marginal.Type, MaxLen: 2}, Default: param.Tuple{marginal.Named("normal"), marginal.Named("normal")}, SeedsAtDefault: true,
	}),
	Resolve: resolveJoined,
}

func resolveJoined(t param.Table) (param.Table, error) {
	t, err := copula.Resolve(t)
	if err != nil {
		return nil, err
	}
	if j := newJoined(t); j.Copula.Independent() && j.X == (marginal.Normal{}) && j.Y == j.X {
		return standardNormal, nil
	}
	return t, nil
}

func newJoined(t param.Table) Joined {
	pair := t.Tuple("marginals")
	return Joined{copula.New(t), marginal.New(pair[0].(param.Table)), marginal.New(pair[1].(param.Table))}
}

// AsJoined returns a law as marginals and an Archimedean copula, if it has that form. The standard
// normal law has, though it resolves to a Normal.
func AsJoined(law Law) (Joined, bool) {
	if law == Standard {
		return Joined{copula.Find("independence").Member(0), marginal.Normal{}, marginal.Normal{}}, true
	}
	j, ok := law.(Joined)
	return j, ok
}

func (j Joined) String() string {
	if j.Copula.Independent() {
		return fmt.Sprintf("independent %v × %v", j.X, j.Y)
	}
	return fmt.Sprintf("%v, %v × %v", j.Copula, j.X, j.Y)
}

// Transform implements Law.
func (j Joined) Transform(u, v, x, y []float64) {
	j.Copula.Quantiles(y, u, v)
	j.X.Quantiles(x, u)
	j.Y.Quantiles(y, y[:len(u)])
}

// Sample implements Law.
func (j Joined) Sample(s *random.Stream, x, y []float64) { invert(j, s, x, y) }

// Density implements Law, by Eq. 23.
func (j Joined) Density(x, y float64) float64 { return density(j.Given(x), y) }

// Along returns h(x, ·).
func (j Joined) Along(x float64) func(y float64) float64 {
	s := j.Given(x).(*joinedSection)
	return s.density
}

// Bounds implements Law.
func (j Joined) Bounds(u0, u1 float64, v, lo, hi []float64) { atEnds(j, u0, u1, v, lo, hi) }

// Given implements Law.
func (j Joined) Given(x float64) Section {
	u := probability(j.X, x)
	return &joinedSection{j, j.X.Density(x), u, j.Copula.Point(u)}
}

type joinedSection struct {
	Joined
	first float64 // h₁(x)
	u     copula.Probability
	point copula.Point
}

func (s *joinedSection) density(y float64) float64 {
	second := s.Y.Density(y)
	if s.first == 0 || second == 0 || s.Copula.Independent() {
		return s.first * second
	}
	return math.Exp(s.Copula.LogDensity(s.point, s.Copula.Point(probability(s.Y, y)))) * s.first * second
}

func (s *joinedSection) Densities(dst, y []float64) {
	for i := range y {
		dst[i] = s.density(y[i])
	}
}

func (s *joinedSection) Below(y float64) float64 {
	return s.Copula.Conditional(s.u, probability(s.Y, y))
}

func (s *joinedSection) Kinks() []float64 { return s.Y.Shape().Kinks }

// Shape implements Law.
func (j Joined) Shape() Shape {
	x, y := j.X.Shape(), j.Y.Shape()
	s := Shape{
		X: x, Y: y, Linear: j.Copula.Independent(), Cost: 200,
		Positive:   min(x.Positive, y.Positive, marginal.Known(j.Copula.Strict())),
		Continuous: min(x.Continuous, y.Continuous, marginal.Known(j.Copula.Continuous())),
	}
	if y.Left.Polynomial() { // such a CDF is an incomplete beta function
		s.Cost = 350
	}
	if j.Copula.Independent() {
		s.Cost /= 4
	}
	return s
}

// First implements Law.
func (j Joined) First(x float64) (density, below, above float64) { return first(j.X, x) }

// Conditional implements Law.
func (j Joined) Conditional(x, y float64) float64 {
	return j.Copula.Conditional(probability(j.X, x), probability(j.Y, y))
}

func first[M marginal.Marginal](m M, x float64) (density, below, above float64) {
	below, above = m.CDF(x)
	return m.Density(x), below, above
}

func probability(m marginal.Marginal, x float64) copula.Probability {
	below, above := m.CDF(x)
	return copula.Probability{Below: below, Above: above}
}
