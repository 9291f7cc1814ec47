// Package report turns experiments and tested claims into figures, tables and documents.
// It computes no science, touches no file, and knows no particular study or paper.
//
// The documents are an article, a page for each claim and a page for each experiment, as Markdown
// files and together as one web page. Below this package, view designs a figure and figure draws it;
// table sets out results; markdown, webpage and latex know one markup each.
package report

import (
	"esrepro/experiments/agreement"
	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
)

// A Report is everything that the documents show.
type Report struct {
	Article     exhibit.Article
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

// claimFile is a claim's counterpart of an experiment's name, under figures/ and tables/.
func claimFile(c claim.Tested) string { return "claims/" + c.ID }
