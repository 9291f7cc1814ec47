package burnin

import (
	"math"
	"testing"

	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
)

// The better of two standard normals has mean 1/√π and variance 1 − 1/π.
func TestRelaxationOfNormalSteps(t *testing.T) {
	for _, scale := range []float64{1e-20, 1, 1e20} {
		for _, theta := range []float64{0.3, 1, 1.5, 1.5707} {
			square := math.Pow(math.Cos(theta), 2) / math.Pi
			got := NewFar(
				selection.NewProblem(step.Normal{C11: scale, C22: scale}, strategy.Paper(2), theta),
			).Relaxation(
				math.Inf(1),
			)
			if want := (1 - square) / square; !(math.Abs(got/want-1) < 0.02) {
				t.Errorf("θ = %v, variance %v: %v generations, want %v", theta, scale, got, want)
			}
		}
	}
}

func TestSchedulesSplitEveryChunkEvenly(t *testing.T) {
	for _, relaxation := range []float64{0, 1.07, 33.3, 6e5} {
		s := NewSchedule(relaxation, 10, 1)
		chunking := s.Chunking
		for i := range 60 {
			size := chunking.Size(i)
			if chains, length := s.Split(size); chains < 32 || int64(chains)*length != size {
				t.Errorf("τ = %v: chunk %d of %d samples has %d chains of %d", relaxation, i, size, chains, length)
			}
		}
		if size := chunking.Size(60); float64(s.Generations(size)) > 1.07*float64(size) {
			t.Errorf("τ = %v: a chunk of %d draws %d generations", relaxation, size, s.Generations(size))
		}
	}
	for _, relaxation := range []float64{7e5, math.Inf(1), math.NaN()} {
		if s := NewSchedule(relaxation, 10, 1); s.TooSlow == "" || s.Chunking.First != 0 {
			t.Errorf("τ = %v has the schedule %+v", relaxation, s)
		}
	}
}
