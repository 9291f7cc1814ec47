package summary

import (
	"slices"
	"strings"

	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
)

// A route is where the simulated or the exact points go in a row of the curves. Its notes tell a
// point whose number is missing from a point that the route does not have.
type route struct {
	value, error     int // positions in curveColumns
	noValue, noError string
}

var (
	curveColumns   = [...]string{"curve", "x", "estimate", "stderr", "exact", "exact_error", "note"}
	simulatedRoute = route{2, 3, "no valid estimate", noStderr}
	exactRoute     = route{4, 5, "no valid exact value", "no error bound"}
)

// A point is a row of the curves, without the keys.
type point [len(curveColumns)]string

const curveField, xField, noteField = 0, 1, 6

// Curves returns one row for each point of each cell's curves.
func Curves(e *study.Experiment) Table {
	t := Table{Header: header(e, curveColumns[:]...)}
	for _, c := range e.Cells {
		keys, done := settings(e.Values(c)), map[string]bool{}
		for _, curve := range slices.Concat(c.Simulated.Curves, c.Exact.Curves) {
			if name := curve.Name; !done[name] {
				done[name] = true
				for _, p := range merge(c.Simulated.Curve(name), c.Exact.Curve(name)) {
					t.Rows = append(t.Rows, slices.Concat(keys, p[:]))
				}
			}
		}
	}
	return t
}

// merge joins the two routes of a curve, keeping the order of each.
func merge(simulated, exact model.Curve) []point {
	var points []point
	for i, j := 0, 0; i < len(simulated.X) || j < len(exact.X); {
		fromSimulated := j == len(exact.X) || i < len(simulated.X) && !(exact.X[j] < simulated.X[i])
		fromExact := !fromSimulated || j < len(exact.X) && exact.X[j] == simulated.X[i]
		var p point
		if fromSimulated {
			simulatedRoute.write(&p, simulated, i)
			i++
		}
		if fromExact {
			exactRoute.write(&p, exact, j)
			j++
		}
		points = append(points, p)
	}
	return points
}

// write puts point i of a curve in a row.
func (r route) write(p *point, c model.Curve, i int) {
	p[curveField], p[xField] = c.Name, number(c.X[i])
	set := func(field int, x float64, note string) {
		if p[field] = number(x); p[field] == "" {
			p[noteField] = strings.TrimPrefix(p[noteField]+"; "+note, "; ")
		}
	}
	set(r.value, c.Y[i], r.noValue)
	if c.Error != nil {
		set(r.error, c.Error[i], r.noError)
	}
}

// read undoes write: it adds a row's point, if the route has one there, to a result.
func (r route) read(p point, result *model.Result) {
	has := func(field int, note string) bool { return p[field] != "" || strings.Contains(p[noteField], note) }
	if !has(r.value, r.noValue) {
		return
	}
	if n := len(result.Curves); n == 0 || result.Curves[n-1].Name != p[curveField] {
		result.Curves = append(result.Curves, model.Curve{Name: p[curveField]})
	}
	c := &result.Curves[len(result.Curves)-1]
	c.X, c.Y = append(c.X, cache.Parse(p[xField])), append(c.Y, cache.Parse(p[r.value]))
	if has(r.error, r.noError) {
		c.Error = append(c.Error, cache.Parse(p[r.error]))
	}
}
