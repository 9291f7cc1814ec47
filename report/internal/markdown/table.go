package markdown

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"esrepro/report/internal/table"
)

// A Grid is a table of markup.
type Grid struct {
	Caption string
	Groups  []string // nil, or a heading above each column; equal neighbours span
	Header  []string
	Joined  []string // with Groups, the header in one line
	Right   []bool   // which columns hold numbers; may be shorter than Header
	Stub    int      // how many leading columns name the rows
	Rows    [][]string
	Notes   []string
	CSV     string // the file with all its rows and digits, relative to the document; may be empty
}

// GridOf returns a table as markup. Numbers align to the right.
func GridOf(t table.Table) Grid {
	g := Grid{Caption: Rich(t.Caption), Stub: max(t.Stub, 1)}
	for i, h := range t.Header {
		g.Header, g.Right = append(g.Header, Rich(h)), append(g.Right, t.Numeric(i))
	}
	for i, group := range t.Groups {
		g.Groups, g.Joined = append(g.Groups, Rich(group)), append(g.Joined, Rich(t.Headings()[i]))
	}
	for _, entries := range t.Rows {
		row := make([]string, len(entries))
		for i, e := range entries {
			row[i] = Rich(e.Text)
		}
		g.Rows = append(g.Rows, row)
	}
	for _, note := range t.Notes {
		g.Notes = append(g.Notes, Rich(note))
	}
	return g
}

// Grid adds a table, if it has any rows.
func (d *Document) Grid(g Grid) {
	if len(g.Rows) > 0 {
		d.add(Block{Grid: &g})
	}
}

func (g Grid) write(out *bytes.Buffer) error {
	header, alignment := g.Header, tw.MakeAlign(len(g.Header), tw.AlignLeft)
	if g.Groups != nil { // Markdown has one row of headings
		header = g.Joined
	}
	for i, right := range g.Right {
		if right {
			alignment[i] = tw.AlignRight
		}
	}
	rows := make([][]string, len(g.Rows))
	for i, row := range g.Rows {
		rows[i] = escapeBars(row)
	}
	var body bytes.Buffer
	w := tablewriter.NewTable(&body,
		tablewriter.WithRenderer(renderer.NewMarkdown()),
		tablewriter.WithHeaderAutoFormat(tw.Off), // or α=0.05 becomes Α = 0 . 05
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithEastAsian(tw.Off), // or the padding follows the locale
		tablewriter.WithAlignment(alignment),
	)
	w.Header(escapeBars(header))
	err := errors.Join(w.Bulk(rows), w.Render())
	fmt.Fprintf(out, "%s\n\n%s\n", g.Caption, strings.TrimSpace(body.String()))
	for _, note := range g.Notes {
		fmt.Fprintf(out, "\n<sub>%s</sub>\n", note)
	}
	return err
}

// escapeBars keeps a bar inside code or a formula from ending the entry. Inline has escaped the others.
func escapeBars(row []string) []string {
	escaped := make([]string, len(row))
	for i, entry := range row {
		escaped[i] = bars.Replace(entry)
	}
	return escaped
}

var bars = strings.NewReplacer(`\\`, `\\`, `\|`, `\|`, "|", `\|`)
