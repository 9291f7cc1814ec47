package latex

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"esrepro/report/internal/table"
)

const (
	pageLines = 40 // a longer table is cut into several, between which a page may break
	lineRunes = 90 // about what a line of \small text holds
)

// Tables returns booktabs tables with their captions and notes, for \input in or outside a float.
func Tables(tables ...table.Table) []byte {
	var b bytes.Buffer
	b.WriteString("% Written by esrepro. Needs \\usepackage{booktabs}.\n")
	b.WriteString(`\providecommand{\escaption}[1]{\par\noindent#1\par\nopagebreak\smallskip}` + "\n")
	for _, t := range tables {
		if t.Caption != "" {
			fmt.Fprintf(&b, "\\escaption{%s}\n", Text(t.Caption))
		}
		columns, lines := layout(t)
		for rows := range slices.Chunk(t.Rows, max(pageLines/lines, 1)) {
			fmt.Fprintf(&b, "\\noindent{\\small\\setlength{\\tabcolsep}{4pt}\\begin{tabular}{@{}%s@{}}\n\\toprule\n", strings.Join(columns, ""))
			writeRow(&b, columns, func(i int) string { return t.Header[i] })
			b.WriteString("\\midrule\n")
			for _, row := range rows {
				writeRow(&b, columns, func(i int) string { return row[i].Text })
			}
			b.WriteString("\\bottomrule\n\\end{tabular}}\\par\\bigskip\n")
		}
		for _, note := range t.Notes {
			fmt.Fprintf(&b, "{\\footnotesize\\noindent %s\\par}\n", Text(note))
		}
	}
	return b.Bytes()
}

func writeRow(b *bytes.Buffer, columns []string, text func(int) string) {
	entries := make([]string, len(columns))
	for i := range entries {
		if entries[i] = Text(text(i)); columns[i][0] == 'p' {
			entries[i] = `\raggedright ` + entries[i]
		}
	}
	b.WriteString(strings.Join(entries, " & ") + " \\tabularnewline\n")
}

// layout returns the specification of each column, and the lines that a row may take. Where the table would
// be wider than the text, its widest columns of words wrap.
func layout(t table.Table) (columns []string, lines int) {
	natural, numeric := make([]int, len(t.Header)), make([]bool, len(t.Header))
	for i, h := range t.Header {
		natural[i], numeric[i] = utf8.RuneCountInString(h), t.Numeric(i)
		for _, row := range t.Rows {
			natural[i] = max(natural[i], utf8.RuneCountInString(row[i].Text))
		}
	}
	total := func(limit int) (sum int) {
		for i, w := range natural {
			if !numeric[i] {
				w = min(w, limit)
			}
			sum += w + 2
		}
		return sum
	}
	limit := lineRunes
	for limit > 18 && total(limit) > lineRunes {
		limit--
	}
	lines = 1
	for i, w := range natural {
		switch {
		case numeric[i]:
			columns = append(columns, "r")
		case w <= limit:
			columns = append(columns, "l")
		default:
			columns = append(columns, fmt.Sprintf("p{%.1fem}", 0.5*float64(limit)))
			lines = max(lines, w/limit+1)
		}
	}
	return columns, lines
}
