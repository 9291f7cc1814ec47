package selection

import "math"

// An interval is a range of a uniform u on one side of ½, in signed tails. So u falls from its start to its end.
type interval struct{ start, end float64 }

func (i interval) width() float64 { return i.end - i.start }

// at returns the signed tail at a share of the way, in (0, 1).
func (i interval) at(share float64) float64 { return i.start + float64(share*i.width()) }

// leastTail is the least that laws accept.
const leastTail = 1e-30

// ends returns the signed tails of the least u and of the greatest.
func (i interval) ends() (u0, u1 float64) {
	if i.start < 0 {
		return min(i.end, -leastTail), i.start
	}
	return i.end, max(i.start, leastTail)
}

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
	b := band{interval: u, least: make([]float64, len(heights)), most: make([]float64, len(heights))}
	u0, u1 := u.ends()
	p.enclose(u0, u1, heights, b.least, b.most)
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

// enclose sets least[j] and most[j] to bounds on g at v[j], for every u from u0 up to u1.
func (p *Problem) enclose(u0, u1 float64, v, least, most []float64) {
	left, right := p.bounds(u0, u1, v, least, most)
	for j := range v {
		least[j], most[j] = p.constraint(left, least[j]), p.constraint(right, most[j])
	}
}

// bounds returns those on x, and sets low[j] and high[j] to those on y at v[j], for every u from u0 up to u1.
// These lie on one side of ½, which may be given with either sign.
func (p *Problem) bounds(u0, u1 float64, v, low, high []float64) (left, right float64) {
	if math.Abs(u0) == 0.5 {
		u0 = 0.5
	}
	if math.Abs(u1) == 0.5 {
		u1 = -0.5
	}
	var x, y [2]float64
	p.Law.Transform([]float64{u0, u1}, []float64{0.5, 0.5}, x[:], y[:])
	p.Law.Bounds(u0, u1, v, low, high)
	for j := range v {
		low[j], high[j] = widen(low[j], -1), widen(high[j], 1)
	}
	return widen(x[0], -1), widen(x[1], 1)
}

// widen moves x up or down by far more than the rounding error of Transform.
func widen(x, direction float64) float64 {
	const margin, smallest = 1e-9, 1e-3 // errors are relative down to this size
	return x + float64(direction*margin*(math.Abs(x)+smallest))
}
