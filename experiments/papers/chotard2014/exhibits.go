package chotard2014

import (
	"fmt"

	"esrepro/experiments/exhibit"
)

// tableRows is the most items that a claim's table shows. The experiments' own tables have all.
const tableRows = 12

// TableOf returns a table with one row for each item. Of many items it shows an even selection.
func TableOf[T any](caption string, items []T, header []string, row func(T) []exhibit.Entry) []exhibit.Table {
	if len(items) == 0 {
		return nil
	}
	if len(items) > tableRows {
		caption += fmt.Sprintf(" These are %d of the %d rows.", tableRows, len(items))
	}
	t := exhibit.Table{Caption: caption, Header: header}
	for _, item := range exhibit.Spread(items, tableRows) {
		t.Rows = append(t.Rows, row(item))
	}
	return []exhibit.Table{t}
}

// figureOf returns a figure with one panel for each of at most six items.
func figureOf[T any](caption string, items []T, panel func(T) exhibit.Panel) *exhibit.Figure {
	if len(items) == 0 {
		return nil
	}
	f := &exhibit.Figure{Caption: caption}
	for _, item := range exhibit.Spread(items, 6) {
		f.Panels = append(f.Panels, panel(item))
	}
	return f
}

// hypotheses says whether a cell meets those of a claim.
func hypotheses(met bool) exhibit.Entry {
	if met {
		return exhibit.Text("met")
	}
	return exhibit.Text("outside")
}
