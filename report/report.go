// Package report turns experiments and tested claims into figures, tables and documents.
// It computes no science and touches no file.
//
// This package says what the documents contain. Below it, view designs the figure of an experiment
// and figure draws it; table sets out results; markdown, webpage and latex know one markup each.
package report

import (
	"errors"

	"esrepro/experiments/agreement"
	"esrepro/experiments/claim"
	"esrepro/experiments/study"
	"esrepro/report/internal/latex"
	"esrepro/report/internal/markdown"
	"esrepro/report/internal/webpage"
)

// A Report is everything that the documents show.
type Report struct {
	Parts       []claim.Part
	Claims      []claim.Tested      // those that some experiment of the config lists
	Experiments []*study.Experiment // those that are up to date, with their results
	Routes      agreement.Result    // how simulation and exact values compare in those
	Outdated    []string            // the names of the others
	Effort      float64
	Efforts     map[string]float64 // by name, for the experiments that ran at another effort
	Flags       []string           // arguments that a reproducing command needs, such as -c, but not --effort
	Exhibits
}

// A File is a document, with its slash-separated path under the results folder.
type File struct {
	Path string
	Data []byte
}

// claimFile is a claim's counterpart of an experiment's name, under figures/ and tables/.
func claimFile(c claim.Tested) string { return "claims/" + c.ID }

// macroRows is the most results of one experiment that numbers.tex holds. TeX's memory is fixed,
// so a larger experiment gets a file of its own, which only those who need it load.
const macroRows = 2000

// Documents returns the tables, report.md, report.html and numbers.tex. It takes the PNG of each
// figure by its Path.
func (r *Report) Documents(pngs map[string][]byte) ([]File, error) {
	w := newWriter(r)
	var files []File
	var errs []error
	add := func(path string, d *markdown.Document) {
		data, err := d.Bytes()
		files, errs = append(files, File{path, data}), append(errs, err)
	}

	numbers := [][]byte{latex.Macros(r.Claims, r.Effort)}
	for _, e := range r.Experiments {
		add("tables/"+e.Name+".md", w.experimentPage(e))
		files = append(files, File{"tables/" + e.Name + ".tex", latex.Tables(w.fullTable(e, paperRows))})
		if macros := latex.Numbers(e, w.results[e.Name]); len(w.results[e.Name]) <= macroRows {
			numbers = append(numbers, macros)
		} else {
			files = append(files, File{"numbers/" + e.Name + ".tex", latex.File(macros)})
		}
	}
	for _, c := range r.Claims {
		if tables := claimTables(c, maxRows); tables != nil {
			add("tables/"+claimFile(c)+".md", claimPage(c, tables))
			files = append(files, File{"tables/" + claimFile(c) + ".tex", latex.Tables(tables...)})
		}
	}

	w.writeReport()
	add("report.md", &w.Document)
	page, err := webpage.Render(&w.Document, pngs)
	files = append(files, File{"report.html", page}, File{"numbers.tex", latex.File(numbers...)})
	return files, errors.Join(append(errs, err)...)
}
