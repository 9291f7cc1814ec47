package latex

import (
	"bytes"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/report/internal/table"
)

// pageLines is the most lines of a tabular. A longer table is cut into several, between which a page may break.
const pageLines = 40

//go:embed fit.tex
var fit string

// Tables returns booktabs tables with their captions and notes, for \input in or outside a float. Only TeX knows
// the width of the line, so a table comes whole, tightly wrapped and in parts, and TeX takes the first that fits.
func Tables(tables ...table.Table) []byte {
	b := bytes.NewBufferString(fit)
	for _, t := range tables {
		if t.Caption != "" {
			fmt.Fprintf(b, "\\escaption{%s}\n", Label(t.Caption, narrowLine-leastWrap))
		}
		if len(t.Rows) == 0 {
			continue
		}
		all := columnsOf(t)
		wholes, parts := [][]column{wrapped(all, wideLine)}, narrowed(all, t.Stub)
		if tight := wrapped(all, tightLine); total(tight) < total(wholes[0]) && len(parts) > 1 {
			wholes = append(wholes, tight)
		}
		lines := 1
		for _, c := range slices.Concat(slices.Concat(wholes, parts)...) {
			lines = max(lines, c.lines())
		}
		for from, step := 0, max(pageLines/lines, 1); from < len(t.Rows); from += step {
			to := min(from+step, len(t.Rows))
			for _, whole := range wholes {
				fmt.Fprintf(b, "\\esfit{%s}{%%\n", tabular(whole, from, to, t.Stub > 1))
			}
			for _, part := range parts {
				fmt.Fprintf(b, "\\espart{%s}%%\n", tabular(part, from, to, t.Stub > 1))
			}
			b.WriteString(strings.Repeat("}", len(wholes)) + "\n")
		}
		for _, note := range t.Notes {
			fmt.Fprintf(b, "{\\footnotesize\\raggedright\\noindent %s\\par}\n", Label(note, narrowLine-leastWrap))
		}
	}
	return b.Bytes()
}

func tabular(columns []column, from, to int, blocks bool) string {
	var b strings.Builder
	b.WriteString(`\begin{tabular}{@{}`)
	for _, c := range columns {
		b.WriteString(c.specification())
	}
	b.WriteString("@{}}\n\\toprule\n" + groupRow(columns))
	row := func(text func(int, column) string) {
		entries := make([]string, len(columns))
		for i, c := range columns {
			entries[i] = text(i, c)
		}
		b.WriteString(strings.Join(entries, " & ") + " \\tabularnewline\n")
	}
	row(func(_ int, c column) string { return c.heading() })
	b.WriteString("\\midrule\n")
	for i := from; i < to; i++ {
		// Where several columns name the rows, the first names a block of them once.
		repeats := func(i int) bool {
			return blocks && from < i && i < to && columns[0].entries[i] == columns[0].entries[i-1]
		}
		if i > from && !repeats(i) && (repeats(i-1) || repeats(i+1)) {
			b.WriteString("\\addlinespace\n")
		}
		row(func(j int, c column) string {
			if j == 0 && repeats(i) {
				return ""
			}
			return c.entry(c.entries[i])
		})
	}
	return b.String() + "\\bottomrule\n\\end{tabular}"
}

// groupRow returns the headings that span columns, with their rules.
func groupRow(columns []column) string {
	var cells []string
	var rules string
	for from, to := 0, 0; from < len(columns); from = to {
		var room float64
		for to = from; to < len(columns) && columns[to].group == columns[from].group; to++ {
			room += columns[to].width + gap
		}
		group, specification := columns[from].group, "c"
		text := Label(group, longestWord)
		if room = max(room, longestWord); ems(group) > room {
			specification, text = fmt.Sprintf("p{%.1fem}", room), `\centering `+text
		}
		if cells = append(cells, fmt.Sprintf(`\multicolumn{%d}{%s}{%s}`, to-from, specification, text)); group != "" {
			rules += fmt.Sprintf(`\cmidrule(l){%d-%d}`, from+1, to)
		}
	}
	if rules == "" {
		return ""
	}
	return strings.Join(cells, " & ") + " \\tabularnewline\n" + rules + "\n"
}

func (c column) specification() string {
	switch {
	case c.wraps():
		return fmt.Sprintf("p{%.1fem}", c.width)
	case c.numeric:
		return "r"
	}
	return "l"
}

func (c column) heading() string {
	if c.wraps() || ems(c.header) <= c.width {
		return c.entry(exhibit.Text(c.header))
	}
	return fmt.Sprintf(`\parbox[b]{%.1fem}{%s%s}`, c.width, c.ragged(), Label(c.header, c.width))
}

func (c column) entry(e exhibit.Entry) string {
	if c.wraps() {
		return c.ragged() + Label(e.Text, c.width)
	}
	return Label(e.Text, c.width)
}

func (c column) ragged() string {
	if c.numeric {
		return `\raggedleft `
	}
	return `\raggedright `
}
