package winners

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/num/random"
)

// everyKept goes through all λ candidates on a fresh sampler's draws, with the ratio φ/q taken from
// the normal densities, and returns the values of those that the shells keep.
func everyKept(s *screened) (values []float64) {
	used := make([]int, len(s.pools))
	var level float64
	for i := range int(s.lambda) {
		level += s.gaps[i] / (s.lambda - float64(i))
		u := -math.Expm1(level)
		at := slices.IndexFunc(s.pools, func(p pool) bool { return u < p.end })
		if at < 0 {
			break
		}
		p, k := &s.pools[at], used[at]
		used[at]++
		var value, logRatio float64
		for c, delta := range s.Eigenvalues {
			x, r := p.x[c][k], 1/(1+2*delta*p.s)
			value += delta * x * x
			logRatio += distuv.Normal{Mu: s.parentAt(c), Sigma: 1}.LogProb(x) -
				distuv.Normal{Mu: s.parentAt(c) * r, Sigma: math.Sqrt(r)}.LogProb(x)
		}
		if u-p.start <= math.Exp(logRatio) && p.inner < value && value <= p.outer {
			values = append(values, value)
		}
	}
	return values
}

// A search that ended 2% early would lose a winner too rarely for a test of the law to see.
func TestScreenedChoosesAsAFullSearchOfTheSameDraws(t *testing.T) {
	t.Parallel()
	for _, p := range []*problem{
		{Landscape: landscape.Diagonal([]float64{3}), lambda: 100, mu: 1},
		{Landscape: landscape.Diagonal([]float64{0.5, 1.1, 1.4}), lambda: 100, mu: 1},
		{Landscape: landscape.Diagonal([]float64{1e-6, 1, 1e6}), lambda: 60, mu: 5},
		{Landscape: landscape.Diagonal([]float64{1, 2, 2, 9}), lambda: 40, mu: 2, parent: []float64{3, 0, -1, 0.5}},
		{Landscape: landscape.Diagonal([]float64{0.5, 1.1, 1.4}), lambda: 150, mu: few + 1},
	} {
		newSampler, compared := prepareScreened(p), 0
		const generations = 1500
		for g := range generations {
			s := newSampler(random.New(random.NewSeed(1, "", g))).(*screened)
			s.drawGaps()
			for i := range s.pools {
				s.pools[i].draw(p, s.stream)
			}
			want := everyKept(s)
			if slices.Sort(want); len(want) < p.mu {
				continue // the winners lie beyond the shells
			}
			got := make([]float64, p.mu)
			if err := s.Draw(t.Context(), newColumns(p.N(), p.mu), got); err != nil {
				t.Fatal(err)
			}
			slices.Sort(got)
			if !slices.EqualFunc(got, want[:p.mu], func(a, b float64) bool { return math.Abs(a/b-1) < 1e-13 }) {
				t.Fatalf("Δ = %v, generation %d: got %v, want %v", p.Eigenvalues, g, got, want[:p.mu])
			}
			compared++
		}
		if compared < generations*9/10 {
			t.Errorf("Δ = %v: the shells held the winners of only %d generations", p.Eigenvalues, compared)
		}
	}
}
