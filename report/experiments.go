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
	"esrepro/report/internal/sheet"
	"esrepro/report/internal/table"
	"esrepro/report/internal/webpage"
)

func title(e *study.Experiment) string { return cmp.Or(strings.TrimSpace(e.Title), e.Name) }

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
	if fixed := sheet.Conditions(e.Study, e.Fixed); fixed != "" {
		text += ". With " + fixed
	}
	return text + "."
}

func (w *writer) compactTable(e *study.Experiment) table.Table {
	all := w.results[e.Name]
	t := table.Of(e, table.Select(e, all, sheet.Principal(e), compactRows))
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
		for _, name := range sheet.Principal(e) {
			principal[name] = true
		}
		kept = slices.DeleteFunc(slices.Clone(all), func(r table.Result) bool {
			return !principal[r.Quantity] && !e.Study.Quantity(r.Quantity).Main && !r.Disagrees()
		})
	}
	t := table.Of(e, kept[:min(len(kept), maxRows)])
	if t.Caption = tex.Literal(exhibit.Sentence(title(e))) + " " + setup(e); len(t.Rows) < len(all) {
		t.Caption += fmt.Sprintf(" These are %d of the %d rows in summary/%s.csv.", len(t.Rows), len(all), e.Name)
	}
	return t
}

// experimentPage is tables/NAME.md. The web page has a short table in place of the full one, since it has the search.
func (w *writer) experimentPage(e *study.Experiment) *page {
	p := w.newPage(experimentPath(e.Name))
	p.paragraph(p.link("Back to the report", articlePath+"#checking"))
	p.Heading(1, "", tex.Literal(title(e)))
	p.paragraph(fmt.Sprintf("Experiment %s, of the study %s:", code(e.Name), code(e.Study.Name)), markdown.Inline(exhibit.Sentence(e.Study.Help)))
	var method []string
	for _, s := range e.Fixed {
		if s.Label == "" && s.Value != nil {
			method = append(method, s.Key+" = "+s.Value.String())
		}
	}
	if method != nil {
		p.paragraph("It runs with " + markdown.Inline(exhibit.List(method)) + ".")
	}
	var claims []string
	for _, id := range e.Claims {
		claims = append(claims, p.claimLink(w.claims[id]))
	}
	if claims != nil {
		p.Paragraph("It tests: %s.", strings.Join(claims, "; "))
	}
	p.figure("figures/"+e.Name, "")
	if e.Published != nil {
		p.table(checkedTable(e), publishedPath(e.Name))
	}
	tablesBefore := p.tablesShown
	p.Only(markdown.Files, func() {
		p.writeTables(e, w.fullTable(e, pageRows))
		p.Paragraph("Also as %s and %s.", p.link("CSV", summaryPath(e.Name)), p.link("LaTeX", "tables/"+e.Name+".tex"))
	})
	p.tablesShown = tablesBefore
	p.Only(markdown.Web, func() {
		p.writeTables(e, w.compactTable(e))
		p.paragraph(markdown.Link("Search all its numbers", webpage.Search("experiment="+e.Name)) + ".")
	})

	var glossary []string
	for _, q := range e.Quantities() {
		if slices.ContainsFunc(w.results[e.Name], func(r table.Result) bool { return study.Declares(q.Name, r.Quantity) }) {
			glossary = append(glossary, code(q.Name)+": "+markdown.Inline(q.Help))
		}
	}
	p.Heading(2, "", "Quantities")
	p.List(glossary)
	p.writeCommands([]string{e.Name}, e.Name)
	return p
}

// writeTables shows the table that an experiment declares, or else the given one.
func (p *page) writeTables(e *study.Experiment, standard table.Table) {
	if path := "tables/" + e.Name; p.tables[path] != nil {
		p.declaredTables(path)
	} else {
		p.table(standard, summaryPath(e.Name))
	}
}
