package step

import "esrepro/experiments/law/internal/inverse"

// tabulated is the Transform and the Bounds of a law whose quantiles are slow to compute.
type tabulated struct{ x, y *inverse.Table }

// tabulate takes the quantile function of X, and that of Y given the x at u.
func tabulate(s Shape, first func(u float64) float64, column func(u float64) func(v float64) float64) tabulated {
	return tabulated{inverse.NewCurve(s.X.Scale, first), inverse.NewTable(s.Y.Scale, column)}
}

func (t tabulated) Transform(u, v, x, y []float64) {
	t.y.Values(y, u, v[:len(u)])
	t.x.Values(x, u, u)
}

func (t tabulated) Bounds(u0, u1 float64, v, lo, hi []float64) { t.y.Bounds(u0, u1, v, lo, hi) }
