package chotard2014

import (
	"fmt"
	"math"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/papers/shir2016"
)

// relevantMass is the error in a bin's probability that a test of a density must be able to show.
const relevantMass = 0.01

// A binTest compares a histogram of independent draws with a density, bin by bin.
type binTest struct {
	label          string
	found, claimed model.Curve
	size           float64 // of a bin; 0 for the spacing of the curve
	samples        int64
	twoSamples     bool // claimed is a histogram of as many draws
}

// binomialError returns the standard error of the share p of n trials, whose claimed probability is q.
// It takes the greater variance, so that a small count cannot raise a false alarm.
func binomialError(p, q, n float64) float64 { return math.Sqrt(max(p*(1-p), q*(1-q), 1/n) / n) }

// comparisons are between probabilities.
func (b binTest) comparisons() []shir2016.Comparison {
	if b.found.X == nil || len(b.found.Y) != len(b.claimed.Y) {
		return []shir2016.Comparison{{Label: b.label, Found: model.None}}
	}
	size, n, relevant := b.size, float64(b.samples), relevantMass
	if size == 0 {
		size = b.found.X[1] - b.found.X[0]
	}
	if b.twoSamples {
		n, relevant = n/2, 1.5*relevant
	}
	var comparisons []shir2016.Comparison
	for i, x := range b.found.X {
		p, q := size*b.found.Y[i], size*b.claimed.Y[i]
		comparisons = append(comparisons, shir2016.Comparison{
			Label: fmt.Sprintf("the mass of the bin at %.3g of %s for %s", x, b.found.Name, b.label),
			Found: p, Claimed: q, Samples: b.samples, Relevant: relevant,
			Stderr: binomialError(p, q, n),
		})
	}
	return comparisons
}

// largestMiss returns the greatest difference among some comparisons, in standard errors.
func largestMiss(comparisons []shir2016.Comparison) exhibit.Entry {
	var z float64
	for _, c := range comparisons {
		z = max(z, math.Abs(c.Found-c.Claimed)/c.Stderr)
	}
	return exhibit.Digits(z, 2)
}

// histogramSeries draws a histogram as points over its exact density.
func histogramSeries(label string, simulated, exact model.Curve) []exhibit.Series {
	return exhibit.Drawn(
		exhibit.Series{Label: label, Mark: exhibit.Line, X: exact.X, Y: exact.Y},
		exhibit.Series{Label: label, Mark: exhibit.Points, X: simulated.X, Y: simulated.Y, Error: simulated.Error},
	)
}
