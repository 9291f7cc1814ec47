package step

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/internal/memo"
	"esrepro/experiments/law/internal/inverse"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// A mixture takes a step of component k with probability weights[k].
type mixture struct {
	weights    []float64
	components []Law
	shape      Shape
	tabulated
}

func mixtureForm() param.Form {
	const most = 32
	return param.Form{
		Name: "mixture", Help: "a step of one component, picked at random", Resolve: resolveMixture,
		Keys: []param.Key{{
			Name: "weights", Symbol: "weights", Help: "of the components; they are scaled to sum to 1",
			Type: param.Vector{Entries: param.Real{Min: 0, Max: 1e100}, MaxLen: most}, Absent: "equal",
		}, {
			Name: "components", Symbol: "components", Help: "laws other than mixtures",
			Type: param.List{Of: variant(components()), MaxLen: most},
		}},
	}
}

// resolveMixture scales the weights, and drops the components without any.
func resolveMixture(t param.Table) (param.Table, error) {
	const rounding = 1e-14
	all := t.Tuple("components")
	given := slices.Repeat([]float64{1}, len(all))
	if t.Has("weights") {
		given = t.Vector("weights")
	}
	sum := floats.Sum(given)
	switch {
	case len(given) != len(all):
		return nil, param.Errorf("weights", "there are %d, for %d components", len(given), len(all))
	case sum == 0:
		return nil, param.Errorf("weights", "at least one must be positive")
	case math.Abs(sum-1) < rounding:
		sum = 1
	}
	var weights []float64
	var kept param.Tuple
	for k, w := range given {
		if w/sum > 0 {
			weights, kept = append(weights, w/sum), append(kept, all[k])
		}
	}
	if len(kept) == 1 {
		return kept[0].(param.Table), nil
	}
	return t.Without("weights", "components").With("weights", param.NewVector(weights...)).With("components", kept), nil
}

var mixtures = memo.Table[string, Law]{Size: 64}

func newMixture(t param.Table) Law {
	return mixtures.Get(t.Without(unitVariance.Name).Canonical(), func() Law {
		m := &mixture{weights: t.Vector("weights")}
		for _, c := range t.Tuple("components") {
			m.components = append(m.components, New(c.(param.Table)))
		}
		m.shape = m.describe()
		m.tabulated = tabulate(m.shape, m.quantile, m.column)
		return m
	})
}

func (m *mixture) String() string {
	parts := make([]string, len(m.components))
	for k, c := range m.components {
		parts[k] = fmt.Sprintf("%.6g (%v)", m.weights[k], c)
	}
	return strings.Join(parts, " + ")
}

// Sample picks a component for each step. Unlike Transform, it uses nothing but their samplers.
func (m *mixture) Sample(s *random.Stream, x, y []float64) {
	picks := make([][]int, len(m.components))
	for i := range x {
		k, u := 0, s.Uniform()
		for ; k < len(m.weights)-1 && u > m.weights[k]; k++ {
			u -= m.weights[k]
		}
		picks[k] = append(picks[k], i)
	}
	xs, ys := make([]float64, len(x)), make([]float64, len(x))
	for k, places := range picks {
		m.components[k].Sample(s, xs[:len(places)], ys[:len(places)])
		for j, i := range places {
			x[i], y[i] = xs[j], ys[j]
		}
	}
}

// bracket returns ends between which the mixture's quantile lies, given those of the components.
func bracket(quantiles []float64, scale float64) (lo, hi float64) {
	const margin = 1e-5 // for the error of a table
	lo, hi = slices.Min(quantiles), slices.Max(quantiles)
	return lo - margin*(scale+math.Abs(lo)), hi + margin*(scale+math.Abs(hi))
}

// quantile inverts the CDF of X.
func (m *mixture) quantile(u float64) float64 {
	var each []float64
	for _, c := range m.components {
		x, _ := at(c, u, 0.5)
		each = append(each, x)
	}
	lo, hi := bracket(each, m.shape.X.Scale)
	return inverse.Solve(lo, hi, each[floats.MaxIdx(m.weights)], func(x float64) (value, slope float64) {
		density, below, above := m.First(x)
		return inverse.Excess(u, below, above, density)
	})
}

// column returns the quantile function of Y given the x at u.
func (m *mixture) column(u float64) func(v float64) float64 {
	const (
		deepest = 1e-30 // the least tail that a Transform must take
		coarse  = 1e-11 // beyond this upper tail, 1 − CDF has too few digits
	)
	s := m.section(m.quantile(u))
	tails := make([]float64, len(s.parts))
	for k, p := range s.parts {
		_, below, above := p.law.First(s.x)
		tails[k] = math.Copysign(max(min(below, above), deepest), below-above)
	}
	each := make([]float64, len(s.parts))
	return func(v float64) float64 {
		for k, p := range s.parts {
			if 0 < v && v < coarse { // so far out, one component has nearly all of the tail
				_, each[k] = at(p.law, tails[k], min(v/p.share, 0.5))
			} else {
				_, each[k] = at(p.law, tails[k], v)
			}
		}
		if 0 < v && v < coarse {
			return slices.Max(each)
		}
		lo, hi := bracket(each, m.shape.Y.Scale)
		return inverse.Solve(lo, hi, each[s.likeliest], func(y float64) (value, slope float64) {
			below := s.Below(y)
			return inverse.Excess(v, below, max(1-below, 0), density(s, y)/s.first)
		})
	}
}

func (m *mixture) Density(x, y float64) (h float64) {
	for k, c := range m.components {
		h += m.weights[k] * c.Density(x, y)
	}
	return h
}

func (m *mixture) First(x float64) (density, below, above float64) {
	for k, c := range m.components {
		d, b, a := c.First(x)
		density, below, above = density+m.weights[k]*d, below+m.weights[k]*b, above+m.weights[k]*a
	}
	return density, min(below, 1), min(above, 1)
}

func (m *mixture) Conditional(x, y float64) float64 { return m.section(x).Below(y) }

func (m *mixture) Given(x float64) Section { return m.section(x) }

func (m *mixture) Shape() Shape { return m.shape }

// Tail is that of the heaviest component. The rivals of a low x come from the component whose x falls
// most slowly, so that they thin the others by less than rivals of their own would.
func (m *mixture) Tail(a, b, rivals float64) marginal.Tail {
	tail, all := marginal.Light, m.shape.X.Left
	for _, c := range m.components {
		own := c.Shape().X.Left
		t := c.Tail(a, b, 0)
		switch {
		case all.Polynomial():
			t = c.Tail(a, b, rivals*all.Index/own.Index)
		case all.Rate < own.Rate || all.Rate > 0 && all.Rate < math.Inf(1):
			t = c.Tail(a, b, rivals*all.Rate/own.Rate)
		case t.Index != c.Tail(a, b, rivals).Index: // it turns on how two light tails compare
			t.Borderline = true
			if t.Index <= manyMoments {
				t = marginal.Undecided
			}
		}
		tail = marginal.Heavier(tail, t)
	}
	return tail
}
