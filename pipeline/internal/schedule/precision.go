package schedule

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// growth bounds the factor by which one round multiplies the samples, so that the noisy error of
// a short run cannot order a far too long one.
const growth = 16

// shortfall is part of the note of a quantity that the cap on samples left too imprecise.
const shortfall = "not reached within the cap on samples"

// firstSamples returns the samples of the first round.
func (g *goal) firstSamples() int64 {
	if g.experiment.Precision > 0 {
		return min(2*g.chunking.First, g.experiment.Samples)
	}
	return g.experiment.Samples
}

// moreSamples returns the samples of the next round, or 0 if the result is final. It looks only at
// the result, so the rounds are the same for any workers and any state of the cache.
func (g *goal) moreSamples(result model.Result) int64 {
	x, done := g.experiment, g.target.Samples
	if x.Precision == 0 || done == 0 || done >= x.Samples {
		return 0
	}
	var excesses []float64
	for _, i := range governed(x, result) {
		excesses = append(excesses, excess(x, result.Quantities[i]))
	}
	worst := math.Inf(1)
	if excesses != nil {
		worst = slices.Max(excesses)
	}
	if worst <= 1 {
		return 0
	}
	wanted := float64(done) * min(worst*worst, growth) // errors fall as 1/√samples
	return max(int64(min(wanted, float64(x.Samples))), done+1)
}

// governed returns the indices of the quantities to which `precision` applies: the main ones that
// have a value. While none has, they all count, since more samples may bring one.
func governed(x *study.Experiment, result model.Result) []int {
	var main, valued []int
	for i, q := range result.Quantities {
		if x.Precision > 0 && x.Study.Quantity(q.Name).Main {
			main = append(main, i)
			if model.Exists(q.Value) {
				valued = append(valued, i)
			}
		}
	}
	if valued == nil {
		return main
	}
	return valued
}

// excess returns the relative standard error as a multiple of the precision asked for.
func excess(x *study.Experiment, q model.Quantity) float64 {
	if ratio := q.Error / math.Abs(q.Value) / x.Precision; model.Exists(ratio) {
		return ratio
	}
	return math.Inf(1)
}

// noteShortfall marks the quantities of a final result that miss the precision.
func (g *goal) noteShortfall(result model.Result) model.Result {
	result.Quantities = slices.Clone(result.Quantities)
	for _, i := range governed(g.experiment, result) {
		if x, q := g.experiment, result.Quantities[i]; excess(x, q) > 1 {
			result.Quantities[i].Note = strings.TrimPrefix(fmt.Sprintf("%s; precision %g %s", q.Note, x.Precision, shortfall), "; ")
		}
	}
	return result
}

// Capped reports whether the cap on samples stopped a cell short of its precision.
func Capped(c study.Cell) bool {
	return slices.ContainsFunc(c.Simulated.Quantities, func(q model.Quantity) bool { return strings.Contains(q.Note, shortfall) })
}
