package report

import (
	"fmt"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/study"
	"esrepro/report/internal/table"
)

// Numbers of rows in a table.
const (
	compactRows = 12    // the most of an experiment in the article or the web page
	claimRows   = 20    // the most on a claim's page
	paperRows   = 40    // beyond these, tables/NAME.tex has only the principal quantities
	pageRows    = 3000  // and beyond these, so has tables/NAME.md
	maxRows     = 10000 // the most in any
)

const articlePath = "report.md"

func claimPath(c claim.Tested) string   { return claimFile(c) + ".md" }
func experimentPath(name string) string { return "tables/" + name + ".md" }
func summaryPath(name string) string    { return "summary/" + name + ".csv" }
func publishedPath(name string) string  { return "published/" + name + ".csv" }

// A writer holds what the documents share.
type writer struct {
	*Report
	parts       []part // those with tested claims
	claims      map[string]claim.Tested
	experiments map[string]*study.Experiment
	results     map[string][]table.Result // by experiment
	pictures    map[string]Figure         // by path
}

// A part is a claim.Part with its tested claims, in order.
type part struct {
	claim.Part
	id     string
	tested []claim.Tested
}

func (p part) isPaper() bool { return p.Citation != "" }

func newWriter(r *Report) *writer {
	w := &writer{
		Report: r, claims: map[string]claim.Tested{}, experiments: map[string]*study.Experiment{},
		results: map[string][]table.Result{}, pictures: map[string]Figure{},
	}
	for _, e := range r.Experiments {
		w.experiments[e.Name], w.results[e.Name] = e, table.Results(e)
	}
	for _, f := range r.Figures() {
		w.pictures[f.Path] = f
	}
	for _, c := range r.Claims {
		w.claims[c.ID] = c
	}
	for i, p := range r.Parts {
		var some []claim.Tested
		for _, c := range p.Claims {
			if t, listed := w.claims[c.ID]; listed && !t.Own {
				some = append(some, t)
			}
		}
		if some != nil {
			w.parts = append(w.parts, part{p, fmt.Sprint("part-", i+1), some})
		}
	}
	if own := where(r.Claims, func(c claim.Tested) bool { return c.Own }); own != nil {
		w.parts = append(w.parts, part{claim.Part{Title: "Our claims"}, "part-own", own})
	}
	return w
}

func (w *writer) partOf(c claim.Tested) part {
	holds := func(p part) bool {
		return slices.ContainsFunc(p.tested, func(t claim.Tested) bool { return t.ID == c.ID })
	}
	return w.parts[slices.IndexFunc(w.parts, holds)]
}

// tested reports whether any experiment that lists a claim is up to date.
func tested(c claim.Tested) bool { return len(c.Experiments) > 0 }

// where returns the items that meet a condition, or nil.
func where[T any](items []T, meets func(T) bool) (kept []T) {
	for _, item := range items {
		if meets(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
