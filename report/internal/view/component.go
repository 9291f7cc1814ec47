package view

import (
	"math"
	"slices"

	"esrepro/experiments/model"
)

// A component is one row of the samples in some coordinate.
type component struct {
	coordinate
	values []float64
	extent float64 // infinite where the values differ only by their errors
}

// component returns a row in the coordinate that suits it. Its extent allows for the design's other cells,
// with which it is likely to share an axis.
func (c *curve) component(row int) component {
	const margin = 100 // times its error, a value or a change is no noise
	var y component
	var noise float64
	resolved := true
	for _, s := range c.samples {
		r := s.rows[row]
		if y.values = append(y.values, r.Exact); model.Exists(r.Exact) {
			bound := margin * (r.ExactError + 0x1p-52*math.Abs(r.Exact))
			noise, resolved = max(noise, bound), resolved && r.Exact > bound
		}
	}
	own := finite(y.values)
	if len(own) == 0 || slices.Max(own)-slices.Min(own) <= noise {
		return component{linear, y.values, math.Inf(1)}
	}
	// Along a logarithmic key, a row is likely to be a power.
	ratio := slices.Max(own) / slices.Min(own)
	y.coordinate = coordinate(resolved && (ratio >= logRatioY || c.key == logarithmic && ratio >= logRatioX))
	for i, value := range y.values {
		y.values[i] = y.of(value)
	}
	y.extent = y.of(slices.Max(own)) - y.of(slices.Min(own))
	if shared := y.of(c.ranges[row][1]) - y.of(c.ranges[row][0]); model.Exists(shared) {
		y.extent = max(y.extent, min(shared/2, widestShare*y.extent))
	}
	return y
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
