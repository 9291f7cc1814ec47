package regime

import (
	"math"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
)

// A form is the linear function ax + by of a step.
type form struct{ a, b float64 }

func (f form) cross(g form) float64 { return f.a*g.b - f.b*g.a }

// coneIndex returns a lower bound on the tail index of the steps with f > 0 and g > 0: the greatest
// index of a form that is positive on that cone. It tries f, g and the axes between them.
func coneIndex(law step.Law, f, g form) float64 {
	index := max(law.Tail(f.a, f.b, 0).Index, law.Tail(g.a, g.b, 0).Index)
	for _, axis := range []form{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if turn := math.Copysign(1, f.cross(g)); turn*f.cross(axis) > 0 && turn*axis.cross(g) > 0 {
			index = max(index, law.Tail(axis.a, axis.b, 0).Index)
		}
	}
	return index
}

// repair adds the long moves that a repair makes of long infeasible steps, which resampling discards.
// Truncation makes none. Projection moves along the constraint, and reflection away from it too.
func (t *Tails) repair(law step.Law, s strategy.Strategy, theta float64) {
	times := map[strategy.Handling]float64{strategy.Project: 1, strategy.Reflect: 2}[s.Handling]
	if times == 0 {
		return
	}
	sin, cos := math.Sincos(theta)
	g, gain := form{cos, sin}, form{1 - times*cos*cos, -times * sin * cos} // the latter is the repaired x
	t.Repaired = coneIndex(law, g, gain)
	if !s.Elitist { // a long step to a low x is selected if its rivals are lower still
		loss := coneIndex(law, g, form{-gain.a, -gain.b})
		rivals := float64(s.Lambda-s.Mu()) * min(loss, law.Tail(-1, 0, 0).Index)
		t.Repaired = min(t.Repaired, loss+rivals)
		t.Up = min(t.Up, max(law.Tail(-cos, -sin, 0).Index, law.Tail(-1, 0, 0).Index)+rivals)
	}
	if s.Handling == strategy.Reflect {
		t.Up = min(t.Up, t.Repaired)
		t.Corrected = t.Corrected && (law.Tail(cos, sin, 0).Rate > 0 || law.Tail(gain.a, gain.b, 0).Rate > 0)
	}
	t.Corrected = t.Corrected && math.IsInf(t.Up, 1)
}
