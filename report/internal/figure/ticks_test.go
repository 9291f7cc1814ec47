package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"pgregory.net/rapid"

	"esrepro/experiments/exhibit"
)

func labelledTicks(log bool, values ...float64) (scale, []plot.Tick) {
	s := newScale(exhibit.Axis{Log: log})
	for _, x := range values {
		s.include(x)
	}
	s.settle()
	return s, slices.DeleteFunc(s.ticks(200, true), plot.Tick.IsMinor)
}

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		log    bool
		lo, hi float64
		want   string
	}{
		{false, -0.5, 1, "−0.5 0 0.5 1.0"},
		{false, 1, 3, "1 2 3"},
		{false, 0, 7e-5, "0 2×10⁻⁵ 4×10⁻⁵ 6×10⁻⁵"},
		{true, 2, 20, "2 5 10 20"},
		{true, 1e-5, 1e-2, "10⁻⁵ 10⁻⁴ 10⁻³ 10⁻²"},
		{true, 10, 1e90, "10⁰ 10²⁰ 10⁴⁰ 10⁶⁰ 10⁸⁰"},
	} {
		var labels []string
		_, ticks := labelledTicks(c.log, c.lo, c.hi)
		for _, tick := range ticks {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%v to %v: got %s, want %s", c.lo, c.hi, got, c.want)
		}
	}
}

func TestLabelsTellTheTruthAndKeepApart(t *testing.T) {
	plain := strings.NewReplacer("×10", "e", "−", "-", "⁻", "-",
		"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
	rapid.Check(t, func(t *rapid.T) {
		log := rapid.Bool().Draw(t, "log")
		lo := math.Pow(10, rapid.Float64Range(-100, 100).Draw(t, "size"))
		hi := lo * (1 + math.Pow(10, rapid.Float64Range(-5, 90).Draw(t, "spread")))
		s, ticks := labelledTicks(log, lo, hi)
		if len(ticks) < 2 || !apart(ticks, 200, true, 0.25) {
			t.Fatalf("got %v", ticks)
		}
		for _, tick := range ticks {
			label := tick.Label
			if strings.ContainsAny(label, "⁰¹²³⁴⁵⁶⁷⁸⁹") && !strings.Contains(label, "×") {
				label = strings.Replace(label, "10", "1×10", 1)
			}
			if x, err := strconv.ParseFloat(plain.Replace(label), 64); err != nil ||
				math.Abs(s.unit(x)-tick.Value) > 1e-6 {
				t.Fatalf("%s is at %v, not %v", tick.Label, tick.Value, s.unit(x))
			}
		}
	})
}
