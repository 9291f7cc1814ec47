package step_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/random"
)

// spellings holds a law of every form. Each must pass every test in this file.
var spellings = []string{
	"'normal'",
	"{ law = 'normal', covariance = [[4, 0], [0, 1]], correlation = -0.8, mean = [0.2, -3] }",
	"{ law = 'normal', covariance = [[1e-12, 0.5], [0.5, 1e12]] }",
	"{ law = 'student', nu = 0.5 }",
	"{ law = 'student', nu = 1000 }",
	"{ law = 'student', nu = 9, covariance = [[4, 1], [1, 1]], mean = [0.1, 0], unit_variance = true }",
	joined("'independence'", "{ law = 'uniform', location = 0.5 }", "{ law = 'laplace', scale = 3, location = -1 }"),
	joined("'clayton', parameter = 2, rotation = 180, unit_variance = true", "'left-heavy'", "'uniform'"),
	joined("'clayton', parameter = -0.25, rotation = 90", "'logistic'", "'normal'"),
	joined("'gumbel', parameter = 3, rotation = 270", "'cauchy'", "'laplace'"),
	joined("'gaussian', parameter = 0.5", "'logistic'", "'normal'"),
	joined("'gaussian', parameter = -0.999", "'uniform'", "'cauchy'"),
	joined("'student', parameter = 0.6, nu = 3", "'normal'", "'normal'"),
	joined("'student', parameter = 0, nu = 1", "'laplace'", "'logistic'"),
	"{ law = 'mixture', weights = [4, 1], components = ['normal', { law = 'normal', covariance = [[4, 0], [0, 4]] }] }",
	"{ law = 'mixture', components = [{ law = 'normal', correlation = 0.9 }, { law = 'student', nu = 9, mean = [-2, 5] }] }",
	"{ law = 'mixture', components = ['normal', " + joined("'frank', parameter = 4", "'uniform'", "'uniform'") + "] }",
	joined("'independence'", density("exp(-(x/1.2)^4)"), density("1/cosh(x)")),
	joined("'joe', parameter = 2", density("max(1 - abs(x - 0.3), 0)"), density("if(x > -1, exp(-x), 0)")),
	joined(
		"'independence'",
		density("exp(-x^2/2) + 20*exp(-((x - 1.2345)/1e-3)^2)"),
		density("exp(-x^2) + exp(-(x - 300)^2)/9"),
	),
	joined("'independence'", density("normal_pdf(x)*normal_cdf(4*x)"), density("(2 + sin(x))/(1 + x^2)^6")),
	joined("'formula', generator = 'exp(0.5*(1 - sqrt(1 + t)))'", "'normal'", "'normal'"),
	joined("'formula', generator = 'max(1 - t/3, 0)^p', p = 4, rotation = 270", "'normal'", "'laplace'"),
	density("exp(-x^2/2 - (y - sin(x))^2/2)"),
	density("exp(-(x^2 - 1.9*x*y + y^2) - abs(x - 0.3))"),
	density("x^2 + y^2 < 1.1"),
	density("(1 + x^2 + y^2)^-2.5"),
}

func joined(family, x, y string) string {
	return fmt.Sprintf("{ law = 'copula', family = %s, marginals = [%s, %s] }", family, x, y)
}

// density spells a marginal or a joint law by its formula.
func density(formula string) string {
	return fmt.Sprintf("{ law = 'formula', density = '%s' }", formula)
}

func lawOf(t testing.TB, steps string) step.Law {
	t.Helper()
	table, err := parse("steps = " + steps)
	if err != nil {
		t.Fatal(err)
	}
	return step.New(table)
}

func each(t *testing.T, test func(*testing.T, step.Law)) {
	t.Helper()
	laws := append(step.Released(), step.Complete(banana{}))
	for _, steps := range spellings {
		laws = append(laws, lawOf(t, steps))
	}
	for _, law := range laws {
		t.Run(law.String(), func(t *testing.T) {
			t.Parallel()
			test(t, law)
		})
	}
}

func stream() *random.Stream { return random.New(random.NewSeed(1, "step", 0)) }

func sample(law step.Law, n int) (x, y []float64) {
	x, y = make([]float64, n), make([]float64, n)
	law.Sample(stream(), x, y)
	return x, y
}

func transform(law step.Law, u, v float64) (x, y float64) {
	var out [2]float64
	law.Transform([]float64{u}, []float64{v}, out[:1], out[1:])
	return out[0], out[1]
}

