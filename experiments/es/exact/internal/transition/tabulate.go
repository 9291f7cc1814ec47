package transition

import (
	"math"
	"slices"

	"esrepro/experiments/es/exact/internal/gauss"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/vector"
)

// A tabulation is the fitting of one column. A store has one, whose slices it uses again and again.
type tabulation struct {
	*sheet
	column                 *column
	line                   line
	kinks                  []float64
	edges                  []float64
	nodes, xs, ys, samples gauss.Samples
	pieces                 []piece
	densities              []gauss.Samples
	total                  float64 // the mass so far
	keptGain               float64 // the column's gain, for an error in its mass below a cut
}

// tabulate fits polynomials to a column.
func (s *sheet) tabulate(c *column) {
	t := &s.store.tabulation
	*t = tabulation{
		sheet: s, column: c, line: s.line(c.v),
		kinks: t.kinks[:0], edges: t.edges, pieces: t.pieces[:0], densities: t.densities[:0],
	}
	if s.repairs() {
		t.addKinks(0, s.Shape.X.Kinks)
		t.addKinks(1, s.Shape.Y.Kinks)
		for _, root := range s.cells {
			t.coverByDensity(root)
		}
	} else {
		t.keptGain = c.gain * s.Lever(math.Abs(c.v)/s.unit)
		t.coverAll()
	}
	c.tabulated, c.pieces, c.densities = true, s.store.pieces.clone(t.pieces), s.store.densities.clone(t.densities)
	c.total, c.endsEarly = t.total, t.isGap(c.marginal)
	c.indices = s.store.indices.take(len(c.pieces))
	for i, p := range c.pieces {
		c.indices[i] = s.sums.indexOf(p.cell)
	}
}

// addKinks adds the b at which one coordinate of the step takes some values.
func (t *tabulation) addKinks(coordinate int, values []float64) {
	for _, v := range values {
		t.kinks = append(t.kinks, (v-t.line.origin[coordinate])/t.line.direction[coordinate])
	}
}

// coverAll covers the ladder of cells, on the feasible sheet.
func (t *tabulation) coverAll() {
	c, first := t.column, len(t.cells)/2
	t.edges = slices.Grow(t.edges[:0], len(t.cells)+1)
	edges := t.edges[:len(t.cells)+1] // the mass up to each edge
	for edges[first] = t.cumulative(c, t.cells[first].Lo); first > 0 && edges[first] > 0; first-- {
		edges[first-1] = t.cumulative(c, t.cells[first-1].Lo)
	}
	t.addKinks(1, c.kinks)
	for i := first; i < len(t.cells); i++ {
		if i >= len(t.cells)/2 {
			if edges[i+1] = edges[i]; edges[i] < c.marginal {
				edges[i+1] = t.cumulative(c, t.cells[i].Hi)
			}
		}
		t.cover(t.cells[i], gauss.Span{Lo: edges[i], Hi: edges[i+1]})
		// Once the CDF has rounded to 1, only the density shows where the tail ends.
		if n := len(t.pieces); edges[i+1] >= c.marginal && (n == 0 || t.pieces[n-1].Hi < t.cells[i].Hi) {
			return
		}
	}
}

// cover appends the pieces on a cell of the feasible sheet, over which the column's mass runs through a span.
// That reveals a ridge that slips between the nodes, and corrects the mass of a rough piece.
func (t *tabulation) cover(ce *cell, cumulative gauss.Span) {
	const (
		resolution = 2e-16 // of a CDF near 1
		cdfError   = 1e-12 // the relative error that a CDF may have
	)
	c, mass := t.column, cumulative.Width()
	if t.drops(ce, mass+resolution*cumulative.Hi) {
		return
	}
	// A cell that was far too rough for the last column is so for its neighbours, which spares evaluating it.
	const farTooRough = 300
	if t.tooRough(ce, ce.roughness*mass/farTooRough, mass, ce.Width()/t.UnitG) {
		t.coverHalves(ce, cumulative)
		return
	}
	_, lo := t.line.at(ce.Lo)
	gauss.Span{Lo: lo, Hi: lo + ce.Width()/t.Sin}.Nodes(&t.samples)
	c.section.Densities(t.samples[:], t.samples[:])
	vector.Scale(t.samples[:], 1/t.Sin, t.samples[:])
	t.Work += gauss.Order*t.Shape.Cost/2 + 4*BlockWork

	summary := gauss.Summarise(&t.samples)
	seen := ce.Width() * summary.Moments[0]
	missed := gauss.Positive(math.Abs(seen-mass) - cdfError*cumulative.Hi)
	if t.drops(ce, seen+missed) {
		return
	}
	// Misplaced mass stays within its cell, so a short cell may be rough.
	errEst := ce.Width()*summary.Error + missed
	distance := ce.Width() / t.UnitG
	if missed > mass/10 { // a ridge between the nodes is misplaced alike in every column, so the errors add up
		distance *= cancellation
	}
	if t.tooRough(ce, errEst, seen+missed, distance) {
		if _, kinked := kinkIn(ce.Span, t.kinks); !kinked {
			ce.roughness = errEst / (seen + missed)
		}
		t.coverHalves(ce, cumulative)
		return
	}
	if missed > 0 {
		for k := range t.samples { // by a factor if the mass is nearly right, and else to a flat density
			if t.samples[k] *= mass / seen; !(missed < mass/2) {
				t.samples[k] = mass / ce.Width()
			}
		}
		summary = gauss.Summarise(&t.samples)
	}
	t.accept(ce, cumulative.Lo, summary, t.keptGain*errEst > t.Tolerance)
}

