package selection

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// laws returns the laws that a value of `steps` gives.
func laws(t testing.TB, steps string) (all []step.Law) {
	for _, c := range studytest.Cells(t, &study.Study{Name: "s", Keys: []param.Key{step.Key}}, "steps = "+steps) {
		all = append(all, step.New(c.Params.Table("steps")))
	}
	return all
}

const everyKind = `[
	{ law = "normal", covariance = [[[1, 0], [0, 1]], [[4, -1.9], [-1.9, 1]], [[1e-8, 5e-5], [5e-5, 1]]] },
	{ law = "student", nu = [1, 3.5] },
	{ law = "copula", family = "independence", marginals = ["cauchy", "left-heavy"] },
	{ law = "copula", family = "clayton", parameter = [-0.9, 2, 500] },
	{ law = "copula", family = "gumbel", parameter = [1.5, 100], marginals = ["laplace", "logistic"] },
	{ law = "copula", family = "frank", parameter = [-120, 5] },
	{ law = "copula", family = "joe", parameter = [2, 50] },
	{ law = "copula", family = "amh", parameter = [-1, 0.99], marginals = ["normal", { law = "student", nu = 3 }] },
]`

// selected returns the x, y, g and draws of many generations at one distance.
func selected(t *testing.T, s Selector, delta []float64, rounds int) (columns [4][]float64) {
	for range rounds {
		g, err := s.Select(t.Context(), delta)
		if err != nil {
			t.Fatal(err)
		}
		for i, column := range [][]float64{g.X, g.Y, g.G, g.Draws} {
			columns[i] = append(columns[i], column...)
		}
	}
	return columns
}

func TestScreenedHasTheLiteralLaw(t *testing.T) {
	const chains = 100
	for i, law := range laws(t, everyKind) {
		t.Run(law.String(), func(t *testing.T) {
			t.Parallel()
			for _, c := range []struct {
				lambda, rounds int
				theta, delta   float64
				generations    int64 // few give a coarse grid, where close calls abound
			}{{2, 200, 0.8, 0, 1}, {5, 100, 1.5, 0.7, 1e9}, {300, 5, 0.02, 0.1, 1}, {3, 50, 0.5, math.Inf(1), 1e4}} {
				p, delta := NewProblem(law, strategy.Paper(c.lambda), c.theta), slices.Repeat([]float64{c.delta}, chains)
				got := selected(t, p.screened(random.New(random.Seed{1, byte(i)}), chains, c.generations), delta, c.rounds)
				want := selected(t, p.Literal(random.New(random.Seed{2, byte(i)}), chains), delta, c.rounds)
				n := float64(len(got[0]))
				for k, name := range []string{"x", "y", "g"} {
					slices.Sort(got[k])
					slices.Sort(want[k])
					// Kolmogorov's law exceeds 2.7 with probability 1e-6.
					if d := stat.KolmogorovSmirnov(got[k], nil, want[k], nil) * math.Sqrt(n/2); d > 2.7 {
						t.Errorf("%+v: %s has a KS statistic of %.2f", c, name, d)
					}
				}
				if g := slices.Max(got[2]); g > c.delta {
					t.Errorf("%+v: selected a step with g = %g", c, g)
				}
				a, va := stat.MeanVariance(got[3], nil)
				b, vb := stat.MeanVariance(want[3], nil)
				if !(math.Abs(a-b) <= 4.9*math.Sqrt((va+vb)/n)) {
					t.Errorf("%+v: %g draws, want %g", c, a, b)
				}
			}
		})
	}
}

// A wrong bound would misjudge a few children, too few for a test of the law to see.
func TestCellsBoundTheConstraint(t *testing.T) {
	s := random.New(random.Seed{3})
	for _, law := range laws(t, everyKind) {
		p := NewProblem(law, strategy.Paper(5), 0.3+s.Uniform())
		g := p.grids[6]()
		n := len(g.cells)
		u, v, x, y := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
		children, words := make([]vector.Child, n), make([]uint64, n)
		for range 8 {
			// Points at all scales of nearness to the cells' edges.
			within := func() uint64 { return s.Uint64()>>(s.Uint64()%40) ^ -(s.Uint64() & 1) }
			for i, c := range g.cells {
				children[i], words[i] = vector.ChildAt(within(), uint64(c)), within()
			}
			vector.Uniforms(u, v, children, words, g.size)
			law.Transform(u, v, x, y)
			for i, c := range g.cells {
				rank := uint64(0)
				if value := p.constraint(x[i], y[i]); value > 0 {
					rank = g.rank(value)
				}
				if rank > uint64(uint16(c>>8)) || i >= int(g.levels[rank].open) {
					t.Fatalf("%v: g(%g, %g) is outside the bounds of its cell", law, x[i], y[i])
				}
			}
		}
	}
}

func TestTheGreatestWordPicksACell(t *testing.T) {
	g := NewProblem(step.Standard, strategy.Paper(2), 1).grids[coarsest]()
	got := g.child(math.MaxUint64, float64(len(g.cells)))
	if want := g.cells[0]; uint8(got>>56) != uint8(want>>24) || uint8(got) != uint8(want) {
		t.Errorf("the child %x is not in the first cell, %x", got, want)
	}
}

// shifted is a law that is far from the feasible side.
type shifted struct{ step.Law }

func (l shifted) Transform(u, v, x, y []float64) {
	l.Law.Transform(u, v, x, y)
	for i := range x {
		x[i] += 100
	}
}

func TestSelectEnds(t *testing.T) {
	normal, s := laws(t, `"normal"`)[0], random.New(random.Seed{})
	if _, err := NewProblem(shifted{normal}, strategy.Paper(2), 1).screened(s, 1, 1).Select(t.Context(), []float64{0}); !errors.Is(err, errInfeasible) {
		t.Errorf("with no feasible step: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p := NewProblem(normal, strategy.Paper(1e9), 1)
	for _, selector := range []Selector{p.screened(s, 1, 1), p.Literal(s, 1)} {
		if _, err := selector.Select(ctx, []float64{0}); !errors.Is(err, context.Canceled) {
			t.Errorf("%T: got %v", selector, err)
		}
	}
}

func BenchmarkSelect(b *testing.B) {
	const chains = 256
	for _, law := range laws(b, `["normal", { law = "student", nu = 3 },
		{ law = "copula", family = ["clayton", "gumbel", "frank", "joe"], parameter = 2 }]`) {
		for _, lambda := range []int{5, 10, 100} {
			b.Run(fmt.Sprintf("%v,λ=%d", law, lambda), func(b *testing.B) {
				s, delta := NewProblem(law, strategy.Paper(lambda), math.Pi/4).screened(random.New(random.Seed{}), chains, 1e9), make([]float64, chains)
				for b.Loop() {
					g, _ := s.Select(b.Context(), delta)
					for i := range delta {
						delta[i] -= g.G[i]
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*chains), "ns/generation")
			})
		}
	}
}
