package estimator

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/hessian/exact"
)

// A Selection keeps the best μ of λ standard normal draws about the optimum.
//
// The winners' covariance C has the eigenvectors of H, and its eigenvalues cᵢ are a known function of
// those of H. The excess precision 1/cᵢ − 1 is nearly proportional to Δᵢ, which makes it easy to invert.
type Selection struct{ Lambda, Mu float64 }

// A Spectrum explains a covariance. Its entries are by ascending variance.
type Spectrum struct {
	Basis     mat.Matrix
	Variances []float64
	// Eigenvalues have the sum 1. One that is lost in the noise may be negative: clipping it would bias H.
	Eigenvalues []float64
	// Strength is the ratio of the observed excess precisions to those of the model. The n variances
	// depend on n − 1 ratios of eigenvalues, so that it is 1 is a test of the model.
	Strength float64

	model []float64 // the Eigenvalues, made positive
}

var errNoSelection = errors.New("the winners are too few to show any selection")

// Invert explains the covariance of some number of winners, by iterating Δᵢ ← Δᵢ · observedᵢ/exactᵢ(Δ)
// on the excess precisions.
func (s Selection) Invert(ctx context.Context, c *mat.SymDense, winners float64) (Spectrum, error) {
	const (
		flat     = 1e-6 // an excess under this is as good as 0, and keeps the model positive definite
		settled  = 1e-7 // in ln cᵢ, since an eigenvalue of 1e-9 may still show in its variance
		maxSteps = 100
	)
	var e mat.EigenSym
	if !e.Factorize(c, true) || !(e.RawValues()[0] > 0) {
		return Spectrum{}, errors.New("the covariance is singular")
	}
	n := c.SymmetricDim()
	observed, trial, next := make([]float64, n), make([]float64, n), make([]float64, n)
	for i, variance := range e.RawValues() {
		// The inverse of a sample covariance is too great by the factor N/(N − n − 1).
		observed[i] = (1-float64(n+1)/winners)/variance - 1
	}
	if !(floats.Sum(observed) > 0) {
		return Spectrum{}, errNoSelection
	}
	ratios := slices.Repeat([]float64{1}, n) // Δᵢ/excessᵢ
	for range maxSteps {
		for i, excess := range observed {
			trial[i] = ratios[i] * max(excess, flat)
		}
		variances, err := exact.Variances(ctx, unitSum(trial), s.Lambda, s.Mu)
		if err != nil {
			return Spectrum{}, err
		}
		for i, c := range variances {
			ratios[i] = trial[i] / max(1/c-1, flat*flat)
			next[i] = ratios[i] * max(observed[i], flat)
		}
		var change float64
		for i, value := range unitSum(next) {
			change = max(change, math.Abs(value-trial[i])/ratios[i]*variances[i])
		}
		if change < settled {
			strength := floats.Dot(ratios, observed)
			return Spectrum{e.RawQ(), e.RawValues(), unitSum(floats.MulTo(next, ratios, observed)), strength, trial}, nil
		}
	}
	return Spectrum{}, errors.New("the iteration for the eigenvalues did not settle")
}

// resolved returns the spectrum about which errors are linearized: this one, with every excess precision clear of
// its noise. Beside one dominant eigenvalue, a flat one grows as the square of its excess. The slope at an excess
// that is 0 by chance would claim an error of 0.
func (s Selection) resolved(ctx context.Context, found Spectrum, winners float64) (Spectrum, error) {
	n, noise := len(found.Variances), 2/math.Sqrt(winners) // about the middle of the upper half of a 95% interval
	c, unbiased := mat.NewSymDense(n, nil), 1-float64(n+1)/winners
	if unbiased/found.Variances[n-1]-1 > 10*noise { // it would move by under 1%
		return found, nil
	}
	for i, variance := range found.Variances {
		c.SetSym(i, i, unbiased/(1+math.Hypot(max(unbiased/variance-1, 0), noise)))
	}
	return s.Invert(ctx, c, winners)
}

func unitSum(xs []float64) []float64 {
	floats.Scale(1/floats.Sum(xs), xs)
	return xs
}

// Hessian returns the H of trace 1.
func (s Spectrum) Hessian() *mat.Dense {
	return congruent(mat.NewDiagDense(len(s.Eigenvalues), s.Eigenvalues), s.Basis.T())
}

// Inverse returns the multiple of C⁻¹ of trace 1.
func (s Spectrum) Inverse() *mat.Dense {
	precisions := slices.Repeat([]float64{1}, len(s.Variances))
	floats.Div(precisions, s.Variances)
	return congruent(mat.NewDiagDense(len(precisions), unitSum(precisions)), s.Basis.T())
}

// A Response is the derivative of Invert by the observed ln cⱼ, in column j.
type Response struct {
	Eigenvalues *mat.Dense
	LogStrength []float64
}

// Linearize returns the response about some positive eigenvalues of sum 1, whose exact variances are c.
// A change in ln cᵢ is that of the exact ln cᵢ(Δ), less (1 − cᵢ) times that of the log of the strength.
func (s Selection) Linearize(ctx context.Context, eigenvalues, c []float64) (Response, error) {
	const step = 1e-6
	n, top := len(c), floats.MaxIdx(eigenvalues)
	system, units := mat.NewDense(n+1, n+1, nil), make([]float64, n)
	for j, value := range eigenvalues {
		units[j] = value + eigenvalues[top]*c[top] // a change in Δⱼ that changes cⱼ by a good part
		moved := slices.Clone(eigenvalues)
		moved[j] += step * units[j]
		changed, err := exact.Variances(ctx, moved, s.Lambda, s.Mu)
		if err != nil {
			return Response{}, err
		}
		for i := range n {
			system.Set(i, j, math.Log(changed[i]/c[i])/step)
		}
		system.Set(j, n, c[j]-1)
	}
	system.SetRow(n, append(slices.Clone(units), 0)) // the trace stays 1
	if err := system.Inverse(system); err != nil {
		return Response{}, err
	}
	r := Response{system.Slice(0, n, 0, n).(*mat.Dense), system.RawRowView(n)[:n]}
	for i, unit := range units {
		floats.Scale(unit, r.Eigenvalues.RawRowView(i))
	}
	return r, nil
}

// Slope returns ∂Hᵢⱼ/∂Cᵢⱼ for i ≠ j in the eigenbasis, where a function of a matrix responds by its divided difference.
func (r Response) Slope(eigenvalues, c []float64, i, j int) float64 {
	const tied = 1e-4 // far above the tolerance of Invert
	if math.Abs(c[i]-c[j]) > tied*max(c[i], c[j]) {
		return (eigenvalues[i] - eigenvalues[j]) / (c[i] - c[j])
	}
	return (r.Eigenvalues.At(i, i) - r.Eigenvalues.At(i, j)) / c[i]
}
