package selection

import (
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/num/vector"
)

// Repair returns a step and its g as a repair makes them feasible. Under resampling they stay as they are.
func (p *Problem) Repair(x, y, delta float64) (repairedX, repairedY, g float64) {
	c := p.repaired(child{x: x, y: y, g: p.constraint(x, y)}, delta)
	return c.x, c.y, c.g
}

// repaired returns a step as the strategy's handling makes it feasible.
func (p *Problem) repaired(c child, delta float64) child {
	excess := c.g - delta
	switch {
	case excess <= 0:
	case p.Handling == strategy.Project:
		c.x, c.y, c.g = c.x-float64(p.Cos*excess), c.y-float64(p.Sin*excess), delta
	case p.Handling == strategy.Reflect:
		c.x, c.y, c.g = c.x-float64(2*p.Cos*excess), c.y-float64(2*p.Sin*excess), delta-excess
	case p.Handling == strategy.Truncate:
		c.factor = delta / c.g
		c.x, c.y, c.g = c.x*c.factor, c.y*c.factor, delta
	}
	return c
}

// repair does the same to as many steps as there are limits. Only truncation sets the factors.
func (p *Problem) repair(x, y, g, factor, limit []float64) {
	if p.Handling == strategy.Truncate {
		vector.Shorten(x, y, g, factor, limit)
	} else {
		vector.Retract(x, y, g, limit, p.retraction(), p.Cos, p.Sin)
	}
}

// retraction returns how many times its excess a step is moved back: once by projection, twice by reflection.
func (p *Problem) retraction() float64 { return float64(1 + count(p.Handling == strategy.Reflect)) }
