package winners

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
)

// A pool holds proposals from one shell's tilted law. They are independent, so generations take them in turn.
type pool struct {
	shell
	last    float64 // ln(1 − U) at the shell's end
	normals []float64
	x       columns   // over normals
	values  []float64 // J
	bounds  []float64 // ln(1 − start − φ/q): a proposal is kept if its ln(1 − U) is greater
	used    int
}

// poolEntries is about the number of coordinates in a pool, which then stays in the first-level cache.
const poolEntries = 4096

// never is the ln(φ/q) of a proposal outside the shell: as good as −∞, without slow subnormal numbers.
const never = -300

// refill sees that the pool has an unused proposal.
func (p *pool) refill(of *problem, stream *random.Stream) {
	if p.used == len(p.values) {
		p.draw(of, stream)
	}
}

func (p *pool) draw(of *problem, stream *random.Stream) {
	if p.values == nil {
		size := vector.Padded(min(max(poolEntries/of.N(), 32), batch))
		p.normals, p.values, p.bounds = make([]float64, of.N()*size), make([]float64, size), make([]float64, size)
		p.x = split(p.normals, size)
	}
	p.used = 0
	stream.Normals(p.normals)
	clear(p.values)
	for i, delta := range of.Eigenvalues {
		r := 1 / (1 + float64(2*delta*p.s))
		vector.AddSquares(p.values, delta, p.x[i], of.parentAt(i)*r, math.Sqrt(r))
	}
	if p.s == 0 {
		return
	}
	bounds := p.bounds
	vector.Window(bounds, p.values, p.s, p.logNorm, p.inner, p.outer, never) // logRatio, within the shell
	vector.Exp(bounds, bounds)
	if p.start > 0 {
		floats.AddConst(p.start, bounds)
	}
	vector.Scale(bounds, -1, bounds)
	vector.Log1p(bounds, bounds)
}
