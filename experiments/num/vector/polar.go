package vector

import "math"

// Taylor coefficients of sin(t)/t and cos t in t², for |t| ≤ π/4.
var (
	sinTerms = [...]float64{1, -1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800,
		1. / 6227020800, -1. / 1307674368000}
	cosTerms = [...]float64{1, -1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800,
		1. / 479001600, -1. / 87178291200, 1. / 20922789888000}
)

// SinCos returns sin θ and cos θ for θ in [0, π/2].
func SinCos(theta float64) (sin, cos float64) {
	if theta <= math.Pi/4 {
		return sinCos(theta)
	}
	const high = 0x1.921fb54442d18p0 // π/2, rounded
	cos, sin = sinCos((high - theta) + (math.Pi/2 - high))
	return sin, cos
}

func sine(t float64) float64 {
	z, s := float64(t*t), &sinTerms
	zz := float64(z * z)
	high, low := fold(fold(s[7], z, s[6]), zz, fold(s[5], z, s[4])), fold(fold(s[3], z, s[2]), zz, fold(s[1], z, s[0]))
	return float64(fold(high, zz*zz, low) * t)
}

func sinCos(t float64) (sin, cos float64) {
	z, c := float64(t*t), &cosTerms
	zz := float64(z * z)
	cos = fold(fold(fold(c[8], z, c[7]), zz, fold(c[6], z, c[5])), zz*zz, fold(fold(c[4], z, c[3]), zz, fold(c[2], z, c[1])))
	return sine(t), fold(cos, z, c[0])
}

// Polar makes two independent standard normals of each two random words (Box and Muller).
// The top 52 bits of radius give u, and those of angle give φ in (0, π/2). Then
// |x| = √(−2 ln u) cos φ and |y| = √(−2 ln u) sin φ, with signs from the two lowest bits of angle.
func Polar(x, y []float64, radius, angle []uint64) {
	n := whole(len(x))
	if n > 0 {
		widePolar(x[:n], y, radius, angle)
	}
	LogUniforms(x[n:], radius[n:]) // two short loops overlap better than a long one
	for i := n; i < len(x); i++ {
		r := math.Sqrt(0 - x[i])
		// With t = φ − π/4: √2 cos φ = cos t − sin t, and √2 sin φ = cos t + sin t.
		sin := sine((unit(angle[i]) - 1.5) * (math.Pi / 2))
		cos := math.Sqrt(1 - float64(sin*sin))
		x[i] = math.Float64frombits(math.Float64bits(r*(cos-sin)) ^ angle[i]<<63)
		y[i] = math.Float64frombits(math.Float64bits(r*(cos+sin)) ^ angle[i]>>1<<63)
	}
}

// LogUniforms sets dst to ln u, where the top 52 bits of each word give u in (0, 1).
func LogUniforms(dst []float64, words []uint64) {
	n := whole(len(dst))
	if n > 0 {
		wideLogUniforms(dst[:n], words)
	}
	for i := n; i < len(dst); i++ {
		dst[i] = LogOf(unit(words[i]) - belowOne)
	}
}

// belowOne moves [1, 2) to the midpoints of 2⁵² equal parts of (0, 1).
const belowOne = 1 - 0x1p-53

// unit maps the top 52 bits of a word to [1, 2).
func unit(word uint64) float64 { return math.Float64frombits(word>>12 | oneBits) }
