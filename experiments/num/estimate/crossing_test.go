package estimate

import (
	"math"
	"testing"

	"esrepro/experiments/model"
)

func TestCrossingBoundsItsInterpolationError(t *testing.T) {
	for _, x := range [][]float64{{1, 2}, {0.5, 1, 2}, {0.4, 0.8, 1.2, 1.2, 1.7, 2.1, 2.5}} {
		y := make([]float64, len(x))
		for i := range x {
			y[i] = math.Cos(x[i])
		}
		if root, ok := Crossing(x, y, nil); !ok || math.Abs(root.At-math.Pi/2) > root.Error {
			t.Errorf("from %v: %+v", x, root)
		}
	}
	if root, ok := Crossing([]float64{1, 2, 3}, []float64{1, model.None, 2}, nil); ok {
		t.Errorf("no change of sign gives %+v", root)
	}
}

func TestCrossingPropagatesNoise(t *testing.T) {
	root, _ := Crossing([]float64{1, 2, 3}, []float64{-2, 0, 2}, []float64{0.1, 0.1, 0.1})
	if math.Abs(root.At-2) > 1e-12 || math.Abs(root.Error-0.05) > 1e-12 {
		t.Errorf("got %+v, want 2 ± 0.05", root)
	}
}
