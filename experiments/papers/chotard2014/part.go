// Package chotard2014 holds the statements of the paper on the (1,λ)-ES under a linear constraint, with their checks.
package chotard2014

import (
	"esrepro/experiments/claim"
)

// Part holds the claims, in the order of the report.
var Part = claim.Part{
	Title: "The (1,λ)-ES under a linear constraint",
	Short: "the ES paper",
	Intro: intro,
	Claims: []*claim.Claim{
		lemma1,
		lemma2,
		prop1,
		prop2Ergodic,
		prop2Geometric,
		prop2GeometricCorrected,
		prop3Rate,
		prop3Sign,
		prop3SignProof,
		lemma3,
		lemma3Corrected,
		prop4,
		prop5,
		prop5Corrected,
		eq22,
		prop6Density,
		prop6Monotone,
		prop6MonotoneCorrected,
		eq24,
		eq24Corrected,
		tailsClaim,
	},
}

const intro = `Alexandre Chotard and Martin Holeňa, *A Generalized Markov-Chain Modelling Approach to
(1,λ)-ES Linear Optimization: Technical Report* (2014). Equation numbers are the paper's.

The strategy maximises f(x) = x₁ subject to g(x) = x₁ cos θ + x₂ sin θ ≤ 0, where 0 < θ < π/2. From
the parent Xₜ it makes λ children Xₜ + σM, with a constant step size σ and random steps M of a law H.
It draws a child again until it is feasible, and the child with the greatest f becomes the next
parent. The step of that child is the selected step, M\*.

The distance to the constraint in units of σ is δₜ = −g(Xₜ)/σ. The paper shows that δₜ is a Markov
chain, and gives conditions under which it has a stationary law π:

- (14): g(M) has a mean;
- (15): far from the constraint, E g(M\*) tends to a positive limit, so that the chain drifts back;
- (16): E exp(g(M)) is finite.

The *rate* is the gain in f per generation in the long run. Below, n = (cos θ, sin θ) is the
constraint's normal, e₁ the gradient of f, and C the covariance of a step. The paper prints no
numbers: those here come from simulation and, independently, from solving for π by quadrature.`
