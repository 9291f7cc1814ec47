package view

import (
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// caption says what is drawn, how, with which settings, and what is not.
func (d *design) caption(panels []exhibit.Panel) string {
	sentences := []string{d.subjectSentence(), marksSentence(panels)}
	if fixed := Fixed(d.Experiment); fixed != "" {
		sentences = append(sentences, "Fixed: "+fixed+".")
	}
	if d.partial {
		sentences = append(sentences, "An evenly spaced selection is drawn; the results hold all.")
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

func (d *design) subjectSentence() string {
	if len(d.subjects) == 0 {
		return "No cell has a valid value."
	}
	var abouts, xs, by []string
	for _, s := range slices.Concat(d.subjects...) {
		abouts, xs = append(abouts, s.about), append(xs, s.x.Label)
	}
	for _, f := range slices.Concat(d.series, d.panel) {
		by = append(by, f.symbol())
	}
	sentence := "Shown"
	if xs = slices.Compact(xs); len(xs) == 1 && xs[0] != "" {
		sentence += " against " + xs[0]
	}
	if by != nil {
		sentence += ", by " + exhibit.List(by)
	}
	return strings.Replace(sentence, "Shown,", "Shown", 1) + ": " + strings.Join(slices.Compact(abouts), "; ") + "."
}

func marksSentence(panels []exhibit.Panel) string {
	drawn := map[exhibit.Mark]bool{}
	var bare, hidden int
	for _, p := range panels {
		for _, s := range p.Series {
			drawn[s.Mark] = true
			for i := range s.Y {
				if p.X.Log && s.X[i] <= 0 || p.Y.Log && s.Y[i] <= 0 {
					hidden++
				} else if s.Mark == exhibit.Points && (s.Error == nil || !model.Exists(s.Error[i])) {
					bare++
				}
			}
		}
	}
	var sentences []string
	for mark, meaning := range []string{
		exhibit.Points:  "Filled points are simulated, ± 1 standard error (markers hide short bars).",
		exhibit.Line:    "Lines are exact.",
		exhibit.Path:    "Thin lines join simulated values.",
		exhibit.Scatter: "Dots are simulated draws.",
	} {
		if drawn[exhibit.Mark(mark)] && meaning != "" {
			sentences = append(sentences, meaning)
		}
	}
	if bare > 0 {
		sentences = append(sentences, fmt.Sprintf("There is no standard error for %s.", exhibit.Count(bare, "point")))
	}
	if hidden > 0 {
		sentences = append(sentences, fmt.Sprintf("The log scale leaves out %s at or below 0.", exhibit.Count(hidden, "value")))
	}
	return strings.Join(sentences, " ")
}

// Fixed lists the settings that all cells of an experiment share.
func Fixed(e *study.Experiment) string {
	var labels []string
	for _, s := range e.Fixed {
		if s.Label != "" {
			labels = append(labels, exhibit.Shorten(s.Label, 100))
		}
	}
	return strings.Join(labels, "; ")
}
