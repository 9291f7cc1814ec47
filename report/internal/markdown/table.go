package markdown

import (
	"bytes"
	"errors"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"esrepro/report/internal/table"
)

// Table adds a table with its notes, but not its caption. Numbers align to the right.
func (d *Document) Table(t table.Table) {
	header, right := make([]string, len(t.Header)), make([]bool, len(t.Header))
	for i, h := range t.Header {
		header[i], right[i] = Inline(h), t.Numeric(i)
	}
	rows := make([][]string, len(t.Rows))
	for i, entries := range t.Rows {
		for _, e := range entries {
			rows[i] = append(rows[i], Inline(e.Text))
		}
	}
	d.Grid(header, right, rows)
	for _, note := range t.Notes {
		d.Paragraph("<sub>%s</sub>", Inline(note))
	}
}

// Grid adds a table of markup, if it has any rows. Right says which columns align to the right.
func (d *Document) Grid(header []string, right []bool, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	alignment := tw.MakeAlign(len(header), tw.AlignLeft)
	for i := range right {
		if right[i] {
			alignment[i] = tw.AlignRight
		}
	}
	var out bytes.Buffer
	w := tablewriter.NewTable(&out,
		tablewriter.WithRenderer(renderer.NewMarkdown()),
		tablewriter.WithHeaderAutoFormat(tw.Off), // or α=0.05 becomes Α = 0 . 05
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithEastAsian(tw.Off), // or the padding follows the locale
		tablewriter.WithAlignment(alignment),
	)
	w.Header(header)
	d.err = errors.Join(d.err, w.Bulk(rows), w.Render())
	d.Paragraph("%s", strings.TrimSpace(out.String()))
}
