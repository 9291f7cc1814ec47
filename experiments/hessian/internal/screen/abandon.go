package screen

import (
	"context"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// abandon is the method off the optimum, where a short mutation is no sign of a good candidate. It
// draws coordinates in stages, largest eigenvalue first, and after each stage drops the candidates
// whose partial sum has passed their generation's limit.
type abandon struct {
	*Problem
	stream *random.Stream
	stage  int // coordinates in a stage

	coordinates  [][]float64 // of the candidates alive at each coordinate's stage
	from         [][]int32   // for each stage, the places that its survivors had in it
	owner        []int32     // the generation of each candidate alive
	sum          []float64
	ones, square []float64
}

// opening is the number of candidates that set a generation's first limit.
const opening = 8

func newAbandon(p *Problem, s *random.Stream) *abandon {
	n := len(p.eigenvalues)
	size := vector.Padded(min(1024, max(64, groupBytes/8/n)))
	a := &abandon{Problem: p, stream: s, stage: min(3+n/12, 8), owner: make([]int32, size),
		sum: make([]float64, size), ones: make([]float64, size), square: make([]float64, size)}
	for i := range size {
		a.ones[i] = 1
	}
	for i := range n {
		a.coordinates = append(a.coordinates, make([]float64, size))
		if i%a.stage == 0 {
			a.from = append(a.from, make([]int32, size))
		}
	}
	return a
}

func (a *abandon) group() int { return len(a.sum) / opening }

func (a *abandon) run(ctx context.Context, e *elite, first, end int) error {
	for done := 0; done < a.lambda; {
		if err := ctx.Err(); err != nil {
			return err
		}
		each := min(a.lambda-done, len(a.sum)/(end-first), max(opening, done))
		alive := (end - first) * each
		for g := first; g < end; g++ {
			owners := a.owner[(g-first)*each:][:each]
			for i := range owners {
				owners[i] = int32(g)
			}
		}
		clear(a.sum)
		for stage := 0; stage < len(a.from) && alive > 0; stage++ {
			alive = a.advance(stage, alive, e.limit)
		}
		for i, g := range a.owner[:alive] {
			if a.sum[i] < e.limit[g] {
				a.record(e.y, e.admit(int(g), a.sum[i]), i)
			}
		}
		done += each
	}
	return nil
}

// span returns the coordinates of a stage.
func (a *abandon) span(stage int) (first, end int) {
	end = len(a.eigenvalues) - stage*a.stage
	return max(end-a.stage, 0), end
}

// advance draws one stage for the candidates alive, and returns how many survive it.
func (a *abandon) advance(stage, alive int, limit []float64) int {
	n := min(ceilDiv(alive, 2*vector.Lanes)*2*vector.Lanes, len(a.sum))
	first, end := a.span(stage)
	for c := first; c < end; c++ {
		x := a.coordinates[c][:n]
		a.stream.Normals(x)
		vector.AddScaled(x, a.parent[c], a.ones[:n])
		vector.Mul(a.square, x, x)
		vector.AddScaled(a.sum, a.eigenvalues[c], a.square[:n])
	}
	sum, owner, from, kept := a.sum[:alive], a.owner[:alive], a.from[stage][:alive], 0
	for i, s := range sum {
		g := owner[i]
		sum[kept], owner[kept], from[kept] = s, g, int32(i)
		kept += count(s < limit[g])
	}
	return kept
}

// record copies the survivor at a place of the last stage to column k.
func (a *abandon) record(y [][]float64, k, place int) {
	for stage := len(a.from) - 1; stage >= 0; stage-- {
		place = int(a.from[stage][place])
		first, end := a.span(stage)
		for c := first; c < end; c++ {
			y[c][k] = a.coordinates[c][place]
		}
	}
}
