// Package winners simulates Algorithm 1: it draws the best μ of λ candidates from N(parent, I)
// by one of three samplers, and estimates their moments.
package winners

import (
	"errors"
	"fmt"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/param"
)

// The samplers.
const (
	Literal  = "literal"
	Screened = "screened"
	Direct   = "direct"
)

const (
	maxDrawn = 1e9 // λn, for the literal sampler, and off the optimum, where the anchor assumes it (see reach)
	maxKept  = 1e7 // μn, since a generation's winners are in memory together
)

// ResolveSampler refuses a sampler that cannot serve a cell, and fills in the default one.
// A cell that no sampler can serve is left without one: it still has exact values.
func ResolveSampler(cell param.Table) (param.Table, error) {
	if cell.Has("sampler") {
		if err := obstacle(cell.Text("sampler"), cell); err != nil {
			return nil, param.Errorf("sampler", "%v", err)
		}
		return cell, nil
	}
	if name := preferred(cell); obstacle(name, cell) == nil {
		return cell.With("sampler", param.Text(name)), nil
	}
	return cell, nil
}

func preferred(cell param.Table) string {
	if cell.Float("lambda") <= 1e5 || cell.Has("parent") {
		return Screened
	}
	return Direct
}

// obstacle says why a sampler cannot serve a cell, if it cannot.
func obstacle(sampler string, cell param.Table) error {
	n := float64(landscape.Dimension(cell))
	switch drawn, kept := cell.Float("lambda")*n, cell.Float("mu")*n; {
	case kept > maxKept:
		return fmt.Errorf("a simulation holds a generation's winners, up to μn = %g, and here μn = %.10g", maxKept, kept)
	case sampler == Direct && cell.Has("parent"):
		return errors.New("direct needs the parent at the optimum; use screened or literal")
	case sampler == Literal && drawn > maxDrawn:
		return fmt.Errorf("literal draws every candidate, up to λn = %g, and here λn = %.10g; use screened", maxDrawn, drawn)
	case cell.Has("parent") && drawn > maxDrawn:
		return fmt.Errorf("a simulation off the optimum goes up to λn = %g, and here λn = %.10g", maxDrawn, drawn)
	}
	return nil
}
