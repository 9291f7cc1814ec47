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
	"maps"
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

	cells []identity
}

// An identity is the same for cells that draw the same samples.
type identity struct {
	study, params string
	seed          uint64
}

func identify(c *study.Cell) identity { return identity{c.Study, c.Params.Canonical(), c.Seed} }

// A series is all that one cell has under one declared name: a quantity at each index, or a curve.
type series struct {
	id       identity
	name     string
	cell     *study.Cell
	numbers  []Number
	worst    Number
	disjoint bool // no two of the numbers are positively correlated
}

// Of compares the routes in every cell of some experiments.
func Of(experiments []*study.Experiment) Result {
	all := distinct(experiments)
	pools := study.GroupBy(all, func(s series) [2]string { return [2]string{s.cell.Study, s.name} })
	r := Result{doubted: map[identity]int{}}
	for _, s := range all {
		if model.Exists(s.worst.X) {
			r.Points += len(s.numbers)
		} else {
			r.Quantities += len(s.numbers)
		}
		r.Largest = max(r.Largest, math.Abs(s.worst.Z()))
	}
	r.Threshold = Threshold(r.Quantities + r.Points)
	poolThreshold := normalThreshold(len(pools) * (1 + len(experiments)))

	for _, s := range all {
		if z := s.worst.Z(); math.Abs(z) > r.Threshold {
			r.Disagreements = append(r.Disagreements, Disagreement{s.cell, s.worst, z, 0, []identity{s.id}})
		}
	}
	for _, pool := range pools {
		if d := pooled(pool); math.Abs(d.Z) > poolThreshold {
			r.Disagreements = append(r.Disagreements, d)
			continue
		}
		for _, part := range study.GroupBy(pool, func(s series) string { return s.cell.Experiment }) {
			if d := pooled(part); math.Abs(d.Z) > poolThreshold {
				r.Disagreements = append(r.Disagreements, d)
			}
		}
	}
	slices.SortStableFunc(
		r.Disagreements,
		func(a, b Disagreement) int { return cmp.Compare(math.Abs(b.Z), math.Abs(a.Z)) },
	)
	for i, d := range slices.Backward(r.Disagreements) {
		for _, id := range d.cells {
			r.doubted[id] = i
		}
	}
	return r
}

// distinct returns the series of the experiments. Of equal cells it takes the one with the most samples.
func distinct(experiments []*study.Experiment) (all []series) {
	type key struct {
		identity
		name string
	}
	position := map[key]int{}
	for _, e := range experiments {
		for i := range e.Cells {
			c := &e.Cells[i]
			id, numbers := identify(c), Numbers(e.Study, c)
			for _, name := range slices.Sorted(maps.Keys(numbers)) {
				s := series{
					id:      id,
					name:    name,
					cell:    c,
					numbers: numbers[name],
					worst:   slices.MaxFunc(numbers[name], byGap),
				}
				s.disjoint = slices.ContainsFunc(
					e.Study.Curves,
					func(d study.Curve) bool { return d.Disjoint && d.Name == name },
				)
				if at, seen := position[key{id, name}]; !seen {
					position[key{id, name}], all = len(all), append(all, s)
				} else if c.Samples > all[at].cell.Samples {
					all[at] = s
				}
			}
		}
	}
	return all
}

func byGap(a, b Number) int { return cmp.Compare(math.Abs(a.Z()), math.Abs(b.Z())) }

// Doubt returns the greatest disagreement that involves a cell, if any does.
func (r Result) Doubt(c *study.Cell) (Disagreement, bool) {
	if len(r.doubted) > 0 {
		if i, ok := r.doubted[identify(c)]; ok {
			return r.Disagreements[i], true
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
