package report

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"esrepro/report/internal/latex"
	"esrepro/report/internal/table"
	"esrepro/report/internal/webpage"
)

// A File is a document, with its slash-separated path under the results folder.
type File struct {
	Path string
	Data []byte
}

// macroRows is the most results of one experiment that numbers.tex holds. TeX's memory is fixed,
// so a larger experiment gets a file of its own, which only those who need it load.
const macroRows = 2000

// Documents returns the article and the pages as Markdown and as report.html, the tables, and numbers.tex.
// It takes a reader of the results folder's figures and CSV files.
func (r *Report) Documents(read func(path string) ([]byte, error)) ([]File, error) {
	w := newWriter(r)
	files := slices.Concat(w.tableFiles(), w.macroFiles())
	pages := []*page{w.article()}
	for _, c := range r.Claims {
		pages = append(pages, w.claimPage(c))
	}
	for _, e := range r.Experiments {
		pages = append(pages, w.experimentPage(e))
	}
	site := w.site(pages, func(path string) ([]byte, error) {
		if i := slices.IndexFunc(files, func(f File) bool { return f.Path == path }); i >= 0 {
			return files[i].Data, nil
		}
		return read(path)
	})
	html, err := site.Render()
	files, errs := append(files, File{"report.html", html}), []error{err}
	for _, p := range append(pages, w.tablePages()...) {
		data, err := p.Bytes()
		files, errs = append(files, File{p.path, data}), append(errs, err)
	}
	return files, errors.Join(errs...)
}

// tableFiles returns every table as LaTeX, and the declared ones as CSV.
func (w *writer) tableFiles() (files []File) {
	for _, e := range w.Experiments {
		if path := "tables/" + e.Name; w.tables[path] == nil {
			files = append(files, File{path + ".tex", latex.Tables(w.fullTable(e, paperRows))})
		}
	}
	for _, c := range w.Claims {
		if tables := w.claimTables(c, paperRows); w.tables["tables/"+claimFile(c)] == nil && tables != nil {
			files = append(files, File{"tables/" + claimFile(c) + ".tex", latex.Tables(tables...)})
		}
	}
	for _, path := range slices.Sorted(maps.Keys(w.tables)) {
		files = append(files, File{path + ".tex", latex.Tables(w.tables[path]...)})
		for i, t := range w.tables[path] {
			files = append(files, File{csvPath(path, i), t.CSV()})
		}
	}
	return files
}

// csvPath names the CSV of one of the tables that are declared under a path.
func csvPath(path string, index int) string {
	if index > 0 {
		return fmt.Sprintf("%s-%d.csv", path, index+1)
	}
	return path + ".csv"
}

// tablePages returns, as Markdown, the tables of the top level and of the claims.
func (w *writer) tablePages() (pages []*page) {
	add := func(path, title string, tables []table.Table) {
		p := w.newPage(path + ".md")
		p.Heading(1, "", title)
		p.Paragraph("From the %s. Also as %s.", p.link("report", articlePath), p.link("LaTeX", path+".tex"))
		for _, t := range tables {
			p.table(t, "")
		}
		pages = append(pages, p)
	}
	for _, l := range w.Listings {
		if tables := w.tables["tables/"+l.Name]; tables != nil {
			add("tables/"+l.Name, l.Name, tables)
		}
	}
	for _, c := range w.Claims {
		if tables := w.claimTables(c, pageRows); tables != nil {
			add("tables/"+claimFile(c), c.Title, tables)
		}
	}
	return pages
}

func (w *writer) macroFiles() (files []File) {
	numbers := [][]byte{latex.Macros(w.Claims, w.Effort)}
	for _, e := range w.Experiments {
		e = e.WithTwins()
		results := table.Results(e)
		if macros := latex.Numbers(e, results); len(results) <= macroRows {
			numbers = append(numbers, macros)
		} else {
			files = append(files, File{"numbers/" + e.Name + ".tex", latex.File(macros)})
		}
	}
	return append(files, File{"numbers.tex", latex.File(numbers...)})
}

// site returns the pages with what the navigation and the search need.
func (w *writer) site(pages []*page, read func(string) ([]byte, error)) webpage.Site {
	s := webpage.Site{Title: plain(w.title()), Read: read, Contents: w.contents(pages[0]), Example: w.searchExample()}
	for i, p := range pages {
		s.Pages = append(s.Pages, webpage.Page{Path: p.path, Document: &p.Document, Minor: i > len(w.Claims)})
	}
	for _, e := range w.Experiments {
		s.Experiments = append(s.Experiments, searchable(e))
	}
	return s
}
