package selection

import (
	"context"
	"math"
	"sort"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// descending draws only the best μ of λ resampled children, at a cost that does not grow with λ.
//
// Sweep t = 1 − u upwards, so that x falls. With n children still to come, the next one appears at the
// rate n/F(t) for each unit of feasible mass, where F(t) is the feasible mass beyond t. F is not known, but
// a staircase gives a set of known mass S ≤ F that is surely feasible. So candidates are proposed at the
// greater rate n/S, and a feasible one is kept with the chance S/F (thinning, after Lewis and Shedler).
// That is the chance that a feasible draw beyond t lands in the set, so one such draw decides, and the law
// is exactly that of Literal.
type descending struct {
	*Problem
	stream *random.Stream
	out    Generation
	floor  float64 // see levelOf
	known  map[uint64]*staircase

	best   []child
	point  struct{ u, v, x, y [1]float64 }
	supply supply
	pool   struct {
		t, v, x, y [batch]float64
		left       int
	}
}

func (p *Problem) descending(s *random.Stream, chains int) *descending {
	// The winner's x depends on δ over a fraction of the spread of g at a given x.
	var x, y [2]float64
	p.Law.Transform([]float64{0.5, 0.5}, []float64{-0.25, 0.25}, x[:], y[:])
	_, exponent := math.Frexp(max(p.Sin*(y[1]-y[0])/2, p.spread()/1024))
	return &descending{
		Problem: p, stream: s, out: newGeneration(chains), floor: math.Ldexp(1, exponent), known: map[uint64]*staircase{},
	}
}

func (d *descending) Select(ctx context.Context, delta []float64) (*Generation, error) {
	for i, limit := range delta {
		level := levelOf(limit, d.floor)
		stairs := d.known[level]
		if stairs == nil {
			stairs = d.staircase(level, d.floor)
			d.known[level] = stairs
		}
		if err := d.sweep(ctx, stairs, limit); err != nil {
			return nil, err
		}
		d.recombine(&d.out, i, d.best, limit)

		const counted = 8 // children whose draws stand for those of all
		d.out.Draws[i] = 0
		for range counted {
			_, draws, err := d.supply.take(ctx, d.Problem, d.stream, limit)
			if err != nil {
				return nil, err
			}
			d.out.Draws[i] += float64(draws) * float64(d.Lambda) / counted
		}
	}
	return &d.out, nil
}

// sweep sets d.best to the best μ children.
func (d *descending) sweep(ctx context.Context, stairs *staircase, delta float64) error {
	d.best = d.best[:0]
	strips := stairs.strips[:stairs.usable]
	for hazard := 0.0; len(d.best) < d.Mu(); {
		hazard -= vector.LogOf(d.stream.Uniform()) / float64(d.Lambda-len(d.best))
		i := sort.Search(len(strips), func(i int) bool { return strips[i].hazard > hazard })
		if i == len(strips) {
			return d.finish(ctx, stairs.strips[i].start, delta)
		}
		s, p := &strips[i], &d.point
		t := max(s.end-(s.hazard-hazard)*s.sureAfter/s.open, s.start)
		p.u[0], p.v[0] = signedTail(t), signedTailOfV(s.open*d.stream.Uniform())
		d.Law.Transform(p.u[:], p.v[:], p.x[:], p.y[:])
		if g := d.constraint(p.x[0], p.y[0]); g <= delta {
			at, err := d.beyond(ctx, t, delta)
			if err != nil {
				return err
			}
			if j := stairs.find(d.pool.t[at]); j > i && d.pool.v[at] < stairs.strips[j].sure {
				d.best = append(d.best, child{x: p.x[0], y: p.y[0], g: g, factor: 1})
			}
		}
	}
	return nil
}

// finish draws all the children that are still to come, beyond t. It is rare unless little mass is sure.
func (d *descending) finish(ctx context.Context, t, delta float64) error {
	for range d.Lambda - len(d.best) {
		at, err := d.beyond(ctx, t, delta)
		if err != nil {
			return err
		}
		x, y := d.pool.x[at], d.pool.y[at]
		d.best = keepBest(d.best, d.Mu(), child{x: x, y: y, g: d.constraint(x, y), factor: 1})
	}
	return nil
}

// beyond returns the place in the pool of a fresh feasible draw beyond t.
func (d *descending) beyond(ctx context.Context, t, delta float64) (int, error) {
	p := &d.pool
	for range patience {
		if p.left == 0 {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			for k := range batch {
				p.t[k], p.v[k] = d.stream.Uniform(), d.stream.Uniform()
				p.x[k], p.y[k] = signedTail(p.t[k]), signedTailOfV(p.v[k])
			}
			d.Law.Transform(p.x[:], p.y[:], p.x[:], p.y[:])
			p.left = batch
		}
		if p.left--; p.t[p.left] > t && d.constraint(p.x[p.left], p.y[p.left]) <= delta {
			return p.left, nil
		}
	}
	return 0, errInfeasible
}
