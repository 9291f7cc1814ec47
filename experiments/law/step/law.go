// Package step holds the laws H of a random step M = (x, y).
package step

import "esrepro/experiments/num/random"

// A Law is the law of a step. Simulation uses Transform and Sample, and exact values use the
// densities and CDFs, so that the two routes share no numerics. It is safe for concurrent use.
type Law interface {
	// String names the law for a reader: "Clayton(2), normal × Laplace".
	String() string

	// Transform maps independent uniforms to steps: x = H₁⁻¹(u), and y is the quantile at v of
	// the law of Y given x. So x increases with u, and y with v. On each side of u = ½, y must be
	// monotone in u. The uniforms are signed tails (see random.Stream.Tails), and are left as they
	// are unless x is u and y is v, which is allowed.
	//
	// Step-size adaptation amplifies rounding, so Transform and Sample give the same bits on every
	// architecture: they use the functions of package vector, and float64(a*b) against fusing.
	Transform(u, v, x, y []float64)
	// Sample fills x and y with independent steps.
	Sample(s *random.Stream, x, y []float64)

	// Density returns h(x, y).
	Density(x, y float64) float64
	// First returns the density of X at x, P(X ≤ x) and P(X > x).
	First(x float64) (density, below, above float64)
	// Conditional returns P(Y ≤ y | X = x).
	Conditional(x, y float64) float64
}
