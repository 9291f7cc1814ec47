// Package screen draws the best μ of λ normal candidates under a diagonal quadratic form. Every
// candidate is drawn, but only as far as it takes to prove that it has lost, so the law is exact.
package screen

import (
	"context"
	"math"
	"slices"
	"sync"

	"esrepro/experiments/num/random"
)

// A Problem is a quadratic form with a population. It is safe for concurrent use.
type Problem struct {
	eigenvalues, parent []float64
	lambda, mu          int
	plan                func() *plan
}

// New returns the problem with ascending eigenvalues, and a parent in their basis or nil.
func New(eigenvalues, parent []float64, lambda, mu int) *Problem {
	if !slices.ContainsFunc(parent, func(p float64) bool { return p != 0 }) {
		parent = nil
	}
	return &Problem{eigenvalues, parent, lambda, mu,
		sync.OnceValue(func() *plan { return newPlan(eigenvalues, lambda, mu) })}
}

// A Sampler draws winners from one stream.
type Sampler struct {
	elite  elite
	method interface {
		// group is the number of generations that run takes at most.
		group() int
		// run holds the generations from first up to end.
		run(ctx context.Context, e *elite, first, end int) error
	}
}

// Sampler returns a sampler that draws from s.
func (p *Problem) Sampler(s *random.Stream) *Sampler {
	sampler := &Sampler{elite: elite{mu: p.mu}}
	if p.parent == nil {
		sampler.method = newBestFirst(p, s)
	} else {
		sampler.method = newAbandon(p, s)
	}
	return sampler
}

// Draw holds len(omega)/μ generations. It sets y[i][k] to coordinate i of winner k, and omega[k] to
// its value. The μ winners of a generation are adjacent, in no particular order.
func (s *Sampler) Draw(ctx context.Context, y [][]float64, omega []float64) error {
	s.elite.reset(y, omega)
	generations, group := len(omega)/s.elite.mu, s.method.group()
	for first := 0; first < generations; first += group {
		if err := s.method.run(ctx, &s.elite, first, min(first+group, generations)); err != nil {
			return err
		}
	}
	return nil
}

// elite holds the best μ candidates so far of each generation.
type elite struct {
	mu    int
	y     [][]float64
	omega []float64
	limit []float64 // for each generation, the value that a candidate must beat
	heap  []int     // for each generation, its columns with the worst at the root
}

func (e *elite) reset(y [][]float64, omega []float64) {
	e.y, e.omega = y, omega
	for k := range omega {
		omega[k] = math.Inf(1)
	}
	if e.mu == 1 {
		e.limit = omega
		return
	}
	e.limit = append(e.limit[:0], omega[:len(omega)/e.mu]...)
	for k := len(e.heap); k < len(omega); k++ {
		e.heap = append(e.heap, k)
	}
}

// admit puts a value below the limit in place of the generation's worst, and returns its column.
func (e *elite) admit(generation int, value float64) int {
	if e.mu == 1 {
		e.omega[generation] = value
		return generation
	}
	return e.replace(generation, value)
}

func (e *elite) replace(generation int, value float64) int {
	heap := e.heap[generation*e.mu:][:e.mu]
	column, at := heap[0], 0
	for child := 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && e.omega[heap[child+1]] > e.omega[heap[child]] {
			child++
		}
		if e.omega[heap[child]] <= value {
			break
		}
		heap[at], at = heap[child], child
	}
	heap[at], e.omega[column] = column, value
	e.limit[generation] = e.omega[heap[0]]
	return column
}

// count returns 1 if b, without a branch.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
