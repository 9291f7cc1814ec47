// Package step holds the laws H of a random step M = (x, y).
//
// A Law says all that the simulators, the solver and the claims ask of it, so none of them knows
// which law it has. To add one, implement Core and call Complete.
package step

import (
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
)

// A Core defines a law twice over: by Transform for simulation, and by densities and CDFs for
// exact values. The two should share no numerics. It is safe for concurrent use.
type Core interface {
	// String names the law for a reader: "Clayton(2), normal × Laplace".
	String() string

	// Transform maps independent uniforms to steps: x = H₁⁻¹(u), and y is the quantile at v of
	// the law of Y given x. So x increases with u, and y with v. The uniforms are signed tails (see
	// random.Stream.Tails) as small as 1e-30, and are left as they are unless x is u and y is v,
	// which is allowed.
	//
	// Step-size adaptation amplifies rounding, so laws in closed form give the same bits on every
	// architecture: they use the functions of package vector, and float64(a*b) against fusing.
	Transform(u, v, x, y []float64)

	// Density returns h(x, y).
	Density(x, y float64) float64
	// First returns the density of X at x, P(X ≤ x) and P(X > x).
	First(x float64) (density, below, above float64)
	// Conditional returns P(Y ≤ y | X = x).
	Conditional(x, y float64) float64
}

// A Law is a Core with all that follows from it. The laws that New returns are comparable.
type Law interface {
	Core

	// Sample fills x and y with independent steps.
	Sample(s *random.Stream, x, y []float64)
	// Bounds sets lo[j] and hi[j] to bounds on the y of Transform(u, v[j]), up to rounding, for
	// every u from u0 to u1. These two lie on one side of ½. A bound may be infinite.
	Bounds(u0, u1 float64, v, lo, hi []float64)

	// Given returns the law on the line X = x, with the work that depends on x alone done once.
	Given(x float64) Section

	// Shape describes the bulk of the law.
	Shape() Shape
	// Tail returns the upper tail of aX + bY for a step whose x is greater than that of so many
	// independent rivals: 0 for any step, λ − 1 for the best of λ, and λ − μ for the best μ.
	Tail(a, b, rivals float64) marginal.Tail
}

// A Section is a law on a line X = x.
type Section interface {
	// Densities sets dst to the joint density h(x, y) at each y. The slices may be the same.
	Densities(dst, y []float64)
	// Below returns P(Y ≤ y | X = x).
	Below(y float64) float64
	// Kinks returns, ascending, where h(x, ·) is not analytic: kinks, jumps and the ends of its support.
	Kinks() []float64
}
