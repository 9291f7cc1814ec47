// Package wide computes with numbers whose exponent has practically no limit, so that a formula keeps its
// meaning far out in its tails: exp(−x)/(1 + exp(−x))² at x = −1e6.
package wide

import "math"

// A Number is m·2ᵉ. Between 1e-150 and 1e150, e is 0 and the arithmetic is that of a float64.
type Number struct{ m, e float64 }

const (
	least, most = 1e-150, 1e150 // so that a product of two does not leave the range of a float64
	ordinary    = 490           // the binary exponents within those
	// Saturated is the logarithm beyond which Exp keeps only the order of its arguments.
	Saturated = 1e300
)

// Of returns x as a Number.
func Of(x float64) Number { return scaled(x, 0) }

func scaled(m, e float64) Number {
	if size := math.Abs(m); e == 0 && size >= least && size <= most {
		return Number{m, 0}
	}
	return normalised(m, e)
}

func normalised(m, e float64) Number {
	if m == 0 || math.IsInf(m, 0) || math.IsNaN(m) {
		return Number{m, 0}
	}
	fraction, exponent := math.Frexp(m)
	if e += float64(exponent); math.Abs(e) < ordinary {
		return Number{math.Ldexp(fraction, int(e)), 0}
	}
	return Number{fraction, e}
}

// Float returns the nearest float64, which may be 0 or infinite.
func (a Number) Float() float64 {
	if a.e == 0 {
		return a.m
	}
	return math.Ldexp(a.m, int(min(max(a.e, -5000), 5000)))
}

// Sign returns a number with the sign of a, which is 0 or NaN if a is.
func (a Number) Sign() float64 { return a.m }

// IsNaN reports whether a has no value.
func (a Number) IsNaN() bool { return math.IsNaN(a.m) }

// Tiny reports whether a is too small to change a sum with an ordinary number.
func (a Number) Tiny() bool { return a.e < 0 }

// Neg returns −a.
func (a Number) Neg() Number { return Number{-a.m, a.e} }

// Abs returns |a|.
func (a Number) Abs() Number { return Number{math.Abs(a.m), a.e} }

// Add returns a + b.
func (a Number) Add(b Number) Number {
	switch {
	case a.e == b.e:
		return scaled(a.m+b.m, a.e)
	case a.m == 0:
		return b
	case b.m == 0:
		return a
	case a.e < b.e:
		a, b = b, a
	}
	return scaled(a.m+Number{b.m, b.e - a.e}.Float(), a.e)
}

// Mul returns a·b.
func (a Number) Mul(b Number) Number { return scaled(a.m*b.m, a.e+b.e) }

// Less reports whether a < b.
func (a Number) Less(b Number) bool {
	if a.e == b.e {
		return a.m < b.m
	}
	return a.Add(b.Neg()).m < 0
}

// Slight reports whether a is too small to change more than the last digit of b.
func (a Number) Slight(b Number) bool {
	const flat = 1e-15
	return a.m == 0 || b.e-a.e > 2000 && b.m != 0 || math.Abs(b.e) < 1<<50 && a.Abs().Less(b.Abs().Mul(Of(flat)))
}

// Max returns the greater of two numbers, or NaN if either is.
func Max(a, b Number) Number {
	if a.Less(b) || b.IsNaN() {
		return b
	}
	return a
}

// Min returns the lesser of two numbers, or NaN if either is.
func Min(a, b Number) Number { return Max(a.Neg(), b.Neg()).Neg() }

// Log returns ln a.
func (a Number) Log() float64 { return math.Log(a.m) + a.e*math.Ln2 }

// Exp returns eˣ, which is positive for any x but −Inf.
func Exp(x float64) Number {
	if !(math.Abs(x) > 300) || math.IsInf(x, 0) {
		return Number{math.Exp(x), 0}
	}
	// The conversion keeps the product from being fused into Modf, whose fraction would then hold its rounding error.
	whole, fraction := math.Modf(float64(min(max(x, -1e6*Saturated), 1e6*Saturated) * math.Log2E))
	return scaled(math.Exp2(fraction), whole)
}

// Exp returns eᵃ.
func (a Number) Exp() Number {
	if a.e > 0 && math.Abs(a.Float()) > Saturated {
		return Exp(math.Copysign(Saturated*(1+math.Log1p(a.Abs().Log()-math.Log(Saturated))), a.m))
	}
	return Exp(a.Float())
}

// Pow returns aᵖ.
func (a Number) Pow(p float64) Number {
	switch p {
	case 2:
		return a.Mul(a)
	case -1:
		return scaled(1/a.m, -a.e)
	}
	power := math.Pow(a.m, p)
	inRange := math.Abs(power) >= least && math.Abs(power) <= most
	if a.e == 0 && (inRange || a.m == 0 || math.IsInf(a.m, 0)) || math.IsNaN(power) {
		return Number{power, 0}
	}
	result := Exp(min(max(p*a.Abs().Log(), -math.MaxFloat64), math.MaxFloat64))
	result.m = math.Copysign(result.m, power)
	return result
}
