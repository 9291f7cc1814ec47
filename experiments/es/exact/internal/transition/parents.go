package transition

import (
	"math"

	"esrepro/experiments/es/exact/internal/gauss"
	"esrepro/experiments/num/vector"
)

// Parents is the joint law of the best μ children. Given the x of the next best, the threshold, they are
// independent, and each follows the law of a child above the threshold.
type Parents struct {
	// Columns holds the measure of g in each column that may hold a parent.
	Columns []Measure
	// Thresholds is a quadrature rule over the threshold.
	Thresholds []Thresholds

	parts  []Part
	shares []gauss.Samples
}

// Thresholds are the nodes of one slice.
type Thresholds struct {
	Probability gauss.Samples
	// Shares[c][k] is the factor of Columns[c] in the law of a parent, given threshold k.
	Shares []gauss.Samples
}

// Mean returns, for each threshold, the mean for a parent of what has the given integral over each column.
func (t *Thresholds) Mean(integrals []float64) (means gauss.Samples) {
	vector.AddRows(&means, integrals, t.Shares)
	return means
}

// A place is the node of a column.
type place struct {
	*sheet
	slice, node int
}

// recombine completes a move of μ > 1 parents.
func (t *Table) recombine(m *Move) {
	if !t.Strategy.EqualWeights() {
		for i := range m.Within {
			m.Within[i].Square = math.NaN()
		}
		return
	}
	if m.Parents == nil {
		m.Parents = new(Parents)
	}
	p := m.Parents
	*p = Parents{p.Columns[:0], p.Thresholds[:0], p.parts[:0], p.shares[:0]}
	places := t.addColumns(p)
	var total float64
	for _, s := range t.sheets {
		ranks := s.ranks()
		for i := range s.slices {
			total += s.addThresholds(p, i, ranks[i*ranksPerSlice:], places)
		}
	}
	m.Defect += math.Abs(total - 1)
	if !t.OnlyX {
		// E|mean|² = E|M|²/μ + (1 − 1/μ)·E|E[M | threshold]|²
		share, between := 1/float64(t.Strategy.Mu()), t.squaredMean(p, places)
		for i := range m.Within {
			m.Within[i].Square = share*m.Within[i].Square + (1-share)*between
		}
	}
}

// addColumns lists the columns that may hold a parent, and returns their places.
func (t *Table) addColumns(p *Parents) (places []place) {
	for _, s := range t.sheets {
		negligible := s.negligibleColumn
		for i := range s.slices {
			sl := &s.slices[i]
			for k, f := range sl.density {
				// A threshold interpolates between all the columns of its slice, however low their own weight.
				if math.Abs(f)*sl.ends[1]*sl.Width() <= negligible {
					continue
				}
				column := Measure{OnConstraint: f}
				if c, from := &sl.columns[k], len(p.parts); !s.onConstraint() {
					for j := range s.live(c) {
						p.parts = s.appendPart(p.parts, c.pieces[j].Span, &c.densities[j])
					}
					column = Measure{Parts: p.parts[from:]}
				}
				p.Columns, places = append(p.Columns, column), append(places, place{s, i, k})
			}
		}
	}
	return places
}

// addThresholds adds the nodes of the i-th slice, which have the given ranks, and returns their probability.
func (s *sheet) addThresholds(p *Parents, i int, ranks []float64, places []place) float64 {
	sl := &s.slices[i]
	var probability gauss.Samples
	for k, f := range sl.density {
		if chance := s.thresholdDensity(ranks[k]) * f / s.total * gauss.Weights[k] * sl.Width(); chance > s.Negligible {
			probability[k] = chance
		}
	}
	if probability == (gauss.Samples{}) {
		return 0
	}
	from := len(p.shares)
	p.shares = append(p.shares, make([]gauss.Samples, len(places))...)
	shares := p.shares[from:]
	for k := range probability {
		if probability[k] > 0 && !sharesAbove(shares, k, s.x(sl.columns[k].v), places) {
			probability[k] = 0
		}
	}
	p.Thresholds = append(p.Thresholds, Thresholds{probability, shares})
	s.Work += 4 * gauss.Order * len(places)
	return gauss.Sum(&probability)
}

// sharesAbove sets lane k of shares to the quadrature weights of the law of a child above x. It reports whether
// there is any mass there.
func sharesAbove(shares []gauss.Samples, k int, x float64, places []place) bool {
	var mass float64
	var weights gauss.Samples
	for c, at := range places {
		sl := &at.slices[at.slice]
		if c == 0 || at.slice != places[c-1].slice || at.sheet != places[c-1].sheet {
			weights = weightsAbove(sl.Span, at.v(x))
		}
		shares[c][k] = weights[at.node]
		mass += weights[at.node] * sl.density[at.node]
	}
	scale := 1 / mass
	if !(mass > 0) {
		scale = 0
	}
	for c := range shares {
		shares[c][k] *= scale
	}
	return mass > 0
}

// weightsAbove returns the weights of the integral over the part of a span beyond v.
func weightsAbove(span gauss.Span, v float64) (weights gauss.Samples) {
	if v >= span.Hi {
		return weights
	}
	if v > span.Lo {
		weights = gauss.UpTo(span.Share(v))
	}
	vector.Combine(weights[:], -span.Width(), weights[:], span.Width(), gauss.Weights[:])
	return weights
}

// squaredMean returns the mean over the threshold of |E[M | threshold]|², for a parent's step M.
func (t *Table) squaredMean(p *Parents, places []place) (sum float64) {
	xs, ys, shells := make([]float64, len(places)), make([]float64, len(places)), make([]Moments, len(t.Cutoffs)+1)
	for c, at := range places {
		sl := &at.slices[at.slice]
		clear(shells)
		at.addMoments(shells, sl, at.node, 1)
		xs[c] = sl.density[at.node] * at.x(sl.columns[at.node].v)
		for _, m := range shells {
			ys[c] += m.Y
		}
	}
	for i := range p.Thresholds {
		thresholds := &p.Thresholds[i]
		x, y := thresholds.Mean(xs), thresholds.Mean(ys)
		for k, probability := range thresholds.Probability {
			sum += probability * (x[k]*x[k] + y[k]*y[k])
		}
	}
	return sum
}
