package survey

import (
	"math"
	"strconv"

	"esrepro/experiments/law/internal/symbolic"
)

// kinks returns those in a box that lie across an axis, at one value of its variable.
func (s *search) kinks(box symbolic.Box, axis int) []float64 {
	const most = 50_000 // boxes, after which a kink is more likely a fault of the bounds
	var found [][2]float64
	var visit func(ends [2]float64)
	visits := 0
	visit = func(ends [2]float64) {
		box[axis], visits = ends, visits+1
		last := len(found) - 1
		switch {
		case visits > most || !s.Enclose(box).Kinks.Has(1<<axis):
		case ends[0] < 0 && ends[1] > 0:
			visit([2]float64{ends[0], 0})
			visit([2]float64{0, ends[1]})
		case ends[1]-ends[0] > 2*sliver(max(-ends[0], ends[1])):
			for _, part := range s.towardsKinks(box, axis) {
				visit(part)
			}
		case last >= 0 && found[last][1] == ends[0]:
			found[last][1] = ends[1]
		default:
			found = append(found, ends)
		}
	}
	visit(box[axis])
	var kinks []float64
	for _, ends := range found {
		kinks = append(kinks, simplest(ends))
	}
	return kinks
}

// sliver returns the distance within which a kink at x is placed.
func sliver(x float64) float64 { return max(0x1p-51*math.Abs(x), 1e-40) }

// towardsKinks cuts a box along an axis: about a change of branch, at its ends if only they touch kinks, or in half.
func (s *search) towardsKinks(box symbolic.Box, axis int) [][2]float64 {
	ends := box[axis]
	if parts, found := s.aroundKink(ends); found {
		return parts
	}
	if box[axis] = [2]float64{ends[0] + sliver(ends[0]), ends[1] - sliver(ends[1])}; !s.Enclose(box).Kinks.Has(1 << axis) {
		return [][2]float64{{ends[0], box[axis][0]}, {box[axis][1], ends[1]}}
	}
	return [][2]float64{{ends[0], cut(ends)}, {cut(ends), ends[1]}}
}

// simplest returns the number in an interval with the fewest digits.
func simplest(ends [2]float64) float64 {
	if ends[0] <= 0 && ends[1] >= 0 {
		return 0
	}
	for digits := 0; ; digits++ {
		x, _ := strconv.ParseFloat(strconv.FormatFloat((ends[0]+ends[1])/2, 'e', digits, 64), 64)
		if ends[0] <= x && x <= ends[1] {
			return x
		}
	}
}

// aroundKink cuts an interval of a line into a sliver about a point where the formula changes branch, and its two
// sides. That only saves halvings: values are much quicker than bounds, which still judge each part.
func (s *search) aroundKink(ends [2]float64) (parts [][2]float64, found bool) {
	const ulp = 0x1p-52
	if s.dimensions != 1 {
		return nil, false
	}
	margin := 8 * ulp * max(-ends[0], ends[1])
	lo, hi := ends[0]+margin, ends[1]-margin
	left := s.Branches(lo)
	if !(lo < hi) || left == s.Branches(hi) {
		return nil, false
	}
	for i := 0; i < 64 && hi-lo > ulp*max(-lo, hi); i++ {
		if middle := lo + (hi-lo)/2; s.Branches(middle) == left {
			lo = middle
		} else {
			hi = middle
		}
	}
	lo, hi = math.Nextafter(lo, ends[0]), math.Nextafter(hi, ends[1])
	return [][2]float64{{ends[0], lo}, {lo, hi}, {hi, ends[1]}}, true
}
