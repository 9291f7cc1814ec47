package copula

import (
	"math"
	"slices"
	"testing"
)

func TestRowsGiveTheScalarDensities(t *testing.T) {
	var points []Probability
	for _, tail := range []float64{0.5, 0.4, 0.1, 1e-3, 1e-8, 1e-17, 1e-60, 1e-200, 0} {
		points = append(points, Probability{tail, 1 - tail}, Probability{1 - tail, tail})
	}
	for family, parameters := range map[string][]float64{
		"amh": {-1, 1e-6, 0.8, 0.999}, "clayton": {-0.9, -0.5, -0.1, 1e-6, 2, 1000}, "frank": {-600, -5, 1e-6, 2, 600},
		"gumbel": {1.000001, 3, 1000}, "joe": {1.000001, 3, 1000},
	} {
		for _, p := range parameters {
			c, got, paired := Find(family).Member(p), make([]float64, len(points)), make([]float64, len(points))
			for _, u := range points {
				section := c.Given(u)
				section.Densities(got, points)
				c.Densities(paired, slices.Repeat([]Probability{u}, len(points)), points)
				for i, v := range points {
					// The logarithms that cancel reach 645 times the parameter.
					want, tolerance := section.Density(v), 1e-12*max(1, math.Abs(p))
					if !near(got[i], want, tolerance) || !near(paired[i], want, tolerance) {
						t.Errorf("%v at %v, %v: densities %v and %v, want %v", c, u, v, got[i], paired[i], want)
					}
				}
			}
		}
	}
}
