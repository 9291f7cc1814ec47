package config

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRangesHitTheNumbersThatOneWouldType(t *testing.T) {
	for _, c := range []struct {
		log  bool
		want []float64
	}{
		{false, []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7}},
		{false, []float64{0.3, 0.2, 0.1, 0, -0.1}},
		{false, []float64{-1e308, 0, 1e308}},
		{false, []float64{0, math.Pi / 4, math.Pi / 2}},
		{false, []float64{7}},
		{true, []float64{1e-3, 1e-2, 0.1, 1, 10, 100, 1000}},
		{true, []float64{1e90, 1e60, 1e30, 1}},
		{true, []float64{1e-300, 1, 1e300}},
		{true, []float64{1, math.Sqrt2, 2}},
		{true, []float64{2, 2, 2}},
	} {
		if got := spaced(c.want[0], c.want[len(c.want)-1], len(c.want), c.log); !slices.Equal(got, c.want) {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
}

func TestRangesAreEvenAndStayWithinTheirEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := rapid.Float64Range(1e-100, 1e100).Draw(t, "from")
		to := rapid.Float64Range(from, 1e100).Draw(t, "to")
		count, log := rapid.IntRange(2, 50).Draw(t, "count"), rapid.Bool().Draw(t, "log")
		xs := spaced(from, to, count, log)
		if !slices.IsSorted(xs) || xs[0] != from || xs[count-1] != to {
			t.Fatalf("got %v", xs)
		}
		for i, x := range xs {
			f := float64(i) / float64(count-1)
			want := from + f*(to-from)
			if log {
				want = from * math.Pow(to/from, f)
			}
			if math.Abs(x/want-1) > 1e-12 {
				t.Fatalf("point %d is %v, want %v", i, x, want)
			}
		}
	})
}
