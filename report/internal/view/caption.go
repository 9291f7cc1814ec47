package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/model"
	"esrepro/report/internal/sheet"
)

// caption says what is drawn, unless the user has, then how, with which settings, and what is not.
func (b *builder) caption(given string) string {
	sentences := []string{cmp.Or(exhibit.Sentence(given), b.subjectSentence())}
	if len(b.designs) > 0 {
		estimates := sheet.RouteName(b.designs[0].Study, exhibit.Simulated)
		sentences = append(sentences, strings.ReplaceAll(marksSentence(b.Panels), string(exhibit.Simulated), estimates))
		var sheets []*sheet.Sheet
		for _, d := range b.designs {
			sheets = append(sheets, d.Sheet)
		}
		sentences = append(sentences, tex.Literal(sheet.With(sheets...)))
		for _, f := range b.designs[0].dependent {
			sentences = append(sentences, "The key "+f.symbol()+" varies with the others.")
		}
	}
	if b.Omitted != nil {
		sentences = append(sentences, "Left out: "+strings.Join(b.Omitted, "; ")+".")
	}
	return strings.Join(unique(sentences), " ")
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
		sentence += ", by " + exhibit.List(unique(by))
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

// meanings are the clauses of a caption on the marks, in their order. Broken lines have the legend to explain them.
var meanings = []struct {
	exhibit.Mark
	clause string
}{
	{exhibit.Line, "lines are exact"},
	{exhibit.Points, "points are simulated, ± 1 standard error"},
	{exhibit.Bars, "bars are simulated"},
	{exhibit.Path, "thin lines join simulated values"},
	{exhibit.Scatter, "dots are simulated"},
	{exhibit.Crosses, "crosses are published"},
}

// marks are what a figure has that its caption must explain.
type marks struct {
	has                     map[exhibit.Mark]bool
	beaded, grey, residuals bool
	points, bare            int // the bare ones have no error bar
}

func (m *marks) add(p exhibit.Panel) {
	for _, s := range p.Series {
		switch {
		case s.Mark == exhibit.Line && p.Heat != nil:
		case s.Mark == exhibit.Line && s.Line != "" && s.Line != "solid":
			m.has[exhibit.Dashed] = true
		default:
			m.has[s.Mark], m.beaded = true, m.beaded || p.Beaded(s)
		}
		for i := range s.Y {
			if s.Mark != exhibit.Points {
				break
			}
			if m.points++; s.Error == nil || !model.Exists(s.Error[i]) {
				m.bare++
			}
		}
	}
	if p.Heat != nil {
		tiles := slices.Concat(p.Heat.Z...)
		m.grey = m.grey || len(finite(tiles)) < len(tiles)
	}
	m.residuals = m.residuals || p.Residuals != nil
}

// clause words a meaning so as to tell its mark from the others in the figure.
func (m *marks) clause(mark exhibit.Mark, text string) string {
	if mark == exhibit.Line && m.beaded {
		text = strings.Replace(text, "lines", "lines and open markers", 1)
	}
	switch {
	case mark == exhibit.Line && (m.has[exhibit.Dashed] || m.has[exhibit.Path]):
		return "solid " + text
	case mark == exhibit.Points && m.bare == m.points:
		return "points are simulated, without error bars"
	case mark == exhibit.Points && m.bare > 0:
		return fmt.Sprintf("%s (%d without)", text, m.bare)
	}
	return text
}

// marksSentence says what the marks of some panels mean, or is empty.
func marksSentence(panels []exhibit.Panel) string {
	m := marks{has: map[exhibit.Mark]bool{}}
	for _, p := range panels {
		m.add(p)
	}
	var clauses []string
	for _, meaning := range meanings {
		if m.has[meaning.Mark] {
			clauses = append(clauses, m.clause(meaning.Mark, meaning.clause))
		}
	}
	if m.grey {
		clauses = append(clauses, "grey tiles have no value")
	}
	if m.residuals {
		clauses = append(clauses, "z is simulated − exact, in standard errors")
	}
	if clauses == nil {
		return ""
	}
	text := strings.Join(clauses, "; ")
	return strings.ToUpper(text[:1]) + text[1:] + "."
}
