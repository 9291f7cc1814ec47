package estimator

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// maxBatches is so great that the scatter between batches gives a standard error to within 5%.
const maxBatches = 512

// batches holds the moments of consecutive runs of whole generations, which are independent where the
// rows of one generation are not. When there are maxBatches, neighbours merge.
type batches struct {
	size   int       // rows in each but the last
	origin []float64 // the first row: sums about it do not cancel
	list   []batch
	offset []float64 // of the latest row from the origin
}

type batch struct {
	count         int
	sum, products []float64 // products has the upper triangle of a square matrix
}

func (bs *batches) add(x []float64) {
	n := len(x)
	if bs.origin == nil {
		bs.origin, bs.offset = slices.Clone(x), make([]float64, n)
	}
	if len(bs.list) == 0 || bs.list[len(bs.list)-1].count == bs.size {
		if len(bs.list) == maxBatches {
			for i := range maxBatches / 2 {
				bs.list[i] = bs.list[2*i].plus(bs.list[2*i+1])
			}
			bs.list, bs.size = bs.list[:maxBatches/2], 2*bs.size
		}
		bs.list = append(bs.list, batch{sum: make([]float64, n), products: make([]float64, n*n)})
	}
	b, d := &bs.list[len(bs.list)-1], floats.SubTo(bs.offset, x, bs.origin)
	b.count++
	floats.Add(b.sum, d)
	for i, di := range d {
		floats.AddScaled(b.products[i*n+i:(i+1)*n], di, d[i:])
	}
}

func (b batch) plus(other batch) batch {
	add := func(x, y []float64) []float64 { return floats.AddTo(make([]float64, len(x)), x, y) }
	return batch{b.count + other.count, add(b.sum, other.sum), add(b.products, other.products)}
}

func (bs *batches) total() batch {
	total := bs.list[0]
	for _, b := range bs.list[1:] {
		total = total.plus(b)
	}
	return total
}

func (b batch) mean() []float64 {
	return floats.ScaleTo(make([]float64, len(b.sum)), 1/float64(b.count), b.sum)
}

// about returns the mean of (x − m)(x − m)ᵀ.
func (b batch) about(m []float64) *mat.Dense {
	n, mean := len(m), b.mean()
	moments := mat.NewDense(n, n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			x := b.products[i*n+j]/float64(b.count) - mean[i]*m[j] - m[i]*mean[j] + m[i]*m[j]
			moments.Set(i, j, x)
			moments.Set(j, i, x)
		}
	}
	return moments
}
