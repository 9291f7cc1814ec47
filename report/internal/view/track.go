package view

import (
	"math"
	"slices"
	"strconv"

	"esrepro/experiments/param"
)

// A track is a set of cells along a numeric sweep, through which the exact lines of some quantities run.
type track struct {
	*design
	cells  []int
	board  int
	names  []string // of the rows
	series []int    // in the board, one for each name
}

func (t track) refinable() bool {
	const manyCells = 500 // which make a curve as they are
	return t.names != nil && !t.view.Straight && t.along != nil && t.along.numeric() && len(t.cells) > 1 &&
		len(t.cells) < manyCells && !slices.ContainsFunc(t.rowNames(), func(name string) bool { return !t.Local(name) })
}

// rowNames returns the names, and after them those of their abscissas if x is not the sweep.
func (t track) rowNames() []string {
	names := slices.Clone(t.names)
	for i := 0; t.parametric() && i < len(t.names); i++ {
		names = append(names, t.abscissa(t.names[i]))
	}
	return names
}

// A coordinate is a linear or logarithmic measure along a key or a quantity.
type coordinate bool

const linear, logarithmic coordinate = false, true

func (c coordinate) of(x float64) float64 {
	if c == logarithmic {
		return math.Log(x)
	}
	return x
}

func (c coordinate) invert(u float64) float64 {
	if c == logarithmic {
		return math.Exp(u)
	}
	return u
}

// suiting returns the coordinate that spreads sorted values more evenly.
func suiting(values []float64, ratio float64) coordinate {
	return coordinate(len(values) > 0 && values[0] > 0 && bunched(values, ratio))
}

// middle returns the value of a key halfway between two, or false if it can take none there.
func (c coordinate) middle(key param.Key, a, b float64) (float64, bool) {
	x := c.invert((c.of(a) + c.of(b)) / 2)
	// Ten digits make the same cell on any machine, whose logarithms may differ in the last bit.
	unit := math.Pow10(int(math.Floor(math.Log10(max(math.Abs(a), math.Abs(b))))) - 9)
	if _, integer := key.Type.(param.Integer); integer {
		unit = max(unit, 1)
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(math.Round(x/unit)*unit, 'g', 15, 64), 64)
	return x, a < x && x < b
}
