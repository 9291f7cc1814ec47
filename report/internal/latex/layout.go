package latex

import (
	"slices"
	"strings"
	"unicode"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/report/internal/table"
)

// Widths, in ems.
const (
	wideLine    = 52.0 // \scriptsize in a one-column article
	narrowLine  = 34.0 // \scriptsize in a column of 3.3 inches
	tightLine   = 41.0 // what that column often holds, since ems overestimates
	gap         = 0.9  // between columns, as in fit.tex
	longestWord = 14.0 // a longer word may break anywhere
	leastWrap   = 7.0  // narrower text would be hard to read
	widestStub  = 18.0 // what the columns that name the rows may take of each part
)

// ems returns a width that a text does not pass, in Computer Modern, which is wider than the journals' faces.
func ems(text string) (width float64) {
	plain := tex.Plain(text)
	for _, r := range plain {
		switch {
		case strings.ContainsRune(" .,:;il'()[]", r):
			width += 0.42
		case r < unicode.MaxASCII && (unicode.IsDigit(r) || unicode.IsLower(r) && r != 'm' && r != 'w'):
			width += 0.6
		case r > unicode.MaxASCII && strings.Contains(Text(string(r)), "U+"):
			width += 6
		case r > unicode.MaxASCII && (unicode.IsLower(r) || unicode.IsNumber(r)):
			width += 0.7
		default:
			width += 1.1
		}
	}
	return width
}

// A column is set in some width. If that is less than its entries take, they wrap.
type column struct {
	group, header  string
	entries        []exhibit.Entry
	numeric        bool
	natural, width float64
}

func newColumn(group, header string, entries []exhibit.Entry, numeric bool) column {
	c := column{group: group, header: header, entries: entries, numeric: numeric}
	for _, e := range entries {
		c.natural = max(c.natural, ems(e.Text))
	}
	return c
}

func columnsOf(t table.Table) (columns []column) {
	groups := append(slices.Clone(t.Groups), make([]string, len(t.Header))...)
	for i, header := range t.Header {
		entries := make([]exhibit.Entry, len(t.Rows))
		for j, row := range t.Rows {
			entries[j] = row[i]
		}
		columns = append(columns, newColumn(groups[i], header, entries, t.Numeric(i)))
	}
	return columns
}

func (c column) wraps() bool { return c.width < c.natural }

func (c column) lines() int { return int(c.natural/(c.width+gap)) + 1 }

// limited returns the columns with words wrapped, and headers broken, at some width. Numbers stay whole.
func limited(columns []column, limit float64) []column {
	columns = slices.Clone(columns)
	for i, c := range columns {
		var word float64
		for _, w := range tex.Words(c.header) {
			word = max(word, min(ems(w), longestWord))
		}
		if columns[i].width = max(word, min(max(c.natural, ems(c.header)), limit), 1); c.numeric {
			columns[i].width = max(columns[i].width, min(c.natural, longestWord+gap))
		}
	}
	return columns
}

func total(columns []column) (width float64) {
	for _, c := range columns {
		width += c.width + gap
	}
	return width - gap
}

// wrapped returns the columns with as little wrapping as brings them within a line, if any does.
func wrapped(columns []column, line float64) []column {
	limit := line
	for limit > leastWrap && total(limited(columns, limit)) > line {
		limit--
	}
	return limited(columns, limit)
}

// narrowed returns the table in the fewest parts that fit a narrow line. Each repeats the stub, the
// leading columns that name the rows.
func narrowed(columns []column, stub int) (fewest [][]column) {
	if total(limited(columns[:stub], leastWrap)) > widestStub {
		columns, stub = append([]column{merged(columns[:stub])}, columns[stub:]...), 1
	}
	for limit := narrowLine; limit >= leastWrap; limit-- {
		parts := divided(limited(columns, limit), stub)
		fits := !slices.ContainsFunc(parts, func(part []column) bool { return total(part) > narrowLine })
		if fits && (fewest == nil || len(parts) < len(fewest)) || fewest == nil && limit == leastWrap {
			fewest = parts
		}
	}
	return fewest
}

// divided fills one part after another, and keeps a group of columns together where a part can hold it.
func divided(columns []column, stub int) [][]column {
	parts := [][]column{slices.Clone(columns[:stub])}
	for i := stub; i < len(columns); i++ {
		end := i + 1
		for columns[i].group != "" && (i == 0 || columns[i-1].group != columns[i].group) && end < len(columns) &&
			columns[end].group == columns[i].group {
			end++
		}
		if last := parts[len(parts)-1]; len(last) > stub && total(slices.Concat(last, columns[i:end])) > narrowLine {
			parts = append(parts, slices.Clone(columns[:stub]))
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], columns[i])
	}
	return parts
}

// merged returns one column of text for several.
func merged(columns []column) column {
	join := func(text func(column) string) string {
		var texts []string
		for _, c := range columns {
			texts = append(texts, text(c))
		}
		return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "; ")
	}
	entries := make([]exhibit.Entry, len(columns[0].entries))
	for i := range entries {
		entries[i].Text = join(func(c column) string { return c.entries[i].Text })
	}
	return newColumn("", join(func(c column) string { return c.header }), entries, false)
}