func TestSamplesFollowTheCDFs(t *testing.T) {
	each(t, func(t *testing.T, law step.Law) {
		const n, bins = 2000, 5
		x, y := sample(law, n)
		var counts [bins * bins]float64
		for i := range x { // Rosenblatt's transform is uniform
			_, u, _ := law.First(x[i])
			counts[bins*int(bins*u)+int(bins*law.Conditional(x[i], y[i]))]++
		}
		chi2 := stat.ChiSquare(counts[:], slices.Repeat([]float64{n / bins / bins}, bins*bins))
		if p := (distuv.ChiSquared{K: bins*bins - 1}).Survival(chi2); p < 1e-6 {
			t.Errorf("p = %v", p)
		}
	})
}

func TestTransformInvertsTheCDFs(t *testing.T) {
	each(t, func(t *testing.T, law step.Law) {
		for _, u := range []float64{-1e-5, -0.013, -0.3, 0.47, 0.2, 1e-3} {
			for _, v := range []float64{-1e-4, -0.25, 0.4, 0.02} {
				x, y := transform(law, u, v)
				_, below, above := law.First(x)
				first, second := math.Copysign(min(below, above), u), law.Conditional(x, y)
				if v > 0 {
					second = 1 - second
				}
				if !(math.Abs(first/u-1) < 1e-7 && math.Abs(second-math.Abs(v)) < 1e-8) {
					t.Errorf("(%v, %v) gives (%v, %v), whose tails are %v and %v", u, v, x, y, first, second)
				}
			}
		}
	})
}

func TestDensityIntegratesToTheConditional(t *testing.T) {
	each(t, func(t *testing.T, law step.Law) {
		for _, u := range []float64{-0.001, -0.3, 0.2} {
			x, from := transform(law, u, -0.25)
			_, to := transform(law, u, 0.35)
			section, ends := law.Given(x), []float64{from}
			for _, kink := range section.Kinks() {
				ends = append(ends, min(max(kink, from), to))
			}
			var mass float64
			for i, end := range append(ends[1:], to) {
				mass += quad.Fixed(func(y float64) float64 { return law.Density(x, y) }, ends[i], end, 200, nil, 0)
			}
			first, _, _ := law.First(x)
			if want := section.Below(to) - law.Conditional(x, from); !(math.Abs(mass/first-want) < 1e-9) {
				t.Errorf("u = %v: mass %v, want %v", u, mass/first, want)
			}
			batch := []float64{from, to}
			if section.Densities(batch, batch); !(math.Abs(batch[1]/law.Density(x, to)-1) < 1e-11) {
				t.Errorf("u = %v: the section has %v, and the law %v", u, batch[1], law.Density(x, to))
			}
		}
	})
}

func TestBoundsHold(t *testing.T) {
	each(t, func(t *testing.T, law step.Law) {
		v := []float64{-0x1p-64, -0.004, -0.3, 0.5, 0.1, 1e-5}
		lo, hi := make([]float64, len(v)), make([]float64, len(v))
		for _, ends := range [][2]float64{{-0x1p-64, -0.01}, {-0.01, -0.25}, {-0.25, -0.5}, {0.5, 0.45}, {0.2, 0.001}} {
			law.Bounds(ends[0], ends[1], v, lo, hi)
			for j := range v {
				for share := 0.0; share <= 1; share += 1.0 / 16 {
					_, y := transform(law, ends[0]*(1-share)+ends[1]*share, v[j])
					if slack := 1e-9 * (math.Abs(y) + 1e-3); !(lo[j] <= y+slack && y-slack <= hi[j]) {
						t.Fatalf("u from %v, v = %v: %v is not in [%v, %v]", ends, v[j], y, lo[j], hi[j])
					}
				}
			}
		}
	})
}

func TestBatchesChangeNothing(t *testing.T) {
	each(t, func(t *testing.T, law step.Law) {
		const n = 301
		u, v, x, y := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
		s := stream()
		s.Tails(u)
		s.Tails(v)
		law.Transform(u, v, x, y)
		for i := range u {
			if xi, yi := transform(law, u[i], v[i]); xi != x[i] || yi != y[i] {
				t.Fatalf("step %d is (%v, %v) alone and (%v, %v) in a batch", i, xi, yi, x[i], y[i])
			}
		}
		if law.Transform(u, v, u, v); !slices.Equal(u, x) || !slices.Equal(v, y) {
			t.Error("it differs in place")
		}
	})
}

