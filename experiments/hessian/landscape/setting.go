package landscape

import "esrepro/experiments/param"

// Parent returns a cell's parent in the coordinates of H, or nil at the optimum.
func Parent(cell param.Table) []float64 {
	return param.Decode[struct {
		Parent []float64 `key:"parent,optional"`
	}](cell).Parent
}

// Winners holds the keys of hessian.winners beside the Hessian and the parent.
type Winners struct {
	Lambda         float64 `key:"lambda"`
	Mu             int     `key:"mu"`
	Sampler        string  `key:"sampler,optional"` // empty if none can serve the cell
	FullCovariance bool    `key:"full_covariance"`
	Eigenvectors   bool    `key:"eigenvectors,optional"`
	Densities      bool    `key:"densities,optional"`
}

// MaxCommutator is the greatest n at which HC − CH is measured, at O(n²) a winner.
const MaxCommutator = 128

// MeasuresCommutator reports whether the cell tests that C commutes with H, which only the literal
// sampler does not assume.
func (w Winners) MeasuresCommutator(l *Landscape) bool {
	return w.Sampler == "literal" && l.N() <= MaxCommutator && !l.Isotropic()
}

// CDF holds the keys of hessian.cdf beside the Hessian and the parent.
type CDF struct {
	Psi    float64 `key:"psi"`
	Lambda int     `key:"lambda"`
}

// Approximation holds the keys of hessian.approximation beside the Hessian.
type Approximation struct {
	Lambda   float64 `key:"lambda"`
	Matrices bool    `key:"matrices,optional"`
}
