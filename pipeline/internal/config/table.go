package config

import (
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

var (
	valueKeys = []string{"quantity", "experiment", "where", "show", "digits", "decimals"}
	tableKeys = slices.Concat(valueKeys, []string{"caption", "rows", "columns"})
	// dimensions are what rows and columns may run through, beside swept keys.
	dimensions = []string{exhibit.ByExperiment, exhibit.ByQuantity, exhibit.ByRoute, "i", "j", "k"}
)

// maxDigits is about all that a float64 has.
const maxDigits = 15

// ownTables reads the `table` of an experiment or a claim: one, or a list.
func (at exhibitor) ownTables(raw any) (listings []exhibit.Listing) {
	for _, t := range at.tables(raw, "{ columns = […] }") {
		listings = append(listings, at.listing(t))
	}
	return listings
}

// listing reads a table. With `quantity` it is a pivot, and `columns` says what runs across. Without, `columns`
// lists what the columns hold: keys, which name the rows, and quantities.
func (at exhibitor) listing(t table) exhibit.Listing {
	given, _ := at.known(t, "a table", tableKeys)
	l := exhibit.Listing{Caption: at.key("caption").label(given.get("caption"))}
	shared := given.without("caption", "rows", "columns", "quantity")
	var experiments []*study.Experiment
	value := func(in exhibitor) func(any) exhibit.Value {
		return func(raw any) exhibit.Value {
			v, own := in.tableValue(raw, at, shared)
			experiments = append(experiments, own...)
			return v
		}
	}
	rows, across := oneOrMore(given.get("rows")), oneOrMore(given.get("columns"))
	if given.has("quantity") {
		l.Values = items(at.key("quantity"), given.get("quantity"), value(at.key("quantity")))
	} else {
		keys := append(sweptKeys(at.all), dimensions...)
		if shared.has("experiment") || at.own != nil {
			keys = append(sweptKeys(at.experimentsOf(shared)), dimensions...)
		}
		isHeading := func(raw any) bool {
			t, _ := raw.(table)
			word, _ := raw.(string)
			return t.has("key") || slices.Contains(keys, strings.ToLower(word))
		}
		if values := slices.DeleteFunc(slices.Clone(across), isHeading); len(values) > 0 {
			l.Values = items(at.key("columns"), values, value(at.key("columns")))
			isValue := func(raw any) bool { return !isHeading(raw) }
			rows, across = slices.Concat(rows, slices.DeleteFunc(slices.Clone(across), isValue)), nil
		} else {
			l.Values = []exhibit.Value{value(at)(table{})}
		}
	}
	var used []string
	keys := append(sweptKeys(experiments), dimensions...)
	l.Rows, l.Columns = at.key("rows").headings(rows, keys, &used), at.key("columns").headings(across, keys, &used)
	return l
}

// tableValue reads a quantity, or a table with one and its format, and returns its experiments too.
// It takes the keys that it lacks from those that the whole table shares.
func (at exhibitor) tableValue(raw any, whole exhibitor, shared table) (v exhibit.Value,
	experiments []*study.Experiment) {
	t, isTable := raw.(table)
	if !isTable {
		t = table{{"quantity", raw}}
	}
	own, _ := at.known(t, "a column", append(slices.Clip(valueKeys), "header"))
	if own.has("digits", "decimals") {
		shared = shared.without("digits", "decimals")
	}
	given := own.under(shared)
	experiments = whole.experimentsOf(given)
	v.Experiments = experimentNames(experiments)
	for _, field := range given {
		at := at
		if !own.has(field.name) {
			at = whole.key(field.name)
		} else if isTable {
			at = at.key(field.name)
		}
		switch raw := field.value; field.name {
		case "quantity":
			v.Quantity = at.formulaOn(experiments, raw)
		case "header":
			v.Header = at.label(raw)
		case "where":
			v.Where = at.formulaOn(experiments, raw)
		case "show":
			v.Show = items(at, raw, at.route(string(exhibit.Z)))
		case "digits":
			digits, _ := at.number(param.Integer{Min: 1, Max: maxDigits}, raw)
			v.Format.Digits = int(digits)
		case "decimals":
			decimals, _ := at.number(param.Integer{Max: maxDigits}, raw)
			v.Format.Decimals = new(int(decimals))
		}
	}
	if given.has("digits") && given.has("decimals") {
		at.fail("give either digits or decimals, not both")
	}
	return v, experiments
}

// headings reads what rows or columns run through. Each may be used once in a table.
func (at exhibitor) headings(list []any, keys []string, used *[]string) (headings []exhibit.Heading) {
	for _, raw := range list[:min(len(list), maxItems)] {
		var h exhibit.Heading
		if t, ok := raw.(table); ok {
			given, _ := at.known(t, "a heading", []string{"key", "header"})
			h.Header, raw = at.key("header").label(given.get("header")), given.get("key")
		}
		h.Key = at.pick(fmt.Sprintf("a swept key or one of %s", strings.Join(dimensions, ", ")), keys, raw)
		if h.Key != "" && slices.Contains(*used, h.Key) {
			at.fail("%s is given twice", h.Key)
		}
		headings, *used = append(headings, h), append(*used, h.Key)
	}
	return headings
}
