package transition

import (
	"math"

	"esrepro/experiments/es/exact/internal/gauss"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/num/quadrature"
)

// A Table holds a chain's step law to the accuracy of one Demand.
type Table struct {
	*Chain
	Demand
	sheets []*sheet // the feasible one first
	// leastFeasible is the share of the draws that become children, at the worst state.
	leastFeasible float64
	// widest bounds the feasible strips that carry mass. Where g is nearly a function of x, wider ones would
	// still give the averages, but turn the density of g into a comb and so blur the stationary density.
	widest float64

	// negligibleColumn is the share of an average for which a whole column may be dropped, without a look at how
	// far its mass lies, or how much a tilt magnifies it.
	negligibleColumn float64

	store *store

	// The rest belongs to the current state.
	delta, beyond float64
	total         float64 // the mass of the children, before it is scaled to 1
	outOfReach    bool    // no step reaches the constraint, so all farther states have the same move
	batch, breaks []float64
	move          Move
}

// NewTable returns an empty table, which the calls of Move fill.
func NewTable(c *Chain, d Demand) *Table {
	t := &Table{Chain: c, Demand: d, leastFeasible: 1, widest: math.Inf(1), store: stores.Get().(*store)}
	const underTilt = 1e-30
	if t.negligibleColumn = d.Negligible / d.Lever(Rung(d.Cutoffs[len(d.Cutoffs)-1])); d.Tilt > 0 {
		t.negligibleColumn = underTilt
	}
	if !d.Unconstrained && !t.hasRepair() {
		if c.feasible == 0 {
			c.feasible = c.feasibleAtZero()
		}
		t.leastFeasible = c.feasible
	}
	t.sheets = []*sheet{t.newSheet(strategy.Resample)}
	if t.hasRepair() {
		t.sheets = append(t.sheets, t.newSheet(c.Strategy.Handling))
	}
	if !d.Unconstrained {
		t.rank(0)
		t.boundStrips()
	}
	return t
}

func (t *Table) hasRepair() bool { return t.Strategy.Handling != strategy.Resample && !t.Unconstrained }

// feasibleAtZero returns P(g(M) ≤ 0), roughly.
func (c *Chain) feasibleAtZero() float64 {
	const tolerance, least = 1e-2, 1e-100
	x := c.Shape.X
	breaks := []float64{-40, -8, -2, 0, 2, 8, 40}
	for i := range breaks {
		breaks[i] = x.Centre + x.Scale*breaks[i]
	}
	feasible := quadrature.Integrate(func(x float64) float64 {
		c.Work += 2 * c.Shape.Cost
		density, _, _ := c.Law.First(x)
		if density == 0 {
			return 0
		}
		return density * c.Law.Conditional(x, c.y(x, 0))
	}, breaks, tolerance)
	return max(feasible.Total(), least)
}

// boundStrips sets widest from the steepest fall of P(g ≤ δ | x) in the bulk of x, at the current state.
func (t *Table) boundStrips() {
	const (
		bulk       = 0.01 // the least density of x there, in its unit
		nodesApart = 4    // a strip is this many times the distance over which that probability can fall to 0
		narrowest  = 0.15 // in units of x; a finer comb costs too much to avoid
	)
	var steepest float64
	for i := range t.sheets[0].slices {
		sl := &t.sheets[0].slices[i]
		for k := 1; k < gauss.Order; k++ {
			if a, b := &sl.columns[k-1], &sl.columns[k]; min(a.marginal, b.marginal)*t.UnitX > bulk {
				steepest = max(steepest, math.Abs(sl.density[k]/b.marginal-sl.density[k-1]/a.marginal)/(b.v-a.v))
			}
		}
	}
	t.widest = t.Stretch * max(nodesApart/steepest, narrowest*t.UnitX)
}
