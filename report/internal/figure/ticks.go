package figure

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"esrepro/experiments/exhibit"
	"esrepro/report/internal/notation"
)

// ticks returns the densest round ticks whose labels keep apart on an axis of some length.
func (s scale) ticks(length vg.Length, horizontal bool) []plot.Tick {
	var last []plot.Tick
	for ticks := range s.candidates() {
		ticks = slices.DeleteFunc(ticks, func(t plot.Tick) bool {
			return !(s.unit(t.Value) > -1e-9 && s.unit(t.Value) < 1+1e-9)
		})
		for i := range ticks {
			ticks[i].Value = min(max(s.unit(ticks[i].Value), 0), 1)
		}
		major := slices.DeleteFunc(slices.Clone(ticks), plot.Tick.IsMinor)
		if len(major) > 1 && apart(major, length, horizontal, 1) {
			return ticks
		}
		if len(major) > 1 || last == nil {
			last = major
		}
	}
	// There is little room: set the labels closer, or keep the outer ones, or else one.
	for _, n := range []int{len(last), 2} {
		if few := exhibit.Spread(last, n); apart(few, length, horizontal, 0.25) {
			return few
		}
	}
	return last[:1]
}

// apart reports whether neighbouring labels have some fraction of the usual space between them.
func apart(major []plot.Tick, length vg.Length, horizontal bool, fraction vg.Length) bool {
	for i := 1; i < len(major); i++ {
		need := smallSize + fraction*(6+length/25)
		if horizontal {
			need = (width(major[i-1].Label, smallSize)+width(major[i].Label, smallSize))/2 + fraction*(8+length/25)
		}
		if length*vg.Length(major[i].Value-major[i-1].Value) < need {
			return false
		}
	}
	return true
}

// candidates yields ever sparser ticks that cover the axis.
func (s scale) candidates() iter.Seq[[]plot.Tick] {
	return func(yield func([]plot.Tick) bool) {
		for _, parts := range []float64{32, 16, 8, 4, 2} {
			// Between 3 and 10 ticks.
			if n := (s.hi - s.lo) * parts / math.Pi; s.Angle && !s.Log && n >= 3 && n <= 10 &&
				!yield(s.angleTicks(parts)) {
				return
			}
		}
		switch {
		case !s.Log:
			for step := range roundSteps(s.hi-s.lo, !s.fractional) {
				if !yield(linearTicks(s.lo, s.hi, step)) {
					return
				}
			}
		case s.hi-s.lo < 0.8:
			lo, hi := math.Pow(10, s.lo), math.Pow(10, s.hi)
			for step := range roundSteps(hi-lo, !s.fractional) {
				if !yield(linearTicks(lo, hi, step)) {
					return
				}
			}
		default:
			if s.hi-s.lo < 2.3 && !yield(s.logTicks(1, 1, 2, 5)) || s.hi-s.lo < 2 && !yield(s.logTicks(1, 1, 3)) {
				return
			}
			for stride := range roundSteps(s.hi-s.lo, true) {
				if !yield(s.logTicks(int(stride.times(1)), 1)) {
					return
				}
			}
		}
	}
}

// angleTicks returns the multiples of π/parts.
func (s scale) angleTicks(parts float64) (ticks []plot.Tick) {
	for k := math.Floor(s.lo * parts / math.Pi); k <= s.hi*parts/math.Pi+1; k++ {
		ticks = append(ticks, plot.Tick{Value: k * math.Pi / parts,
			Label: cmp.Or(exhibit.PiFraction(k*math.Pi/parts), "0")})
	}
	return ticks
}

// A step is digit × 10^power.
type step struct{ digit, power int }

func (s step) times(k float64) float64 {
	x, _ := strconv.ParseFloat(strconv.FormatFloat(k*float64(s.digit), 'f', 0, 64)+"e"+strconv.Itoa(s.power), 64)
	return x
}

// roundSteps yields the steps 1, 2, 5, 10, … from those that cut a span into about ten parts.
func roundSteps(span float64, whole bool) iter.Seq[step] {
	return func(yield func(step) bool) {
		first := int(math.Floor(math.Log10(max(span/12, 1e-307))))
		if whole {
			first = max(first, 0)
		}
		for i := range 9 {
			if s := (step{[]int{1, 2, 5}[i%3], first + i/3}); s.times(12) >= span && !yield(s) {
				return
			}
		}
	}
}

func linearTicks(lo, hi float64, s step) (ticks []plot.Tick) {
	shared := int(math.Floor(math.Log10(max(math.Abs(lo), math.Abs(hi), 1e-307))))
	if shared >= -3 && shared < 5 {
		shared = 0
	}
	for i := range 14 {
		k := math.Floor(lo/s.times(1)) + float64(i)
		label := strconv.FormatFloat(step{s.digit, s.power - shared}.times(k), 'f', max(shared-s.power, 0), 64)
		if k == 0 {
			label = "0"
		} else if shared != 0 {
			label += "×" + notation.Scientific("1", shared)
		}
		ticks = append(ticks, plot.Tick{Value: s.times(k), Label: notation.Typeset(label)})
	}
	return ticks
}

// logTicks labels some digits of every stride-th decade, and marks what lies between.
func (s scale) logTicks(stride int, digits ...int) (ticks []plot.Tick) {
	plain := s.lo > -3.3 && s.hi < 3.7
	for power := int(math.Floor(s.lo)); float64(power) <= s.hi+1e-9; power++ {
		for digit := 1; digit <= 9; digit++ {
			t := plot.Tick{Value: float64(digit) * math.Pow10(power)}
			switch labelled := power%stride == 0 && slices.Contains(digits, digit); {
			case labelled && plain:
				t.Label = strconv.FormatFloat(t.Value, 'f', max(-power, 0), 64)
			case labelled:
				t.Label = notation.Scientific(strconv.Itoa(digit), power)
			case stride > 5 || digit > 1 && (stride > 1 || s.hi-s.lo > 7):
				continue
			}
			ticks = append(ticks, t)
		}
	}
	return ticks
}
