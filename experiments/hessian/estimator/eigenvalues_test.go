package estimator

import (
	"testing"

	"gonum.org/v1/gonum/mat"
)

// Noise of size s in the entry between eigenvalues 1 and 2 drives each away by s², to second order.
func TestAnEigenvaluesIntervalReachesPastItsBias(t *testing.T) {
	const s = 0.1
	e := Estimate{H: mat.NewDense(2, 2, []float64{1, 0, 0, 2})}
	for i := range 100 { // equal batches, so that no error is widened
		sign := float64(1 - i%2*2)
		e.deviations = append(e.deviations, mat.NewDense(2, 2, []float64{s / 10, s / 10, s / 10, sign * s / 10}))
	}
	_, stderr := e.Eigenvalues()
	for _, got := range stderr {
		if reach := z95*got - z95*s; !(s*s <= reach && reach <= 2*s*s) {
			t.Errorf("the interval reaches %v past the noise, for a bias of %v", reach, s*s)
		}
	}
}
