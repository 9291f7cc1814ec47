package selection

import (
	"math"
	"slices"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/num/vector"
)

// parents holds the best μ children of a group of chains, in a matrix with a column for each, and recombines them.
type parents struct {
	*Problem
	out      Generation
	width    int       // a power of two
	limit    []float64 // δ of each column
	children matrix    // the candidates
	fields   []field   // those that the strategy uses, with x first
}

// A matrix holds children. The fields are those of a child.
type matrix struct{ x, y, g, logXi, factor []float64 }

// A field is one field of all the children, of the best μ in order, and of their mean in the Generation.
type field struct{ all, best, mean []float64 }

func (p *Problem) newParents(chains, width, children int) parents {
	b := parents{Problem: p, out: newGeneration(chains + width), width: width, limit: make([]float64, width)}
	b.out.Draws = slices.Repeat([]float64{float64(p.Lambda)}, len(b.out.X))
	add := func(used bool, mean []float64) []float64 {
		f := field{make([]float64, children), make([]float64, width*p.Mu()), mean}
		if used {
			b.fields = append(b.fields, f)
		}
		return f.all
	}
	b.children = matrix{
		x: add(true, b.out.X), y: add(true, b.out.Y), g: add(true, b.out.G),
		logXi: add(p.Tau > 0, b.out.LogXi), factor: add(p.Handling == strategy.Truncate, nil),
	}
	return b
}

// recombine sets the moves of the group that begins at some chain.
func (b *parents) recombine(first int) {
	for _, f := range b.fields {
		if f.mean != nil {
			mean := f.mean[first:][:b.width]
			vector.Scale(mean, b.Weights[0], f.best[:b.width])
			for rank := 1; rank < b.Mu(); rank++ {
				vector.AddScaled(mean, b.Weights[rank], f.best[rank*b.width:][:b.width])
			}
		}
	}
	if b.Mu() > 1 {
		g := b.out.G[first:][:b.width]
		for i, delta := range b.limit {
			g[i] = settled(g[i], delta)
		}
	}
	if b.Handling == strategy.Truncate {
		b.shortening(b.out.Rest[first:][:b.width])
	}
}

// shortening sets rest to √(Σ w²·factor²/Σ w²). It overwrites the factors.
func (b *parents) shortening(rest []float64) {
	factors := b.fields[len(b.fields)-1].best
	if b.Mu() == 1 {
		copy(rest, factors)
		return
	}
	vector.Mul(factors, factors, factors)
	clear(rest)
	effective := b.EffectiveMu()
	for rank, w := range b.Weights {
		vector.AddScaled(rest, effective*w*w, factors[rank*b.width:][:b.width])
	}
	for i, variance := range rest {
		rest[i] = math.Sqrt(variance)
	}
}
