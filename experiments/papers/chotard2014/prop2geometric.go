package chotard2014

import (
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/model"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

const (
	geometricStatistic = "Three marks of geometric ergodicity, from the kernel. The mixing factor is below 1. " +
		"The tail of π is exponential, so its log-log slope grows about a hundredfold across three decades of δ. " +
		"The gap to π (in draws per child; es.relaxation only) takes no longer to fall tenfold than it did three decades before. " +
		"Simulation must bear out the kernel's values wherever it resolves them."
	geometricTolerance = "The slope must grow at least tenfold, and the time at most eightfold. " +
		"Simulation must agree within 5 standard errors, and be able to show 0.03 in a probability or 10% in a mean."
)

var prop2Geometric = &claim.Claim{
	ID: "es.prop2.geometric", Source: claim.Printed,
	Title: "Proposition 2: it settles geometrically fast",
	Statement: "If (16) holds as well, the chain is geometrically ergodic, with the weight exp(αδ) for a small α > 0. " +
		"In particular π has an exponential tail.",
	Formula:    `\mathrm{E}\,e^{g(M)} < \infty \;\Longrightarrow\; \|P^t(\delta_0, \cdot) - \pi\|_{V_\alpha} \le R\,e^{\alpha\delta_0} \rho^t,\quad \rho < 1`,
	Studies:    []string{"es.chain", "es.relaxation"},
	Hypotheses: "Cells with a strictly positive density that meet (14), (15) and (16).",
	Statistic:  geometricStatistic,
	Tolerance:  geometricTolerance,
	Check: func(all []study.Cell) claim.Finding {
		return checkGeometric(all, func(c chainCell) bool { return isErgodic(c) && c.regime.Printed }, true)
	},
}

var prop2GeometricCorrected = &claim.Claim{
	ID: "es.prop2.geometric.corrected", Source: claim.Corrected,
	Title: "Proposition 2, corrected: the other tail decides",
	Statement: "The chain is geometrically ergodic if (14) and (15) hold and exp(−αg(M)) has a mean for some α > 0. " +
		"It is the steps away from the constraint that must be rare; the proof itself bounds the absolute value of g.",
	Formula:    `\mathrm{E}\,e^{-\alpha g(M)} < \infty \;\Longrightarrow\; \|P^t(\delta_0, \cdot) - \pi\|_{V_\alpha} \le R\,e^{\alpha\delta_0} \rho^t,\quad \rho < 1`,
	Studies:    []string{"es.chain", "es.relaxation"},
	Hypotheses: "Cells with a strictly positive density that meet (14), (15) and the corrected condition.",
	Statistic:  geometricStatistic,
	Tolerance:  geometricTolerance,
	Check: func(all []study.Cell) claim.Finding {
		return checkGeometric(all, func(c chainCell) bool { return isErgodic(c) && c.regime.Corrected }, false)
	},
}

// checkGeometric judges by the kernel, since the statement is about limits. Simulation can veto
// either verdict, and must bear out a favourable one.
func checkGeometric(all []study.Cell, meets func(chainCell) bool, logTime bool) claim.Finding {
	var marks, agreement []shir2016.Comparison
	cells := chainCells(all, meets)
	for _, c := range cells {
		marks = append(marks, c.geometricMarks()...)
		agreement = append(agreement, c.followsKernel()...)
	}
	f, simulation := shir2016.Judge(marks), shir2016.Judge(agreement)
	// A steep power law hides below what the kernel resolves, and there the gap falls as if geometrically.
	hidden := slices.IndexFunc(cells, func(c chainCell) bool { return !c.regime.Corrected })
	switch {
	case f.Verdict != claim.Refuted && hidden >= 0:
		f = shir2016.Undecided("For %v, the steps away from the constraint have a polynomial tail of index %.3g, so there is no mixing factor "+
			"below 1. But a witness needs exact values that follow π's tail over three decades, which takes an index of about 3 or less.",
			cells[hidden], cells[hidden].regime.Up)
	case f.Verdict == claim.Inconclusive:
	case simulation.Verdict == claim.Refuted:
		f = shir2016.Undecided("Simulation and kernel disagree. %s", simulation.Evidence)
	case simulation.Verdict == claim.Supported:
		f.Evidence += " Simulation agrees with the kernel."
	case f.Verdict == claim.Supported:
		f = simulation
	}
	for _, c := range cells {
		if _, slope := tailSlopes(c.stationaryTail()); f.Verdict == claim.Refuted && model.Exists(slope) {
			f.Evidence = fmt.Sprintf("For %v, π(δ > d) falls as a power of d, with exponent %.2f. %s", c, slope, f.Evidence)
			break
		}
	}
	f.Tables = geometricTable(chainCells(all, isErgodic), meets)
	f.Figure = geometricFigure(cells, logTime)
	return f
}

// geometricMarks returns those marks of geometric ergodicity that a cell's exact values resolve.
func (c chainCell) geometricMarks() (marks []shir2016.Comparison) {
	mark := func(label string, found float64, relation shir2016.Relation, claimed, slack float64) {
		if model.Exists(found) {
			marks = append(marks, shir2016.Comparison{
				Label: fmt.Sprint(label, " for ", c), Found: found, Relation: relation, Claimed: claimed, Slack: slack,
			})
		}
	}
	mixing := c.Row("mixing")
	first, last := tailSlopes(c.stationaryTail())
	mark("the mixing factor", mixing.Exact, shir2016.Below, 1, mixing.ExactError)
	mark("the growth in the log-log slope of π's tail", last/first, shir2016.Above, 10, 1)
	mark("the growth in the time that the gap to π takes to fall tenfold", slowing(c.Exact.Curve("gap")), shir2016.Below, 8, 1)
	if marks == nil {
		return []shir2016.Comparison{{Label: fmt.Sprint("the mixing factor for ", c), Found: model.None}}
	}
	return marks
}

// followsKernel compares a cell's simulation with what the kernel says of the same numbers.
func (c chainCell) followsKernel() (comparisons []shir2016.Comparison) {
	if !isRelaxation(c) {
		return c.averagesUnderPi()
	}
	tail, draws := c.Exact.Curve("tail"), c.Exact.Curve("draws")
	for i, d := range tail.X {
		comparisons = append(comparisons, c.shareBeyond(d, tail.Y[i], tail.Error[i]))
	}
	for i, t := range draws.X {
		found, stderr := pointOf(c.Simulated.Curve("draws"), t)
		if (draws.Y[i]-1)*float64(c.Samples) < 1000 { // too few resampled children for a normal error
			found = model.None
		}
		comparisons = append(comparisons, shir2016.Comparison{
			Label: fmt.Sprintf("the mean of the draws per child at t = %v for %v", t, c), Found: found, Stderr: stderr,
			Samples: c.Samples, Claimed: draws.Y[i], Slack: draws.Error[i], Relevant: 0.1 * draws.Y[i],
		})
	}
	return comparisons
}

func (c chainCell) stationaryTail() model.Curve {
	if isRelaxation(c) {
		return c.Exact.Curve("stationary_tail")
	}
	return c.Exact.Curve("tail")
}

// tailSlopes returns −d ln π(δ > d)/d ln d over the first and the last of the three farthest decades
// that are resolved. They are None unless all three lie in the tail, as an exponential one never does.
func tailSlopes(tail model.Curve) (first, last float64) {
	const decade = 8 // and 1024 for three, since only powers of two keep to the curve's points
	slope := func(to float64) float64 {
		near, _ := pointOf(tail, to/decade)
		far, _ := pointOf(tail, to)
		return math.Log(near/far) / math.Log(decade)
	}
	if len(tail.X) == 0 {
		return model.None, model.None
	}
	end := tail.X[len(tail.X)-1]
	if mass, _ := pointOf(tail, end/1024); end < 1024 || !(mass < 0.1) {
		return model.None, model.None
	}
	return slope(end / 1024 * decade), slope(end)
}

// slowing returns the time that a gap takes for its last tenfold fall, over the time for that three
// decades before. It is None if the gap has not fallen so far.
func slowing(gap model.Curve) float64 {
	if len(gap.Y) == 0 || slices.Max(gap.Y) < 1e4*gap.Y[len(gap.Y)-1] {
		return model.None
	}
	end := len(gap.Y) - 1
	passes := func(factor float64) float64 { // the last time that it is that many times its final value
		level, i := factor*gap.Y[end], end-1
		for gap.Y[i] < level {
			i--
		}
		return gap.X[i] + (gap.X[i+1]-gap.X[i])*math.Log(gap.Y[i]/level)/math.Log(gap.Y[i]/gap.Y[i+1])
	}
	return (gap.X[end] - passes(10)) / max(passes(1e3)-passes(1e4), 2)
}
