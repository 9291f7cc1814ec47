package followup

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

// A lawCell is a cell of es.chain with its keys read, and its rate at σ = 1.
type lawCell struct {
	law     step.Law
	joined  step.Joined // the same law, if it has that form
	lambda  int
	theta   float64
	rate    study.Row
	samples int64
}

// lawCells reads the cells, by ascending θ. Of cells that differ only in σ or the seed it keeps the first.
func lawCells(cells []study.Cell) []lawCell {
	var read []lawCell
	for _, same := range study.GroupBy(cells, func(c study.Cell) string { return c.Params.Without("sigma").Canonical() }) {
		p := same[0].Params
		c := lawCell{
			law: step.New(p.Table("steps")), lambda: p.Int("lambda"), theta: p.Float("theta"),
			rate: same[0].Row("rate"), samples: same[0].Samples,
		}
		c.joined, _ = step.AsJoined(c.law)
		read = append(read, c.per(p.Float("sigma")))
	}
	slices.SortStableFunc(read, func(a, b lawCell) int { return cmp.Compare(a.theta, b.theta) })
	return read
}

// per returns the cell with its rate in another unit.
func (c lawCell) per(unit float64) lawCell {
	r := &c.rate
	r.Estimate, r.Stderr, r.Exact, r.ExactError = r.Estimate/unit, r.Stderr/unit, r.Exact/unit, r.ExactError/unit
	return c
}

// leads states that the simulated rate is above that of another law at the same λ and θ.
func (c lawCell) leads(other lawCell) shir2016.Comparison {
	return shir2016.Comparison{
		Label: fmt.Sprintf("the lead of “%v” over “%v” at λ = %d, θ = %.4g", c.law, other.law, c.lambda, c.theta),
		Found: c.rate.Estimate - other.rate.Estimate, Stderr: math.Hypot(c.rate.Stderr, other.rate.Stderr),
		Samples: min(c.samples, other.samples), Relation: shir2016.Above,
	}
}

// best returns the exact rate if there is one, and otherwise the estimate.
func (c lawCell) best() float64 {
	if model.Exists(c.rate.Exact) {
		return c.rate.Exact
	}
	return c.rate.Estimate
}

// copula returns the law's copula, whose Family is empty if it is not Archimedean.
func (c lawCell) copula() copula.Copula { return c.joined.Copula }

func (c lawCell) tau() float64 { return c.copula().KendallTau() }

func (c lawCell) simulated() exhibit.Entry { return exhibit.Estimate(c.rate.Estimate, c.rate.Stderr) }

// rateSeries draws simulated rates as points over the exact ones.
func rateSeries(label string, cells []lawCell, x func(lawCell) float64) []exhibit.Series {
	line, points := exhibit.Series{Label: label, Mark: exhibit.Line}, exhibit.Series{Label: label, Mark: exhibit.Points}
	for _, c := range cells {
		line.Add(x(c), c.rate.Exact, 0)
		points.Add(x(c), c.rate.Estimate, c.rate.Stderr)
	}
	return exhibit.Drawn(line, points)
}
