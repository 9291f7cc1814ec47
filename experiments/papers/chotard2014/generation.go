package chotard2014

import (
	"fmt"

	"esrepro/experiments/es/sim/generation"
	"esrepro/experiments/study"
)

// generationLabel names a cell of Generation in full, since a claim may pool experiments.
func generationLabel(c study.Cell) string {
	g := generation.Read(c.Params)
	return fmt.Sprintf("%v, λ = %d, θ = %.4g, δ = %.4g", g.Law, g.Lambda, g.Theta, g.Delta)
}
