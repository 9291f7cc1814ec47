package followup

import (
	"fmt"

	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

// An adaptiveCell is a cell of es.adaptive with its keys read, and its Λ.
type adaptiveCell struct {
	study.Cell
	adaptation.Setting
	rate study.Row
}

// adaptiveCells reads the cells, and returns those that meet some hypotheses.
func adaptiveCells(cells []study.Cell, meets func(adaptiveCell) bool) []adaptiveCell {
	var kept []adaptiveCell
	for _, cell := range cells {
		if c := (adaptiveCell{cell, adaptation.NewSetting(cell.Params), cell.Row("log_sigma_rate")}); meets(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

// strategy names the cell but for θ.
func (c adaptiveCell) strategy() string {
	return fmt.Sprintf("%v, steps %v, λ = %d", c.Rule, c.Problem.Law, c.Problem.Lambda)
}

// compare sets the simulated Λ against a value.
func (c adaptiveCell) compare(relation shir2016.Relation, claimed float64) shir2016.Comparison {
	label := "Λ for " + c.strategy()
	if c.Constrained {
		label += fmt.Sprintf(", θ = %.4g", c.Theta)
	}
	return shir2016.Comparison{
		Label: label, Found: c.rate.Estimate, Stderr: c.rate.Stderr, Samples: c.Samples, Relation: relation, Claimed: claimed,
	}
}

// entries returns the first entries of the cell's row in a table: its rule, steps and λ.
func (c adaptiveCell) entries(more ...exhibit.Entry) []exhibit.Entry {
	return append([]exhibit.Entry{
		exhibit.Text(c.Rule.String()), exhibit.Text(c.Problem.Law.String()), exhibit.Digits(float64(c.Problem.Lambda), 7),
	}, more...)
}