func (t *tabulation) coverHalves(ce *cell, cumulative gauss.Span) {
	halves := divide(ce.Span, ce.shell, t.kinks, t.UnitG, &ce.halves, t.newCell)
	for i, part := range cumulative.Split(t.cumulative(t.column, halves[0].Hi)) {
		t.cover(halves[i], part)
	}
}

// coverByDensity appends the pieces on a cell of the repaired sheet, where there is no CDF. Instead, a cell
// is divided unseen until it is too short to step over the bulk of the law.
func (t *tabulation) coverByDensity(ce *cell) {
	_, kinked := kinkIn(ce.Span, t.kinks)
	if !kinked && !t.oversteps(ce) || !divisible(ce.Span, 0) {
		ce.Nodes(&t.nodes)
		for k, b := range t.nodes {
			t.xs[k], t.ys[k] = t.line.at(b)
		}
		step.Densities(t.Law, t.samples[:], t.xs[:], t.ys[:])
		for k, b := range t.nodes {
			if t.samples[k] /= t.Sin; t.radial() {
				t.samples[k] *= -b
			}
		}
		t.Work += gauss.Order*t.Shape.Cost + 4*BlockWork
		summary := gauss.Summarise(&t.samples)
		seen, errEst := ce.Width()*summary.Moments[0], ce.Width()*summary.Error
		if t.drops(ce, seen) {
			return
		}
		if !t.tooRough(ce, errEst, seen, max(1, ce.Width()/t.UnitG)) {
			t.accept(ce, t.total, summary, false)
			return
		}
	}
	for _, half := range divide(ce.Span, ce.shell, t.kinks, t.UnitG, &ce.halves, t.newCell) {
		t.coverByDensity(half)
	}
}

// oversteps reports whether either coordinate of the step changes across a cell by much more than its
// scale, or than its distance from the centre of the law.
func (t *tabulation) oversteps(ce *cell) bool {
	const longest = 8 // in units; the nodes are then at most 0.8 apart
	for i, margin := range [2][2]float64{{t.Shape.X.Centre, t.UnitX}, {t.Shape.Y.Centre, t.UnitY}} {
		from := (t.line.origin[i] + ce.Lo*t.line.direction[i] - margin[0]) / margin[1]
		to := from + ce.Width()*t.line.direction[i]/margin[1]
		if distance := max(min(from, to), -max(from, to), 0); math.Abs(to-from) > longest*(1+distance) {
			return !t.Exhausted()
		}
	}
	return false
}

// drops reports whether so much mass on a cell can be left out.
func (t *tabulation) drops(ce *cell, mass float64) bool {
	return !(t.column.gain*mass*ce.slope*(1+ce.Reach()/t.UnitG) > t.Negligible) || t.Exhausted()
}

// tooRough reports whether a piece must be divided, given its error, its mass, and the distance in units
// by which the error may be misplaced. The less a piece is resolved, the less of its error cancels.
func (t *tabulation) tooRough(ce *cell, errEst, mass, distance float64) bool {
	effect := t.column.gain * ce.slope * errEst * distance
	if effect*cancellation <= t.Tolerance {
		return false
	}
	rough := effect*(unresolved*mass+cancellation*errEst) > t.Tolerance*unresolved*mass ||
		slices.ContainsFunc(t.kinks, func(b float64) bool { return endsAt(ce.Span, b) })
	return rough && divisible(ce.Span, t.UnitG)
}

// isGap reports whether the mass that was dropped since the last piece, up to some cumulative mass, matters.
func (t *tabulation) isGap(cumulative float64) bool {
	const manyCells, rounding = 30, 1e-14
	return t.keptGain*(cumulative*(1-rounding)-t.total) > manyCells*t.Negligible
}

func (t *tabulation) accept(ce *cell, before float64, summary gauss.Summary, rough bool) {
	p := piece{cell: ce, before: before, rough: rough, afterGap: t.isGap(before)}
	for i, m := range summary.Moments {
		p.moments[i] = ce.Width() * m
	}
	t.pieces, t.densities, t.total = append(t.pieces, p), append(t.densities, t.samples), before+p.moments[0]
}
