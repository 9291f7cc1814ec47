package estimate

import (
	"math"
	"math/bits"

	"esrepro/experiments/model"
)

// AtSize returns the additive statistics of a positive value that one chunk gives by itself, such
// as the error of its own estimate. The chunk holds size samples, and chunk 0 holds first.
func AtSize(value float64, size, first int64) []float64 {
	if !(value > 0) {
		return nil
	}
	doublings := max(bits.Len64(uint64(size/first))-1, 0)
	return append(make([]float64, 2*doublings), 1, math.Log(value))
}

// BySize shows how a value falls with the number of samples. Its points are the geometric mean for
// each size of chunk, from added AtSize, and last the value that all the samples give together.
func BySize(name string, total []float64, first, samples int64, value float64) model.Curve {
	c := model.Curve{Name: name}
	for i, size := 0, first; i < len(total) && size < samples; i, size = i+2, 2*size {
		if total[i] > 0 {
			c.X, c.Y = append(c.X, float64(size)), append(c.Y, math.Exp(total[i+1]/total[i]))
		}
	}
	c.X, c.Y = append(c.X, float64(samples)), append(c.Y, value)
	return c
}
