package view

import (
	"math"
	"slices"

	"esrepro/experiments/model"
)

// A component is one row of the samples in some coordinate.
type component struct {
	coordinate
	values       []float64
	extent       float64 // infinite where the values differ only by their errors
	linearExtent float64
}

// component returns a row in the coordinate that suits it. Its extent allows for the design's other cells,
// with which it is likely to share an axis.
func (c *curve) component(row int) component {
	const margin = 100 // times its error, a value or a change is no noise
	// A row that falls by so much before it sinks into its errors is a decay, and no line that reaches 0.
	const decay = 1e4
	var y component
	var noise float64
	var positive []float64 // beyond their errors, or else model.None
	negative := false
	for _, s := range c.samples {
		r := s.rows[row]
		y.values, positive = append(y.values, r.Exact), append(positive, model.None)
		if bound := margin * (r.ExactError + 0x1p-52*math.Abs(r.Exact)); model.Exists(r.Exact) {
			if noise, negative = max(noise, bound), negative || r.Exact < -bound; r.Exact > bound {
				positive[len(positive)-1] = r.Exact
			}
		}
	}
	own := finite(y.values)
	if len(own) == 0 || slices.Max(own)-slices.Min(own) <= noise {
		return component{values: y.values, extent: math.Inf(1)}
	}
	y.linearExtent = slices.Max(own) - slices.Min(own)
	if resolved := finite(positive); len(resolved) > 1 && !negative {
		// Along a logarithmic key, a row is likely to be a power.
		slices.Sort(resolved)
		ratio := slices.Max(resolved) / resolved[0]
		power := len(resolved) == len(own) && (ratio >= logRatioY || c.key == logarithmic && ratio >= logRatioX)
		if power || slices.Max(resolved) >= decay*resolved[1] { // the least may lie by a zero
			y.coordinate, y.values, own = logarithmic, positive, resolved
		}
	}
	for i, value := range y.values {
		y.values[i] = y.of(value)
	}
	y.extent = y.of(slices.Max(own)) - y.of(slices.Min(own))
	if shared := y.of(c.ranges[row][1]) - y.of(c.ranges[row][0]); model.Exists(shared) {
		y.extent = max(y.extent, min(shared/2, widestShare*y.extent))
	}
	return y
}

// unit returns the extent against which an error in a step counts. The axis may be linear although the
// coordinate is logarithmic, and an error then shows most where the values are large.
func (y component) unit(step int) float64 {
	if y.coordinate == linear {
		return y.extent
	}
	return min(y.extent, y.linearExtent/y.invert(max(y.values[step], y.values[step+1])))
}

// tamed keeps a value between the ends of its step if one of those is too near 0 to resolve. The interpolant's
// error could otherwise give it a sign that it does not have, which a log axis would magnify.
func (y component) tamed(value float64, step int) float64 {
	a, b := y.values[step], y.values[step+1]
	if y.coordinate == linear && min(math.Abs(a), math.Abs(b)) < tolerance*y.extent && a*b >= 0 {
		if a+b >= 0 {
			return max(value, min(a, b))
		}
		return min(value, max(a, b))
	}
	return value
}
