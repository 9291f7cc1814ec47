package adaptive

import "esrepro/experiments/num/vector"

// No step is as long as this, so no farther δ makes a difference to selection.
const farthest = 1e300

// distances holds each chain's δ as delta·exp(beyond), where beyond is 0 unless delta is farthest.
// A collapsing σ therefore never overflows δ, and δ can come back. An exploding σ may round δ to 0,
// which is as good a state as any.
type distances struct{ delta, beyond []float64 }

// move sets chain i's δ to (δ − g)σ/σ′, given as `next`, where σ′ = σ exp(growth).
func (d distances) move(i int, next, g, growth float64) {
	if next < farthest && d.beyond[i] == 0 {
		d.delta[i] = next
	} else {
		d.moveFar(i, g, growth)
	}
}

// moveFar is move in logarithms.
func (d distances) moveFar(i int, g, growth float64) {
	excess := vector.LogOf(d.delta[i]-g) - logFarthest + d.beyond[i] - growth
	if excess > 0 {
		d.delta[i], d.beyond[i] = farthest, excess
	} else {
		d.delta[i], d.beyond[i] = vector.ExpOf(logFarthest+excess), 0
	}
}

var logFarthest = vector.LogOf(farthest)
