package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"esrepro/experiments/study"
	"esrepro/experiments/tabular"
)

// A printedTable reads the rows of a published table as cases.
type printedTable struct {
	name     string
	study    string
	given    table  // the experiment's own keys
	quantity string // what fills a table with a key across the top

	names    headings
	headings []heading
	leftOut  []string // lines and columns of text
}

func (t *printedTable) read(src tabular.Source) (cases []keyCase, err error) {
	var rows []tabular.Row
	for r, err := range tabular.Rows(src) {
		if err != nil {
			return nil, err
		}
		if rows = append(rows, r); len(rows) > MaxCells {
			return nil, fmt.Errorf("it has more rows than the limit of %d cells", MaxCells)
		}
	}
	hasNumber := func(r tabular.Row) bool { return slices.ContainsFunc(r.Entries, tabular.Entry.IsNumber) }
	if !slices.ContainsFunc(rows, hasNumber) {
		return nil, errors.New("there are no numbers in it")
	}
	if rows, err = t.unpivot(rows); err != nil {
		return nil, err
	}
	body, err := t.findHeader(rows)
	if err != nil {
		return nil, err
	}
	if err := t.checkColumns(body); err != nil {
		return nil, err
	}
	lines := map[string]tabular.Row{} // by a cell's keys and a quantity
	for _, r := range body {
		c, err := t.row(r)
		if err != nil {
			return nil, err
		}
		for _, p := range c.printed {
			id := fmt.Sprint(t.keyTexts(r), p.Quantity)
			if earlier, twice := lines[id]; twice && t.leftUnsaid(r) {
				return nil, fmt.Errorf("lines %d and %d give %s for the same keys; fill in each key on each line, "+
					"and head each column with its key", earlier.Line, r.Line, p.Quantity)
			}
			lines[id] = r
		}
		if c.printed != nil {
			cases = append(cases, c)
		}
	}
	if cases == nil {
		return nil, errors.New("there is no number below its header")
	}
	return cases, nil
}

