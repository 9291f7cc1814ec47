package claim

import (
	"fmt"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
)

// Table sets out at most so many comparisons: the deciding one, then the others from the closest to failing.
// The keys that they all share stand in the caption.
func (f Finding) Table(rows int) exhibit.Table {
	shown := f.Comparisons[:min(len(f.Comparisons), rows)]
	if len(shown) == 0 {
		return exhibit.Table{}
	}
	shared := func(s study.Setting) bool {
		return !slices.ContainsFunc(shown, func(c Comparison) bool {
			return !slices.ContainsFunc(c.Settings, func(other study.Setting) bool { return other.Label == s.Label })
		})
	}
	t := exhibit.Table{
		Caption: "The comparisons, the deciding one first.",
		Header:  []string{"setting", "number", "simulated", "exact", "claimed", "outcome"},
	}
	if len(shown) < len(f.Comparisons) {
		t.Caption = fmt.Sprintf(
			"The %d of %d comparisons that weigh most against the statement.",
			len(shown),
			len(f.Comparisons),
		)
	}
	varies := func(s study.Setting) bool { return !shared(s) }
	if common := study.Label(slices.DeleteFunc(slices.Clone(shown[0].Settings), varies)); common != "" {
		t.Caption += " In all of them: " + common + "."
	}
	for _, c := range shown {
		simulated, exact, claimed := exhibit.Estimate(c.Estimate, c.Stderr), exactEntry(c.Row), entry(c.Right)
		if claimed.Text = relationSigns[c.Test.Relation] + claimed.Text; c.Test.Relation == Agree {
			claimed = exhibit.Text("they agree")
		}
		t.Rows = append(t.Rows, []exhibit.Entry{
			exhibit.Text(study.Label(slices.DeleteFunc(slices.Clone(c.Settings), shared))), exhibit.Text(c.subject()),
			simulated, exact, claimed, exhibit.Text(string(c.Outcome)),
		})
	}
	return t
}

var relationSigns = map[Relation]string{Less: "< ", AtMost: "≤ ", Greater: "> ", AtLeast: "≥ "}
