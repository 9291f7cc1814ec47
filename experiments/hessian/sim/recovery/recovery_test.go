package recovery

import (
	"flag"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"esrepro/experiments/hessian/estimator"
	"esrepro/experiments/hessian/exact"
)

func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "25")
}

func TestExactCovarianceGivesBackTheHessian(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		eigenvalues := rapid.SliceOfN(rapid.Float64Range(0, 12), 2, 5).Draw(r, "powers")
		for i, power := range eigenvalues {
			eigenvalues[i] = math.Pow(10, power)
		}
		slices.Sort(eigenvalues)
		floats.Scale(1/floats.Sum(eigenvalues), eigenvalues)
		n, lambda := len(eigenvalues), rapid.SampledFrom([]float64{2, 3, 20, 1e4, 1e20, 1e90}).Draw(r, "lambda")
		variances, _ := exact.Variances(t.Context(), eigenvalues, lambda, 1)
		c := mat.NewSymDense(n, nil)
		for i, v := range variances {
			c.SetSym(i, i, v)
		}
		s, err := estimator.Selection{Lambda: lambda, Mu: 1}.Invert(t.Context(), c, math.Inf(1))
		if err != nil || !mat.EqualApprox(s.Hessian(), mat.NewDiagDense(n, eigenvalues), 1e-5) || math.Abs(s.Strength-1) > 1e-4 {
			r.Fatalf("recovered %v from %v: error %v", s, eigenvalues, err)
		}
		if s, err := newNoise(t.Context(), eigenvalues, lambda); err != nil || !(s.total > 0 && s.total < 1e4) {
			r.Fatalf("noise %v, error %v", s.total, err)
		}
	})
}

// Products must meet Bᵢⱼ = (Δᵢcᵢ − Δⱼcⱼ)/(Δᵢ − Δⱼ). For H = I in two dimensions, ω is
// exponential with mean 2/λ, and so B = E ω²/8 = 1/λ².
func TestFourthMoments(t *testing.T) {
	t.Parallel()
	c, _ := exact.Variances(t.Context(), []float64{1, 2, 5}, 20, 1)
	b, _ := exact.Products(t.Context(), []float64{1, 2, 5}, 20)
	plane, _ := exact.Products(t.Context(), []float64{1, 1}, 20)
	if got, want := []float64{b.At(0, 2), plane.At(0, 0)}, []float64{(5*c[2] - c[0]) / 4, 1.0 / 400}; !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("B is %v, want %v", got, want)
	}
}
