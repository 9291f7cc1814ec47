// Package onestep holds what both routes of es.generation know of a cell: one generation at a fixed
// distance δ, as in Lemmas 1 and 2, and the bins in which its steps are counted.
package onestep

import (
	"math"

	"esrepro/experiments/law/step"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// A Cell holds the parameters of one cell.
type Cell struct {
	Law                    step.Law
	Lambda                 int
	Theta, Cos, Sin, Delta float64
}

// Read returns the Cell of resolved parameters.
func Read(p param.Table) Cell {
	keys := param.Decode[struct {
		Steps  param.Table `key:"steps"`
		Lambda int         `key:"lambda"`
		Theta  float64     `key:"theta"`
		Delta  float64     `key:"delta"`
	}](p)
	sin, cos := vector.SinCos(keys.Theta)
	return Cell{step.New(keys.Steps), keys.Lambda, keys.Theta, cos, sin, keys.Delta}
}

// Sources are the kinds of step. The finite ones are from the samplers 𝒢 and 𝒢* of Lemma 2.
var Sources = []string{"feasible", "selected", "finite_feasible", "finite_selected"}

// ConstantCopula reports whether the cell meets the premise of Lemma 2 in the one way known to us:
// the law is centred and normal, and its components along ∇g and across it are uncorrelated.
func (c Cell) ConstantCopula() bool {
	if _, normal := step.AsNormal(c.Law); !normal {
		return false
	}
	along, across, covariance := c.Rotated()
	return math.Abs(covariance) < 1e-12*along*across
}

// Rotated returns the standard deviations of M·∇g and M·∇g⊥, and their covariance, for a centred normal law.
func (c Cell) Rotated() (along, across, covariance float64) {
	n, _ := step.AsNormal(c.Law)
	cc, cs, ss := c.Cos*c.Cos, c.Cos*c.Sin, c.Sin*c.Sin
	return math.Sqrt(cc*n.C11 + 2*cs*n.C12 + ss*n.C22), math.Sqrt(ss*n.C11 - 2*cs*n.C12 + cc*n.C22),
		cs*(n.C22-n.C11) + (cc-ss)*n.C12
}
