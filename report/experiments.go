package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/study"
	"esrepro/report/internal/markdown"
	"esrepro/report/internal/table"
	"esrepro/report/internal/view"
)

func title(e *study.Experiment) string { return cmp.Or(strings.TrimSpace(e.Title), e.Name) }

func fileLinks(name string) string {
	return fmt.Sprintf("[table](tables/%s.md), [figure](figures/%[1]s.png), [CSV](summary/%[1]s.csv)", name)
}

// samples returns how many samples ran in the cells of an experiment, or "" if none did.
func samples(e *study.Experiment) string {
	least, most := int64(0), int64(0)
	for _, c := range e.Cells {
		if c.Samples > 0 {
			least, most = min(cmp.Or(least, c.Samples), c.Samples), max(most, c.Samples)
		}
	}
	switch {
	case most == 0:
		return ""
	case least == most:
		return strconv.FormatInt(most, 10)
	}
	return fmt.Sprintf("%d to %d", least, most)
}

// setup describes an experiment in plain text.
func setup(e *study.Experiment) string {
	text := fmt.Sprintf("Study %s, %s", e.Study.Name, exhibit.Count(len(e.Cells), "cell"))
	if n := samples(e); n != "" {
		text += ", samples per cell: " + n
	}
	if fixed := view.Fixed(e); fixed != "" {
		text += ". Fixed: " + fixed
	}
	return text + "."
}

func (w *writer) compactTable(e *study.Experiment) table.Table {
	all := w.results[e.Name]
	t := table.Of(e, table.Select(e, all, view.Quantities(e), compactRows))
	if t.Caption = setup(e); len(t.Rows) < len(all) {
		t.Caption += fmt.Sprintf(" These are %d of the %d rows of %s.", len(t.Rows), len(all), e.Name)
	}
	return t
}

// fullTable returns an experiment's table with every cell. Where that would pass some rows, it has
// only the principal quantities, and any that disagree.
func (w *writer) fullTable(e *study.Experiment, rows int) table.Table {
	all := w.results[e.Name]
	kept := all
	if len(all) > rows {
		principal := map[string]bool{}
		for _, name := range view.Quantities(e) {
			principal[name] = true
		}
		kept = slices.DeleteFunc(slices.Clone(all), func(r table.Result) bool {
			return !principal[r.Quantity] && !e.Study.Quantity(r.Quantity).Main && !r.Disagrees()
		})
	}
	t := table.Of(e, kept[:min(len(kept), maxRows)])
	if t.Caption = tex.Literal(sentence(title(e))) + " " + setup(e); len(t.Rows) < len(all) {
		t.Caption += fmt.Sprintf(" These are %d of the %d rows in summary/%s.csv.", len(t.Rows), len(all), e.Name)
	}
	return t
}

// experimentPage is tables/NAME.md.
func (w *writer) experimentPage(e *study.Experiment) *markdown.Document {
	var d markdown.Document
	d.Heading(1, "top", title(e))
	d.Paragraph("Experiment %s of the [report](../report.md). Also as [CSV](../summary/%s.csv) and [LaTeX](%[2]s.tex).", code(e.Name), e.Name)
	d.Paragraph("![Figure](../figures/%s.png)", e.Name)
	d.Paragraph("%s", w.captions["figures/"+e.Name])
	writeTable(&d, w.fullTable(e, pageRows))

	var glossary []string
	for _, q := range e.Study.Quantities {
		if slices.ContainsFunc(w.results[e.Name], func(r table.Result) bool { return study.Declares(q.Name, r.Quantity) }) {
			glossary = append(glossary, code(q.Name)+": "+markdown.Inline(q.Help))
		}
	}
	d.List(append(glossary, "z: the estimate less the exact value, in standard errors"))
	w.writeCommands(&d, []string{e.Name}, e.Name)
	return &d
}

// writeUnclaimed gives a section to each experiment whose figure no claim has shown.
func (w *writer) writeUnclaimed() {
	unclaimed := slices.DeleteFunc(slices.Clone(w.Experiments), func(e *study.Experiment) bool { return w.shown["figures/"+e.Name] > 0 })
	if len(unclaimed) == 0 {
		return
	}
	w.Heading(2, "results", "Experiments without claims")
	for _, e := range unclaimed {
		w.Heading(3, "experiment-"+e.Name, title(e))
		w.writeFigure("figures/" + e.Name)
		writeTable(&w.Document, w.compactTable(e))
		w.Paragraph("In full: %s (%s).", code(e.Name), fileLinks(e.Name))
		w.writeCommands(&w.Document, []string{e.Name}, e.Name)
	}
}

func (w *writer) writeIndex() {
	w.Heading(2, "experiments", "All experiments")
	var rows [][]string
	for _, e := range w.Experiments {
		rows = append(rows, []string{
			markdown.Link(code(e.Name), "tables/"+e.Name+".md"), markdown.Inline(e.Title), e.Study.Name, strconv.Itoa(len(e.Cells)),
			cmp.Or(samples(e), "–"), fmt.Sprintf("[%d](#figure-%[1]d)", w.shown["figures/"+e.Name]),
		})
	}
	w.Grid([]string{"name", "title", "study", "cells", "samples", "figure"}, []bool{3: true, 4: true, 5: true}, rows)
}
