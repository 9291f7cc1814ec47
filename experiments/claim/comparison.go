package claim

import (
	"math"
	"slices"

	"esrepro/experiments/agreement"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// The margins on an exact value, in units of its error. That error is an estimate and no proof, and it
// takes more to contradict an author than to agree.
const (
	exactClear   = 10
	exactRefutes = 100
	// exactTie is the relative margin within which exact values that cannot be told apart count as equal.
	exactTie = 1e-6
)

// A Value is a number of one cell.
type Value struct {
	Cell     *study.Cell
	Settings []study.Setting // the keys that name the cell, swept or not
	Name     string          // the formula
	study.Row
}

// A Comparison is a test in one cell, at one index or point. Its Value is the left side.
type Comparison struct {
	Value
	Test      *Test
	What      string  // the left side in words
	X         float64 // of a curve's point, or model.None
	Right     study.Row
	RightName string // its formula

	Allowed float64 // the deviation that the statement allows
	Outcome Outcome
	Reason  string // why it is Unclear or Missing
	// Margin is the gap in units of what it takes to contradict, by the weaker route: above 1 it does, and
	// at 0 there is none. For an inequality that holds it is the inverse, so that greater is always closer to failing.
	Margin float64

	gap      study.Row // left less right, with an error that allows for their correlation
	size     float64   // of which Within and Detects are shares
	decisive bool
	samples  float64 // that would settle an Unclear comparison, or 0

	experiment *study.Experiment // in which the witness's formulas are evaluated
	position   int               // of the cell there
	index      index
}

// Outcome is what one comparison says of a claim.
type Outcome string

// The outcomes.
const (
	Fails   Outcome = "fails"
	Unclear Outcome = "unclear"
	Missing Outcome = "missing"
	Holds   Outcome = "holds"
)

// byWeight lists the outcomes in the order in which they decide a verdict.
var byWeight = []Outcome{Fails, Unclear, Missing, Holds}

// A route is the gap by simulation or by exact values, with the margins that its error sets.
type route struct {
	gap, clear, refutes float64
	simulated           bool
}

// routes returns those by which the gap is known. A contradiction takes z standard errors.
func (c *Comparison) routes(z float64) (known []route) {
	g, rounding := c.gap, agreement.Rounding*c.magnitude()
	if c.Test.Noiseless {
		g.Stderr = 0
	}
	if model.Exists(g.Estimate) && model.Exists(g.Stderr) {
		known = append(known, route{g.Estimate, agreement.Clear*g.Stderr + rounding, z*g.Stderr + rounding, true})
	}
	if model.Exists(g.Exact) && model.Exists(g.ExactError) {
		known = append(
			known,
			route{g.Exact, exactClear*g.ExactError + rounding, exactRefutes*g.ExactError + rounding, false},
		)
	}
	return known
}

func (c *Comparison) magnitude() float64 {
	if m := max(math.Abs(best(c.Row)), math.Abs(best(c.Right))); model.Exists(m) {
		return m
	}
	return 0
}

// judge sets the outcome. It fails only if every route does, and holds if one route does and none fails.
func (c *Comparison) judge(z float64) {
	c.Allowed = c.Test.Within * c.size
	routes := c.routes(z)
	if routes == nil {
		c.Outcome, c.Reason = Missing, c.lack()
		return
	}
	outcomes, margins := make([]Outcome, len(routes)), make([]float64, len(routes))
	for i, r := range routes {
		if outcomes[i], margins[i] = c.by(r); r.simulated && outcomes[i] != Fails {
			c.samples = c.samplesToSettle(r)
		}
	}
	switch fails := slices.Contains(outcomes, Fails); {
	case !fails && slices.Contains(outcomes, Holds):
		c.Outcome, c.Margin = Holds, margins[slices.Index(outcomes, Holds)]
	case !fails && c.tied():
		c.Outcome, c.Reason, c.samples = Unclear, "the sides are equal as far as their exact values tell", 0
	case !fails && c.samples > 0:
		c.Outcome, c.Reason = Unclear, "there are too few samples"
	case !fails:
		c.Outcome, c.Reason = Unclear, "that is too close to call"
	case c.Test.Relation == Agree:
		c.Outcome, c.Reason = Unclear, "a gap between our two routes is no evidence on the statement"
	case slices.ContainsFunc(outcomes, func(o Outcome) bool { return o != Fails }):
		c.Outcome, c.Reason = Unclear, "a refutation takes both routes, and only one of them contradicts the statement"
	case !c.decisive:
		c.Outcome, c.Reason = Unclear, "a contradiction counts only where "+c.Test.Decisive.Pretty(nil)
	default:
		c.Outcome, c.Margin = Fails, slices.Min(margins)
	}
}

// tied reports whether precise exact values put the gap on the very limit, where no simulation can decide.
func (c *Comparison) tied() bool {
	routes := c.routes(0)
	r := routes[len(routes)-1]
	return !r.simulated && r.refutes <= exactTie*c.size && math.Abs(c.excess(r.gap)) <= r.refutes
}

// excess returns how far a gap lies on the wrong side, beyond what is allowed.
func (c *Comparison) excess(gap float64) float64 {
	switch c.Test.Relation {
	case Less, AtMost:
		return gap - c.Allowed
	case Greater, AtLeast:
		return -gap - c.Allowed
	}
	return math.Abs(gap) - c.Allowed
}

// by returns the outcome by one route, and its Margin.
func (c *Comparison) by(r route) (Outcome, float64) {
	excess, relation := c.excess(r.gap), c.Test.Relation
	const tiny = 1e-300 // stands for a margin of 0
	margin := math.Abs(r.gap) / max(r.refutes+c.Allowed, tiny)
	switch {
	case excess > r.refutes:
		return Fails, margin
	case relation.strict() && excess == 0 && !r.simulated && c.gap.ExactError == 0:
		return Fails, 1 + exactTie
	case excess < -r.clear && !relation.equality():
		return Holds, r.clear / -excess
	case excess < -r.clear,
		!relation.strict() && r.refutes <= c.Test.Detects*c.size,
		!relation.strict() && !r.simulated && r.refutes <= exactTie*c.size:
		return Holds, margin
	}
	return Unclear, 0
}

// samplesToSettle returns about how many samples would make the simulation decide, if its gap stays.
func (c *Comparison) samplesToSettle(r route) float64 {
	const (
		spare = 1.5 // since the gap and the error are both estimates
		most  = 1e3 // a gap of almost 0 would ask for any number
	)
	needed := max(math.Abs(c.excess(r.gap)), c.Test.Detects*c.size)
	if exact := c.excess(c.gap.Exact); exact > 0 {
		needed = exact
	}
	ratio := r.refutes / needed
	if !(1 < ratio && ratio < most) {
		return 0
	}
	return spare * float64(c.Cell.Samples) * ratio * ratio
}

// lack says why a comparison has no route.
func (c *Comparison) lack() string {
	for _, note := range []string{c.gap.Note, c.Note, c.Right.Note} {
		if note != "" {
			return note
		}
	}
	if c.Test.Relation == Agree {
		return "it takes a simulation with error bars, and exact values"
	}
	return "there is no value with an error"
}

// best returns the exact value if there is one, and otherwise the estimate.
func best(r study.Row) float64 {
	if model.Exists(r.Exact) {
		return r.Exact
	}
	return r.Estimate
}
