package winners

import (
	"errors"
	"math"

	"esrepro/experiments/hessian/quadform"
)

// The hazard of a value ψ is −ln(1 − F(ψ)). Candidates' hazards are independent Exp(1) draws.

// logHazard returns ln(−ln(1 − F)) at a point.
func logHazard(p quadform.Point) float64 {
	if p.LogCDF < -40 {
		return p.LogCDF
	}
	if p.LogCDF < -1 {
		return math.Log(-math.Log1p(-p.CDF()))
	}
	return math.Log(-p.LogSurvival)
}

// atHazard returns a point whose hazard is within 1% of the given one.
func atHazard(law *quadform.Law, hazard float64) quadform.Point {
	return law.Seek(math.Log(math.Expm1(hazard)), 0.01, law.At(law.Mean()))
}

// A knot ties x = ln ψ to h = ln hazard.
type knot struct{ h, x, slope float64 }

func newKnot(p quadform.Point) knot {
	h, x := logHazard(p), math.Log(p.Psi)
	return knot{h, x, math.Exp(h + p.LogSurvival - p.LogPDF - x)}
}

// A piece is the Hermite cubic for x between two knots, in powers of h − from.
type piece struct {
	from, to float64
	c        [4]float64
}

func newPiece(a, b knot) piece {
	width := b.h - a.h
	secant := (b.x - a.x) / width
	return piece{a.h, b.h, [4]float64{
		a.x, a.slope, (3*secant - 2*a.slope - b.slope) / width, (a.slope + b.slope - 2*secant) / (width * width),
	}}
}

func (p *piece) at(h float64) float64 {
	t := h - p.from
	return p.c[0] + t*(p.c[1]+t*(p.c[2]+t*p.c[3]))
}

func (p *piece) slope(h float64) float64 {
	t := h - p.from
	return p.c[1] + t*(2*p.c[2]+3*t*p.c[3])
}

// An inverse gives ln ψ from the log hazard, to 1e-9.
type inverse struct {
	pieces []piece
	guide  [1024]int32 // for each of some equal steps in h, the piece in which it starts
	scale  float64     // steps per unit of h
}

// maxHalvings bounds the work for a table. A law whose density is the slope of its CDF needs up to a thousand.
// If it is not, halving a piece only halves its error, and millions would be needed.
const maxHalvings = 20_000

var errRoughLaw = errors.New("the CDF and the density of J contradict each other, so the direct sampler cannot " +
	"invert them; use screened")

// newInverse tabulates a law between two hazards.
func newInverse(law *quadform.Law, least, greatest float64) (*inverse, error) {
	lo, hi := newKnot(atHazard(law, least/2)), newKnot(atHazard(law, greatest*1.1))
	pieces, err := tabulate(lo, hi, func(x float64) knot { return newKnot(law.At(math.Exp(x))) })
	if err != nil {
		return nil, err
	}
	v := &inverse{pieces: pieces}
	v.scale = float64(len(v.guide)) / (hi.h - lo.h)
	at := 0
	for i := range v.guide {
		for v.pieces[at].to < lo.h+float64(i)/v.scale {
			at++
		}
		v.guide[i] = int32(at)
	}
	return v, nil
}

// tabulate returns pieces from lo to hi, given the knot at any x. Halving a piece divides its error by 16.
func tabulate(lo, hi knot, knotAt func(x float64) knot) (pieces []piece, err error) {
	a, ends := lo, []knot{hi} // the ends still to be reached, the nearest last
	for halvings := 0; len(ends) > 0; {
		b := ends[len(ends)-1]
		middle, whole := knotAt((a.x+b.x)/2), newPiece(a, b)
		// The slope shows an error that changes sign in the middle.
		miss := math.Abs(whole.at(middle.h)-middle.x) + (b.h-a.h)*math.Abs(whole.slope(middle.h)-middle.slope)
		// A piece must be short for its middle to tell its error, and for one tilt to suit all of it.
		if b.h-a.h <= 2 && miss <= 1e-8 {
			pieces = append(pieces, newPiece(a, middle), newPiece(middle, b))
			a, ends = b, ends[:len(ends)-1]
			continue
		}
		if halvings++; halvings > maxHalvings {
			return nil, errRoughLaw
		}
		ends = append(ends, middle)
	}
	return pieces, nil
}

// find returns the index of the piece that holds h.
func (v *inverse) find(h float64) int {
	at := int(v.guide[min(max(int((h-v.pieces[0].from)*v.scale), 0), len(v.guide)-1)])
	for h > v.pieces[at].to && at+1 < len(v.pieces) {
		at++
	}
	return at
}
