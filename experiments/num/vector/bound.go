package vector

import "math"

// A Term bounds from below what one pair of normals from Polar adds to a quadratic form, given only
// the top byte of its radius word and, if it is Angled, of its angle word. The pair adds
// −ln u · (least + spread·sin²φ).
// The weights are kept as float32 bits, since scalar float instructions among vector ones stall some CPUs.
type Term struct{ least, spread uint32 }

// NewTerm returns a term. Weights too small for float32 count as 0, which is still a bound.
func NewTerm(least, spread float64) Term {
	scaled := func(weight float64) uint32 {
		if weight < 1e-25 {
			return 0
		}
		return math.Float32bits(float32(weight) * radiusUnit)
	}
	return Term{scaled(least), scaled(spread)}
}

// Angled reports whether the term needs the top byte of the angle word.
func (t Term) Angled() bool { return t.spread != 0 }

// Tile is the number of candidates whose bytes for one word fill Lanes random words.
// Byte k of the l-th 32-bit word belongs to candidate 16k + l.
const Tile = 8 * Lanes

// KeyIndex masks the bits of a key that hold its position. They replace the lowest bits of the
// bound, so keys sort as their bounds do, and any KeyIndex + 1 neighbours are distinct.
const KeyIndex = 1<<10 - 1

const (
	// The bits of a float32 are piecewise linear in its value. Those of u/ln 2 give the tangents of
	// −ln u at 1, ½, ¼, …, which lie below it by at most 0.06. Rounding the scale costs 0.2% more.
	radiusScale = 185        // 128/ln 2, rounded up
	radiusZero  = 0x47390000 // the bits of 256·radiusScale
	radiusUnit  = float32(128.0 / radiusScale / (1 << 23) * safety)
	// sin(πa/2) ≥ 0.985·a·(π/2 − (π/2 − 1)a²) on [0, 1], for a = byte/256.
	angleLinear = float32(0.985 * math.Pi / 2 / 256)
	angleCubic  = float32(0.985 * (math.Pi/2 - 1) / (256 * 256 * 256))
	// safety outweighs float32 rounding, in sums of up to 1000 terms.
	safety = 1 - 1e-3
)

// radiusBound is at most −ln u/radiusUnit, and angleBound at most sin²φ, for each top byte.
var radiusBound, angleBound = func() (radius, angle [256]float32) {
	for i := range 256 {
		a := float32(i)
		radius[i] = float32(radiusZero - int32(math.Float32bits((a+1)*radiusScale)))
		sin := a * (angleLinear - float32(a*a*angleCubic))
		angle[i] = sin * sin
	}
	return radius, angle
}()

// Locate returns where a candidate's byte lies in each row of its tile.
func Locate(candidate int) (word, shift uint) {
	c := uint(candidate)
	return c >> 1 & 7, c&1<<5 | c>>1&24
}

// Bounds sets keys, a multiple of Tile long, to the sums of the terms as float32 bits, with
// first + i in the KeyIndex bits of keys[i]; first is a multiple of Tile too. For each tile, words
// holds a row of Lanes words for each term, and a second row after each term that is Angled.
func Bounds(keys []uint32, first int, words []uint64, terms []Term) {
	if wide {
		wideBounds(keys, first, words, terms)
		return
	}
	for start := 0; start < len(keys); start += Tile {
		var sums [Tile]float32
		for _, t := range terms {
			least, spread := math.Float32frombits(t.least), math.Float32frombits(t.spread)
			radii := (*[Lanes]uint64)(words)
			if words = words[Lanes:]; !t.Angled() {
				for l, r := range radii {
					addRadii(&sums, 2*l, uint32(r), least, least, least, least)
					addRadii(&sums, 2*l+1, uint32(r>>32), least, least, least, least)
				}
				continue
			}
			for l := range 2 * Lanes {
				r, a := uint32(radii[l/2]>>(l%2*32)), uint32(words[l/2]>>(l%2*32))
				weight := func(a uint32) float32 { return least + float32(spread*angleBound[uint8(a)]) }
				addRadii(&sums, l, r, weight(a), weight(a>>8), weight(a>>16), weight(a>>24))
			}
			words = words[Lanes:]
		}
		for c, sum := range sums {
			keys[start+c] = math.Float32bits(sum)&^KeyIndex | uint32(first+start+c)&KeyIndex
		}
	}
}

// addRadii adds the bounds of the four candidates whose bytes are in the l-th 32-bit word.
func addRadii(sums *[Tile]float32, l int, bytes uint32, w0, w1, w2, w3 float32) {
	sums[l] += float32(w0 * radiusBound[uint8(bytes)])
	sums[l+16] += float32(w1 * radiusBound[uint8(bytes>>8)])
	sums[l+32] += float32(w2 * radiusBound[uint8(bytes>>16)])
	sums[l+48] += float32(w3 * radiusBound[bytes>>24])
}

// Next finds, for each listed run r of keys[r·length:][:length], the least key that is at least
// from[r], and stores it there. Keys are below 2³¹; where a run has none left, the result is not.
// At least a Tile of keys must follow the last run.
func Next(from []uint32, runs []int32, keys []uint32, length int) {
	if wide {
		wideNext(from, runs, keys, length)
		return
	}
	for _, r := range runs {
		// Keys below from[r] wrap around to large differences.
		floor, least, run := from[r], uint32(math.MaxInt32), keys[int(r)*length:][:length]
		for ; len(run) >= 4; run = run[4:] {
			least = min(least, min(min(run[0]-floor, run[1]-floor), min(run[2]-floor, run[3]-floor)))
		}
		for _, key := range run {
			least = min(least, key-floor)
		}
		from[r] = floor + least
	}
}
