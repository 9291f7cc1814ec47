package quadform

import (
	"math"

	"esrepro/experiments/num/vector"
)

// segmentLen is the number of nodes that are weighed together. A contour has two or three segments as a rule.
const segmentLen = 4 * vector.Lanes

// A segment holds a complex number for each of some nodes.
type segment struct{ re, im [segmentLen]float64 }

func (z *segment) at(k int) complex128 { return complex(z.re[k], z.im[k]) }

// A factor is a Term seen from the saddle point s₀. With w = (s − s₀)·inverse, it divides L(s₀)
// by (1 + w)^(m/2) exp(offset · w/(1 + w)).
type factor struct{ inverse, multiplicity, offset float64 }

// integrand sets z to exp(ds)·L(s₀ + ds)/L(s₀), for Im ds ≥ 0 and ascending |ds|.
// Simple eigenvalues share one logarithm, for as long as their product cannot overflow.
func (z *segment) integrand(factors []factor, ds *segment) {
	const largest = 1e100
	exponent, simple, reach := *ds, emptyProduct, math.Abs(ds.re[segmentLen-1])+ds.im[segmentLen-1]
	bound := 1.0 // of the product of the simple ones
	for _, f := range factors {
		if f.offset != 0 {
			exponent.subtractOffset(f, ds)
		}
		if f.multiplicity != 1 {
			repeated := emptyProduct
			repeated.times(f, ds)
			exponent.subtractLog(f.multiplicity/2, &repeated)
			continue
		}
		simple.times(f, ds)
		if bound *= 1 + f.inverse*reach; bound > largest {
			exponent.subtractLog(0.5, &simple)
			simple, bound = emptyProduct, 1
		}
	}
	exponent.subtractLog(0.5, &simple)
	vector.Cis(z.re[:], z.im[:], exponent.im[:])
	modulus := exponent.re[:]
	vector.Exp(modulus, modulus)
	vector.Mul(z.re[:], z.re[:], modulus)
	vector.Mul(z.im[:], z.im[:], modulus)
}

// subtractOffset subtracts offset · w/(1 + w).
func (z *segment) subtractOffset(f factor, ds *segment) {
	for k := range segmentLen {
		share := over(scale(f.inverse, ds.at(k)), 1+scale(f.inverse, ds.at(k)))
		z.re[k] -= f.offset * real(share)
		z.im[k] -= f.offset * imag(share)
	}
}

// subtractLog subtracts a multiple of the logarithm of a product, which it spoils.
func (z *segment) subtractLog(times float64, p *product) {
	vector.NormAndArg(p.re[:], p.im[:])
	vector.Log(p.re[:], p.re[:])
	vector.AddScaled(p.im[:], math.Pi, p.halfTurns[:])
	vector.AddScaled(z.re[:], -times/2, p.re[:])
	vector.AddScaled(z.im[:], -times, p.im[:])
}

// A product of factors 1 + w is held in the upper half-plane. Each turns it anticlockwise by less than π,
// so counting its crossings of the real axis finds the branch of its logarithm.
type product struct {
	segment
	halfTurns [segmentLen]float64
}

var emptyProduct = func() (p product) {
	for k := range p.re {
		p.re[k] = 1
	}
	return p
}()

func (p *product) times(f factor, ds *segment) {
	vector.Turn(p.re[:], p.im[:], p.halfTurns[:], f.inverse, ds.re[:], ds.im[:])
}
