package adaptive

import "esrepro/experiments/num/vector"

// No step is as long as this, so no farther δ makes a difference to selection.
const farthest = 1e300

// distances holds each chain's δ as delta·exp(beyond), where beyond is 0 unless delta is farthest.
// A collapsing σ therefore never overflows δ, and δ can come back. An exploding σ may round δ to 0,
// which is as good a state as any.
type distances struct {
	delta, beyond []float64
	next          []float64 // scratch
}

// move sets each δ to (δ − g)σ/σ′, given ln(σ/σ′).
func (d *distances) move(g, logShrink []float64) {
	vector.Combine(d.delta, 1, d.delta, -1, g)
	vector.Exp(d.next, logShrink)
	vector.Mul(d.next, d.next, d.delta)
	if vector.Sum(d.next) < farthest && vector.Sum(d.beyond) == 0 {
		d.delta, d.next = d.next, d.delta
		return
	}
	for i, next := range d.next {
		switch {
		case d.beyond[i] > 0: // no g has changed such a δ
			d.setFar(i, d.beyond[i]+logShrink[i])
		case next < farthest:
			d.delta[i] = next
		default:
			d.setFar(i, vector.LogOf(d.delta[i])-logFarthest+logShrink[i])
		}
	}
}

// setFar sets a δ to farthest·exp(excess).
func (d *distances) setFar(i int, excess float64) {
	if excess > 0 {
		d.delta[i], d.beyond[i] = farthest, excess
	} else {
		d.delta[i], d.beyond[i] = vector.ExpOf(logFarthest+excess), 0
	}
}

var logFarthest = vector.LogOf(farthest)
