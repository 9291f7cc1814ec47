package copula

import (
	"math"

	"esrepro/experiments/internal/memo"
	"esrepro/experiments/law/internal/inverse"
	"esrepro/experiments/num/vector"
)

// A sampler gives the conditional quantiles of a copula, before its rotation.
type sampler interface {
	quantiles(w, u, v []float64, blocks *scratch) // for at most one block
}

// Quantiles sets w to the quantiles at v of the law of V given U = u. All three are signed tails
// (see random.Stream.Tails), and w may be v.
func (c Copula) Quantiles(w, u, v []float64) {
	blocks := scratches.Get().(*scratch)
	defer scratches.Put(blocks)
	s := c.sampler()
	signU, signV := c.signs()
	for i := 0; i < len(u); i += blockSize {
		end := min(i+blockSize, len(u))
		w, u, v := w[i:end], u[i:end], v[i:end]
		if c.Rotation == 0 {
			s.quantiles(w, u, v, blocks)
			continue
		}
		flipped := blocks[len(blocks)-1][:len(u)]
		vector.Scale(flipped, signU, u)
		vector.Scale(w, signV, v)
		s.quantiles(w, flipped, w, blocks)
		vector.Scale(w, signV, w)
	}
}

// Bounds sets lo[j] and hi[j] to bounds on the quantile at v[j], for every u from u0 to u1. It reports
// false and sets nothing if the quantile is monotone in u, so that its values at the ends serve.
// A bound of ±0 is an end of the unit interval.
func (c Copula) Bounds(u0, u1 float64, v, lo, hi []float64) bool {
	t, ok := c.sampler().(table)
	if !ok {
		return false
	}
	signU, signV := c.signs()
	flipped := make([]float64, len(v))
	vector.Scale(flipped, signV, v)
	if signV < 0 {
		lo, hi = hi, lo
	}
	t.logits.Bounds(signU*u0, signU*u1, flipped, lo, hi)
	for j := range v {
		lo[j] = math.Copysign(1/(1+math.Exp(math.Abs(lo[j]))), signV*lo[j])
		hi[j] = math.Copysign(1/(1+math.Exp(math.Abs(hi[j]))), signV*hi[j])
	}
	return true
}

// A table is the sampler of a copula without a quick conditional quantile. It holds its logit.
type table struct{ logits *inverse.Table }

var tables = memo.Table[base, table]{Size: 64}

// tabulated returns the sampler of a copula whose quantile at v given u is column(u)(v).
func tabulated(of base, column func(u float64) func(v float64) float64) table {
	return tables.Get(of, func() table {
		return table{inverse.NewTable(1, func(u float64) func(v float64) float64 {
			quantile := column(u)
			return func(v float64) float64 {
				w := quantile(v)
				tail := max(math.Abs(w), smallest)
				return math.Copysign(math.Log1p((1-2*tail)/tail), w)
			}
		})}
	})
}

func (t table) quantiles(w, u, v []float64, blocks *scratch) {
	odds := blocks[0][:len(u)]
	t.logits.Values(w, u, v)
	for i := range odds {
		odds[i] = math.Abs(w[i])
	}
	vector.Exp(odds, odds)
	for i := range odds {
		w[i] = math.Copysign(1/(1+odds[i]), w[i])
	}
}
