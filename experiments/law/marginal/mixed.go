package marginal

import (
	"math"
	"slices"

	"esrepro/experiments/law/internal/inverse"
)

// normalInterquartile is the distance between the quartiles of the standard normal law.
const normalInterquartile = 1.3489795003921634

// Bulk returns a shape with the centre and the scale of a normal law that has these quartiles.
func Bulk(lower, median, upper float64) Shape {
	return Shape{Centre: median, Scale: (upper - lower) / normalInterquartile, Interquartile: upper - lower}
}

// Mixed returns the shape of a mixture. Its quartiles are rough: those of a mixture of logistic laws.
func Mixed(weights []float64, parts []Shape) Shape {
	quantile := func(p float64) float64 {
		const reach = 1e30
		return inverse.Solve(-reach, reach, parts[0].Centre, func(x float64) (value, slope float64) {
			for k, c := range parts {
				width := c.Interquartile / (2 * math.Log(3))
				below, above := Logistic{}.CDF((x - c.Centre) / width)
				value, slope = value+weights[k]*below, slope+weights[k]*below*above/width
			}
			return value - p, slope
		})
	}
	s := Bulk(quantile(0.25), quantile(0.5), quantile(0.75))
	s.Left, s.Right, s.Min, s.Max = Light, Light, math.Inf(1), math.Inf(-1)
	var positive, continuous []Truth
	for k, c := range parts {
		s.Mean += weights[k] * c.Mean
		s.Left, s.Right = Heavier(s.Left, c.Left), Heavier(s.Right, c.Right)
		s.Min, s.Max, s.Kinks = min(s.Min, c.Min), max(s.Max, c.Max), append(s.Kinks, c.Kinks...)
		positive, continuous = append(positive, c.Positive), append(continuous, c.Continuous)
	}
	for k, c := range parts {
		s.Variance += weights[k] * (c.Variance + (c.Mean-s.Mean)*(c.Mean-s.Mean))
	}
	if min(s.Left.Index, s.Right.Index) <= 2 {
		s.Variance = math.Inf(1)
	}
	slices.Sort(s.Kinks)
	s.Kinks = slices.Compact(s.Kinks)
	if s.Positive, s.Continuous = Sum(positive, continuous); !math.IsInf(s.Min, -1) || !math.IsInf(s.Max, 1) {
		s.Positive = No
	}
	return s
}

// Sum returns whether a sum of densities is positive and continuous, from whether each is. The supports
// of several may cover everything, and their jumps may cancel.
func Sum(positive, continuous []Truth) (isPositive, isContinuous Truth) {
	others := slices.DeleteFunc(slices.Clone(continuous), func(t Truth) bool { return t == Yes })
	if isContinuous = slices.Min(continuous); len(others) > 1 {
		isContinuous = Unknown
	}
	return max(slices.Max(positive), Unknown), isContinuous
}
