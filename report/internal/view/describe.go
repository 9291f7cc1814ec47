package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/report/internal/notation"
)

// A description covers so many panels, and in each so many series.
const describedPanels, describedSeries = 4, 3

// Describe says in plain text what a figure looks like: its axes, and the course of some of its series.
func Describe(f exhibit.Figure) string {
	var sentences []string
	if n := len(f.Panels); n > 1 {
		sentences = append(sentences, fmt.Sprintf("%d panels.", n))
	}
	for _, p := range exhibit.Spread(f.Panels, describedPanels) {
		text := cmp.Or(p.Y.Label, "Values")
		if p.X.Label != "" {
			text += " against " + p.X.Label
		}
		if p.Title != "" {
			text = p.Title + ": " + text
		}
		var courses []string
		if p.Heat != nil {
			courses = append(courses, "colour shows "+p.Heat.Label+", which "+span(slices.Concat(p.Heat.Z...)))
		}
		byLabel := study.GroupBy(p.Series, func(s exhibit.Series) string { return s.Label })
		for _, like := range exhibit.Spread(byLabel, describedSeries) {
			courses = append(courses, strings.TrimSpace(like[0].Label+" "+course(like[0], p)))
		}
		sentences = append(sentences, text+"; "+cmp.Or(strings.Join(courses, "; "), "there is no value")+".")
	}
	return notation.Typeset(tex.Plain(cmp.Or(strings.Join(sentences, " "), "An empty figure.")))
}

func finite(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !model.Exists(x) })
}

func brief(x float64) string { return exhibit.Digits(x, 3).Text }

func span(values []float64) string {
	switch values = finite(values); {
	case len(values) == 0:
		return "has no value"
	case brief(slices.Min(values)) == brief(slices.Max(values)):
		return "is " + brief(values[0])
	}
	return "lies between " + brief(slices.Min(values)) + " and " + brief(slices.Max(values))
}

// course says how a series runs from left to right.
func course(s exhibit.Series, p exhibit.Panel) string {
	ys := finite(s.Y)
	if len(ys) < 2 || p.X.Categories != nil || !slices.IsSorted(s.X) || brief(slices.Min(ys)) == brief(slices.Max(ys)) {
		return span(ys)
	}
	start, end, least, most := ys[0], ys[len(ys)-1], slices.Min(ys), slices.Max(ys)
	slack := (most - least) / 10 // less is noise
	peak, dip := most > max(start, end)+slack, least < min(start, end)-slack
	switch {
	case peak && dip:
		return span(ys)
	case peak:
		return fmt.Sprintf("rises from %s to %s and falls to %s", brief(start), brief(most), brief(end))
	case dip:
		return fmt.Sprintf("falls from %s to %s and rises to %s", brief(start), brief(least), brief(end))
	case start < end:
		return fmt.Sprintf("rises from %s to %s", brief(start), brief(end))
	}
	return fmt.Sprintf("falls from %s to %s", brief(start), brief(end))
}
