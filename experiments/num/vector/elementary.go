package vector

import "math"

const (
	// ln 2 in two parts, such that k·ln2High is exact for any exponent k.
	ln2High = 0x1.62e42fefp-1
	ln2Low  = math.Ln2 - ln2High

	minNormal = 0x1p-1022
	oneBits   = 0x3ff << 52
	rootHalf  = 0x3fe6a09e667f3bcd // the bits of √½
	fraction  = 1<<52 - 1
	rounder   = 0x1.8p52 // x + rounder holds round(x) in its low bits

	// Beyond these, eˣ is 0 or +Inf, and eˣ − 1 is −1.
	expMin, expMax, expm1Min = -746, 710, -40

	leastTail, expTailMin = 1e-300, -690.7
)

// Taylor coefficients, from the constant term up. The first one omitted is below 1e-16.
var (
	// (2 atanh(s) − 2s)/s³ in s², for |s| < 0.172.
	atanhTerms = [...]float64{2. / 3, 2. / 5, 2. / 7, 2. / 9, 2. / 11, 2. / 13, 2. / 15, 2. / 17, 2. / 19}
	// (eʳ − 1 − r)/r², for |r| < 0.347.
	expTerms = [...]float64{1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880,
		1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800}
)

// A form is a variant of the logarithm or the exponential.
type form int

const (
	ordinary   form = iota // ln x and eˣ
	nearOne                // ln(1 + x) and eˣ − 1
	signedTail             // ln u of the signed tail of u, and the signed tail of eˣ
)

// Log sets dst to ln x. The slices may be the same.
func Log(dst, x []float64) { logs(dst, x, ordinary, LogOf) }

// Log1p sets dst to ln(1 + x).
func Log1p(dst, x []float64) { logs(dst, x, nearOne, Log1pOf) }

// LogTails sets dst to ln u, for the signed tails of u (see Tail).
func LogTails(dst, t []float64) { logs(dst, t, signedTail, logTailOf) }

// Exp sets dst to eˣ.
func Exp(dst, x []float64) { exps(dst, x, ordinary, ExpOf) }

// Expm1 sets dst to eˣ − 1.
func Expm1(dst, x []float64) { exps(dst, x, nearOne, Expm1Of) }

// ExpTails sets dst to the signed tails of eˣ, for x ≤ 0. No tail is smaller than 1e-300.
func ExpTails(dst, x []float64) { exps(dst, x, signedTail, expTailOf) }

func logs(dst, x []float64, f form, plain func(float64) float64) {
	n := whole(len(x))
	if n == 0 || !wideLog(dst, x[:n], f) {
		n = 0
	}
	apply(dst[n:], x[n:], plain)
}

func exps(dst, x []float64, f form, plain func(float64) float64) {
	n := whole(len(x))
	if n > 0 {
		wideExp(dst, x[:n], f)
	}
	apply(dst[n:], x[n:], plain)
}

func apply(dst, x []float64, f func(float64) float64) {
	for i, v := range x {
		dst[i] = f(v)
	}
}

// LogOf returns ln x. With x = 2ᵏ(1 + f) and s = f/(2 + f), that is k ln 2 + 2 atanh s.
func LogOf(x float64) float64 {
	bias := 1023
	if !(x >= minNormal && x <= math.MaxFloat64) {
		if !(x > 0 && x < minNormal) {
			return math.Log(x) // ±Inf or NaN
		}
		x, bias = x*0x1p54, bias+54
	}
	b := math.Float64bits(x) + (oneBits - rootHalf)
	k := float64(int(b>>52) - bias)
	f := math.Float64frombits(b&fraction+rootHalf) - 1
	s := f / (2 + f)
	z, c := float64(s*s), &atanhTerms
	zz := float64(z * z)
	p := fold(fold(c[8], z, c[7]), zz, fold(c[6], z, c[5]))
	p = fold(p, zz*zz, fold(fold(c[4], z, c[3]), zz, fold(c[2], z, c[1])))
	// 2s = f − s·f, which keeps the rounding of s out of the leading term.
	return fold(k, math.Ln2, fold(s*zz, p, fold(s, fold(z, c[0], -f), f)))
}

// Log1pOf returns ln(1 + x). It corrects ln u for the rounding of u = 1 + x.
func Log1pOf(x float64) float64 {
	u := 1 + x
	if u == 0 || u > math.MaxFloat64 {
		return LogOf(u)
	}
	return LogOf(u) + (x-(u-1))/u
}

// logTailOf adds what rounding took from u = 1 − t.
func logTailOf(t float64) float64 {
	side := float64(1 - math.Float64bits(t)>>63)
	u := side - t
	return LogOf(u) + (side - u - t)
}

// ExpOf returns eˣ.
func ExpOf(x float64) float64 {
	k, p := reduce(x, expMin)
	// Scaling in two steps reaches subnormal numbers and +Inf.
	half := k >> 1
	return (1 + p) * power(half) * power(k-half)
}

// Expm1Of returns eˣ − 1.
func Expm1Of(x float64) float64 {
	k, p := reduce(x, expm1Min)
	h := power(k - 1)
	return 2 * fold(h, p, h-0.5)
}

func expTailOf(x float64) float64 {
	k, p := reduce(x, expTailMin)
	h := power(k)
	below, above := fold(h, p, h), math.Abs(fold(h, p, h-1))+leastTail
	if above < 0.5 {
		return above
	}
	return -below
}

// reduce returns k and p with eˣ = 2ᵏ(1 + p).
func reduce(x, least float64) (k int64, p float64) {
	if x < least {
		x = least
	} else if x > expMax {
		x = expMax
	}
	shifted := fold(x, math.Log2E, rounder)
	n := shifted - rounder
	r := fold(n, -ln2Low, fold(n, -ln2High, x))
	z, c := float64(r*r), &expTerms
	zz := float64(z * z)
	p = fold(fold(c[11], r, c[10]), z, fold(c[9], r, c[8]))
	p = fold(p, zz, fold(fold(c[7], r, c[6]), z, fold(c[5], r, c[4])))
	p = fold(p, zz, fold(fold(c[3], r, c[2]), z, fold(c[1], r, c[0])))
	return int64(math.Float64bits(shifted) - math.Float64bits(rounder)), fold(p, z, r)
}

// power returns 2ᵏ.
func power(k int64) float64 { return math.Float64frombits(uint64(k+1023) << 52) }

// fold returns a·z + c with two roundings. Polynomials fold as a tree (Estrin), which shortens the wait
// for each result.
func fold(a, z, c float64) float64 { return float64(a*z) + c }
