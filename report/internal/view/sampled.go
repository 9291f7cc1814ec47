package view

import (
	"math"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
)

// A sampled line is the exact route of a study's curve, whose points the study chose.
type sampled struct {
	board, series int
	x, y          coordinate // as the study declares its axes
}

// smooth draws the interpolant through the points of a graph, except in steps that look like a kink or a jump.
func (l sampled) smooth(s *exhibit.Series) {
	const jagged = 0.05 // the estimated error of such a step, over the range
	us, vs := make([]float64, len(s.X)), make([]float64, len(s.X))
	for i := range us {
		if us[i], vs[i] = l.x.of(s.X[i]), l.y.of(s.Y[i]); !model.Exists(us[i]) || i > 0 && us[i] <= us[i-1] {
			return
		}
	}
	values := finite(vs)
	if len(values) <= degree {
		return
	}
	least, most := slices.Min(values), slices.Max(values)
	var xs, ys []float64
	for i, u := range us[:len(us)-1] {
		xs, ys = append(xs, s.X[i]), append(ys, s.Y[i])
		steps := math.Floor((us[i+1] - u) / (us[len(us)-1] - us[0]) / drawnStep)
		if steps < 2 || !(errEst(us, vs, i) < jagged*(most-least)) {
			continue
		}
		for p, k := interpolate(us, vs, i), 1.0; k < steps; k++ {
			at := u + k/steps*(us[i+1]-u)
			y := l.y.invert(p.at(at))
			if s.Y[i] >= 0 && s.Y[i+1] >= 0 { // a density stays one
				y = max(y, 0)
			}
			xs, ys = append(xs, l.x.invert(at)), append(ys, y)
		}
	}
	xs, ys = append(xs, s.X[len(us)-1]), append(ys, s.Y[len(us)-1])
	s.X, s.Y = xs, ys
}
