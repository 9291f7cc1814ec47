package estimate

import (
	"fmt"
	"math"

	"esrepro/experiments/model"
)

// Rare is the count below which a binomial standard error misleads.
const Rare = 30

// Proportion returns the share of n independent trials that were hits, in the given unit.
func Proportion(name string, hits, n, unit float64) model.Quantity {
	p := hits / n
	if min(hits, n-hits) < Rare {
		note := fmt.Sprintf("no standard error: it takes %d hits and %[1]d misses, but %.0f of %.0f trials hit", Rare, hits, n)
		return model.Quantity{Name: name, Value: p / unit, Error: model.None, Note: note}
	}
	return model.Quantity{Name: name, Value: p / unit, Error: math.Sqrt(p*(1-p)/n) / unit}
}

// Histogram returns the densities of n independent draws in bins of one size, with centres x.
func Histogram(name string, x, counts []float64, n, size float64) model.Curve {
	c := model.Curve{Name: name, X: x}
	for _, hits := range counts {
		q := Proportion(name, hits, n, size)
		c.Y, c.Error = append(c.Y, q.Value), append(c.Error, q.Error)
	}
	return c
}
