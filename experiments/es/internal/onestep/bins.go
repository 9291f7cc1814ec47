package onestep

import (
	"math"

	"esrepro/experiments/law/step"
)

// Each coordinate has 24 bins over ±4 times its spread, and one more for each tail.
const (
	perSpread = 3
	half      = 4 * perSpread
	Bins      = 2*half + 2
)

// An Axis holds the middle of one coordinate's bins, and their width.
type Axis struct{ middle, width float64 }

// Axes returns the bins of a law.
func Axes(law step.Law) (x, y Axis) {
	spreadX, spreadY := step.Spread(law)
	middleX, middleY := step.Middle(law)
	return Axis{middleX, spreadX / perSpread}, Axis{middleY, spreadY / perSpread}
}

// Bin returns the bin of a value.
func (a Axis) Bin(x float64) int { return int(min(max((x-a.middle)/a.width+half+1, 0), Bins-1)) }

// Edge returns the upper end of a bin.
func (a Axis) Edge(bin int) float64 {
	if bin == Bins-1 {
		return math.Inf(1)
	}
	return a.middle + float64(float64(bin-half)*a.width)
}

// A View is one way to sum the bins of the plane: a histogram of x, one of y, or coarse blocks.
type View struct {
	Suffix  string
	X, Mass []float64
	Size    float64 // of a bin
}

// Views sums the masses of the plane's bins, which are stored by x and then by y.
func Views(law step.Law, mass []float64) []View {
	const side = 6 // blocks end at 0, ±1 and ±2 spreads
	block := func(bin int) int { return min(max((bin+perSpread-1)/perSpread-2, 0), side-1) }
	byX, byY := make([]float64, Bins), make([]float64, Bins)
	blocks := View{"_blocks", make([]float64, side*side), make([]float64, side*side), 1}
	for i, m := range mass {
		byX[i/Bins] += m
		byY[i%Bins] += m
		blocks.Mass[side*block(i/Bins)+block(i%Bins)] += m
	}
	for i := range blocks.X {
		blocks.X[i] = float64(i + 1)
	}
	x, y := Axes(law)
	return []View{x.view("_x", byX), y.view("_y", byY), blocks}
}

func (a Axis) view(suffix string, mass []float64) View {
	v := View{Suffix: suffix, Mass: mass[1 : Bins-1], Size: a.width}
	for i := range v.Mass {
		v.X = append(v.X, a.middle+float64((float64(i-half)+0.5)*v.Size))
	}
	return v
}
