package marginal

import (
	"math"
	"testing"
)

// The ends of the pieces are the farthest from their centres. Student's laws with ν = 1 and 2 have closed forms.
func TestSeriesKeepTheDigitsOfATail(t *testing.T) {
	for law, tail := range map[Marginal]func(float64) float64{
		Normal{}:   func(x float64) float64 { return math.Erfc(x/math.Sqrt2) / 2 },
		Student{1}: func(x float64) float64 { return math.Atan2(1, x) / math.Pi },
		Student{2}: func(x float64) float64 { root := math.Sqrt(2 + x*x); return 1 / (root * (root + x)) },
	} {
		for piece := range seriesSteps * seriesReach {
			for _, share := range []float64{0.499, 0.501} {
				x := (float64(piece) + share) / seriesSteps
				if _, got := law.CDF(x); !(math.Abs(got/tail(x)-1) < 5e-16*(8+x*x)) {
					t.Fatalf("%v: the tail at %v is %v, want %v", law, x, got, tail(x))
				}
			}
		}
	}
}
