package selection

import (
	"math"
	"slices"
	"testing"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// A test of the law misses a fault in one generation of a thousand. These hold every single choice to the
// literal one among the same draws.

// A recorder notes the steps that a selector asks of its law, by their u. For each that is infeasible, it notes
// the word that the selector's stream will give next, which picks the child in its place.
type recorder struct {
	step.Law
	stream   *random.Stream
	feasible func(x, y float64) bool
	steps    []recorded
	words    []uint64
}

type recorded struct{ u, x, y float64 }

func (r *recorder) Transform(u, v, x, y []float64) {
	us := slices.Clone(u)
	r.Law.Transform(u, v, x, y)
	replay := *r.stream
	for i, u := range us {
		// Padding repeats a close call, and the winner comes once more at the end: the first counts.
		if !slices.ContainsFunc(r.steps, func(s recorded) bool { return s.u == u }) {
			if r.steps = append(r.steps, recorded{u, x[i], y[i]}); !r.feasible(x[i], y[i]) {
				r.words = append(r.words, replay.Uint64())
			}
		}
	}
}

func TestScreenedChoosesAsLiteralWould(t *testing.T) {
	t.Parallel()
	const lambda, generations = 6, 300
	for _, law := range laws(t, everyKind) {
		stream := random.New(random.Seed{7})
		spy := &recorder{Law: law, stream: stream}
		p := NewProblem(law, strategy.Paper(lambda), 0.7)
		s := p.screened(stream, 1, 1) // the coarsest grid
		p.Law = spy
		for range generations {
			delta := stream.Uniform() / s.grid.perUnit
			replay, words := *stream, make([]uint64, lambda*vector.Lanes)
			spy.steps, spy.words = nil, nil
			spy.feasible = func(x, y float64) bool { return p.constraint(x, y) <= delta }
			got, err := s.Select(t.Context(), []float64{delta})
			if err != nil {
				t.Fatal(err)
			}
			// The children are the steps that the screen made, and those that it did not need to make.
			replay.Bits(words)
			steps := spy.steps
			for i := range lambda {
				spy.words = append(spy.words, words[vector.Place(0, i, lambda)])
			}
			for _, word := range spy.words {
				var u, v, x, y [1]float64
				drawn, _ := s.screen.Child(0, word)
				vector.Uniforms(u[:], v[:], []vector.Child{drawn}, []uint64{replay.Uint64()}, s.grid.size)
				if !slices.ContainsFunc(steps, func(s recorded) bool { return s.u == u[0] }) {
					law.Transform(u[:], v[:], x[:], y[:])
					steps = append(steps, recorded{u[0], x[0], y[0]})
				}
			}
			var best []child
			feasible := slices.DeleteFunc(steps, func(s recorded) bool { return p.constraint(s.x, s.y) > delta })
			for _, s := range feasible {
				best = keepBest(best, 1, child{x: s.x, y: s.y})
			}
			if len(feasible) != lambda || got.X[0] != best[0].x || got.Y[0] != best[0].y {
				t.Fatalf("%v: chose (%v, %v) among %v", law, got.X[0], got.Y[0], feasible)
			}
		}
	}
}

// holdsLiteralChoice fails unless chain i moved by the weighted mean of the best of some feasible children.
func holdsLiteralChoice(t *testing.T, p *Problem, got *Generation, i int, children []child, delta float64) {
	t.Helper()
	var best []child
	for _, c := range children {
		if c.g > delta {
			t.Fatalf("%v, %v: the child %+v is infeasible at δ = %v", p.Law, p.Strategy, c, delta)
		}
		best = keepBest(best, p.Mu(), c)
	}
	want := newGeneration(1)
	p.recombine(&want, 0, best, delta)
	for k, column := range [][]float64{got.X, got.Y, got.G, got.LogXi, got.Rest} {
		w := [][]float64{want.X, want.Y, want.G, want.LogXi, want.Rest}[k][0]
		if math.Abs(column[i]-w) > 1e-9*(1+math.Abs(w)) {
			t.Fatalf("%v, %v: field %d of the move is %v, want %v", p.Law, p.Strategy, k, column[i], w)
		}
	}
}

func TestRankedChoosesAsLiteralWould(t *testing.T) {
	t.Parallel()
	const chains, lambda = 128, 7
	for _, law := range laws(t, everyKind) {
		stream, delta := random.New(random.Seed{8}), make([]float64, chains)
		p := NewProblem(law, recombining(lambda, strategy.Resample), 0.7)
		r := p.ranked(stream, chains, 1)
		for i := range delta {
			delta[i] = stream.Uniform() / r.grid.perUnit
		}
		got, err := r.Select(t.Context(), delta)
		if err != nil {
			t.Fatal(err)
		}
		children := make([][]child, chains)
		for row := range lambda {
			r.steps(r.children[row*chains:][:chains])
			for i := range children {
				children[i] = append(children[i], child{x: r.x[i], y: r.y[i], g: p.constraint(r.x[i], r.y[i]), factor: 1})
			}
		}
		for i, d := range delta {
			holdsLiteralChoice(t, p, got, i, children[i], d)
		}
	}
}

func TestBatchedChoosesAsLiteralWould(t *testing.T) {
	t.Parallel()
	const chains, lambda = 64, 7
	for _, handling := range []strategy.Handling{strategy.Resample, strategy.Project, strategy.Reflect, strategy.Truncate} {
		stream, delta := random.New(random.Seed{9}), make([]float64, chains)
		p := NewProblem(step.Student{Nu: 2}, recombining(lambda, handling), 0.7)
		p.Tau = 0.5
		b := p.batched(stream, chains)
		for range 20 {
			for i := range delta {
				delta[i] = stream.Uniform()
			}
			replay, raw := *stream, p.batched(nil, chains).children
			got, err := b.Select(t.Context(), delta)
			if err != nil {
				t.Fatal(err)
			}
			p.sample(&replay, raw.x, raw.y, raw.g, raw.logXi)
			for i, d := range delta {
				var children []child
				for at := i; at < lambda*chains; at += chains {
					from := &raw
					if handling == strategy.Resample && raw.g[at] > d {
						from = &b.children
					}
					x, y := from.x[at], from.y[at]
					children = append(children, p.repaired(child{x, y, p.constraint(x, y), from.logXi[at], 1}, d))
				}
				holdsLiteralChoice(t, p, got, i, children, d)
			}
		}
	}
}

func TestStaircasesEncloseTheFeasibleSteps(t *testing.T) {
	t.Parallel()
	stream := random.New(random.Seed{10})
	for _, law := range laws(t, everyKind) {
		p := NewProblem(law, strategy.Paper(1e5), 0.05+stream.Uniform())
		e, delta := p.enclosureFor(1e4), stream.Uniform()*p.spread()
		for _, s := range e.staircase(min(e.levels.index(delta), e.lastLevel)).strips {
			for _, share := range []float64{1e-9, stream.Uniform(), 1 - 1e-9} {
				var x, y [2]float64
				u, ends := s.at(share), []float64{max(s.sure, 1e-9), min(s.open, 1-1e-9)}
				law.Transform([]float64{u, u}, []float64{signedTail(ends[0]), signedTail(ends[1])}, x[:], y[:])
				if s.sure > 0 && p.constraint(x[0], y[0]) > delta || s.open < 1 && p.constraint(x[1], y[1]) <= delta {
					t.Fatalf("%v: the constraint leaves the strip %+v", law, s)
				}
			}
		}
	}
}

// A sweep that never ends early makes the same first children, and then all the others.
func TestBestFirstChoosesAsLiteralWould(t *testing.T) {
	t.Parallel()
	const lambda = 30
	stream := random.New(random.Seed{15})
	for _, law := range laws(t, everyKind) {
		for _, handling := range repairs {
			p := NewProblem(law, recombining(lambda, handling), 0.02+1.5*stream.Uniform())
			b := p.bestFirst(stream, 1, int64(math.Pow(1e7, stream.Uniform())))
			for _, delta := range []float64{0, 1e-9, stream.Uniform() * p.spread(), 4 * stream.Uniform() * p.spread()} {
				for range 10 {
					replay := *stream
					got, err := b.Select(t.Context(), []float64{delta})
					if err != nil {
						t.Fatal(err)
					}
					var children []child
					b.stream = &replay
					b.start(1)
					for left := lambda; left > 0; left-- {
						b.advance(1, left)
						b.draw(1)
						c := child{x: b.children.x[0], y: b.children.y[0], g: b.children.g[0], factor: 1}
						if handling == strategy.Truncate {
							c.factor = b.children.factor[0]
						}
						if children = append(children, c); c.x > b.tiles[0].bound {
							t.Fatalf("%v, %v: x = %v in the tile %+v", law, handling, c.x, b.tiles[0])
						}
					}
					b.stream = stream
					holdsLiteralChoice(t, p, got, 0, children, delta)
				}
			}
		}
	}
}
