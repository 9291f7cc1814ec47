package chotard2014

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate"

	"esrepro/experiments/claim"
	"esrepro/experiments/es/sim/copulas"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/model"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

const (
	localStatistic = "The simulated density on a square of side 0.1 around the cell's point, against the formula's mean on that square."
	localTolerance = "An error of 10% would show, or of 0.1 where the density is below 1."
)

var eq24 = &claim.Claim{
	ID: "es.eq24", Source: claim.Printed,
	Title: "Eq. 24: the density of an Archimedean copula",
	Statement: "The step's density is the product of the marginal densities and of ψ″/ψ′, " +
		"with both derivatives taken at ψ⁻¹(u) + ψ⁻¹(v).",
	Formula:    `c(u, v) = \frac{\psi''(\psi^{-1}(u) + \psi^{-1}(v))}{\psi'(\psi^{-1}(u) + \psi^{-1}(v))}`,
	Studies:    []string{"es.copula"},
	Hypotheses: "Copulas with a 4-monotone generator.",
	Statistic:  localStatistic,
	Tolerance:  localTolerance,
	Check:      checkEq24,
}

var eq24Corrected = &claim.Claim{
	ID: "es.eq24.corrected", Source: claim.Corrected,
	Title:      "Eq. 24, corrected",
	Statement:  "The denominator is the product of ψ′ at ψ⁻¹(u) and at ψ⁻¹(v).",
	Formula:    `c(u, v) = \frac{\psi''(\psi^{-1}(u) + \psi^{-1}(v))}{\psi'(\psi^{-1}(u))\, \psi'(\psi^{-1}(v))}`,
	Studies:    []string{"es.copula"},
	Hypotheses: "Every cell: each of our copulas has a density.",
	Statistic:  localStatistic,
	Tolerance:  localTolerance,
	Check:      func(cells []study.Cell) claim.Finding { return checkDensityFormula(cells, correctedDensity) },
}

type densityFormula func(c copula.Copula, u, v copula.Point) float64

var printedDensity densityFormula = func(c copula.Copula, u, v copula.Point) float64 {
	first, second := c.LogSlopes(u, v)
	return -math.Exp(second - first) // ψ′ is negative
}

var correctedDensity densityFormula = func(c copula.Copula, u, v copula.Point) float64 {
	_, second := c.LogSlopes(u, v)
	return math.Exp(second - u.LogSlope - v.LogSlope)
}

// at returns the formula's value at a cell's point.
func (f densityFormula) at(cell study.Cell) float64 {
	c := copula.New(cell.Params)
	if !model.Exists(cell.Row("density").Exact) {
		return model.None
	}
	return f(c, c.Point(copula.At(cell.Params.Float("u"))), c.Point(copula.At(cell.Params.Float("v"))))
}

// mean returns the formula's mean on a cell's square, by Simpson's rule on that many nodes a side.
func (f densityFormula) mean(cell study.Cell, nodes int) float64 {
	c, unit := copula.New(cell.Params), floats.Span(make([]float64, nodes), 0, 1)
	points := func(key string) (points []copula.Point) {
		from, _ := copulas.Span(cell.Params.Float(key))
		for _, share := range unit {
			points = append(points, c.Point(copula.At(from+share*copulas.Side)))
		}
		return points
	}
	vs, row, rows := points("v"), make([]float64, nodes), make([]float64, nodes)
	for i, u := range points("u") {
		for j, v := range vs {
			row[j] = f(c, u, v)
		}
		rows[i] = integrate.Simpsons(unit, row)
	}
	return integrate.Simpsons(unit, rows)
}

// compare sets the simulated density on a cell's square against the formula. It stays silent where
// the formula is too sharp for the rule.
func (f densityFormula) compare(cell study.Cell) shir2016.Comparison {
	row, mean := cell.Row("local_density"), f.mean(cell, 49)
	c := shir2016.Comparison{
		Label: "the density of " + copulaPoint(cell), Found: row.Estimate, Samples: cell.Samples,
		Stderr:  binomialError(row.Estimate*copulas.Side, mean*copulas.Side, float64(cell.Samples)) / copulas.Side,
		Claimed: mean, Slack: shir2016.Beyond(math.Abs(mean - f.mean(cell, 27))), Relevant: 0.1 * max(1, math.Abs(mean)),
	}
	if !(c.Slack < c.Relevant/2) {
		c.Claimed = model.None
	}
	return c
}

func checkDensityFormula(cells []study.Cell, formula densityFormula) claim.Finding {
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		comparisons = append(comparisons, formula.compare(c))
	}
	f := shir2016.Judge(comparisons)
	f.Tables = TableOf("The density at the point by both formulas, and its mean on the square around the point.", cells,
		[]string{"copula", "printed", "corrected", "square, corrected", "square, simulated"}, func(c study.Cell) []exhibit.Entry {
			row := c.Row("local_density")
			return []exhibit.Entry{
				exhibit.Text(copulaPoint(c)),
				exhibit.Number(printedDensity.at(c)), exhibit.Number(correctedDensity.at(c)),
				exhibit.Number(correctedDensity.compare(c).Claimed), exhibit.Estimate(row.Estimate, row.Stderr),
			}
		})
	return f
}

func checkEq24(all []study.Cell) claim.Finding {
	cells := copulaCells(all, copula.Copula.FourMonotone)
	f := checkDensityFormula(cells, printedDensity)
	sweeps := study.GroupBy(cells, func(c study.Cell) string { return c.Params.Without("v").Canonical() })
	f.Figure = figureOf("The density along v at a fixed u: simulated on squares of side 0.1, and by both formulas.", sweeps, densityPanel)
	return f
}

// densityPanel draws cells that differ only in v.
func densityPanel(cells []study.Cell) exhibit.Panel {
	c := copula.New(cells[0].Params)
	from, _ := copulas.Span(cells[0].Params.Float("u"))
	u := from + copulas.Side/2
	simulated := exhibit.Series{Label: "simulated", Mark: exhibit.Points}
	for _, cell := range cells {
		from, _ := copulas.Span(cell.Params.Float("v"))
		row := cell.Row("local_density")
		simulated.Add(from+copulas.Side/2, row.Estimate, row.Stderr)
	}
	vs := floats.Span(make([]float64, 91), 0.05, 0.95)
	line := func(label string, mark exhibit.Mark, formula densityFormula) exhibit.Series {
		s := exhibit.Series{Label: label, Mark: mark, X: vs}
		for _, v := range vs {
			s.Y = append(s.Y, formula(c, c.Point(copula.At(u)), c.Point(copula.At(v))))
		}
		return s
	}
	return exhibit.Panel{
		Title: fmt.Sprintf("%v, u = %.3g", c, u), X: exhibit.Axis{Label: "v"}, Y: exhibit.Axis{Label: "c(u, v)"},
		Series: []exhibit.Series{simulated, line("corrected", exhibit.Line, correctedDensity), line("printed", exhibit.Dashed, printedDensity)},
		Rules:  []exhibit.Rule{{At: 0}},
	}
}
