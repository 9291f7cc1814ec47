package wide

import (
	"math"
	"testing"
)

func TestExpKeepsItsLogarithmFarBeyondFloatingPoint(t *testing.T) {
	for _, size := range []float64{301, 1e4, 1e17, 1e20, 1e151, 1e300} {
		for _, x := range []float64{size, -size} {
			if got := Exp(x).Log(); !(math.Abs(got/x-1) < 1e-15) {
				t.Errorf("ln exp(%g) = %g", x, got)
			}
		}
	}
}
