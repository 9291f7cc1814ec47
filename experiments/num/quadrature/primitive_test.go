package quadrature

import (
	"math"
	"testing"
)

func TestPrimitiveOfAStepAndASmoothPart(t *testing.T) {
	const jump = 1e-4 // next to a break, where Gauss's nodes would miss it
	p := Integrate(func(x float64) float64 {
		if x < jump {
			return math.Cos(x) + 1
		}
		return math.Cos(x)
	}, []float64{0, 1, 3}, 1e-12)
	for x, want := range map[float64]float64{-1: 0, 0: 0, 0.3: math.Sin(0.3) + jump, 1: math.Sin(1) + jump, 9: math.Sin(3) + jump} {
		if got := p.At(x); math.Abs(got-want) > 1e-11 || p.Error > 1e-10 {
			t.Errorf("at %v: %v ± %v, want %v", x, got, p.Error, want)
		}
	}
}
