package config

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"esrepro/experiments/tabular"
)

// unpivot turns a table with one key down its side and another across its top into rows of the two keys and a
// number. Any other table stays as it is.
func (t *printedTable) unpivot(rows []tabular.Row) (long []tabular.Row, err error) {
	var keys, top []tabular.Entry
	for _, r := range rows {
		label, fields := withoutLabels(r)
		numbers, words := r.Count()
		foreign := top != nil && label != "" && t.names.find(label) != t.names.find(keys[0].Text)
		switch names, values := t.pivotHeader(r); {
		case names != nil && t.quantity == "":
			return nil, fmt.Errorf("it has %s down the side and %s across the top; "+
				"name the quantity that fills it with published.quantity", names[0].Text, names[1].Text)
		case names != nil: // a wide table may go on below, under a header of its own
			keys, top = names, values
			long = append(long, tabular.Row{Line: r.Line, Entries: append(keys, word(t.quantity))})
		case top == nil || r.Comment:
			long = append(long, r)
		case len(fields) == 0 || words > numbers && (foreign || words > 3): // a row has "μ = π/4" at most
			t.leftOut = append(t.leftOut, fmt.Sprint("line ", r.Line))
		case foreign:
			return nil, r.NotANumber(0)
		default:
			if r.Entries = fields; len(fields) > 1+len(top) || len(fields) < 1+len(top) && r.Blanks {
				return nil, wrongWidth(r, 1+len(top))
			}
			for j, e := range fields[1:] {
				if !e.IsNumber() && !e.IsGap() {
					return nil, r.NotANumber(1 + j)
				}
				long = append(long, tabular.Row{Line: r.Line, Entries: []tabular.Entry{fields[0], top[j], e}})
			}
		}
	}
	if top == nil && t.quantity != "" {
		return nil, fmt.Errorf("published.quantity is for a table with a key across the top; %s", pivotAdvice)
	}
	return long, nil
}

const pivotAdvice = "head it with both keys and the values, as in mu/lambda 10 20 30"

// pivotHeader returns the two keys and the values of a line such as "μ\λ 10 20" or "μ λ=10 λ=20", or else nil.
func (t *printedTable) pivotHeader(r tabular.Row) (keys, values []tabular.Entry) {
	corner, values := withoutLabels(r)
	if len(values) < 2 || len(corner) > 100 {
		return nil, nil
	}
	for i := range corner { // the reader has dropped a backslash, as it does LaTeX's
		down, across := strings.Trim(corner[:i], "/ "), strings.Trim(corner[i:], "/ ")
		if t.names.find(down).role == keyColumn && t.names.find(across).role == keyColumn {
			return []tabular.Entry{word(down), word(across)}, values
		}
	}
	return nil, nil
}

// valueStart matches what begins a number or an angle.
var valueStart = regexp.MustCompile(`^[-−+.]?(\d|π|𝜋|pi\b)`)

// withoutLabels returns the words before a row's first value, and its entries from there on, without any "λ =".
func withoutLabels(r tabular.Row) (label string, fields []tabular.Entry) {
	for i, e := range r.Entries {
		name, value, labelled := strings.Cut(e.Text, "=")
		if labelled {
			e = word(strings.TrimSpace(value))
		} else if labelled = strings.HasPrefix(r.At(i+1).Text, "="); labelled || fields == nil && !valueStart.MatchString(name) {
			e, labelled = word(""), true
		}
		if labelled && fields == nil {
			label += name + " "
		}
		if !labelled || e.Text != "" {
			fields = append(fields, e)
		}
	}
	return label, fields
}

func word(text string) tabular.Entry { return tabular.Entry{Text: text, Value: math.NaN()} }
