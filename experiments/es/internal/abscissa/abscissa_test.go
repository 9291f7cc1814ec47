package abscissa

import (
	"math"
	"slices"
	"testing"
)

func TestDistances(t *testing.T) {
	if got := Distances(1.1, 3); !slices.Equal(got, []float64{1, 1.25, 1.5, 1.75, 2, 2.5, 3}) {
		t.Errorf("got %v", got)
	}
	if got := Distances(1e308, math.Inf(1)); len(got) != 4 {
		t.Errorf("got %v", got)
	}
}

func TestGenerations(t *testing.T) {
	if got := Generations(21); len(got) != 20 || !slices.Equal(got[15:], []float64{15, 16, 18, 20, 21}) {
		t.Errorf("got %v", got)
	}
}

func TestEven(t *testing.T) {
	if got := Even(3); len(got) != 97 || got[1] != 1.0/32 || got[96] != 3 {
		t.Errorf("got %v", got)
	}
}
