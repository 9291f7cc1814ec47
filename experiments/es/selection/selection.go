// Package selection draws the selected step M* of a generation, for many chains at a time.
package selection

import (
	"context"
	"sync"

	"esrepro/experiments/law/step"
	"esrepro/experiments/num/vector"
)

// A Problem is a step law under a constraint. It is cheap to make, and safe for concurrent use.
type Problem struct {
	Law      step.Law
	Lambda   int
	Cos, Sin float64

	grids [finest + 1]func() *grid // by their number of bits, each built on first use
}

// NewProblem returns the problem with constraint angle θ.
func NewProblem(law step.Law, lambda int, theta float64) *Problem {
	sin, cos := vector.SinCos(theta)
	p := &Problem{Law: law, Lambda: lambda, Cos: cos, Sin: sin}
	for bits := coarsest; bits <= finest; bits++ {
		p.grids[bits] = sync.OnceValue(func() *grid { return newGrid(p, uint(bits)) })
	}
	return p
}

// A Generation holds the selected step of each chain.
type Generation struct {
	X, Y  []float64
	G     []float64 // g(M*), at most δ
	Draws []float64 // an unbiased estimate of the steps drawn for the λ children
}

// A Selector draws one generation for chains at the given distances δ ≥ 0, which may be +Inf.
// The Generation is valid until the next call. It fails when ctx ends.
type Selector interface {
	Select(ctx context.Context, delta []float64) (*Generation, error)
}

func newGeneration(chains int) Generation {
	column := func() []float64 { return make([]float64, chains) }
	return Generation{column(), column(), column(), column()}
}

// constraint returns g(M).
func (p *Problem) constraint(x, y float64) float64 { return float64(p.Cos*x) + float64(p.Sin*y) }
