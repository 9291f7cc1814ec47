package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"text/tabwriter"

	"esrepro/experiments/agreement"
	"esrepro/experiments/exhibit"
)

// A tally sums up one quantity or curve of one study.
type tally struct {
	cells, numbers int
	squares        float64 // Σ over cells of the mean z², so that a cell of many correlated numbers counts once
	largest        float64 // |z|
	twins          int
	gap            float64 // the greatest between twins, over their errors
}

// spreadSlack is how far the spread of z may lie from 1 beyond chance: errors that are estimated from
// few chains or from skewed terms spread a little wider than the normal law.
const spreadSlack = 0.1

func (t tally) spread() float64 { return math.Sqrt(t.squares / float64(t.cells)) }

// calibrated reports whether the spread lies within the slack and 4 of its standard errors from 1.
func (t tally) calibrated() bool {
	return t.cells == 0 || math.Abs(t.spread()-1) <= spreadSlack+4/math.Sqrt(2*float64(t.cells))
}

// summarize prints a table of the outcomes, and returns their faults.
func summarize(w io.Writer, outcomes []outcome) (faults []string) {
	var all tally
	for _, o := range outcomes {
		for _, numbers := range o.numbers {
			all.numbers += len(numbers)
		}
	}
	threshold, tallies := agreement.Threshold(all.numbers), map[string]*tally{}
	of := func(o outcome, name string) *tally {
		name = o.study + "\t" + name
		tallies[name] = cmp.Or(tallies[name], new(tally))
		return tallies[name]
	}
	for _, o := range outcomes {
		if o.err != nil {
			faults = append(faults, fmt.Sprintf("%s: %v: %s", o.study, o.err, o.keys))
		}
		for name, numbers := range o.numbers {
			t := of(o, name)
			t.cells, t.numbers = t.cells+1, t.numbers+len(numbers)
			for _, n := range numbers {
				z := score(n)
				t.squares, t.largest = t.squares+z*z/float64(len(numbers)), max(t.largest, math.Abs(z))
			}
			worst := slices.MaxFunc(numbers, func(a, b agreement.Number) int { return cmp.Compare(math.Abs(a.Z()), math.Abs(b.Z())) })
			if math.Abs(worst.Z()) > threshold {
				faults = append(faults, fmt.Sprintf("%s: %s (x = %v) is %v against %v, z = %.1f: %s", o.study, worst.Quantity,
					exhibit.Number(worst.X), exhibit.Estimate(worst.Estimate, worst.Stderr), exhibit.Number(worst.Exact), worst.Z(), o.keys))
			}
		}
		for name, gap := range o.exact {
			t := of(o, name)
			if t.twins, t.gap = t.twins+1, max(t.gap, gap); gap > 1 {
				faults = append(faults, fmt.Sprintf("%s: the exact %s moves by %.2g of its errors in another unit: %s", o.study, name, gap, o.keys))
			}
		}
	}

	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "study\tquantity\tcells\tnumbers\tspread of z\tlargest |z|\ttwins\tgap/exact_error")
	for _, name := range slices.Sorted(maps.Keys(tallies)) {
		t := tallies[name]
		fmt.Fprintf(table, "%s\t%d\t%d\t%v\t%.1f\t%d\t%.2g\n", name, t.cells, t.numbers, exhibit.Digits(t.spread(), 3), t.largest, t.twins, t.gap)
		if !t.calibrated() {
			faults = append(faults, fmt.Sprintf("%s: z has spread %.2f over %d cells", name, t.spread(), t.cells))
		}
		all.cells, all.squares, all.largest = all.cells+t.cells, all.squares+t.squares, max(all.largest, t.largest)
	}
	table.Flush()
	fmt.Fprintf(w, "\n%d cells, %d numbers by both routes: z has spread %.3f and reaches %.1f, where chance allows %.1f\n",
		len(outcomes), all.numbers, all.spread(), all.largest, threshold)
	slices.Sort(faults)
	return faults
}

// score returns the gap between the routes, beyond the exact value's own error, in printed standard errors.
func score(n agreement.Number) float64 {
	gap := math.Abs(n.Estimate-n.Exact) - agreement.Rounding*math.Abs(n.Exact)
	if n.ExactError > 0 {
		gap -= n.ExactError
	}
	return max(gap, 0) / n.Stderr
}

// String gives a cell's time, its largest |z| and its greatest gap between twins.
func (o outcome) String() string {
	var z, gap float64
	for _, numbers := range o.numbers {
		for _, n := range numbers {
			z = max(z, score(n))
		}
	}
	for _, g := range o.exact {
		gap = max(gap, g)
	}
	return fmt.Sprintf("%s\t%.2f s\t|z| %.1f\tgap %.2f\t%s", o.study, o.took.Seconds(), z, gap, o.keys)
}
