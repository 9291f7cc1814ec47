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
	"esrepro/report/internal/sheet"
)

// caption says what is drawn, unless the user has, then how, with which settings, and what is not.
func (b *builder) caption(given string) string {
	sentences := []string{cmp.Or(strings.TrimSpace(given), b.subjectSentence())}
	if len(b.designs) > 0 {
		estimates := sheet.RouteName(b.designs[0].Study, exhibit.Simulated)
		for _, sentence := range marksSentences(b.Panels) {
			sentences = append(sentences, strings.ReplaceAll(sentence, string(exhibit.Simulated), estimates))
		}
		var sheets []*sheet.Sheet
		for _, d := range b.designs {
			sheets = append(sheets, d.Sheet)
		}
		if shared := sheet.Shared(sheets...); shared != nil {
			sentences = append(sentences, "Fixed: "+tex.Literal(exhibit.Shorten(strings.Join(shared, "; "), 300))+".")
		}
		for _, f := range b.designs[0].dependent {
			sentences = append(sentences, "The key "+f.symbol()+" varies with the others.")
		}
	}
	if b.Omitted != nil {
		sentences = append(sentences, "Left out: "+strings.Join(b.Omitted, "; ")+".")
	}
	return strings.Join(sentences, " ")
}

func (b *builder) subjectSentence() string {
	if len(b.designs) == 0 {
		return "No cell has a valid value."
	}
	var abouts, xs, by []string
	for _, d := range b.designs {
		for _, s := range slices.Concat(d.subjects...) {
			abouts, xs = append(abouts, s.about), append(xs, s.x.Label)
		}
		if d.up != nil {
			xs = append(xs, d.up.symbol())
		}
		for _, f := range slices.Concat(d.series, d.panel) {
			by = append(by, f.symbol())
		}
	}
	sentence := "The figure shows " + exhibit.List(unique(abouts))
	if xs = unique(xs); len(xs) > 0 {
		sentence += " against " + exhibit.List(xs)
	}
	if by != nil {
		sentence += ", for several values of " + exhibit.List(unique(by))
	}
	return sentence + "."
}

// unique returns the texts that are not empty, each once.
func unique(texts []string) (kept []string) {
	for _, text := range texts {
		if text != "" && !slices.Contains(kept, text) {
			kept = append(kept, text)
		}
	}
	return kept
}

var meanings = map[exhibit.Mark]string{
	exhibit.Points:  "Filled points are simulated, ± 1 standard error (markers hide short bars).",
	exhibit.Bars:    "Bars are simulated.",
	exhibit.Line:    "Solid lines are exact.",
	exhibit.Dashed:  "Broken lines are computed as the legend says.",
	exhibit.Path:    "Thin lines join simulated values.",
	exhibit.Scatter: "Dots are simulated.",
	exhibit.Crosses: "Crosses are published values.",
}

func marksSentences(panels []exhibit.Panel) (sentences []string) {
	var bare int
	for _, p := range panels {
		for _, s := range p.Series {
			switch {
			case p.Heat != nil && s.Mark == exhibit.Line:
			case s.Mark == exhibit.Line && s.Line != "" && s.Line != "solid":
				sentences = append(sentences, meanings[exhibit.Dashed])
			case p.Beaded(s):
				sentences = append(sentences, meanings[s.Mark], "Open markers only tell the lines apart.")
			default:
				sentences = append(sentences, meanings[s.Mark])
			}
			for i := range s.Y {
				if s.Mark == exhibit.Points && (s.Error == nil || !model.Exists(s.Error[i])) {
					bare++
				}
			}
		}
		if p.Heat != nil {
			sentences = append(sentences, "Each tile is one cell, and a grey one has no value.")
		}
		if p.Residuals != nil {
			sentences = append(sentences, "Below, z is the simulated less the exact value, in standard errors.")
		}
	}
	if bare > 0 {
		sentences = append(sentences, fmt.Sprintf("There is no standard error for %s.", exhibit.Count(bare, "point")))
	}
	return unique(sentences)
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
