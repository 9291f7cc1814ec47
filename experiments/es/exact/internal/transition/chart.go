package transition

import (
	"math"

	"esrepro/experiments/es/strategy"
)

// A chart holds the coordinates (v, b) of a sheet. With a = sign·b, and e = (1, −cot θ) along the
// constraint, the step is a·d + v·e, or a·(d + v·e) if the chart is radial. Always g(d) = 1.
type chart struct {
	handling     strategy.Handling // Resample stands for the feasible steps, which are left as they are
	d, e         [2]float64
	sign         float64
	centre, unit float64 // of v
}

// newChart returns the chart of the steps that get some handling.
func newChart(c *Chain, handling strategy.Handling) chart {
	ch := chart{handling: handling, e: [2]float64{1, -c.Cos / c.Sin}, sign: -1}
	switch handling {
	case strategy.Resample:
		ch.d, ch.sign, ch.unit = [2]float64{0, 1 / c.Sin}, 1, c.UnitX
		return ch
	case strategy.Project:
		ch.d = [2]float64{c.Cos, c.Sin}
	case strategy.Reflect:
		ch.d = [2]float64{2 * c.Cos, c.Sin - c.Cos*c.Cos/c.Sin}
	case strategy.Truncate: // d is the regression of M on g(M), about which the rays gather at a small θ
		x, y, r := c.UnitX/c.UnitG, c.UnitY/c.UnitG, c.Shape.Correlation
		ch.d = [2]float64{x * (c.Cos*x + c.Sin*r*y), y * (c.Sin*y + c.Cos*r*x)}
		ch.unit = c.Sin * x * y * math.Sqrt((1-r)*(1+r)) / 2
		return ch
	}
	byX, byY := c.Sin*ch.d[1], -c.Sin*ch.d[0] // v = x − a·d₁
	ch.centre, ch.unit = c.Shape.Centre(byX, byY), c.Shape.Scale(byX, byY)
	return ch
}

func (ch *chart) radial() bool { return ch.handling == strategy.Truncate }

// onConstraint reports whether the sheet's steps all end at δ′ = 0.
func (ch *chart) onConstraint() bool { return ch.handling == strategy.Project || ch.radial() }

// A line holds the steps origin + b·direction.
type line struct{ origin, direction [2]float64 }

func (l line) at(b float64) (x, y float64) {
	return l.origin[0] + b*l.direction[0], l.origin[1] + b*l.direction[1]
}

// line returns the steps that have some v.
func (ch *chart) line(v float64) (l line) {
	for i := range 2 {
		if ch.radial() {
			l.direction[i] = ch.sign * (ch.d[i] + v*ch.e[i])
		} else {
			l.origin[i], l.direction[i] = v*ch.e[i], ch.sign*ch.d[i]
		}
	}
	return l
}

// of returns the v of the step with the given x and g.
func (ch *chart) of(x, a float64) float64 {
	if ch.radial() {
		return x/a - ch.d[0]
	}
	return x - a*ch.d[0]
}

// A placement says what becomes of a sheet at one state: the steps with b below cut become children
// with x = offset + scale·v and, unless they end on the constraint, g = shift + b.
type placement struct{ cut, offset, scale, shift float64 }

func (p placement) x(v float64) float64 { return p.offset + p.scale*v }
func (p placement) v(x float64) float64 { return (x - p.offset) / p.scale }

// at returns the placement at a state. Truncation at δ = 0 makes every step zero; it is taken as
// the limit, with nearZero in place of δ, which breaks the ties.
func (ch *chart) at(delta, nearZero float64) placement {
	switch ch.handling {
	case strategy.Resample:
		return placement{cut: delta, scale: 1}
	case strategy.Truncate:
		scale := max(delta, nearZero)
		return placement{cut: -delta, offset: scale * ch.d[0], scale: scale}
	default:
		return placement{cut: -delta, offset: delta * ch.d[0], scale: 1, shift: 2 * delta}
	}
}
