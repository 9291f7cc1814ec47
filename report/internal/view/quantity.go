package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// chooseQuantities returns the quantities to draw, and the sweep that they are drawn along. Without
// one, indexed quantities go against their index, and others stand alone.
func chooseQuantities(e *study.Experiment, free []*factor) (subjects []subject, along *factor) {
	names := Quantities(e)
	members := map[string][]string{}
	for _, name := range names {
		declared := e.Study.Quantity(name).Name
		members[declared] = append(members[declared], name)
	}
	along = chooseAlong(e, free, len(members) < len(names))
	for _, name := range names {
		q := e.Study.Quantity(name)
		symbol := cmp.Or(q.Symbol, q.Name)
		s := subject{name: name, label: symbolOf(e.Study, name), about: describe(symbol, q.Help), y: exhibit.Axis{Label: symbol}}
		switch family := members[q.Name]; {
		case along != nil || len(family) == 1:
			if len(family) == 1 {
				s.y.Label = s.label
			} else if len(members) == 1 {
				s.label = strings.TrimPrefix(s.label, symbol+", ")
			}
			s.x, s.series = againstSweep(e, name, along)
		case name == family[0]:
			s.label = symbol
			s.x, s.series = againstIndex(e, q.Name, family)
		default:
			continue
		}
		if quantityAsX(e) {
			s.x = exhibit.Axis{Label: symbolOf(e.Study, e.Figure.X)}
		}
		subjects = append(subjects, s)
	}
	return subjects, along
}

func chooseAlong(e *study.Experiment, free []*factor, hasIndex bool) *factor {
	v := e.Figure
	if i := slices.IndexFunc(free, named(v.X)); i >= 0 {
		return free[i]
	}
	candidates := slices.DeleteFunc(slices.Clone(free), func(f *factor) bool { return named(v.Series)(f) || named(v.Panel)(f) })
	if len(candidates) == 0 && !hasIndex {
		candidates = free
	}
	if len(candidates) == 0 {
		return nil
	}
	best := slices.MinFunc(candidates, byMerit)
	if hasIndex && (!best.numeric() || len(best.labels) < 3 || strings.HasSuffix(v.X, "_k") || strings.HasSuffix(v.X, "_i")) {
		return nil
	}
	return best
}

// A point is a quantity at a position.
type point struct {
	at  float64 // along the sweep or the index
	x   float64
	row study.Row
}

func againstSweep(e *study.Experiment, name string, along *factor) (exhibit.Axis, func([]int) [2]exhibit.Series) {
	axis := exhibit.Axis{Categories: []string{""}}
	if along != nil {
		axis = exhibit.Axis{Label: along.symbol()}
		if !along.numeric() {
			axis.Categories = along.labels
		}
	}
	return axis, func(cells []int) [2]exhibit.Series {
		points := make([]point, len(cells))
		for i, cell := range cells {
			var at float64
			if along != nil {
				if at = float64(along.level[cell]); along.numeric() {
					at = along.values[along.level[cell]]
				}
			}
			points[i] = point{at, abscissa(e, e.Cells[cell].Row, name, at), e.Cells[cell].Row(name)}
		}
		return routes(points)
	}
}

func againstIndex(e *study.Experiment, declared string, family []string) (exhibit.Axis, func([]int) [2]exhibit.Series) {
	letters, _ := indices(declared, family[0])
	axis := exhibit.Axis{Label: strings.Join(letters, ", ")}
	positions := make([]float64, len(family))
	for i, name := range family {
		_, numbers := indices(declared, name)
		if positions[i], _ = strconv.ParseFloat(numbers[0], 64); len(numbers) > 1 {
			positions[i], axis.Categories = float64(i), append(axis.Categories, strings.Join(numbers, ","))
		}
	}
	return axis, func(cells []int) [2]exhibit.Series {
		rows := map[string]study.Row{}
		for _, r := range e.Study.Rows(e.Cells[cells[0]]) {
			rows[r.Quantity] = r
		}
		row := func(name string) study.Row { return cmp.Or(rows[name], study.Cell{}.Row(name)) }
		points := make([]point, len(family))
		for i, name := range family {
			points[i] = point{positions[i], abscissa(e, row, name, positions[i]), row(name)}
		}
		return routes(points)
	}
}

func quantityAsX(e *study.Experiment) bool {
	return slices.ContainsFunc(e.Study.Quantities, func(q study.Quantity) bool { return study.Declares(q.Name, e.Figure.X) })
}

// abscissa returns where the named quantity goes: at the value of the quantity that the View has
// as x, if it has one. An indexed x takes the same index.
func abscissa(e *study.Experiment, row func(string) study.Row, name string, otherwise float64) float64 {
	x := e.Figure.X
	if !quantityAsX(e) {
		return otherwise
	}
	declared := e.Study.Quantity(name).Name
	_, numbers := indices(declared, name)
	if stem := strings.Split(x, "_"); len(stem) > len(numbers) {
		if paired := strings.Join(append(stem[:len(stem)-len(numbers)], numbers...), "_"); study.Declares(x, paired) {
			x = paired
		}
	}
	r := row(x)
	if model.Exists(r.Exact) {
		return r.Exact
	}
	return r.Estimate
}

func routes(points []point) (series [2]exhibit.Series) {
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.at, b.at) })
	line, dots := &series[exact], &series[simulated]
	line.Mark, dots.Mark = exhibit.Line, exhibit.Points
	for _, p := range points {
		if model.Exists(p.x) && model.Exists(p.row.Exact) {
			line.X, line.Y = append(line.X, p.x), append(line.Y, p.row.Exact)
		}
		if model.Exists(p.x) && model.Exists(p.row.Estimate) {
			dots.X, dots.Y, dots.Error = append(dots.X, p.x), append(dots.Y, p.row.Estimate), append(dots.Error, p.row.Stderr)
		}
	}
	return series
}

// indices returns the indices of a name: i, j and 1, 2 for covariance_1_2.
func indices(declared, name string) (letters, numbers []string) {
	pattern := strings.Split(declared, "_")
	for i, part := range strings.Split(name, "_") {
		if part != pattern[i] {
			letters, numbers = append(letters, pattern[i]), append(numbers, part)
		}
	}
	return letters, numbers
}

// symbolOf returns the symbol of a quantity with its indices filled in: c₂ for variance_2 if
// variance_k is cₖ.
func symbolOf(s *study.Study, name string) string {
	q := s.Quantity(name)
	symbol := cmp.Or(q.Symbol, q.Name)
	letters, numbers := indices(q.Name, name)
	for i, letter := range letters {
		placeholder := map[string]string{"i": "ᵢ", "j": "ⱼ", "k": "ₖ"}[letter]
		if !strings.Contains(symbol, placeholder) {
			symbol += ", " + letter + " = " + numbers[i]
			continue
		}
		subscript := strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, numbers[i])
		if i > 0 && len(numbers[i-1]+numbers[i]) > 2 {
			subscript = "," + subscript
		}
		symbol = strings.ReplaceAll(symbol, placeholder, subscript)
	}
	return symbol
}
