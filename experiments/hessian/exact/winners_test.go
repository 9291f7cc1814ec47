package exact

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"esrepro/experiments/hessian/quadform"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

func solve(t tester, route func(context.Context, param.Table) (model.Result, error), cell param.Table) model.Result {
	t.Helper()
	r, err := route(context.Background(), cell)
	if err != nil {
		t.Fatal(err)
	}
	for _, q := range r.Quantities {
		if valid := model.Exists(q.Value) && model.Exists(q.Error) && q.Error >= 0; valid == (q.Note != "") {
			t.Errorf("%v: %+v has neither numbers nor a reason, or both", cell, q)
		}
	}
	return r
}

func power(t *rapid.T, lo, hi float64) float64 {
	return math.Pow(10, rapid.Float64Range(lo, hi).Draw(t, "power"))
}

// anyEigenvalues covers the declared range, with and without repeats.
func anyEigenvalues(t *rapid.T) (eigenvalues []float64) {
	reach := rapid.SampledFrom([]float64{0.5, 3, 30}).Draw(t, "reach")
	for range rapid.IntRange(1, 4).Draw(t, "terms") {
		times := rapid.SampledFrom([]int{1, 1, 1, 2, 40}).Draw(t, "times")
		eigenvalues = append(eigenvalues, slices.Repeat([]float64{power(t, -reach, reach)}, times)...)
	}
	return eigenvalues
}

func anyParent(t *rapid.T, n int) []float64 {
	if rapid.Bool().Draw(t, "at the optimum") {
		return nil
	}
	parent := slices.Repeat([]float64{power(t, -3, 6)}, n)
	parent[0] = -power(t, -3, 6)
	return parent
}

// On the plane sphere ψ/2Δ is exponential, and its k-th least of λ has mean Σ_{j<k} 1/(λ − j).
func TestExponentialOrderStatistics(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]float64{{1, 1}, {2, 1}, {2, 2}, {3, 2}, {50, 49}, {1e90, 1}, {1e90, 1e6}, {1e6 + 1, 1e6}, {3e6, 1e6}} {
		lambda, mu := c[0], c[1]
		var want float64
		for j := mu - 1; j >= 0; j-- {
			want += (mu - j) / mu / (lambda - j)
		}
		for _, delta := range []float64{1e-12, 1e12} {
			r := solve(t, Winners, diagonal([]float64{delta, delta}, nil, lambda, mu))
			near(t, c, r.Quantity("variance_1"), want, 1e-13*want)
			matches(t, c, r.Quantity("mean_omega"), 2*delta*want, 1e-13)
		}
	}
}

// Far from the optimum the basin is a slope, and the best of two has the law of a least normal.
func TestFarParent(t *testing.T) {
	t.Parallel()
	for _, p := range []float64{50, 1e3, 1e6} {
		r := solve(t, Winners, diagonal([]float64{3}, []float64{p}, 2, 1))
		near(t, p, r.Quantity("mean_1"), p-1/math.SqrtPi, 0)
		near(t, p, r.Quantity("covariance_1_1"), 1-1/math.Pi, 0)
		if q := r.Quantity("variance_1"); q.Error > 1e-12*p {
			t.Errorf("parent %g: the error bound is %g", p, q.Error)
		}
	}
	// The gradient is along (0.6, 0.8), and across it nothing is selected, but for a curvature of 1e-6.
	r := solve(t, Winners, diagonal([]float64{1, 2}, []float64{6e5, 4e5}, 2, 1))
	near(t, "plane", r.Quantity("covariance_1_2"), -0.48/math.Pi, 1e-6)
	near(t, "plane", r.Quantity("covariance_2_2"), 1-0.64/math.Pi, 1e-6)
}

// E ω = ∫ (1 − F)^λ dψ, which uses none of the conditional moments.
func TestMeanOmegaBySurvival(t *testing.T) {
	t.Parallel()
	graded := make([]float64, 200)
	for i := range graded {
		graded[i] = math.Pow(1e6, float64(i)/199)
	}
	for _, c := range []struct{ eigenvalues, parent []float64 }{
		{[]float64{2}, nil}, {[]float64{1, 1e6, 1e6}, nil}, {graded, nil}, {[]float64{1, 30, 900}, []float64{2, -1, 0.1}},
	} {
		law := quadform.New(c.eigenvalues, c.parent)
		for _, lambda := range []float64{2, 1e15} {
			lo, hi := math.Log(law.Quantile(1e-14/lambda)), math.Log(law.Quantile(min(50/lambda, 1-1e-9)))
			want := math.Exp(lo) + quad.Fixed(func(t float64) float64 {
				return math.Exp(t + lambda*law.At(math.Exp(t)).LogSurvival)
			}, lo, hi, 300, nil, 0)
			cell := diagonal(c.eigenvalues, c.parent, lambda, 1).With("full_covariance", param.Bool(false))
			matches(t, lambda, solve(t, Winners, cell).Quantity("mean_omega"), want, 1e-12)
		}
	}
}

