package screen

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

func columns(n, length int) [][]float64 {
	y := make([][]float64, n)
	for i := range y {
		y[i] = make([]float64, length)
	}
	return y
}

func spectrum(n int, eigenvalue func(t float64) float64) []float64 {
	d := make([]float64, n)
	for i := range d {
		d[i] = eigenvalue(float64(i) / float64(max(n-1, 1)))
	}
	return d
}

func ellipse(n int, condition float64) []float64 {
	return spectrum(n, func(t float64) float64 { return 1 + (condition-1)*t })
}

func discus(n int, condition float64) []float64 {
	return spectrum(n, func(t float64) float64 { return 1 + (condition-1)*math.Floor(t) })
}

func geometric(n int, condition float64) []float64 {
	return spectrum(n, func(t float64) float64 { return math.Pow(condition, t) })
}

// features are the means over each generation of ω, and of each coordinate and its square.
func features(y [][]float64, omega []float64, mu int) [][]float64 {
	f := columns(1+2*len(y), len(omega)/mu)
	for k, w := range omega {
		f[0][k/mu] += w
		for i := range y {
			f[1+2*i][k/mu] += y[i][k]
			f[2+2*i][k/mu] += y[i][k] * y[i][k]
		}
	}
	return f
}

// literal is Algorithm 1 on the standard library's normals.
func literal(p *Problem, y [][]float64, omega []float64) {
	r := rand.New(rand.NewPCG(1, 2))
	x, values, order := columns(p.lambda, len(y)), make([]float64, p.lambda), make([]int, p.lambda)
	for k := 0; k < len(omega); k += p.mu {
		for c := range x {
			values[c], order[c] = 0, c
			for i, d := range p.eigenvalues {
				if x[c][i] = r.NormFloat64(); p.parent != nil {
					x[c][i] += p.parent[i]
				}
				values[c] += d * x[c][i] * x[c][i]
			}
		}
		for m := range p.mu {
			best := slices.Index(values, slices.Min(values))
			omega[k+m], values[best] = values[best], math.Inf(1)
			for i := range y {
				y[i][k+m] = x[best][i]
			}
		}
	}
}

func TestAgreesWithAlgorithm1(t *testing.T) {
	for _, p := range []*Problem{
		New([]float64{2}, nil, 1, 1),
		New([]float64{1e-12, 1e12}, nil, 30, 1),
		New([]float64{0.5, 1.1, 1.4}, nil, 100, 1),
		New(ellipse(10, 5), nil, 20, 4),
		New(ellipse(4, 5), nil, 7, 7),
		New(discus(9, 1e6), nil, 50, 1),
		New(geometric(31, 1e6), nil, 40, 2),
		New(ellipse(2, 3), nil, 2100, 3),
		New([]float64{0.5, 1.1, 1.4}, []float64{1, -0.5, 2}, 50, 1),
		New(ellipse(11, 9), spectrum(11, func(t float64) float64 { return t - 0.4 }), 45, 10),
	} {
		n := len(p.eigenvalues)
		t.Run(fmt.Sprintf("n=%d,λ=%d,μ=%d", n, p.lambda, p.mu), func(t *testing.T) {
			t.Parallel()
			length := min(6e6/(n*p.lambda), 50000) * p.mu
			y, omega := columns(n, length), make([]float64, length)
			if err := p.Sampler(random.New(random.Seed{1})).Draw(t.Context(), y, omega); err != nil {
				t.Fatal(err)
			}
			for k, w := range omega {
				var value float64
				for i, d := range p.eigenvalues {
					value += d * y[i][k] * y[i][k]
				}
				if !(math.Abs(value-w) <= 1e-13*w) {
					t.Fatalf("winner %d has J = %g but ω = %g", k, value, w)
				}
			}
			got := features(y, omega, p.mu)
			literal(p, y, omega)
			for i, want := range features(y, omega, p.mu) {
				a, va := stat.MeanVariance(got[i], nil)
				b, vb := stat.MeanVariance(want, nil)
				if z := (a - b) / math.Sqrt((va+vb)/float64(len(want))); !(math.Abs(z) < 4.5) {
					t.Errorf("feature %d has mean %g, want %g (z = %.1f)", i, a, b, z)
				}
			}
		})
	}
}

// A bound above J would drop a possible winner, too rarely for a test of the law to see.
func TestBoundsAreBelowTheFinishedValues(t *testing.T) {
	for _, d := range [][]float64{{1}, {1, 1}, {1e-12, 1, 1e12}, ellipse(7, 10), discus(6, 1e6), geometric(2000, 3)} {
		b := newBestFirst(New(d, nil, 500, 1), random.New(random.Seed{2}))
		candidates := min(len(b.keys)-vector.Tile, 20*vector.Tile)
		b.screen(candidates)
		var bounds, values float64
		for place, key := range b.keys[:candidates] {
			b.finish([]int{place})
			var value float64
			for j, p := range b.pairs {
				value += p.small*b.x[j]*b.x[j] + p.large*b.y[j]*b.y[j]
			}
			bound := float64(math.Float32frombits(key&^vector.KeyIndex)) * b.scale
			if bound > value {
				t.Fatalf("n = %d: candidate %d has J = %g, below its bound %g", len(d), place, value, bound)
			}
			bounds, values = bounds+bound, values+value
		}
		if bounds < values/2 {
			t.Errorf("n = %d: the bounds are only %g of the values", len(d), bounds/values)
		}
	}
}

func TestStopsWithinAGeneration(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, parent := range [][]float64{nil, {1}} {
		s := New([]float64{1}, parent, 1e9, 1).Sampler(random.New(random.Seed{}))
		if err := s.Draw(ctx, columns(1, 1), make([]float64, 1)); !errors.Is(err, context.Canceled) {
			t.Errorf("parent %v: got %v", parent, err)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	h1 := []float64{0.54, 1.15, 1.43}
	for _, p := range []*Problem{
		New(h1, nil, 20, 1), New(h1, nil, 100, 1), New(h1, nil, 100, 5), New(h1, []float64{1, 1, 1}, 100, 1),
		New(ellipse(10, 5.5), nil, 1000, 1), New(ellipse(10, 5.5), ellipse(10, 0.1), 1000, 1),
		New(ellipse(64, 10), nil, 1000, 1), New(discus(200, 1e6), nil, 1000, 1), New(geometric(200, 1e6), nil, 1000, 1),
	} {
		n := len(p.eigenvalues)
		b.Run(fmt.Sprintf("n=%d,λ=%d,μ=%d,parent=%t", n, p.lambda, p.mu, p.parent != nil), func(b *testing.B) {
			const generations = 256
			s, y, omega := p.Sampler(random.New(random.Seed{})), columns(n, generations*p.mu), make([]float64, generations*p.mu)
			for b.Loop() {
				_ = s.Draw(b.Context(), y, omega)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*generations), "ns/generation")
		})
	}
}
