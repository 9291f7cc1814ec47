package estimator

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/hessian/exact"
)

// A Sampling draws λ candidates from N(optimum, σ²Σ), and keeps the best μ.
type Sampling struct {
	Selection
	Sigma      float64
	Covariance *mat.SymDense // Σ, positive definite; nil for I
}

// FromWinners is what the winners alone give.
type FromWinners struct {
	Estimate            // of trace 1
	Inverse  *mat.Dense // the multiple of C⁻¹ of trace 1
	Optimum  Point      // the winners' mean
}

// A Point is a vector with the standard errors of its coordinates.
type Point struct{ X, Stderr []float64 }

// The least a log must hold for its scatter to give errors, and for the checks to see anything.
const (
	minGenerations   = 30
	rowsPerDimension = 10
)

// Winners recovers H from the covariance of a log of winners.
//
// In the coordinates y = Tx in which the candidates are standard normal, Selection.Invert applies. The
// influence of each batch is the derivative of that map, applied to the batch's share of the covariance.
func (s *Survey) Winners(ctx context.Context, sampling Sampling) (FromWinners, error) {
	if least := max(minGenerations*int(sampling.Mu), rowsPerDimension*s.N); s.Count < least {
		return FromWinners{}, refuse(TooFew, "%d rows are too few: the winners alone take at least %d", s.Count, least)
	}
	total, rows := s.batches.total(), float64(s.Count)
	mean := total.mean()
	c := scaled(rows/(rows-1), total.about(mean))
	standard, t := whitening(symmetric(c)), sampling.whitening(s.N)
	if standard == nil {
		return FromWinners{}, errFlat
	}
	if err := s.batches.checkSteady(standard); err != nil {
		return FromWinners{}, err
	}
	centre := floats.AddTo(make([]float64, s.N), mean, s.batches.origin)
	white := congruent(c, t.T())
	if err := checkSymmetric(s.sample, centre, white, t); err != nil {
		return FromWinners{}, err
	}
	spectrum, err := sampling.Invert(ctx, symmetric(white), rows-1)
	if errors.Is(err, errNoSelection) {
		return FromWinners{}, sampling.contradiction(ctx, white, rows)
	}
	if err != nil {
		return FromWinners{}, err
	}
	var toEigen mat.Dense
	toEigen.Mul(spectrum.Basis.T(), t)
	e, strengthError, err := s.influences(ctx, sampling.Selection, spectrum, &toEigen)
	if err != nil {
		return FromWinners{}, err
	}
	if !spectrum.plausible(e, strengthError, rows) {
		return FromWinners{}, sampling.contradiction(ctx, white, rows)
	}
	if err := e.checkNoise(s.Count); err != nil {
		return FromWinners{}, err
	}

	inverse := congruent(identity(s.N), standard)
	found := FromWinners{e.congruent(&toEigen).UnitTrace(), scaled(1/mat.Trace(inverse), inverse), Point{X: centre}}
	for i := range s.N { // by symmetry, the winners of one generation are uncorrelated
		found.Optimum.Stderr = append(found.Optimum.Stderr, math.Sqrt(c.At(i, i)/rows))
	}
	return found, nil
}

// whitening returns the T that makes the candidates standard normal.
func (s Sampling) whitening(n int) *mat.Dense {
	if s.Covariance == nil {
		return scaled(1/s.Sigma, identity(n))
	}
	return scaled(1/s.Sigma, whitening(s.Covariance))
}

// influences returns the estimate in the eigenbasis, and the standard error of the log of the strength.
func (s *Survey) influences(
	ctx context.Context, selection Selection, spectrum Spectrum, toEigen *mat.Dense,
) (e Estimate, strengthError float64, err error) {
	about, err := selection.resolved(ctx, spectrum, float64(s.Count-1))
	if err != nil {
		return e, 0, err
	}
	exactVariances, err := exact.Variances(ctx, about.model, selection.Lambda, selection.Mu)
	if err != nil {
		return e, 0, err
	}
	response, err := selection.Linearize(ctx, about.model, exactVariances)
	if err != nil {
		return e, 0, err
	}
	total, c := s.batches.total(), spectrum.Variances
	mean, relative := total.mean(), make([]float64, s.N)
	e.H = mat.DenseCopyOf(mat.NewDiagDense(s.N, spectrum.Eigenvalues))
	// A variance's error grows with the variance, and so its z is skewed. That takes some 1/N off the coverage:
	// in simulations, 2.5 points at 40 rows, which this factor restores.
	widening := 1 + 5/float64(s.Count)
	whole := total.about(mean)
	for _, b := range s.batches.list {
		// As in a jackknife, a batch is set against the others, with n degrees of freedom spent on C⁻¹.
		share := widening * float64(b.count) / math.Sqrt(float64(s.Count-b.count)*float64(s.Count-s.N))
		change := scaled(share, congruent(difference(b.about(mean), whole), toEigen.T()))
		for i := range relative {
			relative[i] = change.At(i, i) / c[i]
		}
		change.Apply(func(i, j int, x float64) float64 {
			if i == j {
				return floats.Dot(response.Eigenvalues.RawRowView(i), relative)
			}
			// The same relative change, about the resolved spectrum, whose greater strength has shrunk its eigenvalues.
			x *= math.Sqrt(about.Variances[i]/c[i]*about.Variances[j]/c[j]) * about.Strength / spectrum.Strength
			return x * response.Slope(about.Eigenvalues, about.Variances, min(i, j), max(i, j))
		}, change)
		e.deviations = append(e.deviations, change)
		strengthError = math.Hypot(strengthError, floats.Dot(response.LogStrength, relative))
	}
	return e, strengthError, nil
}

// plausible reports whether the strength is 1, and no variance above the candidates', within their errors.
func (s Spectrum) plausible(e Estimate, strengthError, rows float64) bool {
	const limit = 5 // standard errors
	// Noise spreads the eigenvalues, which moves the strength by a part of its square.
	bias := e.RelativeError() * e.RelativeError() / 2
	// Davidson and Szarek's bound on the greatest singular value of a matrix of standard normal numbers.
	n := len(s.Variances)
	widest := 1 + (math.Sqrt(float64(n))+limit)/math.Sqrt(rows)
	return math.Abs(math.Log(s.Strength)) < limit*strengthError+bias && s.Variances[n-1] < widest*widest
}

// contradiction returns the refusal of a sampling that does not explain a whitened covariance, with the σ that would.
func (s Sampling) contradiction(ctx context.Context, white *mat.Dense, rows float64) error {
	const steps, reach = 24, 120 // in ln σ: at λ = 1e90, winners spread 1e−45 times as much as candidates
	low, high := -float64(reach), float64(reach)
	for range steps { // the strength rises with σ
		middle := (low + high) / 2
		spectrum, err := s.Invert(ctx, symmetric(scaled(math.Exp(-2*middle), white)), rows-1)
		if err == nil && spectrum.Strength > 1 {
			high = middle
		} else {
			low = middle
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	hint := fmt.Sprintf("Their spread suits sigma = %.3g at that lambda", s.Sigma*math.Exp(low))
	if math.Abs(low) < 1e-2 {
		hint = "In some direction they spread more than the candidates do"
	}
	return refuse(Contradicted,
		"the rows are not the best %g of %g candidates drawn about the optimum with sigma = %g. %s. "+
			"Check lambda, mu, sigma, covariance and the columns", s.Mu, s.Lambda, s.Sigma, hint)
}
