//go:build goexperiment.simd && go1.27

package vector

import (
	"fmt"
	"simd"
)

// wide says whether the twins run. Emulated vectors are far slower than the plain loops.
var wide = !simd.Emulated() && supported() && simd.VectorBitSize() <= 64*Lanes

// Path names the loops in use.
func Path() string {
	if !wide {
		return "plain"
	}
	return fmt.Sprintf("vector, %d bits", simd.VectorBitSize())
}

func wideBits(s *Xoshiro, dst []uint64) {
	w := simd.Uint64s{}.Len()
	for l := 0; l < Lanes; l += w {
		m := l + Lanes
		a, b, c, d := simd.LoadUint64s(s[0][l:]), simd.LoadUint64s(s[1][l:]), simd.LoadUint64s(s[2][l:]), simd.LoadUint64s(s[3][l:])
		e, f, g, h := simd.LoadUint64s(s[0][m:]), simd.LoadUint64s(s[1][m:]), simd.LoadUint64s(s[2][m:]), simd.LoadUint64s(s[3][m:])
		for i := 0; i+stride <= len(dst); i += stride {
			row := dst[i : i+stride]
			a.Add(d).RotateAllLeft(23).Add(a).Store(row[l : l+w])
			e.Add(h).RotateAllLeft(23).Add(e).Store(row[m : m+w])
			c, d, g, h = c.Xor(a), d.Xor(b), g.Xor(e), h.Xor(f)
			a, b, c, d = a.Xor(d), b.Xor(c), c.Xor(b.ShiftAllLeft(17)), d.RotateAllLeft(45)
			e, f, g, h = e.Xor(h), f.Xor(g), g.Xor(f.ShiftAllLeft(17)), h.RotateAllLeft(45)
		}
		a.Store(s[0][l:])
		b.Store(s[1][l:])
		c.Store(s[2][l:])
		d.Store(s[3][l:])
		e.Store(s[0][m:])
		f.Store(s[1][m:])
		g.Store(s[2][m:])
		h.Store(s[3][m:])
	}
	leave()
}

func wideMul(dst, x, y []float64) {
	w := simd.Float64s{}.Len()
	for i := 0; i+w <= len(x); i += w {
		load(x, i).Mul(load(y, i)).Store(dst[i : i+w])
	}
	leave()
}

func wideScale(dst []float64, a float64, x []float64) {
	av := all(a)
	for i, w := 0, av.Len(); i+w <= len(x); i += w {
		av.Mul(load(x, i)).Store(dst[i : i+w])
	}
	leave()
}

func wideCombine(dst []float64, a float64, x []float64, b float64, y []float64) {
	av, bv := simd.BroadcastFloat64s(a), simd.BroadcastFloat64s(b)
	for i, w := 0, av.Len(); i+w <= len(y); i += w {
		av.Mul(load(x, i)).Add(bv.Mul(load(y, i))).Store(dst[i : i+w])
	}
	leave()
}

func wideAddMoments(sums, squares, x []float64) {
	w := simd.Float64s{}.Len()
	for i := 0; i+w <= len(x); i += w {
		v := load(x, i)
		load(sums, i).Add(v).Store(sums[i : i+w])
		load(squares, i).Add(v.Mul(v)).Store(squares[i : i+w])
	}
	leave()
}

func wideSum(p *partial, x []float64) {
	for l := 0; l < Lanes; l += (simd.Float64s{}).Len() {
		var a, b simd.Float64s
		for i := 0; i+stride <= len(x); i += stride {
			xs := x[i : i+stride]
			a, b = a.Add(load(xs, l)), b.Add(load(xs, l+Lanes))
		}
		a.Store(p[l:])
		b.Store(p[l+Lanes:])
	}
	leave()
}

func wideDot(p *partial, x, y []float64) {
	for l := 0; l < Lanes; l += (simd.Float64s{}).Len() {
		var a, b simd.Float64s
		for i := 0; i+stride <= len(x); i += stride {
			xs, ys := x[i:i+stride], y[i:i+stride]
			a, b = a.Add(load(xs, l).Mul(load(ys, l))), b.Add(load(xs, l+Lanes).Mul(load(ys, l+Lanes)))
		}
		a.Store(p[l:])
		b.Store(p[l+Lanes:])
	}
	leave()
}

// wideGram fills a tile two columns at a time. In place of a missing row or column it repeats the last.
func wideGram(lanes *gramTile, rows, columns [][]float64, n int) {
	w, last := simd.Float64s{}.Len(), len(rows)-1
	x0, x1, x2, x3 := rows[0][:n:n], rows[min(1, last)][:n:n], rows[min(2, last)][:n:n], rows[last][:n:n]
	for j := 0; j < len(columns); j += 2 {
		y, z, ys, zs := columns[j][:n:n], columns[min(j+1, len(columns)-1)][:n:n], &lanes[j], &lanes[j+1]
		for l := 0; l < Lanes; l += w {
			var y0, y1, y2, y3, z0, z1, z2, z3 simd.Float64s
			for k := l; k < n-w+1; k += Lanes {
				u, v := simd.LoadFloat64s(y[k:k+w]), simd.LoadFloat64s(z[k:k+w])
				a, b := simd.LoadFloat64s(x0[k:k+w]), simd.LoadFloat64s(x1[k:k+w])
				c, d := simd.LoadFloat64s(x2[k:k+w]), simd.LoadFloat64s(x3[k:k+w])
				y0, y1, y2, y3 = y0.Add(a.Mul(u)), y1.Add(b.Mul(u)), y2.Add(c.Mul(u)), y3.Add(d.Mul(u))
				z0, z1, z2, z3 = z0.Add(a.Mul(v)), z1.Add(b.Mul(v)), z2.Add(c.Mul(v)), z3.Add(d.Mul(v))
			}
			y0.Store(ys[0][l:])
			y1.Store(ys[1][l:])
			y2.Store(ys[2][l:])
			y3.Store(ys[3][l:])
			z0.Store(zs[0][l:])
			z1.Store(zs[1][l:])
			z2.Store(zs[2][l:])
			z3.Store(zs[3][l:])
		}
	}
	leave()
}

func load(x []float64, i int) simd.Float64s {
	return simd.LoadFloat64s(x[i : i+simd.Float64s{}.Len()])
}
