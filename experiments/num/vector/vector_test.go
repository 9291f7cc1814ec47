package vector

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func words(seed uint64, n int) []uint64 {
	r := rand.New(rand.NewPCG(seed, 0))
	w := make([]uint64, n)
	for i := range w {
		w[i] = r.Uint64()
	}
	return w
}

// arguments returns numbers of both signs, of every size within 2^±spread.
func arguments(seed uint64, n, spread int) []float64 {
	r := rand.New(rand.NewPCG(seed, 1))
	x := make([]float64, n)
	for i := range x {
		x[i] = math.Ldexp(2*r.Float64()-1, r.IntN(2*spread+1)-spread)
	}
	return x
}

var specials = []float64{0, 1, -1, 5e-324, 1e-310, minNormal, math.MaxFloat64, -math.MaxFloat64,
	math.Inf(1), math.Inf(-1), math.NaN(), 709, 709.79, -708.5, -745, -746}

func TestBitsIsXoshiro(t *testing.T) {
	// The reference implementation's first outputs from the state 1, 2, 3, 4.
	want := []uint64{41943041, 58720359, 3588806011781223, 3591011842654386}
	var s Xoshiro
	const lane = 5
	s[0][lane], s[1][lane], s[2][lane], s[3][lane] = 1, 2, 3, 4
	got := make([]uint64, stride*len(want))
	Bits(&s, got[:stride])
	Bits(&s, got[stride:])
	for i, w := range want {
		if got[stride*i+lane] != w {
			t.Errorf("output %d is %d, want %d", i, got[stride*i+lane], w)
		}
	}
}

func TestElementaryFunctionsMatchMath(t *testing.T) {
	// math.Log is wrong for subnormal numbers on amd64.
	log := func(x float64) float64 {
		if x < minNormal {
			return math.Log(x*0x1p100) - 100*math.Ln2
		}
		return math.Log(x)
	}
	for name, f := range map[string]struct {
		ours func(dst, x []float64)
		want func(float64) float64
	}{"log": {Log, log}, "log1p": {Log1p, math.Log1p}, "exp": {Exp, math.Exp}, "expm1": {Expm1, math.Expm1}} {
		positive := arguments(3, 5000, 60)
		for i, x := range positive {
			positive[i] = math.Abs(x)
		}
		for _, x := range [][]float64{arguments(1, 5003, 9), arguments(2, 5000, 1000), positive, specials} {
			got := slices.Clone(x)
			f.ours(got, got)
			for i, g := range got {
				want := f.want(x[i])
				near := math.Abs(g-want) <= 7e-16*math.Abs(want)+5e-324
				if g != want && !near && (!math.IsNaN(g) || !math.IsNaN(want)) {
					t.Fatalf("%s(%g) = %g, want %g", name, x[i], g, want)
				}
			}
		}
	}
}

func TestTailsKeepBothEnds(t *testing.T) {
	tails := arguments(5, 4003, 400)
	for i, x := range tails {
		if math.Abs(x) > 0.49 {
			tails[i] = 0.24 / x
		}
	}
	logs, back := make([]float64, len(tails)), make([]float64, len(tails))
	LogTails(logs, tails)
	ExpTails(back, logs)
	for i, x := range tails {
		want := math.Log1p(-x)
		if x < 0 {
			want = math.Log(-x)
		}
		if math.Abs(logs[i]/want-1) > 2e-15 || math.Abs(back[i]/x-1) > 2e-15*max(1, -want) {
			t.Fatalf("the tail %g has the logarithm %g, want %g, and comes back as %g", x, logs[i], want, back[i])
		}
	}
}

