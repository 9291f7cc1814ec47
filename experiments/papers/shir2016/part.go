// Package shir2016 holds the statements of the paper on learning the Hessian, with their checks.
package shir2016

import (
	"esrepro/experiments/claim"
)

// Part holds the claims, in the order of the report.
var Part = claim.Part{
	Title: "Learning the Hessian",
	Short: "the Hessian paper",
	Intro: intro,
	Claims: []*claim.Claim{
		chi2,
		eq6,
		eq6Corrected,
		gammaFit,
		winnerLaw,
		weibull,
		commute,
		eigenvectors,
		notInverse,
		isotropic,
		eq30Moderate,
		eq30Limit,
		eq30Corrected,
		inverseLimit,
	},
}

const intro = `Shir, Roslund and Yehudayoff, *On the Theoretical Capacity of Evolution Strategies to Statistically
Learn the Landscape Hessian* (arXiv 1606.07262). Equation numbers are the paper's.

The objective is J(x) = xᵀHx in n dimensions, with a positive definite Hessian H. Algorithm 1 draws λ
candidates from N(0, I), records the one with the least J, and repeats. That one is the *winner* y, its
value is ω = J(y), and C is the winners' covariance. The paper asks what C says about H.

H has eigenvalues Δ₁ ≤ … ≤ Δₙ and condition number κ = Δₙ/Δ₁, and cᵢ is the winners' variance along
eigenvector i. One candidate's value ψ has the CDF F and the density f. The paper's four Hessians are:

- H-1: n = 3, with rows (√2/2, 0.25, 0.1), (0.25, 1, 0) and (0.1, 0, √2);
- H-2: n = 10, diagonal, with eigenvalues 1, 1.5, …, 5.5;
- H-3: n = 30, diagonal, with eigenvalues 1, 2 and 3, ten times each;
- H-4: n = 100, twice the identity.

Its random Hessians are UDU⁻¹, for random eigenvectors U and eigenvalues D; we read the printed UAU⁻¹ so.

Our copy of the paper lacks Eqs 1–3 and 10–32, the listing of Algorithm 1, and the figures. A statement
marked *reconstructed* was derived from the surviving text. It may differ from what the authors wrote, so
its verdict is no finding against them.

The paper approximates C. The exact values here come from a one-dimensional integral, for any n and λ. The
samplers *literal* and *screened* draw every candidate and never use F. The sampler *direct* draws only the
winners, by means of the same F as the exact values, so it is no evidence on F or on the law of ω.`
