package chain

import (
	"context"
	"slices"

	"esrepro/experiments/es/selection"
	"esrepro/experiments/num/vector"
)

// An Ensemble is independent chains that advance in step.
type Ensemble struct {
	Delta    []float64
	selector selection.Selector
	sums     [5][]float64 // of x, y, x² + y², δ and the draws
}

// Sums add up the generations of one chain since its burn-in.
type Sums struct{ X, Y, Square, Delta, Draws float64 }

// NewEnsemble returns chains that all start at one δ.
func NewEnsemble(selector selection.Selector, chains int, start float64) *Ensemble {
	e := &Ensemble{Delta: slices.Repeat([]float64{start}, chains), selector: selector}
	e.forget()
	return e
}

func (e *Ensemble) forget() {
	for i := range e.sums {
		e.sums[i] = make([]float64, len(e.Delta))
	}
}

// Sums returns the sums of one chain.
func (e *Ensemble) Sums(i int) Sums {
	return Sums{e.sums[0][i], e.sums[1][i], e.sums[2][i], e.sums[3][i], e.sums[4][i]}
}

// BurnIn runs some generations and forgets them.
func (e *Ensemble) BurnIn(ctx context.Context, generations int64) error {
	defer e.forget()
	return e.Advance(ctx, generations)
}

// Advance runs some generations of every chain.
func (e *Ensemble) Advance(ctx context.Context, generations int64) error {
	for range generations {
		selected, err := e.selector.Select(ctx, e.Delta)
		if err != nil {
			return err
		}
		vector.AddMoments(e.sums[0], e.sums[2], selected.X)
		vector.AddMoments(e.sums[1], e.sums[2], selected.Y)
		vector.AddScaled(e.sums[3], 1, e.Delta)
		vector.AddScaled(e.sums[4], 1, selected.Draws)
		vector.AddScaled(e.Delta, -1, selected.G) // Eq. 13
	}
	return nil
}
