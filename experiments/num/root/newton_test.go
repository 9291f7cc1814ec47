package root

import (
	"math"
	"testing"
)

func TestNewtonSurvivesAFlatStart(t *testing.T) {
	t.Parallel()
	// Unguarded steps on an arctangent diverge from this far out.
	root, err := Newton(-100, 1000, 500, func(x float64) (float64, float64, bool) {
		return math.Atan(x - 3), 1 / (1 + (x-3)*(x-3)), false
	})
	if root != 3 || err != nil {
		t.Errorf("got %v, %v, want 3", root, err)
	}
}
