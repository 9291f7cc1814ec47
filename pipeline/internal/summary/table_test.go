package summary

import (
	"slices"
	"testing"

	"esrepro/experiments/param"
)

func TestLongValuesAreCutButStayDistinct(t *testing.T) {
	field := func(entries int, last float64) string {
		v := param.NewVector(append(slices.Repeat([]float64{0.125}, entries-1), last)...)
		return settings([]param.Value{v})[0]
	}
	if a, b := field(1000, 1), field(1000, 2); len(a) > 100 || a == b {
		t.Errorf("got %q and %q", a, b)
	}
	if got := field(2, 3); got != "[0.125, 3]" {
		t.Errorf("got %q", got)
	}
}
