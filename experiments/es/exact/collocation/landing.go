package collocation

import (
	"sort"

	"esrepro/experiments/es/exact/internal/gauss"
	"esrepro/experiments/es/exact/internal/transition"
	"esrepro/experiments/num/vector"
)

// A landing holds ∫ℓ_j(δ − g) for some measure of g: the measure of δ′, as weights at the nodes of one panel
// after another. So a state on an edge has two entries.
type landing []float64

// A lander finds landings from one state at a time.
type lander struct {
	*mesh
	chain *transition.Chain
	steps []float64 // the g that leads to each edge
	gaps  []float64 // from each node to the state, in widths of the node's panel

	sums    []gauss.Samples // for each node, by Gauss node
	reached []bool          // for each panel
	spare   [gauss.Order]gauss.Samples
}

func newLander(m *mesh, c *transition.Chain) *lander {
	size := m.panels() * len(m.nodes)
	return &lander{
		mesh: m, chain: c, steps: make([]float64, len(m.edges)), gaps: make([]float64, size),
		sums: make([]gauss.Samples, size), reached: make([]bool, m.panels()),
	}
}

// moveTo sets the state. From the upper edge of a wide panel, short steps up still use that panel's polynomial.
// This is upwinding: a value depends only on the side to which the chain drifts. Without it, the error of the
// cutoff would creep down the mesh from edge to edge.
func (l *lander) moveTo(delta float64) {
	const short = 0.005 // of the panel; so little extrapolation is stable
	for k, edge := range l.edges {
		l.steps[k] = delta - edge
		if k > 0 && l.steps[k] == 0 && l.panel(k-1).Width() > l.wide {
			l.steps[k] = -short * l.panel(k-1).Width()
		}
	}
	for k := range l.panels() {
		scale := 1 / l.panel(k).Width()
		for j, state := range l.on(k, l.states) {
			l.gaps[k*len(l.nodes)+j] = (delta - state) * scale
		}
	}
}

// land sets dst to the landing of a measure. What falls beyond the mesh is lost.
func (l *lander) land(dst landing, measure transition.Measure) {
	for i := range measure.Parts {
		p := &measure.Parts[i]
		k := sort.Search(l.panels(), func(k int) bool { return l.steps[k+1] < p.Hi })
		for ; k < l.panels() && l.steps[k] > p.Lo; k++ {
			l.add(k, p, gauss.Span{Lo: max(p.Lo, l.steps[k+1]), Hi: min(p.Hi, l.steps[k])})
		}
	}
	clear(dst)
	for k, reached := range l.reached {
		if n := len(l.nodes); reached {
			for j, scale := range l.scale {
				dst[k*n+j] = scale * gauss.Sum(&l.sums[k*n+j])
			}
			clear(l.sums[k*n : (k+1)*n])
			l.chain.Work += 2 * transition.BlockWork
		}
	}
	clear(l.reached)
	dst[0] += measure.OnConstraint
}

// add integrates over the span of a part that leads into panel k.
func (l *lander) add(k int, p *transition.Part, span gauss.Span) {
	var shifts, weights gauss.Samples
	if weights = p.Density; span != p.Span {
		p.Restrict(&weights, &p.Density, span)
	}
	n, scale := len(l.nodes), -1/l.panel(k).Width()
	gauss.Span{Lo: span.Lo * scale, Hi: span.Hi * scale}.Nodes(&shifts)
	vector.Mul(weights[:], weights[:], gauss.Weights[:])
	vector.Scale(weights[:], span.Width(), weights[:])
	vector.AddCofactors(l.sums[k*n:], l.spare[:], l.gaps[k*n:(k+1)*n], &shifts, &weights)
	l.reached[k] = true
	l.chain.Work += 3 * transition.BlockWork
}
