package view

import (
	"math"
	"slices"

	"esrepro/experiments/exhibit"
)

// scale gives the panels of one group of subjects the View's limits and scales. If it may guess,
// an axis that the View leaves open is logarithmic where the data call for it.
func scale(panels []exhibit.Panel, v exhibit.View, guess bool) {
	x := func(s exhibit.Series) []float64 { return s.X }
	y := func(s exhibit.Series) []float64 { return s.Y }
	logX := v.XScale == "log" || v.XScale == "" && (panels[0].X.Log || guess && callsForLog(panels, x, v.XLim, 12))
	logY := v.YScale == "log" || v.YScale == "" && (panels[0].Y.Log || guess && callsForLog(panels, y, v.YLim, 100))
	for i := range panels {
		p := &panels[i]
		p.X.Log, p.X.Limits, p.Y.Log, p.Y.Limits = logX, v.XLim, logY, v.YLim
		if ys := coordinates(*p, y); guess && len(ys) > 0 && changesSign(ys[0], ys[len(ys)-1]) {
			p.Rules = []exhibit.Rule{{At: 0}}
		}
	}
}

func changesSign(least, most float64) bool { return min(-least, most) > 0.01*(most-least) }

// coordinates returns the distinct x or y of a panel, in order.
func coordinates(p exhibit.Panel, of func(exhibit.Series) []float64) (values []float64) {
	for _, s := range p.Series {
		values = append(values, of(s)...)
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// callsForLog reports whether all coordinates and limits are positive, and those of some panel bunched.
func callsForLog(panels []exhibit.Panel, of func(exhibit.Series) []float64, limits []float64, ratio float64) (calls bool) {
	for _, p := range panels {
		values := coordinates(p, of)
		if len(values) > 0 && values[0] <= 0 || len(limits) > 0 && limits[0] <= 0 {
			return false
		}
		calls = calls || bunched(values, ratio)
	}
	return calls
}

// bunched reports whether sorted values span at least some ratio, and their logarithms spread more evenly.
func bunched(values []float64, ratio float64) bool {
	n := len(values)
	if n < 2 || values[n-1] < ratio*values[0] {
		return false
	}
	// The distance from even spacing, on the axis that f makes.
	unevenness := func(f func(float64) float64) (sum float64) {
		for i, x := range values {
			sum += math.Abs((f(x)-f(values[0]))/(f(values[n-1])-f(values[0])) - float64(i)/float64(n-1))
		}
		return sum
	}
	return unevenness(math.Log) <= unevenness(func(x float64) float64 { return x })
}
