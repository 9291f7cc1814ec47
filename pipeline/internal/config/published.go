package config

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/experiments/tabular"
)

// maxTableBytes is far more than a paper prints.
const maxTableBytes = 4 << 20

var authorsSamples = param.Key{Name: "samples", Type: param.Integer{Min: 1, Max: 1e15}, Absent: "none"}

// published reads the table that an experiment checks, and returns its rows crossed with the experiment's own cases.
func (at place) published(e *study.Experiment, given table, own []keyCase) []keyCase {
	raw := given.get("published")
	if name, ok := raw.(string); ok {
		raw = table{{"file", name}}
	}
	t, ok := raw.(table)
	if !ok {
		if raw != nil {
			at.refuse(raw, `a table such as { file = "table.csv", source = "Beyer 1995, Table 1" }`)
		}
		return own
	}
	t, _ = at.known(t, "published", []string{"file", "table", "source", "samples", "ignore", "quantity"})
	e.Published = &study.Published{Source: at.key("source").text(t.get("source"))}
	if p, _ := at.options([]param.Key{authorsSamples}, t); p.Has("samples") {
		e.Published.Samples = p.FloatOr("samples", 0)
	}
	reader := printedTable{study: e.Study.Name, given: given, names: newHeadings(e.Study, given)}
	reader.quantity = at.key("quantity").text(t.get("quantity"))
	for _, name := range oneOrMore(t.get("ignore")) {
		reader.names.ignore = append(reader.names.ignore, at.key("ignore").text(name))
	}
	text, ok := at.tableText(e.Published, t)
	if !ok {
		return nil
	}
	reader.name = cmp.Or(e.Published.File, "the table")
	rows, err := reader.read(bytes.NewReader(text))
	if err != nil {
		at.fail("%s: %v", reader.name, err)
		return nil
	}
	if !at.admit(len(rows) * len(own)) {
		return nil
	}
	if e.Published.File != "" {
		at.frozen.Accounts[e.Published.File] = reader.account(rows)
	}
	var cases []keyCase
	for _, row := range rows {
		for _, c := range own {
			cases = append(cases, keyCase{label: row.label, keys: slices.Concat(c.keys, row.keys), printed: row.printed})
		}
	}
	return cases
}

// tableText returns the content of a published table, from its file or from the config itself.
func (at place) tableText(p *study.Published, t table) ([]byte, bool) {
	inline, _ := t.get("table").(string)
	p.File, _ = t.get("file").(string)
	if (inline == "") == (p.File == "") {
		at.fail("give either file, the name of a file, or table, its text in quotes")
		return nil, false
	}
	if inline != "" {
		return []byte(inline), true
	}
	if _, ok := at.frozen.Tables[p.File]; ok {
		return at.frozen.Tables[p.File], true
	}
	err := tabular.With(at.locate(p.File), maxTableBytes, func(src tabular.Source) (err error) {
		at.frozen.Tables[p.File], err = io.ReadAll(io.NewSectionReader(src, 0, src.Size()))
		return err
	})
	if err != nil {
		at.key("file").fail("%v", err)
	}
	return at.frozen.Tables[p.File], err == nil
}

// needPrinted makes an experiment compute what its table prints.
func (d draft) needPrinted() {
	for _, c := range d.cases {
		for _, p := range c.printed {
			d.Need(p.Quantity)
		}
	}
}

// account says what was read of a table, so that a misreading shows.
func (t *printedTable) account(rows []keyCase) string {
	count := 0
	for _, row := range rows {
		count += len(row.printed)
	}
	text := fmt.Sprintf("read %s from %s", exhibit.Count(count, "printed number"), t.name)
	if t.leftOut != nil {
		text += ", leaving out " + strings.Join(t.leftOut[:min(len(t.leftOut), 10)], ", ")
	}
	return text
}
