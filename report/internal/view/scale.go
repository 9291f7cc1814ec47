package view

import (
	"math"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
)

// Values call for a log scale only if they span these ratios.
const logRatioX, logRatioY = 12, 100

func xOf(s exhibit.Series) []float64 { return s.X }
func yOf(s exhibit.Series) []float64 { return s.Y }

// scale gives boards the View's limits and scales. Where it leaves an axis of quantities open, that is logarithmic
// if the data of the boards with the same subject call for it.
func scale(boards []*board, v exhibit.View) {
	for _, like := range study.GroupBy(boards, func(b *board) [2]string { return [2]string{b.X.Label, b.subject} }) {
		panels := make([]exhibit.Panel, len(like))
		ratioY := float64(logRatioY)
		for i, b := range like {
			if panels[i] = b.Panel; b.Heat != nil {
				panels[i].Series, ratioY = nil, logRatioX
			}
		}
		guess := !like[0].lead.subjects[0][0].curve
		logX := v.XScale == "log" || v.XScale == "" &&
			(panels[0].X.Log || guess && callsForLog(panels, xOf, v.XLim, logRatioX))
		logY := v.YScale == "log" || v.YScale == "" &&
			(panels[0].Y.Log || guess && callsForLog(panels, yOf, v.YLim, ratioY))
		for _, b := range like {
			b.X.Log, b.X.Limits, b.Y.Log, b.Y.Limits = logX, v.XLim, logY, v.YLim
			if ys := coordinates(b.Panel, yOf); guess && b.Heat == nil && len(ys) > 0 &&
				changesSign(ys[0], ys[len(ys)-1]) {
				b.Rules = []exhibit.Rule{{At: 0}}
			}
		}
	}
}

func changesSign(least, most float64) bool { return min(-least, most) > 0.01*(most-least) }

// coordinates returns the distinct x or y of a panel, in order.
func coordinates(p exhibit.Panel, of func(exhibit.Series) []float64) (values []float64) {
	for _, s := range p.Series {
		values = append(values, finite(of(s))...)
	}
	if p.Heat != nil {
		values = append(values, of(exhibit.Series{X: p.Heat.X, Y: p.Heat.Y})...)
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// callsForLog reports whether all coordinates and limits are positive, and those of some panel bunched.
func callsForLog(panels []exhibit.Panel, of func(exhibit.Series) []float64, limits []float64,
	ratio float64) (calls bool) {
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
