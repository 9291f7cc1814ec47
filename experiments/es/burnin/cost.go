package burnin

import (
	"esrepro/experiments/es/regime"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/strategy"
)

// Resampling returns the factor by which a low chance of a feasible step raises the cost of a generation.
// Where resampling would take too long to simulate at all, it says so.
func Resampling(p *selection.Problem) (factor float64, refusal string) {
	const usual, least = 0.05, 1e-4
	if p.Handling != strategy.Resample {
		return 1, ""
	}
	feasible := regime.BoundaryOf(p.Law, strategy.Paper(p.Lambda), p.Theta).Feasible
	if feasible < least {
		return 1, "not simulated: fewer than 1 in 10,000 steps are feasible at the constraint, too few to resample"
	}
	return max(1, usual/feasible), ""
}

// Plan returns NewSchedule for the chain of a problem, whose generations cost so much more than its selector.
func Plan(p *selection.Problem, relaxation, extraCost float64, stretch int64) Schedule {
	factor, refusal := Resampling(p)
	if refusal != "" {
		return Schedule{TooSlow: refusal}
	}
	return NewSchedule(relaxation, factor*p.Cost()+extraCost, stretch)
}