func TestSinCos(t *testing.T) {
	for i := range 1001 {
		theta := math.Pi / 2 * float64(i) / 1000
		sin, cos := SinCos(theta)
		if math.Abs(sin-math.Sin(theta)) > 3e-16 || math.Abs(cos-math.Cos(theta)) > 3e-16 {
			t.Fatalf("SinCos(%g) = %g, %g", theta, sin, cos)
		}
	}
	if _, cos := SinCos(math.Pi / 2); cos != 6.123233995736766e-17 {
		t.Errorf("cos of the float nearest π/2 is %g", cos)
	}
}

func TestPolarIsBoxMuller(t *testing.T) {
	radius, angle := append(words(1, 1001), 0, math.MaxUint64), append(words(2, 1001), 0, math.MaxUint64)
	x, y := make([]float64, len(radius)), make([]float64, len(radius))
	Polar(x, y, radius, angle)
	for i := range x {
		r := math.Sqrt(-2 * math.Log((float64(radius[i]>>12)+0.5)/(1<<52)))
		sin, cos := math.Sincos(float64(angle[i]>>12) / (1 << 52) * math.Pi / 2)
		wantX, wantY := r*cos*(1-2*float64(angle[i]&1)), r*sin*(1-float64(angle[i]&2))
		if math.Abs(x[i]-wantX) > 1e-15*r || math.Abs(y[i]-wantY) > 1e-15*r {
			t.Fatalf("pair %d is (%g, %g), want (%g, %g)", i, x[i], y[i], wantX, wantY)
		}
	}
}

func TestArithmetic(t *testing.T) {
	for n := range 70 {
		x, y, z := make([]float64, n), make([]float64, n), make([]float64, n)
		for i := range x {
			x[i], y[i] = float64(i+1), 2
		}
		m := float64(n)
		var gram [15]float64
		Gram(gram[:], [][]float64{y, y, y, x, x}, n)
		Mul(z, x, y)
		AddScaled(z, 3, x)
		got := []float64{Sum(x), Dot(x, y), gram[4], 4 * gram[14], Sum(z)}
		want := []float64{m * (m + 1) / 2, m * (m + 1), m * (m + 1), 4 * m * (m + 1) * (2*m + 1) / 6, 5 * m * (m + 1) / 2}
		if !slices.Equal(got, want) {
			t.Errorf("n = %d: got %v, want %v", n, got, want)
		}
	}
}

func TestGram(t *testing.T) {
	const n = 21
	var columns [][]float64
	for order := 1; order < 40; order++ {
		columns = append(columns, arguments(uint64(order), n, 0))
		got := make([]float64, order*(order+1)/2)
		Gram(got, columns, n)
		for i, x := range columns {
			for _, y := range columns[i:] {
				if want := floats.Dot(x, y); math.Abs(got[0]-want) > 1e-14 {
					t.Fatalf("order %d, row %d: got %g, want %g", order, i, got[0], want)
				}
				got = got[1:]
			}
		}
	}
}

func TestAddSquares(t *testing.T) {
	sums, x := slices.Repeat([]float64{1}, 11), slices.Repeat([]float64{2}, 11)
	AddSquares(sums, 10, x, -1, 3)
	if slices.Min(x) != 5 || slices.Max(x) != 5 || slices.Min(sums) != 251 || slices.Max(sums) != 251 {
		t.Errorf("got x = %v and sums %v, want 5 and 251", x, sums)
	}
}

func TestRampFollowsTheLogarithm(t *testing.T) {
	const slope = 1000
	x := arguments(1, 10_000, 3)
	words, ramps := make([]uint64, len(x)), [2]LogRamp{{45000, slope, 35000, 55000}, {15000, -slope, 5000, 25000}}
	Ramp(words, x, &ramps)
	for i, word := range words {
		r := ramps[math.Float64bits(x[i])>>63]
		want := min(max(r.Base+r.Slope*math.Log2(math.Abs(x[i])), r.Least), r.Most)
		if !(math.Abs(float64(word>>48)-want) <= slope*LogRampError+0.5) {
			t.Fatalf("at %v the ramp is %d, want %v", x[i], word>>48, want)
		}
	}
}
