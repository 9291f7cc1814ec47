package estimate

import (
	"math"
	"testing"

	"esrepro/experiments/model"
)

func TestOctavesRecoverAnExponentialLawAtAnyScale(t *testing.T) {
	const n = 40_000
	for _, scale := range []float64{1e-200, 1, 3e200} {
		stats := model.Stats{}
		for half := range 2 {
			var o Octaves
			for i := half; i < n; i += 2 {
				o.Add(scale * math.Log((float64(i)+0.5)/n))
			}
			o.AddTo(stats, "x")
		}
		m := ReadOctaves(stats, "x")
		median, stderr := m.Median()
		if m.Count != n || math.Abs(median/scale-math.Ln2) > 1e-3 || math.Abs(stderr/scale*math.Sqrt(n)-1) > 0.03 {
			t.Errorf("scale %v: %v draws have the median %v ± %v", scale, m.Count, median, stderr)
		}
	}
}
