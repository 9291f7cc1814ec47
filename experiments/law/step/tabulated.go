package step

import (
	"sync"

	"esrepro/experiments/law/internal/inverse"
)

// tabulated is the Transform and the Bounds of a law whose quantiles are slow to compute.
type tabulated struct {
	x func() *inverse.Curve
	y *inverse.Table
}

// tabulate takes the quantile function of X, and that of Y given the x at u.
func tabulate(s Shape, first func(u float64) float64, column func(u float64) func(v float64) float64) tabulated {
	curve := sync.OnceValue(func() *inverse.Curve { return inverse.NewCurve(s.X.Scale, first) })
	return tabulated{curve, inverse.NewTable(s.Y.Scale, column)}
}

func (t tabulated) Transform(u, v, x, y []float64) {
	t.y.Values(y, u, v[:len(u)])
	t.x().Quantiles(x, u)
}

func (t tabulated) Bounds(u0, u1 float64, v, lo, hi []float64) { t.y.Bounds(u0, u1, v, lo, hi) }
