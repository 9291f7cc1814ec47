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

	// For each chain, since its burn-in:
	first                                   []float64 // δ
	x, y, square, delta, deltaSquare, draws []float64 // sums
}

// Sums add up the generations of one chain since its burn-in. Growth is the change in δ.
type Sums struct{ X, Y, Square, Delta, DeltaSquare, Draws, Growth float64 }

// NewEnsemble returns chains that all start at one δ.
func NewEnsemble(selector selection.Selector, chains int, start float64) *Ensemble {
	e := &Ensemble{Delta: slices.Repeat([]float64{start}, chains), selector: selector}
	e.forget()
	return e
}

func (e *Ensemble) forget() {
	e.first = slices.Clone(e.Delta)
	for _, sum := range []*[]float64{&e.x, &e.y, &e.square, &e.delta, &e.deltaSquare, &e.draws} {
		*sum = make([]float64, len(e.Delta))
	}
}

// Sums returns the sums of one chain.
func (e *Ensemble) Sums(i int) Sums {
	return Sums{e.x[i], e.y[i], e.square[i], e.delta[i], e.deltaSquare[i], e.draws[i], e.Delta[i] - e.first[i]}
}

// BurnIn runs some generations and forgets them.
func (e *Ensemble) BurnIn(ctx context.Context, generations int64) error {
	defer e.forget()
	return e.Advance(ctx, generations)
}

// Advance runs some generations of every chain.
func (e *Ensemble) Advance(ctx context.Context, generations int64) error {
	for range generations {
		move, err := e.selector.Select(ctx, e.Delta)
		if err != nil {
			return err
		}
		vector.AddMoments(e.x, e.square, move.X)
		vector.AddMoments(e.y, e.square, move.Y)
		vector.AddMoments(e.delta, e.deltaSquare, e.Delta)
		vector.AddScaled(e.draws, 1, move.Draws)
		vector.AddScaled(e.Delta, -1, move.G) // Eq. 13
	}
	return nil
}
