package vector

import (
	"math"
	"math/cmplx"
	"testing"
)

func TestComplexLeavesAgreeWithTheLibrary(t *testing.T) {
	const n = 1003
	re, im, halfTurns := make([]float64, n), make([]float64, n), make([]float64, n)
	theta, x, y := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range theta {
		theta[i] = math.Sinh(float64(i-n/2) / 40)
		x[i], y[i] = math.Tan(float64(i)), math.Exp(20*math.Sin(float64(7*i)))
	}
	Cis(re, im, theta)
	for i, angle := range theta {
		if miss := cmplx.Abs(complex(re[i], im[i]) - cmplx.Rect(1, angle)); miss > 4e-16 {
			t.Errorf("exp(%g i) is off by %g", angle, miss)
		}
		re[i], im[i] = 1, 0
	}
	const factors = 5
	for range factors {
		Turn(re, im, halfTurns, 0.5, x, y)
	}
	NormAndArg(re, im)
	for i := range x {
		r, angle := cmplx.Polar(complex(1+x[i]/2, y[i]/2))
		norm, arg := math.Pow(r, 2*factors), factors*angle
		if got := im[i] + math.Pi*halfTurns[i]; math.Abs(re[i]/norm-1) > 1e-14 || math.Abs(got/arg-1) > 2e-15 {
			t.Errorf("product %d has norm %g and argument %g, want %g and %g", i, re[i], got, norm, arg)
		}
	}
}