// Dropping one of λ draws at random ties the sums S over the best μ:
// λ S(μ, λ−1) = (λ − μ − 1) S(μ, λ) + μ S(μ+1, λ).
func TestDroppingOneDraw(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		eigenvalues := anyEigenvalues(t)
		parent, mu := anyParent(t, len(eigenvalues)), math.Floor(power(t, 0, 3))
		lambda := mu + math.Floor(power(t, 0, 3))
		var sum, doubt float64
		for _, c := range [][3]float64{{mu, lambda - 1, -lambda}, {mu, lambda, lambda - mu - 1}, {mu + 1, lambda, mu}} {
			cell := diagonal(eigenvalues, parent, c[1], c[0]).With("full_covariance", param.Bool(false))
			q := solve(t, Winners, cell).Quantity("mean_omega")
			sum, doubt = sum+c[2]*c[0]*q.Value, doubt+math.Abs(c[2])*c[0]*q.Error
		}
		if !(math.Abs(sum) <= doubt) {
			t.Fatalf("the identity misses by %g, beyond the error %g", sum, doubt)
		}
	})
}

func TestWinnersOverTheWholeRange(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		eigenvalues := anyEigenvalues(t)
		parent, lambda := anyParent(t, len(eigenvalues)), math.Floor(power(t, 0, 90))
		mu := min(lambda, math.Floor(power(t, 0, 6)))
		r := solve(t, Winners, diagonal(eigenvalues, parent, lambda, mu).With("full_covariance", param.Bool(len(eigenvalues) < 9)))
		limit := 1e-9
		if parent != nil {
			limit = 1e-4 // ψ itself resolves only so much at a distance of 1e6
		}
		for k := range eigenvalues {
			// Selection by a convex function narrows a normal law.
			if c := r.Quantity(fmt.Sprint("variance_", k+1)); !(c.Value > 0 && c.Value <= 1+c.Error && c.Error < limit*c.Value) {
				t.Fatalf("%+v", c)
			}
		}
		omega := r.Curve("omega")
		if !slices.IsSorted(omega.X) {
			t.Fatalf("ω does not ascend: %v", omega.X)
		}
		if mass := floats.Sum(omega.Y) * (omega.X[1] - omega.X[0]); !(mass > 0.99 && mass < 1+1e-6) {
			t.Fatalf("the density of ω has mass %v", mass)
		}
	})
}

func TestOmegaHistogram(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		lambda, mu float64
		survival   func(x float64) float64
	}{
		// The best 2 of 3 exponentials: an even mixture of the densities 3e⁻³ˣ and 6e⁻²ˣ(1 − e⁻ˣ).
		{3, 2, func(x float64) float64 { return 1.5*math.Exp(-2*x) - 0.5*math.Exp(-3*x) }},
		{2, 1, func(x float64) float64 { return math.Exp(-2 * x) }},
		{4, 4, func(x float64) float64 { return math.Exp(-x) }},
		{1e40, 1, func(x float64) float64 { return math.Exp(-1e40 * x) }},
	} {
		omega := solve(t, Winners, diagonal([]float64{0.5, 0.5}, nil, c.lambda, c.mu)).Curve("omega")
		width := omega.X[1] - omega.X[0]
		for i, x := range omega.X {
			want := (c.survival(x-width/2) - c.survival(x+width/2)) / width
			if !(math.Abs(omega.Y[i]-want) <= omega.Error[i] && omega.Error[i]*width < 1e-9) {
				t.Errorf("λ = %g: the bin at %g has %v ± %v, want %v", c.lambda, x, omega.Y[i], omega.Error[i], want)
			}
		}
	}
}

func TestInverseDeviationUsesTheWholeMatrix(t *testing.T) {
	t.Parallel()
	eigenvalues := []float64{1, 1, 4, 9}
	r := solve(t, Winners, diagonal(eigenvalues, []float64{1, 2, 0, -1}, 30, 3))
	scaled := mat.NewSymDense(4, nil)
	for i := range 4 {
		for j := i; j < 4; j++ {
			scaled.SetSym(i, j, math.Sqrt(eigenvalues[i]*eigenvalues[j])*r.Quantity(fmt.Sprintf("covariance_%d_%d", i+1, j+1)).Value)
		}
	}
	var e mat.EigenSym
	e.Factorize(scaled, false)
	values, mean := e.Values(nil), scaled.Trace()/4
	matches(t, "", r.Quantity("inverse_deviation"), max(1-values[0]/mean, values[3]/mean-1), 0)
}

func TestVariancesKeepTheirOrder(t *testing.T) {
	t.Parallel()
	c, err := Variances(t.Context(), []float64{5, 1, 5}, 20, 2)
	r := solve(t, Winners, diagonal([]float64{1, 5, 5}, nil, 20, 2))
	if err != nil {
		t.Fatal(err)
	}
	for i, k := range []string{"2", "1", "3"} {
		near(t, i, r.Quantity("variance_"+k), c[i], 0)
	}
}

func TestRoutesStopWhenCancelled(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cell := diagonal([]float64{1, 2}, nil, 10, 1).With("psi", param.Number(1)).With("tolerance", param.Number(0.01))
	for i, route := range []func(context.Context, param.Table) (model.Result, error){Winners, CDF, Approximation, Population} {
		if _, err := route(ctx, cell); !errors.Is(err, context.Canceled) {
			t.Errorf("route %d returned %v", i, err)
		}
	}
}
