package winners

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// literal is Algorithm 1 as written: it draws whole vectors in the user's coordinates and
// evaluates them on the dense H. Only the winners are turned into the eigenbasis.
//
// Candidates are held as d = x − a about the anchor a, with J(x) = J(a) + dᵀ(2Ha + Hd).
type literal struct {
	*problem
	h                *mat.Dense
	centre, gradient []float64 // parent − a, and 2Ha
	stream           *random.Stream

	normals     []float64
	candidates  columns // over normals
	values, row []float64
	used        int // candidates

	best ranking
	kept columns
}

func prepareLiteral(p *problem) func(*random.Stream) sampler {
	centre, gradient := make([]float64, p.N()), make([]float64, p.N())
	for i := range p.parent {
		centre[i], gradient[i] = p.parent[i]-p.anchor[i], 2*p.Eigenvalues[i]*p.anchor[i]
	}
	centre, gradient = p.FromEigen(centre), p.FromEigen(gradient)
	return func(stream *random.Stream) sampler {
		normals := make([]float64, p.N()*batch)
		return &literal{
			problem: p, h: p.Dense(), centre: centre, gradient: gradient, stream: stream,
			normals: normals, candidates: split(normals, batch),
			values: make([]float64, batch), row: make([]float64, batch), used: batch,
			best: make(ranking, p.mu), kept: newColumns(p.N(), max(batch, p.mu)),
		}
	}
}

// Draw implements sampler.
func (l *literal) Draw(ctx context.Context, y [][]float64, omega []float64) error {
	l.kept.resize(len(omega))
	for first := 0; first < len(omega); first += l.mu {
		if err := l.generation(ctx, first); err != nil {
			return err
		}
		for _, w := range l.best {
			omega[w.place] = l.anchorValue + w.value
		}
	}
	if l.Axes == nil {
		columns(y).transform(l.Basis().T(), l.kept)
	}
	for k, axis := range l.Axes {
		copy(y[k], l.kept[axis])
	}
	for k, a := range l.anchor {
		floats.AddConst(a, y[k])
	}
	return nil
}

// generation keeps the best μ of the next λ candidates, in the places from first on.
func (l *literal) generation(ctx context.Context, first int) error {
	l.best.reset(first)
	for left := int(l.lambda); left > 0; {
		if l.used == batch {
			if err := ctx.Err(); err != nil {
				return err
			}
			l.refill()
		}
		end := min(l.used+left, batch)
		from, to := l.used, end
		if l.mu == 1 { // only the least can win, which spares copying the others
			from += least(l.values[from:to])
			to = from + 1
		}
		for k := from; k < to; k++ {
			if l.values[k] < l.best[0].value {
				l.best.admit(l.kept, l.candidates, k, ranked{value: l.values[k]})
			}
		}
		left, l.used = left-(end-l.used), end
	}
	return nil
}

// least returns the place of the first least value. It compares integers, which needs no branch.
func least(values []float64) (place int) {
	best := int64(math.MaxInt64)
	for k, value := range values {
		key := int64(math.Float64bits(value))
		key ^= key >> 63 & math.MaxInt64 // the bits of negative numbers descend
		if key < best {
			place = k
		}
		best = min(best, key)
	}
	return place
}

// refill draws and evaluates a batch of candidates, using the symmetry of H.
func (l *literal) refill() {
	l.stream.Normals(l.normals)
	l.used = 0
	clear(l.values)
	for i, d := range l.candidates {
		h := l.h.RawRowView(i)
		if l.centre[i] != 0 {
			floats.AddConst(l.centre[i], d)
		}
		vector.Scale(l.row, h[i], d)
		if l.gradient[i] != 0 {
			floats.AddConst(l.gradient[i], l.row)
		}
		for j, entry := range h[:i] {
			if entry != 0 {
				vector.AddScaled(l.row, 2*entry, l.candidates[j])
			}
		}
		vector.Mul(l.row, l.row, d)
		vector.AddScaled(l.values, 1, l.row)
	}
}
