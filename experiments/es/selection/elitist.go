package selection

import (
	"context"
	"math"

	"esrepro/experiments/num/vector"
)

// elitist cancels the moves of another selector that do not raise f.
type elitist struct {
	Selector
	out   Generation
	taken []float64 // 1 or 0
}

func (p *Problem) withElitism(s Selector, chains int) Selector {
	if !p.Elitist {
		return s
	}
	return &elitist{s, newGeneration(chains), make([]float64, chains)}
}

func (e *elitist) Select(ctx context.Context, delta []float64) (*Generation, error) {
	best, err := e.Selector.Select(ctx, delta)
	if err != nil {
		return nil, err
	}
	taken := e.taken[:len(delta)]
	for i, x := range best.X[:len(taken)] {
		taken[i] = float64(count(int64(math.Float64bits(x)) > 0))
	}
	vector.Mul(e.out.X, taken, best.X)
	vector.Mul(e.out.Y, taken, best.Y)
	vector.Mul(e.out.G, taken, best.G)
	vector.Mul(e.out.LogXi, taken, best.LogXi)
	vector.Mul(e.out.Rest, taken, best.Rest)
	e.out.Draws = best.Draws
	return &e.out, nil
}

// count returns 1 or 0, with no branch to mispredict.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
