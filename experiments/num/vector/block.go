package vector

// BlockLen is the length of a Block.
const BlockLen = 2 * Lanes

// A Block is the operand of the leaves of quadrature: the values of a function at the nodes of a rule.
type Block [BlockLen]float64

// AddRows adds Σ w[k]·rows[k] to dst.
func AddRows(dst *Block, w []float64, rows []Block) {
	rows = rows[:len(w)]
	if wide {
		wideAddRows(dst, w, rows)
		return
	}
	for l := 0; l < BlockLen; l += 4 {
		a, b, c, d := dst[l], dst[l+1], dst[l+2], dst[l+3]
		for k, v := range w {
			row := (*[4]float64)(rows[k][l:])
			a, b, c, d = fold(v, row[0], a), fold(v, row[1], b), fold(v, row[2], c), fold(v, row[3], d)
		}
		dst[l], dst[l+1], dst[l+2], dst[l+3] = a, b, c, d
	}
}

// Scatter adds w·rows[k] to each dst[index[k]].
func Scatter(dst []Block, index []int32, w float64, rows []Block) {
	rows = rows[:len(index)]
	if wide {
		wideScatter(dst, index, w, rows)
		return
	}
	for k, i := range index {
		dst[i].addScaled(w, &rows[k])
	}
}

// ScatterProducts adds w[n·k + r]·(a ⊙ rows[k]) to dst[first[k] + r], for each k and each r below n.
func ScatterProducts(dst []Block, first []int32, w []float64, n int, a *Block, rows []Block) {
	rows = rows[:len(first)]
	if wide {
		wideScatterProducts(dst, first, w, n, a, rows)
		return
	}
	for k, i := range first {
		var product Block
		for l := range product {
			product[l] = a[l] * rows[k][l]
		}
		for r, v := range w[n*k : n*k+n] {
			dst[int(i)+r].addScaled(v, &product)
		}
	}
}

func (b *Block) addScaled(w float64, x *Block) {
	for l := 0; l < BlockLen; l += 4 {
		y, x := (*[4]float64)(b[l:]), (*[4]float64)(x[l:])
		y[0], y[1], y[2], y[3] = fold(w, x[0], y[0]), fold(w, x[1], y[1]), fold(w, x[2], y[2]), fold(w, x[3], y[3])
	}
}

// Lagrange sets dst to Σ_j c[j]·∏_{k≠j}(t − nodes[k]), a polynomial in Lagrange's form.
func Lagrange(dst, t, nodes, c *Block) {
	if wide {
		wideLagrange(dst, t, nodes, c)
		return
	}
	for l := 0; l < BlockLen; l += 2 {
		sum0, sum1, product0, product1, t0, t1 := 0.0, 0.0, 1.0, 1.0, t[l], t[l+1]
		for j, node := range nodes {
			gap0, gap1 := t0-node, t1-node
			sum0, sum1 = fold(sum0, gap0, float64(c[j]*product0)), fold(sum1, gap1, float64(c[j]*product1))
			product0, product1 = product0*gap0, product1*gap1
		}
		dst[l], dst[l+1] = sum0, sum1
	}
}

// AddCofactors adds w·∏_{k≠j}(gaps[k] + t) to each dst[j]. There are at most BlockLen gaps, and it
// spoils as many Blocks of spare.
func AddCofactors(dst, spare []Block, gaps []float64, t, w *Block) {
	dst, spare = dst[:len(gaps)], spare[:len(gaps)]
	if wide {
		wideAddCofactors(dst, spare, gaps, t, w)
		return
	}
	for l := 0; l < BlockLen; l += 2 {
		t0, t1, before0, before1, after0, after1 := t[l], t[l+1], w[l], w[l+1], 1.0, 1.0
		for j, gap := range gaps {
			spare[j][l], spare[j][l+1] = before0, before1
			before0, before1 = before0*(gap+t0), before1*(gap+t1)
		}
		for j := len(gaps) - 1; j >= 0; j-- {
			dst[j][l], dst[j][l+1] = fold(spare[j][l], after0, dst[j][l]), fold(spare[j][l+1], after1, dst[j][l+1])
			after0, after1 = after0*(gaps[j]+t0), after1*(gaps[j]+t1)
		}
	}
}
