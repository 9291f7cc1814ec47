package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/report/internal/sheet"
)

// chooseQuantities returns the quantities to draw, and sets the sweep that they are drawn along. Without one,
// indexed quantities go against their index, and others stand alone. If nothing that the first layer asks for
// has a value, the experiment's principal quantities stand in.
func (d *design) chooseQuantities(free []*factor) (subjects []subject) {
	names := d.found(d.view.Quantity, sheet.Distinct(d.Cells, sheet.EachQuantity))
	if asked := d.view.Quantity != nil ||
		d.view.Curve != nil; names == nil && (!asked || d.lead == nil && d.view.YLabel == "") {
		names = sheet.Principal(d.Experiment)
	}
	members := map[string][]string{}
	for _, name := range names {
		declared := d.Quantity(name).Name
		members[declared] = append(members[declared], name)
	}
	d.along = d.chooseAlong(free, len(members) < len(names) && d.up == nil)
	for _, name := range names {
		q := d.Quantity(name)
		symbol := cmp.Or(q.Symbol, q.Name)
		s := subject{name: name, label: d.Label(name), about: describe(symbol, q.Help), y: exhibit.Axis{Label: symbol}}
		switch family := members[q.Name]; {
		case d.along != nil || len(family) == 1:
			if len(family) == 1 {
				s.y.Label = s.label
			} else if len(members) == 1 && d.up == nil {
				s.label = strings.TrimPrefix(s.label, symbol+", ")
			}
			s.x, s.series = d.along.axis(), d.againstSweep(name)
		case name == family[0]:
			s.label = symbol
			s.x, s.series = d.againstIndex(q.Name, family)
		default:
			continue
		}
		if d.parametric() {
			s.x = exhibit.Axis{Label: d.Label(d.Name(d.view.X))}
		}
		subjects = append(subjects, s)
	}
	return subjects
}

func (d *design) chooseAlong(free []*factor, hasIndex bool) *factor {
	v := d.view
	if i := slices.IndexFunc(free, named(v.X)); i >= 0 {
		return free[i]
	}
	candidates := slices.DeleteFunc(slices.Clone(free), func(f *factor) bool {
		return named(v.Series)(f) || named(v.Panel)(f)
	})
	if len(candidates) == 0 && !hasIndex && v.X == "" {
		candidates = free
	}
	if len(candidates) == 0 {
		return nil
	}
	if moving := slices.DeleteFunc(slices.Clone(candidates), d.leavesX); len(moving) > 0 {
		candidates = moving
	}
	best := slices.MinFunc(candidates, byMerit)
	if hasIndex && (!best.numeric() || len(best.labels) < 3 || d.indexedX()) {
		return nil
	}
	return best
}

// leavesX reports whether x is a formula or a quantity that a factor does not decide.
func (d *design) leavesX(f *factor) bool {
	at := map[int]float64{}
	for i, level := range f.level {
		x := sheet.Best(sheet.Row(&d.Cells[i], d.Name(d.view.X)))
		if earlier, ok := at[level]; ok && earlier != x {
			return true
		}
		at[level] = x
	}
	return false
}

// indexedX reports whether x is an index, or has one.
func (d *design) indexedX() bool {
	x := "_" + d.Name(d.view.X)
	return strings.HasSuffix(x, "_i") || strings.HasSuffix(x, "_j") || strings.HasSuffix(x, "_k")
}

// parametric reports whether x is a row of the cells, and not the sweep or the index that a series follows.
func (d *design) parametric() bool {
	x := d.view.X
	return x != "" && !sheet.IsIndex(x) && (d.along == nil || x != d.along.key.Name)
}

// A point is a quantity at a position.
type point struct {
	at      float64 // along the sweep or the index
	x       float64
	row     study.Row
	printed *study.Printed
}

func (d *design) point(c *study.Cell, row func(string) study.Row, name string, at float64) point {
	p := point{at: at, x: at, row: row(name)}
	if d.parametric() {
		p.x = sheet.Best(row(d.abscissa(name)))
	}
	if printed, ok := d.Printed(c, name); ok {
		p.printed = &printed
	}
	return p
}

func (d *design) againstSweep(name string) func([]int) routes {
	return func(cells []int) routes {
		points := make([]point, len(cells))
		for i, cell := range cells {
			c := &d.Cells[cell]
			points[i] = d.point(c, func(name string) study.Row {
				return sheet.Row(c, name)
			}, name, d.along.position(cell))
		}
		all := byRoute(points)
		d.noteGaps(name, points)
		// Nothing lies between the values of a sweep that are no numbers, wherever x puts them.
		if d.parametric() && d.along != nil && !d.along.numeric() {
			all[exact] = broken(all[exact])
		}
		return all
	}
}

// noteGaps notes cells that have a value by no route.
func (d *design) noteGaps(name string, points []point) {
	for _, p := range points {
		if !model.Exists(sheet.Best(p.row)) && p.row.Note != "" {
			d.omit("the cells in which %s has no value", d.Label(name))
		}
	}
}

// broken returns a line with a gap after each point.
func broken(s exhibit.Series) exhibit.Series {
	apart := exhibit.Series{Mark: s.Mark}
	for i, x := range s.X {
		apart.X, apart.Y = append(apart.X, x, x), append(apart.Y, s.Y[i], model.None)
	}
	return apart
}

func (d *design) againstIndex(declared string, family []string) (exhibit.Axis, func([]int) routes) {
	letters, _ := sheet.Indices(declared, family[0])
	axis := exhibit.Axis{Label: strings.Join(letters, ", ")}
	positions := make([]float64, len(family))
	for i, name := range family {
		_, numbers := sheet.Indices(declared, name)
		if positions[i], _ = strconv.ParseFloat(numbers[0], 64); len(numbers) > 1 {
			positions[i], axis.Categories = float64(i), append(axis.Categories, strings.Join(numbers, ","))
		}
	}
	return axis, func(cells []int) routes {
		c, rows := &d.Cells[cells[0]], map[string]study.Row{}
		for _, r := range d.Study.Rows(*c) {
			rows[r.Quantity] = r
		}
		row := func(name string) study.Row { return cmp.Or(rows[name], sheet.Row(&study.Cell{}, name)) }
		points := make([]point, len(family))
		for i, name := range family {
			points[i] = d.point(c, row, name, positions[i])
		}
		return byRoute(points)
	}
}

// abscissa returns the name of the row that says where a named quantity goes. An indexed x takes the same index.
func (d *design) abscissa(name string) string {
	x := d.Name(d.view.X)
	_, numbers := sheet.Indices(d.Quantity(name).Name, name)
	if stem := strings.Split(x, "_"); len(stem) > len(numbers) {
		if paired := strings.Join(append(stem[:len(stem)-len(numbers)], numbers...), "_"); study.Declares(x, paired) {
			return paired
		}
	}
	return x
}

// byRoute returns the series of some points. The line breaks where there is no exact value.
func byRoute(points []point) routes {
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.at, b.at) })
	all := routes{exact: {Mark: exhibit.Line}, simulated: {Mark: exhibit.Points}, published: {Mark: exhibit.Crosses}}
	for _, p := range points {
		if !model.Exists(p.x) {
			continue
		}
		if all[exact].Add(p.x, p.row.Exact, 0); model.Exists(p.row.Estimate) {
			all[simulated].Add(p.x, p.row.Estimate, p.row.Stderr)
		}
		if p.printed != nil {
			all[published].Add(p.x, p.printed.Value, p.printed.PlusMinus)
		}
	}
	return all
}
