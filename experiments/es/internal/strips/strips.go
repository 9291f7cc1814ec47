// Package strips places the bins over which both routes of es.density average a step's density.
package strips

import (
	"fmt"

	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
)

// There are Count strips of x, side by side and each one spread wide (see step.Spread). Each has Bins
// bins over ±3 spreads of y.
const (
	Count = 3
	Bins  = 18
)

// A Grid is the strips of one law.
type Grid struct {
	Law           step.Law
	Width, Height float64 // of a bin
	X, Y          float64 // the middle
}

// New returns the grid of a cell.
func New(p param.Table) Grid {
	law := step.New(p.Table("steps"))
	x, y := step.Spread(law)
	g := Grid{Law: law, Width: x, Height: y / 3}
	g.X, g.Y = step.Middle(law)
	return g
}

// Name returns the name of a strip's curve.
func Name(strip int) string { return fmt.Sprintf("strip_%d", strip+1) }

// Centres returns the y in the middle of each bin.
func (g Grid) Centres() (y []float64) {
	for bin := range Bins {
		y = append(y, g.Y+float64((float64(bin-Bins/2)+0.5)*g.Height))
	}
	return y
}
