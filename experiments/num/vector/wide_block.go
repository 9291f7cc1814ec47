//go:build goexperiment.simd && go1.27

package vector

import "simd"

// Each loop takes one vector from either half of a Block at a time.

func halves(b *Block, l int) (simd.Float64s, simd.Float64s) {
	return load(b[:], l), load(b[:], l+Lanes)
}

func storeHalves(b *Block, l int, low, high simd.Float64s) {
	low.Store(b[l : l+low.Len()])
	high.Store(b[l+Lanes : l+Lanes+low.Len()])
}

func wideAddRows(dst *Block, w []float64, rows []Block) {
	rows = rows[:len(w)]
	for l := 0; l < Lanes; l += (simd.Float64s{}).Len() {
		a, b := halves(dst, l)
		for k := range w {
			v := all(w[k])
			x, y := halves(&rows[k], l)
			a, b = v.Mul(x).Add(a), v.Mul(y).Add(b)
		}
		storeHalves(dst, l, a, b)
	}
	leave()
}

func wideScatter(dst []Block, index []int32, w float64, rows []Block) {
	v := all(w)
	rows = rows[:len(index)]
	for l := 0; l < Lanes; l += v.Len() {
		for k, i := range index {
			a, b := halves(&dst[i], l)
			x, y := halves(&rows[k], l)
			storeHalves(&dst[i], l, v.Mul(x).Add(a), v.Mul(y).Add(b))
		}
	}
	leave()
}

func wideScatterProducts(dst []Block, first []int32, w []float64, n int, a *Block, rows []Block) {
	rows = rows[:len(first)]
	for l := 0; l < Lanes; l += (simd.Float64s{}).Len() {
		a0, a1 := halves(a, l)
		for k, i := range first {
			x, y := halves(&rows[k], l)
			x, y = a0.Mul(x), a1.Mul(y)
			weights := w[n*k : n*k+n]
			to := dst[i:][:len(weights)]
			for r := range weights {
				v := all(weights[r])
				p, q := halves(&to[r], l)
				storeHalves(&to[r], l, v.Mul(x).Add(p), v.Mul(y).Add(q))
			}
		}
	}
	leave()
}

func wideLagrange(dst, t, nodes, c *Block) {
	one := all(1)
	for l := 0; l < Lanes; l += one.Len() {
		var sum0, sum1 simd.Float64s
		product0, product1 := one, one
		t0, t1 := halves(t, l)
		for j := range nodes {
			node, v := all(nodes[j]), all(c[j])
			gap0, gap1 := t0.Sub(node), t1.Sub(node)
			sum0, sum1 = sum0.Mul(gap0).Add(v.Mul(product0)), sum1.Mul(gap1).Add(v.Mul(product1))
			product0, product1 = product0.Mul(gap0), product1.Mul(gap1)
		}
		storeHalves(dst, l, sum0, sum1)
	}
	leave()
}

func wideAddCofactors(dst, spare []Block, gaps []float64, t, w *Block) {
	one := all(1)
	dst, spare = dst[:len(gaps)], spare[:len(gaps)]
	for l := 0; l < Lanes; l += one.Len() {
		t0, t1 := halves(t, l)
		before0, before1 := halves(w, l)
		for j := range gaps {
			storeHalves(&spare[j], l, before0, before1)
			gap := all(gaps[j])
			before0, before1 = before0.Mul(gap.Add(t0)), before1.Mul(gap.Add(t1))
		}
		after0, after1 := one, one
		for j := len(gaps) - 1; j >= 0; j-- {
			a, b := halves(&dst[j], l)
			x, y := halves(&spare[j], l)
			storeHalves(&dst[j], l, x.Mul(after0).Add(a), y.Mul(after1).Add(b))
			gap := all(gaps[j])
			after0, after1 = after0.Mul(gap.Add(t0)), after1.Mul(gap.Add(t1))
		}
	}
	leave()
}
