package table

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/derive"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/report/internal/sheet"
)

// defaultRoutes are shown where they have numbers.
var defaultRoutes = []exhibit.Route{exhibit.Published, exhibit.Simulated, exhibit.Exact}

// A record is one entry of a table, with its level in each dimension: a key, an index, and so on.
type record struct {
	levels map[string]string
	entry  exhibit.Entry
}

// A listing gathers the records of an exhibit.Listing.
type listing struct {
	exhibit.Listing
	sheets      []*sheet.Sheet
	records     []record
	keys        []exhibit.Heading // the swept keys and the indices, with their symbols
	numeric     map[string]bool   // by key
	quantities  []string          // the headers of the values; a record has the place of its own as its level
	disagreeing int
}

// Build returns a declared table. The evaluator must hold the experiments that it names.
func Build(ctx context.Context, v derive.Evaluator, declared exhibit.Listing) (Table, error) {
	l := listing{Listing: declared, numeric: map[string]bool{}}
	for _, value := range l.Values {
		experiments, _ := sheet.Find(v.Experiments, value.Experiments)
		first := len(l.quantities)
		for _, e := range experiments {
			s, err := sheet.New(ctx, v, e, value.Where, value.Quantity)
			if err != nil {
				return Table{}, err
			}
			l.add(s, value, first)
		}
	}
	return l.pivot(), nil
}

// add makes the records of a value in one sheet. Its quantities start at some place among all.
func (l *listing) add(s *sheet.Sheet, v exhibit.Value, first int) {
	l.sheets = append(l.sheets, s)
	for _, key := range s.Swept {
		l.addKey(key.Name, cmp.Or(key.Symbol, key.Name))
	}
	wanted := []string{s.Name(v.Quantity)}
	if v.Quantity == "" {
		wanted = sheet.Principal(s.Experiment)
	}
	routes := v.Show
	if routes == nil {
		routes = defaultRoutes
	}
	for i, declared := range wanted {
		if first+i == len(l.quantities) {
			l.quantities = append(l.quantities, cmp.Or(v.Header, s.Label(declared)))
		}
		start := len(l.records)
		for _, route := range routes {
			from := len(l.records)
			for j := range s.Cells {
				l.addCell(s, &s.Cells[j], declared, route, v.Format)
			}
			if v.Show == nil && !slices.ContainsFunc(l.records[from:], func(r record) bool { return r.entry != dash }) {
				l.records = l.records[:from]
			}
		}
		for j := 0; len(l.records) == start && j < len(s.Cells); j++ { // no route has a number, but the column stays
			l.addCell(s, &s.Cells[j], declared, exhibit.Exact, v.Format)
		}
		for _, r := range l.records[start:] {
			r.levels[exhibit.ByQuantity] = strconv.Itoa(first + i)
			if len(v.Experiments) > 1 || l.names(exhibit.ByExperiment) {
				r.levels[exhibit.ByExperiment] = s.Experiment.Name
			}
		}
	}
}

func (l *listing) addKey(key, symbol string) {
	if !slices.ContainsFunc(l.keys, func(h exhibit.Heading) bool { return h.Key == key }) {
		l.keys = append(l.keys, exhibit.Heading{Key: key, Header: symbol})
	}
}

// addCell makes a record for each row that a declared name covers. A matrix that has one triangle is mirrored.
func (l *listing) addCell(s *sheet.Sheet, c *study.Cell, declared string, route exhibit.Route, format exhibit.Format) {
	rows := slices.DeleteFunc(s.Study.Rows(*c), func(r study.Row) bool { return !study.Declares(declared, r.Quantity) })
	if len(rows) == 0 {
		rows = []study.Row{sheet.Row(c, declared)}
	}
	entries := map[string]exhibit.Entry{}
	for _, row := range rows {
		printed, _ := s.Printed(c, row.Quantity)
		entries[row.Quantity] = entry(Result{c, row}, printed, route, format)
		if route == exhibit.Simulated && row.Disagrees() {
			l.disagreeing++
		}
	}
	for _, row := range rows {
		letters, numbers := sheet.Indices(declared, row.Quantity)
		l.addRecord(s, c, route, letters, numbers, entries[row.Quantity])
		if len(numbers) == 2 && l.names(letters[0]) && l.names(letters[1]) {
			mirror := strings.TrimSuffix(row.Quantity, strings.Join(numbers, "_")) + numbers[1] + "_" + numbers[0]
			if _, given := entries[mirror]; !given {
				l.addRecord(s, c, route, letters, []string{numbers[1], numbers[0]}, entries[row.Quantity])
			}
		}
	}
}

func (l *listing) addRecord(s *sheet.Sheet, c *study.Cell, route exhibit.Route, letters, numbers []string,
	e exhibit.Entry) {
	levels := map[string]string{exhibit.ByRoute: sheet.RouteName(s.Study, route)}
	for _, given := range slices.Concat(c.Settings, s.Fixed) {
		symbol, _, _ := strings.Cut(given.Label, " = ")
		value := setting(symbol, given)
		if !value.Numeric {
			value = setting("", given)
		}
		levels[given.Key], l.numeric[given.Key] = tex.Literal(value.Text), l.numeric[given.Key] || value.Numeric
	}
	for i, letter := range letters {
		l.addKey(letter, letter)
		levels[letter], l.numeric[letter] = numbers[i], true
	}
	l.records = append(l.records, record{levels, e})
}

// names reports whether the rows or the columns name a dimension.
func (l *listing) names(key string) bool {
	is := func(h exhibit.Heading) bool { return h.Key == key }
	return slices.ContainsFunc(l.Rows, is) || slices.ContainsFunc(l.Columns, is)
}

// entry returns a result by one route. A published number stays as it was printed, and an exact one shows its
// error bound if that reaches its last digit.
func entry(r Result, printed study.Printed, route exhibit.Route, f exhibit.Format) exhibit.Entry {
	switch {
	case route == exhibit.Published:
		return exhibit.Entry{Text: cmp.Or(printed.Text, dash.Text), Numeric: true}
	case route == exhibit.Z:
		return exhibit.Entry{Text: cmp.Or(r.Gap().Text, dash.Text), Numeric: true}
	case route == exhibit.Simulated:
		return f.Round(r.Estimate, r.Stderr)
	case r.Word() != "":
		return exhibit.Text(r.Word())
	case f == exhibit.Format{}:
		return r.Computed()
	case f.Decimals != nil && r.ExactError > math.Pow10(-*f.Decimals),
		f.Decimals == nil && r.ExactError > math.Abs(r.Exact)*math.Pow10(1-f.Digits):
		return f.Round(r.Exact, r.ExactError)
	}
	return f.Round(r.Exact, model.None)
}
