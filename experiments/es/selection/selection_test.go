package selection

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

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
	{ law = "copula", family = "gaussian", parameter = 0.6, marginals = [{ law = "uniform", location = 0.3 }, "uniform"] },
	{ law = "mixture", weights = [0.8, 0.2], components = ["normal", { law = "normal", mean = [1, -3], correlation = 0.9 }] },
	{ law = "formula", density = "exp(-x^2/2 - 8*(y - sin(3*x))^2)" },
]`

// sameLaw compares many generations of a selector, at one distance, with those of Literal.
func sameLaw(t *testing.T, p *Problem, s Selector, delta []float64, rounds int) {
	t.Helper()
	names := []string{"x", "y", "g", "ln ξ", "rest", "draws"}
	sample := func(s Selector) [][]float64 {
		columns := make([][]float64, len(names))
		for range rounds {
			g, err := s.Select(t.Context(), delta)
			if err != nil {
				t.Fatal(err)
			}
			for i, column := range [][]float64{g.X, g.Y, g.G, g.LogXi, g.Rest, g.Draws} {
				for _, x := range column {
					columns[i] = append(columns[i], float64(float32(x))) // an atom's rounding may differ
				}
			}
		}
		return columns
	}
	got, want := sample(s), sample(p.Literal(random.New(random.Seed{2}), len(delta)))
	n, last := float64(len(got[0])), len(names)-1
	where := fmt.Sprintf("%T, %v, %v, θ = %v, δ = %v", s, p.Law, p.Strategy, p.Theta, delta[0])
	for k, name := range names[:last] {
		slices.Sort(got[k])
		slices.Sort(want[k])
		// Kolmogorov's law exceeds 2.7 with probability 1e-6.
		if d := stat.KolmogorovSmirnov(got[k], nil, want[k], nil) * math.Sqrt(n/2); d > 2.7 {
			t.Errorf("%s: %s has a KS statistic of %.2f", where, name, d)
		}
	}
	if g := slices.Max(got[2]); g > float64(float32(delta[0])) {
		t.Errorf("%s: selected a step with g = %g", where, g)
	}
	a, va := stat.MeanVariance(got[last], nil)
	b, vb := stat.MeanVariance(want[last], nil)
	if p.Tau == 0 && !(math.Abs(a-b) <= 4.9*math.Sqrt((va+vb)/n)) {
		t.Errorf("%s: %g draws, want %g", where, a, b)
	}
}

func TestScreensHaveTheLiteralLaw(t *testing.T) {
	const chains = 100
	for i, law := range laws(t, everyKind) {
		t.Run(law.String(), func(t *testing.T) {
			t.Parallel()
			for _, c := range []struct {
				lambda, rounds int
				theta, delta   float64
				generations    int64 // few give a coarse grid, where close calls abound
			}{{2, 30, 0.8, 0, 1}, {5, 20, 1.5, 0.7, 1e5}, {100, 4, 0.02, 0.1, 1}, {3, 10, 0.5, math.Inf(1), 1e3}} {
				s, delta := random.New(random.Seed{1, byte(i)}), slices.Repeat([]float64{c.delta}, chains)
				p := NewProblem(law, strategy.Paper(c.lambda), c.theta)
				sameLaw(t, p, p.screened(s, chains, c.generations), delta, c.rounds)
				sameLaw(t, p, p.descending(s, chains, c.generations), delta, c.rounds)
				repairing := strategy.Strategy{Lambda: c.lambda, Handling: repairs[(i+c.lambda)%len(repairs)], Weights: []float64{1}}
				p = NewProblem(law, repairing, c.theta)
				sameLaw(t, p, p.bestFirst(s, chains, c.generations), delta, c.rounds)
				p = NewProblem(law, strategy.Paper(c.lambda), c.theta)
				p.Tau = 4 * s.Uniform() * s.Uniform()
				sameLaw(t, p, p.scaled(s, chains, c.generations), delta, c.rounds)
				if c.lambda >= 5 {
					p = NewProblem(law, recombining(c.lambda, strategy.Resample), c.theta)
					sameLaw(t, p, p.ranked(s, chains, c.generations), delta, c.rounds)
					sameLaw(t, p, p.descending(s, chains, c.generations), delta, c.rounds)
				}
			}
		})
	}
}

var repairs = []strategy.Handling{strategy.Project, strategy.Reflect, strategy.Truncate}

func recombining(lambda int, handling strategy.Handling) strategy.Strategy {
	return strategy.Strategy{Lambda: lambda, Handling: handling, Weights: []float64{0.5, 0.125, 0.375}}
}

func TestEveryStrategyHasTheLiteralLaw(t *testing.T) {
	t.Parallel()
	const chains = 75
	for _, handling := range []strategy.Handling{strategy.Resample, strategy.Project, strategy.Reflect, strategy.Truncate} {
		elitist := strategy.Strategy{Lambda: 2, Handling: handling, Weights: []float64{1}, Elitist: true}
		for _, s := range []strategy.Strategy{elitist, recombining(4, handling), recombining(61, handling)} {
			for _, tau := range []float64{0, 0.8} {
				p := NewProblem(step.Standard, s, 0.4)
				p.Tau = tau
				sameLaw(t, p, p.Fast(random.New(random.Seed{4}), chains, 1), slices.Repeat([]float64{0.3}, chains), 200/s.Lambda+5)
			}
		}
	}
}

// With independent uniform coordinates, the k-th best of λ feasible children has a known law at any λ.
func TestDescendingFindsTheBestOfVeryMany(t *testing.T) {
	t.Parallel()
	const chains = 20_000
	law := laws(t, `{ law = "copula", family = "independence", marginals = ["uniform", "uniform"] }`)[0]
	for _, lambda := range []int{6, 1e6} {
		// At θ = π/4 and δ = 0 the feasible steps fill the triangle x + y ≤ 0, of which ((1 − x)/2)² lies beyond x.
		second := strategy.Strategy{Lambda: lambda, Handling: strategy.Resample, Weights: []float64{0, 1}}
		p := NewProblem(law, second, math.Pi/4)
		g, err := p.descending(random.New(random.Seed{5}), chains, chains).Select(t.Context(), make([]float64, chains))
		if err != nil {
			t.Fatal(err)
		}
		for i, x := range g.X {
			g.X[i] = (1 - x) * (1 - x) / 4 * float64(lambda+1)
		}
		if mean, deviation := stat.MeanStdDev(g.X, nil); !(math.Abs(mean-2) < 4*deviation/math.Sqrt(chains)) {
			t.Errorf("λ = %d: the second best has the mean rank %v", lambda, mean)
		}
	}
}

// At δ = 0, the law of a projected normal step is one integral, which gives the rank of a child at any λ.
func TestBestFirstFindsTheBestOfVeryMany(t *testing.T) {
	t.Parallel()
	const chains, theta = 10_000, 0.9
	sin := math.Sin(theta)
	for _, lambda := range []int{6, 1e8} {
		p := NewProblem(step.Standard, strategy.Strategy{Lambda: lambda, Handling: strategy.Project, Weights: []float64{0, 1}}, theta)
		g, err := p.bestFirst(random.New(random.Seed{14}), chains, 1e3*chains).Select(t.Context(), make([]float64, chains))
		if err != nil {
			t.Fatal(err)
		}
		for i, x := range g.X {
			// With w along the constraint and n across it, the repaired x is w sin θ + min(n, 0) cos θ.
			beyond := func(n float64) float64 { return math.Erfc((x-n*math.Cos(theta))/sin/math.Sqrt2) / 2 }
			inside := quad.Fixed(func(n float64) float64 { return distuv.UnitNormal.Prob(n) * beyond(n) }, -8, 0, 20, nil, 0)
			g.X[i] = (beyond(0)/2 + inside) * float64(lambda+1)
		}
		if mean, deviation := stat.MeanStdDev(g.X, nil); !(math.Abs(mean-2) < 4*deviation/math.Sqrt(chains)) {
			t.Errorf("λ = %d: the second best has the mean rank %v", lambda, mean)
		}
	}
}

// With μ = λ − 1 most sweeps pass the reach of thinning, and with a law that has no bounds all do at once.
func TestDescendingHasTheLiteralLawWhereThinningEnds(t *testing.T) {
	t.Parallel()
	const chains = 300
	almostAll := strategy.Strategy{Lambda: 40, Handling: strategy.Resample, Weights: make([]float64, 39)}
	almostAll.Weights[0], almostAll.Weights[38] = 0.25, 0.75
	for _, law := range []step.Law{step.Standard, step.Complete(step.Standard)} {
		p := NewProblem(law, almostAll, 0.6)
		sameLaw(t, p, p.descending(random.New(random.Seed{11}), chains, 1), slices.Repeat([]float64{0.2}, chains), 10)
	}
}

// At the coarsest resolution a third of the children are in doubt, so a fault in settling them shifts these means.
// With uniform steps on the triangle x + y ≤ 0, the best of λ has the mean x = 1 − 2 E√B, where B is Beta(1, λ).
func TestDoubtsAreSettledWithoutBias(t *testing.T) {
	t.Parallel()
	const chains, rounds, lambda = 1000, 400, 4
	law := laws(t, `{ law = "copula", family = "independence", marginals = ["uniform", "uniform"] }`)[0]
	best := 1 - 2*lambda*mathext.Beta(1.5, lambda)
	plain, mutated := NewProblem(law, strategy.Paper(lambda), math.Pi/4), NewProblem(law, strategy.Paper(lambda), math.Pi/4)
	mutated.Tau = 1e-6
	s := random.New(random.Seed{12})
	for _, selector := range []Selector{plain.screened(s, chains, 1), plain.descending(s, chains, 1), mutated.scaled(s, chains, 1)} {
		var x, draws []float64
		for range rounds {
			g, err := selector.Select(t.Context(), make([]float64, chains))
			if err != nil {
				t.Fatal(err)
			}
			x, draws = append(x, g.X...), append(draws, g.Draws...)
		}
		check := func(name string, sample []float64, want float64) {
			if mean, deviation := stat.MeanStdDev(sample, nil); !(math.Abs(mean-want) < 4*deviation/math.Sqrt(chains*rounds)) {
				t.Errorf("%T: the mean of %s is %v, want %v", selector, name, mean, want)
			}
		}
		check("x", x, best)
		if _, uncounted := selector.(*scaled); !uncounted {
			check("the draws", draws, 2*lambda)
		}
	}
}

func TestTheNetworkFindsTheGreatest(t *testing.T) {
	const width = 2 * vector.Lanes
	s := random.New(random.Seed{6})
	for n := 1; n <= 70; n++ {
		mu, keys := 1+int(s.Uint64()%uint64(n)), make([]uint64, n*width)
		s.Bits(keys)
		column := func(i int) (c []uint64) {
			for row := range n {
				c = append(c, ^keys[row*width+i])
			}
			return c
		}
		want := slices.Sorted(slices.Values(column(n % width)))
		vector.Exchange(keys, width, selectionNetwork(n, mu))
		if !slices.Equal(column(n % width)[:mu], want[:mu]) {
			t.Errorf("the greatest %d of %d are out of order", mu, n)
		}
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
		for range 4 {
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

// Every box must be open where its steps can be feasible, sure only where they all are, and above the bar of any
// step that they beat.
func TestBoxesBoundTheirSteps(t *testing.T) {
	t.Parallel()
	s := random.New(random.Seed{13})
	for _, law := range laws(t, everyKind) {
		p := NewProblem(law, strategy.Paper(5), 0.3+s.Uniform())
		p.Tau = 5 * math.Pow(s.Uniform(), 3)
		selector := p.scaled(s, batch, 1e4)
		g, to := selector.grid, &selector.steps
		keys, places, bars := make([]boxKey, batch), make([]int, batch), make([]boxKey, batch)
		for range 100 {
			for k := range keys {
				places[k] = int(s.Uniform() * float64(len(g.pairs)))
				pair := g.pairs[places[k]]
				keys[k] = pair + g.cells[pair&255*vector.RunLength+s.Uint64()%vector.RunLength]
			}
			selector.transform(keys, to)
			vector.Ramp(bars, to.x[:batch], &selector.bars)
			for k, key := range keys {
				rank := g.rank(max(to.g[k], 0))
				closed := float64(places[k]) >= g.levels[rank].open
				if to.g[k] > 0 && vector.Sure(key, uint64(g.limits[rank])<<xField) || closed || key <= bars[k] {
					t.Fatalf("%v, τ = %v: the box %x holds x = %g with g = %g", law, p.Tau, key, to.x[k], to.g[k])
				}
			}
		}
	}
}

func TestTheGreatestWordPicksACell(t *testing.T) {
	g := NewProblem(step.Standard, strategy.Paper(2), 1).grids[coarsestGrid]()
	screen := vector.NewScreen(g.cells, vector.Lanes)
	screen.Open[0] = float64(len(g.cells))
	got, _ := screen.Child(0, math.MaxUint64)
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
	t.Parallel()
	s := random.New(random.Seed{})
	selectors := func(law step.Law, lambda int) []Selector {
		p, mutated := NewProblem(law, strategy.Paper(lambda), 1), NewProblem(law, strategy.Paper(lambda), 1)
		mutated.Tau = 0.1
		return []Selector{
			p.screened(s, 1, 1), p.descending(s, 1, 1), mutated.scaled(s, 1, 1), p.ranked(s, 1, 1), p.batched(s, 1), p.Literal(s, 1),
			NewProblem(law, recombining(lambda+1, strategy.Reflect), 1).bestFirst(s, 1, 1),
		}
	}
	for _, selector := range selectors(shifted{step.Standard}, 2)[:3] {
		if _, err := selector.Select(t.Context(), []float64{0}); !errors.Is(err, errInfeasible) {
			t.Errorf("%T with no feasible step: got %v", selector, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, selector := range selectors(step.Standard, 1e9) {
		if _, err := selector.Select(ctx, []float64{0}); !errors.Is(err, context.Canceled) {
			t.Errorf("%T: got %v", selector, err)
		}
	}
}

func BenchmarkSelect(b *testing.B) {
	const chains, generations, resample = 256, 1e8, strategy.Resample
	for _, law := range laws(b, `["normal", { law = "copula", family = "clayton", parameter = 2 }]`) {
		for _, c := range []struct {
			lambda, mu int
			tau        float64
			handling   strategy.Handling
		}{
			{5, 1, 0, resample}, {20, 1, 0, resample}, {1e5, 1, 0, resample}, {10, 3, 0, resample}, {100, 25, 0, resample},
			{100, 50, 0, resample}, {10, 1, 0.3, resample}, {10, 3, 0.3, resample},
			{10, 1, 0, strategy.Project}, {1e5, 1, 0, strategy.Reflect}, {20, 3, 0, strategy.Truncate},
		} {
			b.Run(fmt.Sprintf("%v,λ=%d,μ=%d,τ=%v,%v", law, c.lambda, c.mu, c.tau, c.handling), func(b *testing.B) {
				weights := slices.Repeat([]float64{1 / float64(c.mu)}, c.mu)
				p := NewProblem(law, strategy.Strategy{Lambda: c.lambda, Handling: c.handling, Weights: weights}, math.Pi/4)
				p.Tau = c.tau
				s, delta := p.Fast(random.New(random.Seed{}), chains, generations), make([]float64, chains)
				for b.Loop() {
					g, _ := s.Select(b.Context(), delta)
					vector.AddScaled(delta, -1, g.G)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*chains), "ns/generation")
			})
		}
	}
}
