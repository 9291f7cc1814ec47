// Package followup holds our own statements, which go past the two papers, with their checks.
package followup

import (
	"esrepro/experiments/claim"
)

// Part holds the claims, in the order of the report.
var Part = claim.Part{
	Title: "Beyond the papers",
	Short: "the follow-up questions",
	Intro: intro,
	Claims: []*claim.Claim{
		unconstrained,
		slowAdaptation,
		collapse,
		bestLaw,
		dependence,
		backwards,
		selection,
		landscapes,
		lambdaNeeded,
		recoverable,
	},
}

const intro = `The statements in this part are ours, not the papers': their verdicts count neither for nor against
the authors. They answer the questions at which the papers stop, by the same two routes and the same
rules of evidence.

The ES paper keeps the step size σ constant, and names its adaptation as future work. We try two
rules on its problem. Cumulative step-size adaptation (CSA), with cumulation γ and damping d in N
dimensions, lengthens σ when a running average of the selected steps is longer than chance would make
it. Under self-adaptation, each child multiplies σ by exp(τZ), with Z standard normal, and the winner's
σ is kept. The measure of both is Λ = lim (1/t) ln(σₜ/σ₀).

The other questions keep the notation of their papers: which step law is best, and how well a finite
population learns a Hessian.`
