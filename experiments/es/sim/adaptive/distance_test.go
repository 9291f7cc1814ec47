package adaptive

import (
	"math"
	"testing"
)

func TestDistanceComesBackFromPastOverflow(t *testing.T) {
	d := distances{[]float64{3}, []float64{0}, []float64{0}}
	for _, growth := range []float64{-500, -500, -2000, 1500, 1000, 500} {
		d.move([]float64{0}, []float64{-growth})
	}
	if math.Abs(d.delta[0]-3) > 1e-9 || d.beyond[0] != 0 {
		t.Errorf("δ = 3 came back as %+v", d)
	}
}