func TestFarPointsGiveLimits(t *testing.T) {
	far := []float64{-1e20, -800, -38, 0, 38, 800, 1e20}
	tails := []float64{-1e-30, -1e-13, 0.5, 1e-13, 1e-30}
	each(t, func(t *testing.T, law step.Law) {
		for _, x := range far {
			for _, y := range far {
				if h, p := law.Density(x, y), law.Conditional(x, y); !(h >= 0 && h < 1e4 && p >= 0 && p <= 1) {
					t.Errorf("at (%v, %v): density %v, conditional %v", x, y, h, p)
				}
			}
		}
		for _, u := range tails {
			for _, v := range tails {
				if x, y := transform(law, u, v); !(math.Abs(x)+math.Abs(y) < math.Inf(1)) {
					t.Errorf("(%v, %v) gives (%v, %v)", u, v, x, y)
				}
			}
		}
	})
}

func TestShapeDescribesTheSamples(t *testing.T) {
	each(t, func(t *testing.T, law step.Law) {
		const n = 10000
		x, y := sample(law, n)
		shape, concordance := law.Shape(), 0.0
		for i := range x {
			concordance += math.Copysign(1, (x[i]-x[i^1])*(y[i]-y[i^1])) / n
		}
		if tau := step.KendallTau(law); math.Abs(concordance-tau) > 5*math.Sqrt((1-tau*tau)*2/n) {
			t.Errorf("τ = %v, but %v in a sample", tau, concordance)
		}
		if tame(shape.X) && tame(shape.Y) {
			got, want := step.Covariance(law), stat.Covariance(x, y, nil)
			if math.Abs(got-want) > 0.08*math.Sqrt(shape.X.Variance*shape.Y.Variance) {
				t.Errorf("covariance %v, but %v in a sample", got, want)
			}
		}
		describes(t, shape.X, x)
		describes(t, shape.Y, y)
	})
}

// tame reports whether a sample's variance settles quickly.
func tame(s marginal.Shape) bool { return min(s.Left.Index, s.Right.Index) > 8 }

func describes(t *testing.T, s marginal.Shape, x []float64) {
	t.Helper()
	slices.Sort(x)
	n := len(x)
	ratio := (x[3*n/4] - x[n/4]) / s.Interquartile
	if !(math.Abs(math.Log(ratio)) < 0.4 && math.Abs(x[n/2]-s.Centre) < s.Interquartile) {
		t.Errorf("quartiles %v, %v, %v, but %+v", x[n/4], x[n/2], x[3*n/4], s)
	}
	if x[0] < s.Min || x[n-1] > s.Max {
		t.Errorf("a sample from %v to %v, but %+v", x[0], x[n-1], s)
	}
	mean, variance := stat.MeanVariance(x, nil)
	if tame(s) && !(math.Abs(mean-s.Mean) < 5*math.Sqrt(variance/float64(n)) && math.Abs(variance/s.Variance-1) < 0.1) {
		t.Errorf("mean %v and variance %v, but %+v", mean, variance, s)
	}
}

// The tails that a law states are those that Complete finds along rays, from its Transform alone.
func TestStatedTailsAreThoseOfTheSampler(t *testing.T) {
	for _, steps := range []string{
		"'normal'", "{ law = 'student', nu = 2, correlation = 0.5 }",
		joined("'independence'", "'left-heavy'", "{ law = 'laplace', scale = 2 }"),
		joined("'clayton', parameter = 2", "'normal'", "'cauchy'"),
		joined("'clayton', parameter = 1, rotation = 90", "'cauchy'", "'left-heavy'"),
		joined("'joe', parameter = 2", "'laplace'", "'laplace'"),
		joined("'student', parameter = 0.5, nu = 2", "'normal'", "'left-heavy'"),
		"{ law = 'mixture', components = ['normal', { law = 'student', nu = 3 }] }",
	} {
		law := lawOf(t, steps)
		found := step.FoundTails(law)
		for _, d := range [][3]float64{{0.6, 0.8, 0}, {-0.6, -0.8, 0}, {-0.6, -0.8, 1}, {-1, 0, 1}, {0, 1, 4}, {0, -1, 4}} {
			got, want := found.Tail(d[0], d[1], d[2]), law.Tail(d[0], d[1], d[2])
			if !(math.Abs(1/got.Index-1/want.Index) < 0.01) ||
				want.Rate > 0 && math.Abs(1/got.Rate-1/want.Rate) > 0.05 {
				t.Errorf("%v along %v: found %+v, stated %+v", law, d, got, want)
			}
		}
	}
}
