package shir2016

import (
	"math"

	"esrepro/experiments/exhibit"
)

func trendTable(subject string, all []trend) exhibit.Table {
	table := exhibit.Table{
		Caption: "The exact " + subject + " over the last decades of λ. It falls like λ to the power −order; " +
			"a dash means that it has sunk into the quadrature error.",
		Header: []string{"Problem", "From λ", "Value", "To λ", "Value", "Order", "2/n"},
	}
	for _, t := range exhibit.Spread(all, tableRows) {
		row := []exhibit.Entry{exhibit.Text(t.name)}
		for _, x := range []float64{t.first.lambda, t.first.value, t.last.lambda, t.last.value, t.order(), 2 / t.dimension()} {
			row = append(row, exhibit.Digits(x, 3))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// trendPanel draws the errors' magnitudes, as far as they stand above the quadrature error.
func trendPanel(label string, all []trend) exhibit.Panel {
	panel := exhibit.Panel{X: exhibit.Axis{Label: "λ", Log: true}, Y: exhibit.Axis{Label: label, Log: true}}
	for _, t := range exhibit.Spread(all, 8) {
		s := exhibit.Series{Label: t.name, Mark: exhibit.Line}
		for _, p := range t.points {
			if !p.vanished() {
				s.X, s.Y = append(s.X, p.lambda), append(s.Y, math.Abs(p.value))
			}
		}
		panel.Series = append(panel.Series, s)
	}
	return panel
}
