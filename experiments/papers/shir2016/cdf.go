package shir2016

import (
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// exactInTails states the rule of observedCDF for the report.
const exactInTails = "The exact CDF stands in where a cell is not simulated, or lies too far in a tail for a standard error."

// observedCDF starts a comparison with the CDF of a cell.
func observedCDF(c study.Cell) Comparison {
	if r := c.Row("cdf"); !model.Exists(r.Stderr) && !inBulk(r.Exact) {
		c.Samples = 0
	}
	comparison := Observed(c, "cdf")
	comparison.Label = "the CDF for " + Label(c)
	return comparison
}

func inBulk(cdf float64) bool { return 0.01 <= cdf && cdf <= 0.99 }
