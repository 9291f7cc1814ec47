package step

import (
	"fmt"
	"math"

	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// Joined is two marginals joined by a copula: H(x, y) = C(H₁(x), H₂(y)).
type Joined struct {
	Copula copula.Copula
	X, Y   marginal.Marginal
}

var joinedForm = param.Form{
	Name: "copula", Help: "two marginals joined by a copula",
	Keys: append(copula.Keys(), param.Key{
		Name: "marginals", Symbol: "marginals", Help: "laws of the two coordinates",
		Type:    param.List{Of: marginal.Type, MaxLen: 2},
		Default: param.Tuple{marginal.Named("normal"), marginal.Named("normal")}, SeedsAtDefault: true,
	}),
	Resolve: resolveJoined,
}

// resolveJoined spells normal marginals with a Gaussian copula, or with none, as a normal law.
func resolveJoined(t param.Table) (param.Table, error) {
	t, err := copula.Resolve(t)
	if err != nil {
		return nil, err
	}
	c := copula.New(t)
	var mean, scale [2]float64
	for i, m := range t.Tuple("marginals") {
		if m.(param.Table).Text("law") != "normal" || !c.Independent() && c.Family != "gaussian" {
			return t, nil
		}
		s := marginal.New(m.(param.Table)).Shape()
		mean[i], scale[i] = s.Mean, s.Scale
	}
	c12 := c.Parameter * scale[0] * scale[1]
	covariance := param.NewMatrix([][]float64{{scale[0] * scale[0], c12}, {c12, scale[1] * scale[1]}})
	return resolveEllipse(standardNormal.With("covariance", covariance).With("mean", param.NewVector(mean[:]...)))
}

func newJoined(t param.Table) Joined {
	pair := t.Tuple("marginals")
	return Joined{copula.New(t), marginal.New(pair[0].(param.Table)), marginal.New(pair[1].(param.Table))}
}

// AsJoined returns a law as marginals and a copula, if it has that form. The standard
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
func (j Joined) Density(x, y float64) float64 {
	s := j.section(x)
	return s.density(y)
}

// Densities sets dst to the density of a law at each of a vector.Block of points, or fewer.
func Densities(law Law, dst, x, y []float64) {
	j, ok := AsJoined(law)
	if !ok || j.Copula.Independent() {
		for i := range x {
			dst[i] = law.Density(x[i], y[i])
		}
		return
	}
	var u, v [vector.BlockLen]copula.Probability
	for i := range x {
		u[i], v[i] = probability(j.X, x[i]), probability(j.Y, y[i])
	}
	j.Copula.Densities(dst, u[:len(x)], v[:len(x)])
	for i := range x {
		if independent := j.X.Density(x[i]) * j.Y.Density(y[i]); independent == 0 {
			dst[i] = 0
		} else {
			dst[i] *= independent
		}
	}
}

// Bounds implements Law.
func (j Joined) Bounds(u0, u1 float64, v, lo, hi []float64) {
	if !j.Copula.Bounds(u0, u1, v, lo, hi) {
		atEnds(j, u0, u1, v, lo, hi)
		return
	}
	for _, bounds := range [][]float64{lo[:len(v)], hi[:len(v)]} {
		for i, w := range bounds {
			if w == 0 {
				bounds[i] = math.Copysign(math.Inf(1), w)
			} else {
				j.Y.Quantiles(bounds[i:i+1], bounds[i:i+1])
			}
		}
	}
}

// Given implements Law.
func (j Joined) Given(x float64) Section { return new(j.section(x)) }

func (j Joined) section(x float64) joinedSection {
	s := joinedSection{copula: j.Copula, y: j.Y, first: j.X.Density(x)}
	if !j.Copula.Independent() {
		s.u = probability(j.X, x)
	}
	s.given = j.Copula.Given(s.u)
	return s
}

type joinedSection struct {
	copula copula.Copula
	y      marginal.Marginal
	first  float64 // h₁(x)
	u      copula.Probability
	given  copula.Section
}

func (s *joinedSection) density(y float64) float64 {
	second := s.y.Density(y)
	if s.first == 0 || second == 0 || s.copula.Independent() {
		return s.first * second
	}
	return s.given.Density(probability(s.y, y)) * s.first * second
}

func (s *joinedSection) Densities(dst, y []float64) {
	var v [vector.BlockLen]copula.Probability
	var dependence [vector.BlockLen]float64
	for ; len(y) > 0; dst, y = dst[min(len(v), len(y)):], y[min(len(v), len(y)):] {
		n := min(len(v), len(y))
		for i := 0; i < n && !s.copula.Independent(); i++ {
			v[i] = probability(s.y, y[i])
		}
		s.given.Densities(dependence[:n], v[:n])
		if normal, ok := s.y.(marginal.Normal); ok {
			normal.Densities(dst[:n], y[:n])
		} else {
			for i := range n {
				dst[i] = s.y.Density(y[i])
			}
		}
		for i := range n {
			if dst[i] *= s.first; dst[i] != 0 {
				dst[i] *= dependence[i]
			}
		}
	}
}

func (s *joinedSection) Below(y float64) float64 { return s.given.Below(probability(s.y, y)) }

func (s *joinedSection) Kinks() []float64 {
	kinks := s.y.Shape().Kinks
	if s.copula.Strict() {
		return kinks
	}
	return union(kinks, []float64{marginal.Locate(s.y, s.copula.Edge(s.u).Tail())})
}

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
