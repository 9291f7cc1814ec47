package selection

import "math"

// An interval is a range of a uniform u on one side of ½, in signed tails. So u falls from its start to its end.
type interval struct{ start, end float64 }

func (i interval) width() float64 { return i.end - i.start }

// at returns the signed tail at a share of the way, in (0, 1).
func (i interval) at(share float64) float64 { return i.start + float64(share*i.width()) }

// signedTail returns that of v in (0, 1): the nearer of 0 and 1, less v. It takes no branch.
func signedTail(v float64) float64 {
	const rounder = 0x1.8p52
	return float64(float64(v+rounder)-rounder) - v
}

// A band is an interval of u, with bounds on g at each of some heights of v.
type band struct {
	interval
	least, most []float64 // neither ever falls
	halves      *[2]band
}

// newBand takes the heights as signed tails.
func (p *Problem) newBand(u interval, heights []float64) band {
	const leastTail = 1e-30 // that laws accept
	b := band{interval: u, least: make([]float64, len(heights)), most: make([]float64, len(heights))}
	if u.start < 0 {
		p.enclose(min(u.end, -leastTail), u.start, heights, b.least, b.most)
	} else {
		p.enclose(u.end, max(u.start, leastTail), heights, b.least, b.most)
	}
	// Since g increases with v, a bound at one height also serves on one side of it. A NaN is passed over.
	least, most := math.Inf(-1), math.Inf(1)
	for j := range heights {
		k := len(heights) - 1 - j
		if b.least[j] > least {
			least = b.least[j]
		}
		if b.most[k] < most {
			most = b.most[k]
		}
		b.least[j], b.most[k] = least, most
	}
	return b
}

// enclose sets least[j] and most[j] to bounds on g at v[j], for every u from u0 up to u1. These lie on one
// side of ½, which may be given with either sign.
func (p *Problem) enclose(u0, u1 float64, v, least, most []float64) {
	if math.Abs(u0) == 0.5 {
		u0 = 0.5
	}
	if math.Abs(u1) == 0.5 {
		u1 = -0.5
	}
	var x, y [2]float64
	p.Law.Transform([]float64{u0, u1}, []float64{0.5, 0.5}, x[:], y[:])
	p.Law.Bounds(u0, u1, v, least, most)
	left, right := widen(x[0], -1), widen(x[1], 1)
	for j := range v {
		least[j], most[j] = p.constraint(left, widen(least[j], -1)), p.constraint(right, widen(most[j], 1))
	}
}

// widen moves x up or down by far more than the rounding error of Transform.
func widen(x, direction float64) float64 {
	const margin, smallest = 1e-9, 1e-3 // errors are relative down to this size
	return x + float64(direction*margin*(math.Abs(x)+smallest))
}
