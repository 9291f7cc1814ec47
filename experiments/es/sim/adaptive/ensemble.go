package adaptive

import (
	"context"
	"math"
	"slices"

	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// An ensemble is independent chains under one rule.
type ensemble struct {
	distances
	selector selection.Selector
	// adapt sets logShrink to ln(σ/σ′) after a generation.
	adapt func(logShrink []float64, move *selection.Generation)

	logShrink []float64
	growth    []float64 // the change of ln σ so far
}

func (s *simulator) newEnsemble(stream *random.Stream, chains int, generations int64) *ensemble {
	column := func(x float64) []float64 { return slices.Repeat([]float64{x}, chains) }
	e := &ensemble{
		distances: distances{column(0), column(0), column(0)}, selector: s.Problem.Fast(stream, chains, generations),
		adapt: selfAdapt, logShrink: column(0), growth: column(0),
	}
	if s.forecast.Fate == adaptation.Leaves {
		e.distances = distances{column(farthest), column(math.Inf(1)), column(0)}
	}
	if rule, ok := s.Rule.(adaptation.CSA); ok {
		e.adapt = newCSA(rule, s.Problem, stream, chains).adapt
	}
	return e
}

// selfAdapt is σ′ = σξ*. The selector has drawn each child's ξ.
func selfAdapt(logShrink []float64, move *selection.Generation) {
	vector.Scale(logShrink, -1, move.LogXi)
}

// advance runs some generations of every chain: δ′ = (δ − g(M*))σ/σ′.
func (e *ensemble) advance(ctx context.Context, generations int64) error {
	for range generations {
		move, err := e.selector.Select(ctx, e.delta)
		if err != nil {
			return err
		}
		e.adapt(e.logShrink, move)
		vector.AddScaled(e.growth, -1, e.logShrink)
		e.move(move.G, e.logShrink)
	}
	return nil
}
