package marginal

import (
	"math"
	"sync"
)

// A table holds a quantile function as polynomials of degree 7, on 16 pieces of each octave of
// each tail. The sign, the exponent and the top of the mantissa of a signed tail pick the piece,
// and the rest of the mantissa is the polynomial's argument, from −2⁶³ to 2⁶³.
type table struct {
	pieces [2 * slots][terms]float64 // for each slot, the right tail and then the left
	beyond func(t float64) float64
}

const (
	terms     = 8
	pieceBits = 4
	restBits  = 52 - pieceBits
	octaves   = 24

	slots      = octaves<<pieceBits + 1 // the last holds the median
	firstPiece = (1022 - octaves) << pieceBits
)

// symmetricTable returns the table of a symmetric law, which is built on first use.
func symmetricTable(m Marginal) func() *table {
	return sync.OnceValue(func() *table {
		tab := &table{beyond: m.Quantile}
		for i := range slots - 1 {
			start := uint64(firstPiece+i) << restBits
			octave := math.Float64frombits(start >> 52 << 52)
			middle := math.Float64frombits(start | 1<<(restBits-1))
			right := interpolate(func(z float64) float64 { return m.Quantile(middle + float64(octave*z/(2<<pieceBits))) })
			for k, c := range right {
				c = math.Ldexp(c, -63*k)
				tab.pieces[2*i][k], tab.pieces[2*i+1][k] = c, -c
			}
		}
		return tab
	})
}

// interpolate returns the coefficients of the polynomial that meets f at the Chebyshev nodes of [−1, 1].
func interpolate(f func(z float64) float64) (c [terms]float64) {
	nodes := [terms]float64{-0.9808, -0.8315, -0.5556, -0.1951, 0.1951, 0.5556, 0.8315, 0.9808}
	for i := range nodes {
		c[i] = f(nodes[i])
	}
	for k := 1; k < terms; k++ { // divided differences
		for i := terms - 1; i >= k; i-- {
			c[i] = (c[i] - c[i-1]) / (nodes[i] - nodes[i-k])
		}
	}
	for k := terms - 2; k >= 0; k-- { // from Newton's basis to powers
		for i := k; i < terms-1; i++ {
			c[i] -= float64(nodes[k] * c[i+1])
		}
	}
	return c
}

func (tab *table) quantiles(dst, t []float64) {
	for i := tab.within(dst, t); i < len(t); i += tab.within(dst[i:], t[i:]) {
		dst[i] = tab.beyond(t[i])
		i++
	}
}

// within fills dst up to the first tail that lies beyond the table, and returns its index.
// It calls nothing, so that its loop stays in registers.
func (tab *table) within(dst, t []float64) int {
	dst = dst[:len(t)]
	pieces := &tab.pieces
	for i, tail := range t {
		bits := math.Float64bits(tail)
		slot := bits<<1>>(restBits+1) - firstPiece
		if slot >= slots {
			return i
		}
		c := &pieces[2*slot+bits>>63]
		z := float64(int64(bits<<(64-restBits)) + math.MinInt64)
		zz := z * z // Estrin's scheme
		low := float64((float64(c[3]*z)+c[2])*zz) + (float64(c[1]*z) + c[0])
		high := float64((float64(c[7]*z)+c[6])*zz) + (float64(c[5]*z) + c[4])
		dst[i] = float64(high*(zz*zz)) + low
	}
	return len(t)
}
