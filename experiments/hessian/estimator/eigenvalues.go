package estimator

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// z95 is the half-width of a 95% interval, in standard errors.
const z95 = 1.96

// Eigenvalues returns those of H, ascending, with their errors.
//
// Noise drives close eigenvalues apart, and the errors include that bias. Across a wide gap g it is s²/g, where
// s² is the variance of the entry that couples the two. Equal ones part by as much as the noise, which no
// expansion in s/g covers. So where neighbours may be equal, the 95% interval of each takes in their mean.
func (e Estimate) Eigenvalues() (values, stderr []float64) {
	const understated = 1.5 // the observed gaps are already widened, so the true push is 1 to 2 times what they show
	eigen := factorize(e.H)
	values = eigen.Values(nil)
	turned := e.congruent(eigen.RawQ())
	v := turned.variances()
	for k, tie := range turned.ties(values, v) {
		var push float64
		for j, other := range values {
			if gap := values[k] - other; gap != 0 {
				push += v.At(k, j) * gap / (gap*gap + v.At(k, j)/4) // at most s
			}
		}
		noise, bias := math.Sqrt(v.At(k, k)), understated*math.Abs(push)
		// The push is least just when noise has raised a value the same way, so an interval must reach past the
		// bias by the whole 1.96 errors; adding the two in quadrature can cover as little as 91%.
		s := max(math.Hypot(noise, max(bias, tie.distance/z95)), noise+bias/z95, tie.reach/z95)
		stderr = append(stderr, s+rounding*mat.Norm(e.H, 2))
	}
	return values, stderr
}

// A tie is how far an eigenvalue lies, at most, from the mean of a run of neighbours that may all be equal.
type tie struct {
	distance float64
	reach    float64 // with the mean's own error
}

// ties returns that of each eigenvalue. The estimate is in its eigenbasis, with the variances v.
//
// This is Anderson's test: m equal eigenvalues scatter about their mean as the traceless part of the noise in
// their block, whose squared norm is a multiple of χ² with m(m + 1)/2 − 1 degrees of freedom.
func (e Estimate) ties(values []float64, v *mat.Dense) []tie {
	const level = 0.02 // ties that the test misses take this much of the 5% that an interval may miss
	ties := make([]tie, len(values))
	for m := 2; m <= len(values); m++ {
		freedom := float64(m*(m+1)/2 - 1)
		limit := distuv.ChiSquared{K: freedom}.Quantile(1-level) / freedom
		for from := 0; from+m <= len(values); from++ {
			run := values[from : from+m]
			mean, variance := stat.PopMeanVariance(run, nil)
			var common float64 // the variance of the mean
			for _, d := range e.deviations {
				var trace float64
				for k := range run {
					trace += d.At(from+k, from+k)
				}
				common += trace * trace / float64(m*m)
			}
			if variance > limit*(mat.Sum(v.Slice(from, from+m, from, from+m))/float64(m)-common) {
				continue
			}
			for k, value := range run {
				t, distance := &ties[from+k], math.Abs(value-mean)
				*t = tie{max(t.distance, distance), max(t.reach, distance+z95*math.Sqrt(common))}
			}
		}
	}
	return ties
}
