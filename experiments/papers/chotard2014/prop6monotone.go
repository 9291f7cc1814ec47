package chotard2014

import (
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/model"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

const (
	positiveStatistic = "The area of the unit square on which the density is 0, by quadrature, against 0; " +
		"and the simulated density around the cell's point, against 0. No sample can show that a density is exactly 0."
	positiveTolerance = "An empty area of 1e-11 would show. Each simulated density must be 5 standard errors above 0."
)

var prop6Monotone = &claim.Claim{
	ID: "es.prop6.monotone", Source: claim.Printed,
	Title: "Proposition 6: a 4-monotone generator gives a positive density",
	Statement: "For an Archimedean copula to have a strictly positive density, it is enough that its generator is " +
		"4-monotone: ψ, −ψ′ and ψ″ are non-negative, and ψ″ is decreasing and convex. We read “decreasing” as " +
		"non-increasing, as is usual in that definition.",
	Formula:    `\psi \text{ 4-monotone} \;\Longrightarrow\; c(u, v) > 0 \text{ on } (0, 1)^2`,
	Studies:    []string{"es.copula"},
	Hypotheses: "Copulas with a 4-monotone generator.",
	Statistic:  positiveStatistic,
	Tolerance:  positiveTolerance,
	Check:      func(all []study.Cell) claim.Finding { return checkPositive(all, copula.Copula.FourMonotone) },
}

var prop6MonotoneCorrected = &claim.Claim{
	ID: "es.prop6.monotone.corrected", Source: claim.Corrected,
	Title:      "Proposition 6, corrected",
	Statement:  "The density is strictly positive if the generator never reaches 0, and has a continuous, positive second derivative.",
	Formula:    `\psi > 0 \text{ and } \psi'' > 0 \text{ on } (0, \infty) \;\Longrightarrow\; c(u, v) > 0 \text{ on } (0, 1)^2`,
	Studies:    []string{"es.copula"},
	Hypotheses: "Copulas with a strict generator; in our families its ψ″ is then positive.",
	Statistic:  positiveStatistic,
	Tolerance:  positiveTolerance,
	Check:      func(all []study.Cell) claim.Finding { return checkPositive(all, copula.Copula.Strict) },
}

func checkPositive(all []study.Cell, meets func(copula.Copula) bool) claim.Finding {
	cells := copulaCells(all, meets)
	var areas, densities []shir2016.Comparison
	for _, c := range eachCopula(cells) {
		row := c.Row("empty_area")
		areas = append(areas, shir2016.Comparison{
			Label: "the area without density of " + copula.New(c.Params).String(), Found: row.Exact, Slack: shir2016.Beyond(row.ExactError),
		})
	}
	for _, c := range cells {
		row := c.Row("local_density")
		densities = append(densities, shir2016.Comparison{
			Label: "the density of " + copulaPoint(c), Found: row.Estimate, Stderr: row.Stderr, Samples: c.Samples, Relation: shir2016.Above,
		})
	}
	f := shir2016.Judge(slices.Concat(areas, densities))
	unmeasured := slices.IndexFunc(areas, func(c shir2016.Comparison) bool { return !model.Exists(c.Found) })
	if f.Verdict == claim.Supported && unmeasured >= 0 {
		f = shir2016.Undecided("There is no exact value for %s.", areas[unmeasured].Label)
	}
	f.Tables = TableOf("Each copula's empty area, and its CDF at one point.", eachCopula(all),
		[]string{"copula", "hypotheses", "4-monotone", "strict", "empty area", "C, simulated", "C, exact"}, func(c study.Cell) []exhibit.Entry {
			cop, cdf := copula.New(c.Params), c.Row("cdf")
			yes := map[bool]exhibit.Entry{true: exhibit.Text("yes"), false: exhibit.Text("no")}
			return []exhibit.Entry{
				exhibit.Text(copulaPoint(c)), hypotheses(meets(cop)), yes[cop.FourMonotone()], yes[cop.Strict()],
				exhibit.Number(c.Row("empty_area").Exact), exhibit.Estimate(cdf.Estimate, cdf.Stderr), exhibit.Number(cdf.Exact),
			}
		})
	f.Figure = figureOf("Steps with normal marginals, drawn from each copula that meets the hypotheses. "+
		"Where the density vanishes, the plane is shaded.", eachCopula(cells), supportPanel)
	return f
}

func supportPanel(cell study.Cell) exhibit.Panel {
	const reach, points = 3.5, 100
	c, normal := copula.New(cell.Params), marginal.Normal{}
	score := func(u copula.Probability) float64 { return normal.Quantile(u.Tail()) }
	samples, steps := cell.Simulated.Curve("samples"), exhibit.Series{Label: "steps", Mark: exhibit.Scatter}
	for i, u := range samples.X {
		steps.Add(score(copula.At(u)), score(copula.At(samples.Y[i])), 0)
	}
	empty := exhibit.Series{Label: "no density", Mark: exhibit.Region}
	if !c.Strict() {
		empty.X, empty.Y = []float64{reach, -reach}, []float64{-reach, -reach}
		for i := range points + 1 {
			x := reach * (2*float64(i)/points - 1)
			below, above := normal.CDF(x)
			y := score(c.Floor(copula.Probability{Below: below, Above: above}))
			empty.Add(x, min(max(y, -reach), reach), 0)
		}
	}
	limits := []float64{-reach, reach}
	return exhibit.Panel{
		Title: c.String(), Square: true, Series: exhibit.Drawn(steps, empty),
		X: exhibit.Axis{Label: "x", Limits: limits}, Y: exhibit.Axis{Label: "y", Limits: limits},
	}
}
