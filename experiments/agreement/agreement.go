// Package agreement tests whether the two routes, simulation and exact values, give the same numbers.
// Where they do not, one of them or its error is wrong: that is evidence about this program, and about no claim.
//
// Each quantity and each point of a curve is tested alone, which finds a large fault in a few cells.
// Each is also pooled over the cells of an experiment and of a study, which finds a small fault in many.
// The threshold grows with the number of tests, so that a sound run of any size passes.
package agreement

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// A Result is the comparison of the routes over some experiments. Equal cells count once.
type Result struct {
	Quantities, Points int            // compared
	Threshold          float64        // for a single number among so many, in standard errors
	Largest            float64        // the greatest |z| of a single number
	Disagreements      []Disagreement // the greatest first

	doubted map[identity]int // the position of each cell's greatest disagreement
}

// A Disagreement is a gap between the routes that chance does not explain.
type Disagreement struct {
	Cell   *study.Cell // where the gap is widest
	Number             // its number there
	Z      float64     // the gap in standard errors; for a pool, that of all its cells together
	Pooled int         // the cells of the pool, or 0 for a single number

	cells  []identity
	family string // of their study
}

// Of compares the routes in every cell of some experiments, in the Further cells of those, and in any more
// that are given. The counts of the Result are those of the experiments' own cells, which the summaries show.
func Of(experiments []*study.Experiment, further ...*study.Experiment) Result {
	for _, e := range experiments {
		further = append(slices.Clip(further), e.Further...)
	}
	own := distinct(nil, experiments)
	r := count(own)
	all := distinct(slices.Clip(own), further)
	r.Disagreements = slices.Concat(
		alone(own, r.Threshold), alone(all[len(own):], count(all).Threshold), together(all, len(experiments)))
	slices.SortStableFunc(r.Disagreements, func(a, b Disagreement) int {
		return cmp.Compare(math.Abs(b.Z), math.Abs(a.Z))
	})
	r.doubted = map[identity]int{}
	for i, d := range slices.Backward(r.Disagreements) {
		for _, id := range d.cells {
			r.doubted[id] = i
		}
	}
	return r
}

// count returns a Result without its disagreements.
func count(all []series) (r Result) {
	for _, s := range all {
		if model.Exists(s.worst.X) {
			r.Points += len(s.numbers)
		} else {
			r.Quantities += len(s.numbers)
		}
		r.Largest = max(r.Largest, math.Abs(s.worst.Z()))
	}
	r.Threshold = Threshold(r.Quantities + r.Points)
	return r
}

// alone tests the worst number of each series.
func alone(all []series, threshold float64) (found []Disagreement) {
	for _, s := range all {
		if z := s.worst.Z(); math.Abs(z) > threshold {
			found = append(found, Disagreement{s.cell, s.worst, z, 0, []identity{s.id}, s.family})
		}
	}
	return found
}

// together tests the pool of each name in a study, and if that passes, its part in each experiment.
func together(all []series, experiments int) (found []Disagreement) {
	pools := study.GroupBy(all, func(s series) [2]string { return [2]string{s.cell.Study, s.name} })
	threshold := normalThreshold(len(pools) * (1 + experiments))
	for _, pool := range pools {
		if d := pooled(pool); math.Abs(d.Z) > threshold {
			found = append(found, d)
			continue
		}
		for _, part := range study.GroupBy(pool, func(s series) string { return s.cell.Experiment }) {
			if d := pooled(part); math.Abs(d.Z) > threshold {
				found = append(found, d)
			}
		}
	}
	return found
}

// Doubt returns the greatest disagreement that involves a cell, if any does.
func (r Result) Doubt(c *study.Cell) (Disagreement, bool) {
	if len(r.doubted) > 0 {
		if i, ok := r.doubted[identify(c)]; ok {
			return r.Disagreements[i], true
		}
	}
	return Disagreement{}, false
}

// Suspect returns the greatest disagreement in the family of a study, if there is any. The fault behind it
// may touch all numbers of that family, also those that have one route only.
func (r Result) Suspect(s *study.Study) (Disagreement, bool) {
	for _, d := range r.Disagreements {
		if d.family == s.Family() {
			return d, true
		}
	}
	return Disagreement{}, false
}

// Name returns the quantity, or the curve with the point's x.
func (n Number) Name() string {
	if model.Exists(n.X) {
		return fmt.Sprintf("%s at %v", n.Quantity, exhibit.Digits(n.X, 4))
	}
	return n.Quantity
}

func (d Disagreement) String() string {
	where := "experiment " + d.Cell.Experiment
	if label := d.Cell.Label(); label != d.Cell.Experiment {
		where += " (" + label + ")"
	}
	text := fmt.Sprintf("in %s, %s is simulated as %v and computed as %v",
		where, d.Name(), exhibit.Estimate(d.Estimate, d.Stderr), exhibit.Number(d.Exact))
	if d.Pooled > 0 {
		cells := exhibit.Count(d.Pooled, "cell")
		return fmt.Sprintf("%s, and over %s such gaps add up to %.1f standard errors", text, cells, math.Abs(d.Z))
	}
	return fmt.Sprintf("%s, %.1f standard errors apart", text, math.Abs(d.Z))
}
