package vector

// Mul sets dst to x·y, element by element. Here and below, dst may be one of the inputs.
func Mul(dst, x, y []float64) {
	n := whole(len(x))
	if n > 0 {
		wideMul(dst, x[:n], y)
	}
	dst, y = dst[n:len(x)], y[n:len(x)] // so that the loop checks no bounds
	for i, v := range x[n:] {
		dst[i] = v * y[i]
	}
}

// Scale sets dst to a·x.
func Scale(dst []float64, a float64, x []float64) {
	n := whole(len(x))
	if n > 0 {
		wideScale(dst, a, x[:n])
	}
	for i := n; i < len(x); i++ {
		dst[i] = a * x[i]
	}
}

// AddScaled adds a·x to dst.
func AddScaled(dst []float64, a float64, x []float64) { Combine(dst, 1, dst, a, x) }

// Combine sets dst to a·x + b·y.
func Combine(dst []float64, a float64, x []float64, b float64, y []float64) {
	n := whole(len(y))
	if n > 0 {
		wideCombine(dst, a, x, b, y[:n])
	}
	dst, x = dst[n:len(y)], x[n:len(y)]
	for i, v := range y[n:] {
		dst[i] = float64(a*x[i]) + float64(b*v)
	}
}

// AddMoments adds x to sums, and x² to squares.
func AddMoments(sums, squares, x []float64) {
	n := whole(len(x))
	if n > 0 {
		wideAddMoments(sums, squares, x[:n])
	}
	sums, squares = sums[n:len(x)], squares[n:len(x)]
	for i, v := range x[n:] {
		sums[i], squares[i] = sums[i]+v, squares[i]+float64(v*v)
	}
}

// A partial sum is kept for each of two sets of lanes, to hide the latency of an addition.
type partial [stride]float64

func (p *partial) total() float64 {
	a, b := (p[0]+p[8])+(p[4]+p[12]), (p[1]+p[9])+(p[5]+p[13])
	c, d := (p[2]+p[10])+(p[6]+p[14]), (p[3]+p[11])+(p[7]+p[15])
	return (a + b) + (c + d)
}

// Sum returns Σx.
func Sum(x []float64) float64 {
	var p partial
	n := whole(len(x)) &^ (stride - 1)
	if n > 0 {
		wideSum(&p, x[:n])
	}
	for i := n; i < len(x); i++ {
		p[i&(stride-1)] += x[i]
	}
	return p.total()
}

// Dot returns Σxy.
func Dot(x, y []float64) float64 {
	var p partial
	n := whole(len(x)) &^ (stride - 1)
	if n > 0 {
		wideDot(&p, x[:n], y)
	}
	for i := n; i < len(x); i++ {
		p[i&(stride-1)] += float64(x[i] * y[i])
	}
	return p.total()
}

// Gram sets dst to the dot products of columns i ≤ j, row by row, over their first n entries.
func Gram(dst []float64, columns [][]float64, n int) {
	var lanes gramTile
	done, order := whole(n), len(columns)
	for top := 0; top < order; top += gramRows {
		rows := columns[top:min(top+gramRows, order)]
		for left := top; left < order; left += len(lanes) {
			some := columns[left:min(left+len(lanes), order)]
			if done > 0 {
				wideGram(&lanes, rows, some, done)
			}
			for r, x := range rows {
				i := top + r
				row := dst[i*(2*order-i-1)/2+left:][:len(some)]
				for c := max(i-left, 0); c < len(some); c++ {
					p := &lanes[c][r]
					if done < n {
						addProducts(p, x[done:n], some[c][done:n], done == 0)
					}
					row[c] = ((p[0] + p[4]) + (p[2] + p[6])) + ((p[1] + p[5]) + (p[3] + p[7]))
				}
			}
		}
	}
}

// A gramTile holds partial sums by column and row. The products of its rows share their loads.
type gramTile [16][gramRows][Lanes]float64

const gramRows = 4

func addProducts(p *[Lanes]float64, x, y []float64, afresh bool) {
	if afresh {
		*p = [Lanes]float64{}
	}
	for k, v := range x {
		p[k%Lanes] += float64(v * y[k])
	}
}
