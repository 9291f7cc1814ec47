package selection

import (
	"context"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// ranked is the screen of screened for several parents. It takes the chains in groups, as batched does, but
// its matrix holds each child as one word, which sorts by u. Only the best μ and the close calls become steps.
type ranked struct {
	*Problem
	grid   *grid
	stream *random.Stream
	out    Generation
	salt   uint64 // see steps

	children []vector.Child // by rows, with a column for each chain of the group
	calls    []int          // the places of the close calls

	// For each column:
	limit    []float64 // its δ
	screen   *vector.Screen
	doubtful []int

	called, words [batch]uint64
	u, v, x, y    [batch]float64
}

func (p *Problem) ranked(s *random.Stream, chains int, generations int64) *ranked {
	const places = 4096 // so many words fit a first-level cache
	width := widthOf(min(chains, batch), p.rows(), places)
	grid := p.grids[p.gridSize(generations)]()
	return &ranked{
		Problem: p, grid: grid, stream: s, out: newGeneration(chains + width),
		children: make([]vector.Child, width*p.rows()), limit: make([]float64, width),
		screen: vector.NewScreen(grid.cells, width), doubtful: make([]int, width),
	}
}

func (r *ranked) Select(ctx context.Context, delta []float64) (*Generation, error) {
	width := len(r.limit)
	rows := len(r.children) / width
	r.salt = r.stream.Uint64()
	for first := 0; first < len(delta); first += width {
		draws := r.out.Draws[first:][:width]
		setLimits(r.limit, delta[first:])
		r.grid.aim(r.screen, r.limit, draws, r.Lambda)
		for left, held := r.Lambda, 0; left > 0; held = r.Mu() {
			end := min(held+left, rows)
			clear(r.children[held*width:])
			for row := held; row < end; row++ {
				r.draw(row * width)
			}
			if err := r.settle(ctx, draws); err != nil {
				return nil, err
			}
			vector.Exchange(r.children, width, r.network())
			left -= end - held
		}
		r.recombine(first)
	}
	return new(r.out.part(0, len(delta))), nil
}

// draw fills the row that starts at some place, and notes its close calls.
func (r *ranked) draw(start int) {
	row, words := r.children[start:][:len(r.limit)], r.words[:len(r.limit)]
	r.stream.Bits(words)
	r.screen.Best = row // each is the best of one
	r.screen.Draw(0, len(row), words)
	for _, i := range nonZero(r.doubtful, r.screen.Doubts) {
		row[i], _ = r.screen.Child(i, words[i])
		r.calls = append(r.calls, start+i)
	}
}

// settle turns the close calls into steps. An infeasible one gives way to a new child.
func (r *ranked) settle(ctx context.Context, draws []float64) error {
	for tries := 0; len(r.calls) > 0; tries++ {
		if tries > patience/batch+len(r.children) {
			return errInfeasible
		}
		first := max(len(r.calls)-batch, 0)
		calls := r.calls[first:]
		for j, at := range calls {
			r.called[j] = r.children[at]
		}
		r.steps(r.called[:vector.Padded(len(calls))]) // whole vectors are quicker
		r.calls = r.calls[:first]
		for j, at := range calls {
			if i := at & (len(r.limit) - 1); !(r.constraint(r.x[j], r.y[j]) <= r.limit[i]) {
				draws[i] += r.grid.levels[r.screen.Ranks[i]].steps
				child, sure := r.screen.Child(i, r.stream.Uint64())
				if r.children[at] = child; !sure {
					r.calls = append(r.calls, at)
				}
			}
		}
	}
	return ctx.Err()
}

// steps sets x and y to the steps of at most a batch of children. The rest of a child's v is a hash of its
// random bits (the output function of SplitMix64), so that a close call gives the same step again if it wins.
func (r *ranked) steps(children []vector.Child) {
	n := len(children)
	words := r.words[:n]
	for j, child := range children {
		z := child ^ r.salt
		z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		words[j] = z ^ z>>31
	}
	vector.Uniforms(r.u[:n], r.v[:n], children, words, r.grid.size)
	r.Law.Transform(r.u[:n], r.v[:n], r.x[:n], r.y[:n])
}

// recombine sets the moves of the group that begins at some chain.
func (r *ranked) recombine(first int) {
	width := len(r.limit)
	out := r.out.part(first, first+width)
	x, y := out.X, out.Y
	clear(x)
	clear(y)
	for rank, w := range r.Weights {
		r.steps(r.children[rank*width:][:width])
		vector.AddScaled(x, w, r.x[:width])
		vector.AddScaled(y, w, r.y[:width])
	}
	r.constrain(&out, r.limit)
}
