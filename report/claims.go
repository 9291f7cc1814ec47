package report

import (
	"fmt"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/report/internal/markdown"
	"esrepro/report/internal/notation"
	"esrepro/report/internal/table"
)

var sources = map[claim.Source]string{
	claim.Printed:       "From the paper, in our words",
	claim.Proof:         "A step of a proof, in our words",
	claim.Corrected:     "Our correction",
	claim.Reconstructed: "Our reconstruction, not the authors' text",
	claim.FollowUp:      "Follow-up",
	claim.Conjecture:    "Conjecture",
}

// leadFigure returns the path of the figure that makes a claim's point, or "".
func leadFigure(c claim.Tested) string {
	switch {
	case c.Figure != nil:
		return "figures/" + claimFile(c)
	case len(c.Experiments) > 0:
		return "figures/" + c.Experiments[0]
	}
	return ""
}

func (w *writer) writeClaim(c claim.Tested) {
	w.Heading(3, c.ID, c.Title)
	w.Paragraph("> *%s* (%s). %s", sources[c.Source], code(c.ID), prose(c.Statement))
	if c.Formula != "" {
		w.Code("math", c.Formula)
	}
	w.Paragraph("%s — %s", badge(c.Verdict), prose(c.Evidence))
	if f := c.Failure; c.Verdict == claim.Refuted && f.Kind != "" {
		w.Paragraph("**How much it matters: %s.** %s", f.Kind, prose(strings.TrimSpace(f.Meaning+" "+f.Correction)))
	}
	var items []string
	for _, item := range [][2]string{
		{"Remark", c.Remark}, {"Missing hypothesis", c.Assumes}, {"Hypotheses", c.Hypotheses}, {"Statistic", c.Statistic},
		{"Tolerance", c.Tolerance},
	} {
		if item[1] != "" {
			items = append(items, fmt.Sprintf("*%s:* %s", item[0], prose(item[1])))
		}
	}
	for _, test := range c.Tests {
		items = append(items, "*Test:* "+prose(strings.TrimSpace(test.Formula()+". "+test.Thresholds())))
	}
	w.List(items)

	if lead := leadFigure(c); lead != "" {
		w.writeFigure(lead)
	}
	for _, t := range claimTables(c, compactRows) {
		writeTable(&w.Document, t)
	}
	if claimTables(c, 1) == nil && len(c.Experiments) > 0 {
		writeTable(&w.Document, w.compactTable(w.experiments[c.Experiments[0]]))
	}
	w.writeSources(c)
	w.writeCommands(&w.Document, c.Experiments, c.ID)
}

// writeSources links to all that lies behind a claim. It folds in the figures that head no claim.
func (w *writer) writeSources(c claim.Tested) {
	var links []string
	if c.Comparisons != nil {
		links = append(links, fmt.Sprintf("[every comparison](claims/%s.csv)", c.ID))
	}
	if claimTables(c, 1) != nil {
		links = append(links, fmt.Sprintf("this claim's [tables](tables/%s.md) ([LaTeX](tables/%[1]s.tex))", claimFile(c)))
	}
	for _, name := range c.Experiments {
		links = append(links, code(name)+" ("+fileLinks(name)+")")
		if path := "figures/" + name; !w.leads[path] && w.shown[path] == 0 {
			w.Fold("Figure: "+title(w.experiments[name]), func() { w.writeFigure(path) })
		}
	}
	if links != nil {
		w.Paragraph("In full: %s.", strings.Join(links, "; "))
	}
}

func claimTables(c claim.Tested, rows int) (tables []table.Table) {
	all := c.Tables
	if c.Comparisons != nil {
		all = append([]exhibit.Table{c.Table(rows)}, all...)
	}
	for _, t := range all {
		t.Caption = notation.Typeset(t.Caption)
		tables = append(tables, table.From(t, rows))
	}
	return tables
}

// claimPage is tables/claims/ID.md.
func claimPage(c claim.Tested, tables []table.Table) *markdown.Document {
	var d markdown.Document
	d.Heading(1, "top", c.Title)
	d.Paragraph("The tables of %s in the [report](../../report.md#%s).", code(c.ID), c.ID)
	for _, t := range tables {
		writeTable(&d, t)
	}
	return &d
}
