package collocation

import (
	"math"
	"slices"
)

// moments are expectations of the selected step.
type moments struct{ x, y, square float64 }

// A move is the law of the selected step at one state, as in Lemma 1.
type move struct {
	feasible float64   // G = H(L_δ)
	within   []moments // over the steps within each cutoff
	cells    []*cell   // with the density of g(M*), until the plane's next move
}

// A slice is a strip with the feasible and the selected law of x on it.
type slice struct {
	*strip
	density    samples // f(x) = h₁(x) P(g ≤ δ | x)
	roughness  float64 // the error of ∫f
	selected   samples // λF^(λ−1)/G, which turns f into the density of x*
	mass, flaw float64 // the probability of x*, and its error
}

func (pl *plane) feasible(s *strip, delta float64) slice {
	f := slice{strip: s}
	if s.h[0] == 0 && s.h[order-1] == 0 {
		return f
	}
	for k, t := range gauss.node {
		f.density[k] = s.h[k] * pl.below(s.at(t), delta)
	}
	// The ends reveal a drop in f beyond the outermost nodes.
	var hidden float64
	for i, x := range [2]float64{s.lo, s.hi} {
		hidden += math.Abs(s.ends[i]*pl.below(x, delta) - gauss.ends[i].dot(&f.density))
	}
	f.roughness = s.width() * max(gauss.roughness(&f.density), gauss.node[0]*hidden-1e-14*gauss.weight.dot(&s.h))
	return f
}

// slices returns strips on which x* is resolved at a state, and G.
func (pl *plane) slices(delta float64) ([]slice, float64) {
	all := make([]slice, len(pl.strips))
	for i, s := range pl.strips {
		all[i] = pl.feasible(s, delta)
	}
	left, right := pl.strips[0].lo, pl.strips[len(pl.strips)-1].hi
	_, under, _ := pl.law.First(left)
	_, _, over := pl.law.First(right)
	under, over = under*pl.below(left, delta), over*pl.below(right, delta)
	for {
		total := under + over
		for i := range all {
			total += all[i].width() * gauss.weight.dot(&all[i].density)
		}
		finer, sum := make([]slice, 0, len(all)+8), under
		for i := range all {
			s := &all[i]
			sum = s.choose(pl.lambda, sum, total)
			if !pl.coarse(s, delta) {
				finer = append(finer, *s)
				continue
			}
			for _, half := range halve(pl, s.span, s.shell, delta/pl.cos, 0.4*pl.unitX, &s.halves, pl.newStrip) {
				finer = append(finer, pl.feasible(half, delta))
			}
		}
		pl.work += len(all) * order * arithmetic
		if len(finer) == len(all) {
			return all, total
		}
		all = finer
	}
}

// choose applies selection to a slice that has the feasible mass before on its left. It returns
// the feasible mass up to the slice's right end.
func (s *slice) choose(lambda, before, total float64) (after float64) {
	after = before + s.width()*gauss.weight.dot(&s.density)
	var best samples
	for k := range best {
		cdf := (before + s.width()*gauss.running[k].dot(&s.density)) / total
		s.selected[k] = lambda / total * math.Pow(min(max(cdf, 0), 1), lambda-1)
		best[k] = s.selected[k] * s.density[k]
	}
	top := math.Pow(after/total, lambda)
	s.mass = top - math.Pow(before/total, lambda)
	missing := max(0, math.Abs(s.mass-s.width()*gauss.weight.dot(&best))-1e-14*lambda*top)
	s.flaw = s.roughness/total*lambda*top + s.width()*gauss.roughness(&best) + missing
	return after
}

// coarse reports whether a slice must be halved.
func (pl *plane) coarse(s *slice, delta float64) bool {
	length := 1 + s.reach()/pl.unitX
	lever := math.Pow(length, pl.power)
	if !math.IsInf(delta, 1) {
		lever = length * math.Pow(max(length, delta/pl.unitG), pl.power-1) * pl.beyond(delta)
	}
	comb := s.width() > pl.widest*max(1, length/4) && s.mass*pl.beyond(delta) > 1e-3*length
	return (s.flaw*lever+s.roughness > pl.tolerance || s.flaw > 1e-3 || comb) && s.divisible(pl.unitX) && !pl.exhausted()
}

// move returns the law of the selected step at a state, which may be +Inf.
func (pl *plane) move(delta float64) move {
	for _, c := range pl.used {
		c.used, c.q, c.partial = false, samples{}, nil
	}
	pl.used = pl.used[:0]
	all, total := pl.slices(delta)
	shells := make([]moments, len(pl.cutoffs)+1)
	farthest := math.Pow(1+pl.cells[len(pl.cells)-1].hi/pl.unitG, pl.power)
	for i := range all {
		s := &all[i]
		for k, t := range gauss.node {
			x, w := s.at(t), s.selected[k]*gauss.weight[k]*s.width()
			shells[s.shell].x += w * s.density[k] * x
			shells[s.shell].square += w * s.density[k] * x * x
			if w*s.density[k]*farthest > pl.negligible {
				pl.add(pl.column(s.strip, k), w*s.h[k], delta, shells, s.shell)
			}
		}
	}
	for i := 1; i < len(shells); i++ {
		m, inner := &shells[i], shells[i-1]
		m.x, m.y, m.square = m.x+inner.x, m.y+inner.y, m.square+inner.square
	}
	return move{total, slices.Clip(shells[:len(pl.cutoffs)]), pl.used}
}

// add adds the feasible part of a column, with weight w, to its cells and to the moments of y.
func (pl *plane) add(c *column, w, delta float64, shells []moments, shell int) {
	for i := range c.pieces {
		p := &c.pieces[i]
		if p.lo >= delta {
			break
		}
		if !p.used {
			p.used, pl.used = true, append(pl.used, p.cell)
			if p.hi > delta {
				p.partial = new(gauss.upTo((delta - p.lo) / p.width()))
			}
		}
		q := &p.q
		for k, v := range &p.density {
			q[k] += w * v
		}
		y, yy := p.y, p.yy
		if p.partial != nil {
			y, yy = p.moments(pl.problem, c.x, p.partial)
		}
		m := &shells[max(shell, p.shell)]
		m.y += w * y
		m.square += w * yy
	}
	pl.work += len(c.pieces) * arithmetic
}

// integrate visits the nodes and weights of q on a part of the cell.
func (c *cell) integrate(part span, visit func(a, w float64)) {
	for k, t := range gauss.node {
		a, q := part.at(t), c.q[k]
		if part != c.span {
			q = gauss.interpolate(&c.q, (a-c.lo)/c.width())
		}
		visit(a, q*gauss.weight[k]*part.width())
	}
}
