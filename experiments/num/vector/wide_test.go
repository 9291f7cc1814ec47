//go:build goexperiment.simd && go1.27

package vector

import (
	"math"
	"slices"
	"testing"
)

// everyLeaf returns the bits of the output of each leaf on inputs of length n.
func everyLeaf(n int) map[string][]uint64 {
	out := map[string][]uint64{}
	record := func(name string, xs ...float64) {
		for _, x := range xs {
			if math.IsNaN(x) {
				x = math.NaN() // payloads may differ
			}
			out[name] = append(out[name], math.Float64bits(x))
		}
	}
	x, y := arguments(1, n, 10), arguments(2, n, 3)
	a, b, positive := make([]float64, n), make([]float64, n), make([]float64, n)
	Mul(positive, x, x)
	record("Mul", positive...)
	for name, f := range map[string]func(dst, x []float64){"Log": Log, "Log1p": Log1p, "Exp": Exp, "Expm1": Expm1,
		"LogTails": LogTails, "ExpTails": ExpTails} {
		for _, in := range [][]float64{x, y, positive, arguments(3, n, 0), specials} {
			in = slices.Clone(in)
			for i := range in {
				if name == "ExpTails" {
					in[i] = -math.Abs(in[i])
				}
			}
			f(in, in)
			record(name, in...)
		}
	}
	Combine(a, 0.3, x, -1.7, y)
	Scale(b, 0.7, a)
	AddMoments(a, b, y)
	record("Combine, Scale and AddMoments", slices.Concat(a, b)...)
	AddSquares(a, 1.3, b, -0.4, 0.9)
	record("AddSquares", slices.Concat(a, b)...)
	record("sums", Sum(x), Dot(x, y))
	var gram [15]float64
	Gram(gram[:], [][]float64{x, y, a, b, positive}, n)
	record("Gram", gram[:]...)
	Polar(a, b, words(5, n), words(6, n))
	record("Polar", slices.Concat(a, b)...)
	LogUniforms(a, words(14, n))
	record("LogUniforms", a...)
	Window(a, positive, 0.3, -2, 0.01, 40, -300)
	record("Window", a...)
	var pieces Pieces
	for i := range pieces {
		for k, c := range arguments(uint64(i), len(pieces[i]), 0) {
			pieces[i][k] = math.Ldexp(c, -63*k)
		}
	}
	for i, word := range words(21, n) { // a few have no piece
		a[i] = math.Ldexp(Tail(word), -i%22)
	}
	for i := 0; i < n; i++ {
		i += pieces.Values(a[i:], a[i:])
	}
	record("Pieces", a...)
	Cis(a, b, y)
	record("Cis", slices.Concat(a, b)...)
	halfTurns := make([]float64, n)
	Turn(a, b, halfTurns, 0.7, x, y)
	record("Turn", slices.Concat(a, b, halfTurns)...)
	NormAndArg(a, b)
	record("NormAndArg", slices.Concat(a, b)...)

	limit, g := slices.Repeat([]float64{0, 0.4, math.Inf(1)}, n)[:n], arguments(12, n, 1)
	for _, times := range []float64{1, 2} {
		g := slices.Clone(g)
		Retract(a, b, g, limit, times, 0.6, 0.8)
		record("Retract", slices.Concat(a, b, g)...)
	}
	Shorten(a, b, g, positive, limit)
	record("Shorten", slices.Concat(a, b, g, positive)...)
	keys := words(13, 3*n*stride)
	SortKeys(keys, x, 5, 7)
	Exchange(keys, n*stride, []Comparator{{0, 2}, {1, 2}, {0, 1}})
	out["SortKeys and Exchange"] = keys

	var s Xoshiro
	for i := range s {
		s[i] = [stride]uint64(words(uint64(i), stride))
	}
	out["Bits"] = make([]uint64, 3*n*stride)
	Bits(&s, out["Bits"])

	const children = 3
	cells := make([]Cell, places)
	for i, word := range words(8, places) {
		cells[i] = Cell(word)
	}
	screen, best := NewScreen(cells, n*Lanes), words(9, n*Lanes)
	screen.Best = best
	for i, word := range words(10, n*Lanes) {
		screen.Open[i], screen.Ranks[i] = float64(word%places+1), word>>48
	}
	screen.Draw(0, n*Lanes, words(7, n*Lanes*children))
	out["Screen"] = slices.Concat(best, screen.Doubts)
	for _, size := range []uint{4, 8} {
		best := slices.Clone(best)
		for i := range best { // a byte holds only the bits of its bin
			best[i] &^= (1<<(8-size) - 1) * (1<<56 | 1<<24 | 1)
		}
		Uniforms(a, b, best[:n], words(11, n), size)
		record("Uniforms", slices.Concat(a, b)...)
		TailsIn(a, best[:n], words(15, n), 24, size)
		record("TailsIn", a...)
	}

	boxes, keys := NewBoxScreen(words(16, 1024), (*Runs)(words(17, len(Runs{}))), n*Lanes), words(18, n*Lanes*children)
	boxes.Limits, boxes.Bars = words(19, n*Lanes), words(20, n*Lanes)
	copy(boxes.Open, screen.Open)
	boxes.Draw(0, n*Lanes, keys)
	boxes.Challenge(keys, children)
	out["BoxScreen"] = slices.Concat(keys, boxes.Leaders, boxes.Calls)
	out["Ramp"] = make([]uint64, n)
	Ramp(out["Ramp"], x, &[2]LogRamp{{40000, 3000.7, 30000, 65535}, {20000, -3000.7, 0, 30000}})
	return out
}

func TestTwinsGiveThePlainBits(t *testing.T) {
	if !wide {
		t.Skip("this CPU runs the plain loops")
	}
	defer func() { wide = true }()
	for _, n := range []int{1, 7, 8, 16, 23, 100, 4099} {
		wide = true
		got := everyLeaf(n)
		wide = false
		for name, want := range everyLeaf(n) {
			if !slices.Equal(got[name], want) {
				t.Errorf("%s differs at length %d on %s", name, n, Path())
			}
		}
	}
}
