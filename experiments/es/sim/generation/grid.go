// Package generation computes the study es.generation: the feasible and the selected step of one
// generation at a fixed distance δ, as in Lemmas 1 and 2.
package generation

import (
	"math"

	"esrepro/experiments/law/step"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// A Cell holds the parameters of one cell.
type Cell struct {
	Law                    step.Law
	Lambda                 int
	Theta, Cos, Sin, Delta float64
}

// Read returns the Cell of resolved parameters.
func Read(p param.Table) Cell {
	sin, cos := vector.SinCos(p.Float("theta"))
	return Cell{step.New(p.Table("steps")), p.Int("lambda"), p.Float("theta"), cos, sin, p.Float("delta")}
}

// ConstantCopula reports whether the cell meets the premise of Lemma 2 in the one way known to us:
// the law is normal, and its components along ∇g and across it are uncorrelated.
func (c Cell) ConstantCopula() bool {
	n, ok := c.Law.(step.Normal)
	if !ok {
		return false
	}
	along, across, covariance := c.rotate(n)
	return math.Abs(covariance) < 1e-12*along*across
}

// rotate returns the standard deviations of M·∇g and M·∇g⊥, and their covariance.
func (c Cell) rotate(n step.Normal) (along, across, covariance float64) {
	cc, cs, ss := c.Cos*c.Cos, c.Cos*c.Sin, c.Sin*c.Sin
	return math.Sqrt(cc*n.C11 + 2*cs*n.C12 + ss*n.C22), math.Sqrt(ss*n.C11 - 2*cs*n.C12 + cc*n.C22),
		cs*(n.C22-n.C11) + (cc-ss)*n.C12
}

// Each coordinate has 24 bins over ±4 times its spread, and one more for each tail.
const (
	perSpread = 3
	half      = 4 * perSpread
	bins      = 2*half + 2
)

// An axis is the width of one coordinate's bins.
type axis float64

func axes(law step.Law) (x, y axis) {
	spreadX, spreadY := step.Spread(law)
	return axis(spreadX / perSpread), axis(spreadY / perSpread)
}

func (a axis) bin(x float64) int { return int(min(max(x/float64(a)+half+1, 0), bins-1)) }

// edge returns the upper end of a bin.
func (a axis) edge(bin int) float64 {
	if bin == bins-1 {
		return math.Inf(1)
	}
	return float64(bin-half) * float64(a)
}

// A view is one way to sum the bins of the plane: a histogram of x, one of y, or coarse blocks.
type view struct {
	suffix  string
	x, mass []float64
	size    float64 // of a bin
}

// views sums the masses of the plane's bins, which are stored by x and then by y.
func views(law step.Law, mass []float64) []view {
	const side = 6 // blocks end at 0, ±1 and ±2 spreads
	block := func(bin int) int { return min(max((bin+perSpread-1)/perSpread-2, 0), side-1) }
	byX, byY := make([]float64, bins), make([]float64, bins)
	blocks := view{"_blocks", make([]float64, side*side), make([]float64, side*side), 1}
	for i, m := range mass {
		byX[i/bins] += m
		byY[i%bins] += m
		blocks.mass[side*block(i/bins)+block(i%bins)] += m
	}
	for i := range blocks.x {
		blocks.x[i] = float64(i + 1)
	}
	x, y := axes(law)
	return []view{x.view("_x", byX), y.view("_y", byY), blocks}
}

func (a axis) view(suffix string, mass []float64) view {
	v := view{suffix: suffix, mass: mass[1 : bins-1], size: float64(a)}
	for i := range v.mass {
		v.x = append(v.x, (float64(i-half)+0.5)*v.size)
	}
	return v
}
