package config

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"esrepro/experiments/param"
	"esrepro/internal/bigroot"
)

var scales = param.Choice{"linear", "log"}

// span reads a range of Reals or Integers: { from = 1, to = 100, count = 3, scale = "log" }.
func (at place) span(t param.Type, raw table) sweep {
	keys := []param.Key{
		{Name: "from", Type: at.tolerated(t)},
		{Name: "to", Type: at.tolerated(t)},
		{Name: "count", Type: param.Integer{Min: 1, Max: MaxCells}},
		{Name: "scale", Type: scales, Default: param.Text("linear")},
	}
	given, known := at.known(raw, "a range", keyNames(keys))
	p, valid := at.options(keys, given)
	if !known || !valid {
		return faulty
	}
	from, to, count, log := p.Float("from"), p.Float("to"), p.Int("count"), p.Text("scale") == "log"
	switch {
	case log && (from <= 0 || to <= 0):
		at.fail("a range on the log scale must have positive ends, not %s and %s", show(from), show(to))
		return faulty
	case count == 1 && from != to:
		at.key("count").fail("must be at least 2, since a range holds both its ends")
		return faulty
	case !at.admit(count):
		return faulty
	}

	points := func() []float64 { return spaced(from, to, count, log) }
	if _, whole := t.(param.Integer); whole {
		xs := points()
		for i, x := range xs {
			xs[i] = math.Round(x)
		}
		xs = slices.Compact(xs)
		count, points = len(xs), func() []float64 { return xs }
	}
	return sweep{float64(count), func() (all []choice) {
		for _, x := range points() {
			all = append(all, numberChoice(t, x))
		}
		return all
	}}
}

// spaced returns evenly spaced points, both ends included. A point's last bit picks its random
// stream, so each is rounded only once: it is then the same on every CPU, and is what one would
// type (0.3, not 0.30000000000000004).
func spaced(from, to float64, count int, log bool) []float64 {
	steps := count - 1
	if steps == 0 {
		return []float64{from}
	}
	xs := make([]float64, count)
	if a, b := decimal(from), decimal(to); log {
		geometric(xs, new(big.Float).SetPrec(bigroot.Bits).SetRat(a), new(big.Float).SetPrec(bigroot.Bits).SetRat(b))
	} else {
		arithmetic(xs, a, b)
	}
	xs[0], xs[steps] = from, to
	return xs
}

// decimal returns the shortest decimal number that rounds to x.
func decimal(x float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'e', -1, 64))
	return r
}

// arithmetic fills xs with a + i(b − a)/steps, as integers over one denominator.
func arithmetic(xs []float64, a, b *big.Rat) {
	step := new(big.Rat).Sub(b, a)
	step.Quo(step, big.NewRat(int64(len(xs)-1), 1))
	numerator := new(big.Int).Mul(a.Num(), step.Denom())
	increment := new(big.Int).Mul(step.Num(), a.Denom())
	denominator := new(big.Float).SetInt(new(big.Int).Mul(a.Denom(), step.Denom()))
	var x, quotient big.Float
	for i := range xs {
		xs[i], _ = quotient.SetPrec(53).Quo(x.SetPrec(0).SetInt(numerator), denominator).Float64()
		numerator.Add(numerator, increment)
	}
}

// geometric fills xs with a·rⁱ, where r = (b/a)^(1/steps).
func geometric(xs []float64, a, b *big.Float) {
	ratio := bigroot.Root(new(big.Float).Quo(b, a), len(xs)-1)
	for i := range xs {
		xs[i], _ = a.Float64()
		a.Mul(a, ratio)
	}
}
