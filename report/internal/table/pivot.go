package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/study"
	"esrepro/report/internal/notation"
	"esrepro/report/internal/sheet"
)

// The most rows and columns of a declared table. Of more, it has an evenly spaced selection.
const maxRows, maxColumns = 10000, 60

// pivot sets the records out by the dimensions of the rows and of the columns.
func (l *listing) pivot() Table {
	if len(l.records) == 0 {
		return From(exhibit.Table{Caption: strings.TrimSpace(l.Caption + " No cell meets the condition.")}, 0)
	}
	down, across := l.dimensions()
	rows, columns := l.lines(down), l.lines(across)
	t := exhibit.Table{Caption: l.caption(slices.Concat(down, across)), Stub: len(down)}
	if len(rows) > maxRows || len(columns) > maxColumns {
		t.Caption += fmt.Sprintf(" This is an evenly spaced selection from %d rows and %d columns.", len(rows),
			len(columns))
		rows, columns = exhibit.Spread(rows, maxRows), exhibit.Spread(columns, maxColumns)
	}
	for _, h := range down {
		t.Header, t.Groups = append(t.Header, h.Header), append(t.Groups, "")
	}
	place := map[string]int{}
	for _, column := range columns {
		group, header := l.headings(across, column[0])
		place[column[0].at(across)] = len(t.Header)
		t.Header, t.Groups = append(t.Header, header), append(t.Groups, group)
	}
	if slices.Max(t.Groups) == "" {
		t.Groups = nil
	}
	for _, row := range rows {
		entries := slices.Repeat([]exhibit.Entry{dash}, len(t.Header))
		for i, h := range down {
			entries[i] = exhibit.Entry{Text: l.level(row[0], h.Key), Numeric: l.numeric[h.Key]}
		}
		for _, r := range row {
			if i, shown := place[r.at(across)]; shown {
				entries[i] = r.entry
			}
		}
		t.Rows = append(t.Rows, entries)
	}
	set := From(t, maxRows)
	if l.disagreeing > 0 {
		set.Notes = append(set.Notes, fmt.Sprintf("The simulated and the exact value differ by more than 5 standard errors in %s.",
			exhibit.Count(l.disagreeing, "case")))
	}
	return set
}

// dimensions completes the declared rows and columns with those dimensions that tell records apart.
func (l *listing) dimensions() (down, across []exhibit.Heading) {
	others := []exhibit.Heading{{Key: exhibit.ByExperiment, Header: exhibit.ByExperiment}}
	others = append(others, l.keys...)
	titled := func(headings []exhibit.Heading) (all []exhibit.Heading) {
		for _, h := range headings {
			if i := slices.IndexFunc(others, func(o exhibit.Heading) bool { return o.Key == h.Key }); i >= 0 {
				h.Header = cmp.Or(h.Header, others[i].Header)
			}
			all = append(all, exhibit.Heading{Key: h.Key, Header: cmp.Or(h.Header, h.Key)})
		}
		return all
	}
	down, across = titled(l.Rows), titled(l.Columns)
	for _, h := range others {
		if !l.names(h.Key) && l.varies(h.Key) {
			down = append(down, h)
		}
	}
	if !l.names(exhibit.ByQuantity) && (l.varies(exhibit.ByQuantity) || len(across) == 0) {
		across = slices.Insert(across, 0, exhibit.Heading{Key: exhibit.ByQuantity})
	}
	if !l.names(exhibit.ByRoute) && (l.varies(exhibit.ByRoute) || len(across) == 0) {
		across = append(across, exhibit.Heading{Key: exhibit.ByRoute})
	}
	return down, across
}

func (l *listing) varies(key string) bool {
	return slices.ContainsFunc(l.records, func(r record) bool { return r.levels[key] != l.records[0].levels[key] })
}

// at identifies a record's row or column.
func (r record) at(dimensions []exhibit.Heading) (id string) {
	for _, h := range dimensions {
		id += r.levels[h.Key] + "\x00"
	}
	return id
}

// lines groups the records into rows or columns. The levels of each dimension keep the order of the config.
func (l *listing) lines(dimensions []exhibit.Heading) [][]record {
	lines := study.GroupBy(l.records, func(r record) string { return r.at(dimensions) })
	rank := map[[2]string]int{}
	for i, line := range slices.Backward(lines) {
		for _, h := range dimensions {
			rank[[2]string{h.Key, line[0].levels[h.Key]}] = i
		}
	}
	slices.SortStableFunc(lines, func(a, b []record) int {
		for _, h := range dimensions {
			if d := rank[[2]string{h.Key, a[0].levels[h.Key]}] - rank[[2]string{h.Key, b[0].levels[h.Key]}]; d != 0 {
				return d
			}
		}
		return 0
	})
	return lines
}

// level returns a record's level in a dimension, for a reader.
func (l *listing) level(r record, key string) string {
	if key == exhibit.ByQuantity {
		i, _ := strconv.Atoi(r.levels[key])
		return l.quantities[i]
	}
	return r.levels[key]
}

// headings returns the two lines above a record's column. The last dimension has the lower to itself.
func (l *listing) headings(across []exhibit.Heading, r record) (group, header string) {
	var levels []string
	for _, h := range across {
		switch level := l.level(r, h.Key); {
		case l.numeric[h.Key] && len(across) == 1:
			return h.Header, notation.Typeset(level)
		case l.numeric[h.Key] && level != "":
			levels = append(levels, h.Header+" = "+notation.Typeset(level))
		case level != "":
			levels = append(levels, level)
		}
	}
	if n := len(levels); n > 0 {
		return strings.Join(levels[:n-1], ", "), levels[n-1]
	}
	return "", ""
}

// caption is the user's, or else says what the headings do not.
func (l *listing) caption(shown []exhibit.Heading) string {
	if l.Caption != "" {
		return l.Caption
	}
	caption := "Values of " + exhibit.List(l.quantities)
	if !slices.ContainsFunc(shown, func(h exhibit.Heading) bool { return h.Key == exhibit.ByRoute }) {
		caption += " (" + l.records[0].levels[exhibit.ByRoute] + ")"
	}
	return strings.TrimSpace(caption + ". " + tex.Literal(sheet.With(l.sheets...)))
}
