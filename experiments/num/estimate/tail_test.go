package estimate

import (
	"math"
	"slices"
	"testing"

	"esrepro/experiments/model"
)

func TestTail(t *testing.T) {
	var octaves Octaves
	for i := range 1000 {
		octaves.Add(float64(i) + 0.5)
	}
	stats := model.Stats{}
	octaves.AddTo(stats, "x")
	tail := ReadOctaves(stats, "x").Tail("tail", []float64{64, 128, 512, 992}) // the first and the last are too lopsided
	if !slices.Equal(tail.X, []float64{128, 512}) || !slices.Equal(tail.Y, []float64{0.872, 0.488}) {
		t.Fatalf("got %+v", tail)
	}
	if want := math.Sqrt(0.488 * 0.512 / 1000); math.Abs(tail.Error[1]-want) > 1e-15 {
		t.Errorf("got the error %v, want %v", tail.Error[1], want)
	}
}