// findHeader takes for the header the line that names the most columns, and returns the rows below it.
func (t *printedTable) findHeader(rows []tabular.Row) (body []tabular.Row, err error) {
	const maxTitles = 100
	header, best := -1, 0.0
	for i, r := range rows[:min(len(rows), maxTitles)] {
		numbers, words := r.Count()
		if numbers > 0 && words == 0 && !r.Comment {
			break
		}
		headings := t.names.of(r)
		known := len(slices.DeleteFunc(slices.Clone(headings), func(h heading) bool { return h.role == unknown }))
		// A title may name keys too, but among other words. Failing all else, the header is the last line of words.
		if score := float64(known*known) / float64(len(headings)); score > best || best == 0 && numbers == 0 && !r.Comment {
			header, best, t.headings = i, score, headings
		}
	}
	if header < 0 {
		return nil, errors.New("it has no header; name the keys and the quantities on a line above the numbers")
	}
	last := len(rows) - 1
	for last > header && t.isNote(rows[last]) {
		last--
	}
	for i, r := range rows {
		numbers, _ := r.Count()
		units := i == header+1 && !slices.ContainsFunc(r.Texts(), hasDigit)
		switch {
		case i == header || r.Comment || slices.Equal(r.Texts(), rows[header].Texts()):
		case i < header || i > last || units || t.isNote(r) && (numbers == 0 || noteStart.MatchString(r.At(0).Text)):
			t.leftOut = append(t.leftOut, fmt.Sprint("line ", r.Line)) // a title, a footnote or the units
		default:
			body = append(body, r)
		}
	}
	return body, nil
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// isNote reports whether a line is prose, and so no row.
func (t *printedTable) isNote(r tabular.Row) bool {
	numbers, words := r.Count()
	fits := len(r.Entries) == len(t.headings) || !r.Blanks && len(r.Entries) > 1 && len(r.Entries) < len(t.headings)
	return r.Comment || words > numbers && (!fits || noteStart.MatchString(r.At(0).Text))
}

// noteStart matches the first word of a line that is prose, even if it has as many words as a row has fields.
var noteStart = regexp.MustCompile(`:$|^(?i:table)|^[*†‡§]`)

// checkColumns refuses a column that is not understood, unless it holds only remarks.
func (t *printedTable) checkColumns(body []tabular.Row) error {
	has := func(role role) bool {
		return slices.ContainsFunc(t.headings, func(h heading) bool { return h.role == role })
	}
	for j, h := range t.headings {
		some := func(f func(tabular.Entry) bool) bool {
			return slices.ContainsFunc(body, func(r tabular.Row) bool { return f(r.At(j)) })
		}
		switch {
		case j == 0 && h.name == "": // the index that pandas and R write
		case h.role == unknown && (valueStart.MatchString(h.name) || strings.Contains(h.name, "=")):
			return fmt.Errorf("column %d is headed by a value, %.40q. Each key and quantity takes a column; "+
				"or, for a table with a key across the top, %s", j+1, h.name, pivotAdvice)
		case h.role == unknown && (h.hint != "" || some(tabular.Entry.IsNumber)):
			return fmt.Errorf("column %d, %.40q, is no key or quantity of %s%s; rename it, define it as "+
				"derived.NAME=FORMULA, or list it in published.ignore", j+1, h.name, t.study, h.hint)
		case h.role == unknown && h.name != "":
			t.leftOut = append(t.leftOut, fmt.Sprintf("the column %.40q", h.name))
		case h.role == keyColumn && t.given.get(h.name) != nil && !some(tabular.Entry.IsGap):
			return fmt.Errorf("it has a column for %s, which the experiment sets too; leave out one of them", h.name)
		case h.role > ignored && slices.Contains(t.headings[:j], h):
			return fmt.Errorf("it has two columns for %s", h.name)
		}
	}
	if has(nameColumn) != has(numberColumn) || !has(quantityColumn) && !has(numberColumn) {
		return fmt.Errorf("it needs a column for a quantity of %s, or the two columns quantity and published", t.study)
	}
	return nil
}

func (t *printedTable) row(r tabular.Row) (keyCase, error) {
	c := keyCase{label: fmt.Sprintf("%s, line %d", t.name, r.Line)}
	if n := len(r.Entries); n > len(t.headings) || n < len(t.headings) && r.Blanks {
		return c, wrongWidth(r, len(t.headings))
	}
	for j, h := range t.headings {
		field := r.At(j)
		if field.IsGap() || h.role <= ignored || h.role == nameColumn {
			continue
		}
		if h.role == keyColumn {
			value, err := keyValue(field)
			if err != nil {
				return c, fmt.Errorf("line %d, field %d: %.40q: %w", r.Line, j+1, field.Text, err)
			}
			c.keys = append(c.keys, entry{h.name, value})
			continue
		}
		if h.role == numberColumn {
			named := r.At(slices.IndexFunc(t.headings, func(h heading) bool { return h.role == nameColumn })).Text
			if h = t.names.find(named); h.role != quantityColumn {
				return c, fmt.Errorf("line %d: %.40q is no quantity of %s%s", r.Line, named, t.study, h.hint)
			}
		}
		if !field.IsNumber() {
			return c, r.NotANumber(j)
		}
		d := field.Digits()
		c.printed = append(c.printed,
			study.Printed{Quantity: h.name, Text: d.Text, Value: d.Value, Unit: d.Unit, PlusMinus: d.PlusMinus, Line: r.Line})
	}
	return c, nil
}

func wrongWidth(r tabular.Row, width int) error {
	return fmt.Errorf("line %d, %.60q, has %d fields, but the header has %d; write a dash for a gap, "+
		"and start a line of text with #", r.Line, strings.Join(r.Texts(), " "), len(r.Entries), width)
}

var (
	multipleOfPi = regexp.MustCompile(`(\d) ?(π|𝜋|pi)`)
	typeset      = strings.NewReplacer("π", "pi", "𝜋", "pi", "°", "*pi/180", "−", "-")
)

// keyValue returns a field as the config would hold it. Angles may be printed as 3π/8 or 30°.
func keyValue(e tabular.Entry) (any, error) {
	if e.IsNumber() {
		return e.Value, nil
	}
	value, err := loose(typeset.Replace(multipleOfPi.ReplaceAllString(e.Text, "$1*pi")), 0)
	if isList(value) && !strings.HasPrefix(e.Text, "[") {
		return nil, errors.New("it is no one value; write numbers without thousands separators")
	}
	return value, err
}

func (t *printedTable) keyTexts(r tabular.Row) (texts []string) {
	for j, h := range t.headings {
		if h.role == keyColumn {
			texts = append(texts, r.At(j).Text)
		}
	}
	return texts
}

// leftUnsaid reports whether a row may mean more than its keys say: by a blank for "as above", or in an unknown column.
func (t *printedTable) leftUnsaid(r tabular.Row) bool {
	for j, h := range t.headings {
		if h.role == keyColumn && r.At(j).IsGap() || h.role == unknown && !r.At(j).IsGap() {
			return true
		}
	}
	return false
}
