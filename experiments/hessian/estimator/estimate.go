// Package estimator recovers the H of J(x) = xᵀHx from data, by two routes.
//
// FromWinners inverts the law of the best μ of λ draws about the optimum, and gives H up to scale.
// FromValues fits a quadratic to objective values, however the points were drawn. Each takes its errors
// from the data, and returns a Refusal where they contradict what it assumes.
package estimator

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// An Estimate is a Hessian with its uncertainty.
type Estimate struct {
	H *mat.Dense
	// deviations are matrices D such that the covariance of H is Σ D ⊗ D: the influence of each batch of
	// rows, and any bias that was found. Any smooth function of H gets its error from them.
	deviations []*mat.Dense
}

// rounding is the least relative error that is claimed.
const rounding = 1e-13

// Stderr returns the standard error of each entry.
func (e Estimate) Stderr() *mat.Dense {
	s := e.variances()
	s.Apply(func(i, j int, v float64) float64 {
		return math.Sqrt(v) + rounding*math.Sqrt(math.Abs(e.H.At(i, i)*e.H.At(j, j)))
	}, s)
	return s
}

// variances returns the squared errors of the entries. One that a few deviations dominate is itself
// uncertain. So that ±1.96 errors still cover 95%, it is widened by t/z ≈ 1 + 1.25/ν, with Satterthwaite's ν.
func (e Estimate) variances() *mat.Dense {
	n, _ := e.H.Dims()
	v := mat.NewDense(n, n, nil)
	squares := make([]float64, len(e.deviations))
	v.Apply(func(i, j int, _ float64) float64 {
		for g, d := range e.deviations {
			squares[g] = d.At(i, j) * d.At(i, j)
		}
		sum := floats.Sum(squares)
		if sum == 0 {
			return 0
		}
		share := floats.Norm(squares, 2) / sum
		freedom := 2 / max(share*share-1/float64(len(squares)), 0)
		widening := 1 + 1.25/freedom
		return sum * widening * widening
	}, v)
	return v
}

// noise returns the expected error in the Frobenius norm.
func (e Estimate) noise() float64 { return math.Sqrt(mat.Sum(e.variances())) }

// RelativeError returns the expected error over ‖H‖, in the Frobenius norm.
func (e Estimate) RelativeError() float64 { return e.noise()/mat.Norm(e.H, 2) + rounding }

// UnitTrace returns the estimate of H/tr H.
func (e Estimate) UnitTrace() Estimate {
	trace := mat.Trace(e.H)
	unit := Estimate{H: scaled(1/trace, e.H)}
	for _, d := range e.deviations {
		unit.deviations = append(unit.deviations, scaled(1/trace, difference(d, scaled(mat.Trace(d), unit.H))))
	}
	return unit
}

// congruent returns the estimate of TᵀHT, which is H in the coordinates y of x = Ty.
func (e Estimate) congruent(t mat.Matrix) Estimate {
	turned := Estimate{H: congruent(e.H, t)}
	for _, d := range e.deviations {
		turned.deviations = append(turned.deviations, congruent(d, t))
	}
	return turned
}

// Compare returns the relative gap between two estimates at equal traces, and the greatest gap of an
// entry in standard errors. It refuses estimates that chance does not part so far.
func Compare(winners, values Estimate) (gap, z float64, err error) {
	const limit = 6 // of 2080 entries, chance takes one that far once in 250,000 logs
	a, b := winners.UnitTrace(), values.UnitTrace()
	d, sa, sb := difference(a.H, b.H), a.Stderr(), b.Stderr()
	for i, x := range d.RawMatrix().Data {
		z = max(z, math.Abs(x)/math.Hypot(sa.RawMatrix().Data[i], sb.RawMatrix().Data[i]))
	}
	if gap = mat.Norm(d, 2) / mat.Norm(b.H, 2); z > limit {
		err = refuse(Contradicted,
			"the winners and the values give Hessians that differ by %.2g%%, or %.0f standard errors. "+
				"Check the covariance of the sampling, or leave out lambda to use the values alone", 100*gap, z)
	}
	return gap, z, err
}

// maxNoise is the share of an estimate's norm at which the noise in it is as great as H itself.
const maxNoise = math.Sqrt2 / 2

// checkNoise refuses an estimate from some rows that is mostly noise.
func (e Estimate) checkNoise(rows int) error {
	if !(e.RelativeError() < maxNoise) {
		return tooNoisy(rows)
	}
	return nil
}

func tooNoisy(rows int) error {
	return refuse(TooFew, "%d rows are too few, or show no curvature: the noise is as great as the matrix. "+
		"An error of 10%% takes 100 times as many, or more", rows)
}

// A Cause is the assumption that data have failed.
type Cause int

// The causes of a Refusal.
const (
	TooFew       Cause = iota // or they lie in a subspace
	Unsteady                  // the winners' law changes along the log
	Contradicted              // the winners are not those of the stated sampling
	NotQuadratic
)

// A Refusal says why data give no Hessian, and what to do.
type Refusal struct {
	Cause Cause
	text  string
}

func (r *Refusal) Error() string { return r.text }

func refuse(cause Cause, format string, args ...any) error {
	return &Refusal{cause, fmt.Sprintf(format, args...)}
}

// Refused reports whether an error is a Refusal, and for what cause.
func Refused(err error) (Cause, bool) {
	if r, ok := errors.AsType[*Refusal](err); ok {
		return r.Cause, true
	}
	return 0, false
}

var errFlat = refuse(TooFew,
	"the rows do not spread in every direction: a column is constant, or follows from the others. "+
		"Choose other columns, or more rows")
