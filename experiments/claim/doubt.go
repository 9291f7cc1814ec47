package claim

import (
	"fmt"
	"slices"

	"esrepro/experiments/agreement"
	"esrepro/experiments/study"
)

// Review compares the routes in some experiments, and in all other cells that the tests of some claims have read.
// It withholds the verdicts that a disagreement puts in doubt, so no verdict is final before it.
func Review(experiments []*study.Experiment, tested []Tested) agreement.Result {
	var further []*study.Experiment
	for _, t := range tested {
		further = append(further, t.further...)
	}
	routes := agreement.Of(experiments, further...)
	for i := range tested {
		if doubt := tested[i].doubt(routes); doubt != "" {
			tested[i].Verdict, tested[i].Witness, tested[i].Evidence = Inconclusive, "", doubt
		}
	}
	return routes
}

// doubt says why a verdict cannot stand, or is empty. Nothing is decided on cells whose routes disagree. Nothing is
// refuted by studies whose family has such cells, since the fault may be in a number that has no second route.
func (t Tested) doubt(routes agreement.Result) string {
	if routes.Disagreements == nil {
		return ""
	}
	cells := slices.Clip(t.met)
	for _, e := range t.further {
		cells = append(cells, e.Cells...)
	}
	for i := range cells {
		if d, doubted := routes.Doubt(&cells[i]); doubted {
			return fmt.Sprintf("Our two routes disagree on cells that this rests on: %v.", d)
		}
	}
	for _, e := range slices.Concat(t.Exhibits, t.further) {
		if d, suspect := routes.Suspect(e.Study); suspect && t.Verdict == Refuted {
			return fmt.Sprintf("Our numbers contradict it, but the error may be ours, "+
				"since our two routes disagree on related cells: %v.", d)
		}
	}
	return ""
}
