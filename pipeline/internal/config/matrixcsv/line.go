package matrixcsv

import (
	"encoding/csv"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A line is a row of numbers, perhaps after a label, or else text.
type line struct {
	number         int
	text           string // cut short in a long row
	separator      rune
	numbers        []float64 // nil for text
	labelled       bool
	points, commas mark
}

// parseLine tries each separator. One that leaves only numbers wins over one that leaves a label.
func parseLine(number int, text string) line {
	best := line{number: number, text: text}
	for _, separator := range ";\t, " {
		if separator != ' ' && !strings.ContainsRune(text, separator) {
			continue
		}
		l := line{number: number, text: text, separator: separator}
		for i, field := range fields(text, separator) {
			if x, ok := parseNumber(field); ok {
				l.numbers = append(l.numbers, x)
				l.points.note(field, '.', number)
				l.commas.note(field, ',', number)
			} else if l.labelled = true; i > 0 {
				l.numbers = nil
				break
			}
		}
		if l.bare() {
			return l
		}
		if l.numbers != nil && best.numbers == nil {
			best = l
		}
	}
	return best
}

// fields splits a line, and drops the empty cells at its ends.
func fields(text string, separator rune) []string {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = separator, true, true
	all, _ := r.Read() // with lazy quotes, one line cannot fail
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	for len(all) > 0 && all[0] == "" {
		all = all[1:]
	}
	for len(all) > 0 && all[len(all)-1] == "" {
		all = all[:len(all)-1]
	}
	return all
}

func parseNumber(field string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.ReplaceAll(strings.ReplaceAll(field, ",", "."), "−", "-"), 64)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

func isNumber(field string) bool {
	_, ok := parseNumber(field)
	return ok
}

// bare reports whether the line holds numbers and nothing else.
func (l line) bare() bool { return l.numbers != nil && !l.labelled }

// like reports whether two lines can be rows of one matrix.
func (l line) like(other line) bool {
	return len(l.numbers) == len(other.numbers) && l.separator == other.separator
}

// resembles reports whether a line that is no row may be a damaged one.
func (l line) resembles(row line) bool {
	all := fields(l.text, row.separator)
	return len(all) >= len(row.numbers) && slices.ContainsFunc(all, isNumber)
}

// mismatch says why a line is not like a row.
func (l line) mismatch(row line) error {
	if !l.bare() {
		for i, field := range fields(l.text, row.separator) {
			if !isNumber(field) && (i > 0 || !row.labelled) {
				return fmt.Errorf("line %d, field %d: %.40q is not a finite number; start the line with # if it is no row of the matrix", l.number, i+1, field)
			}
		}
	}
	if len(l.numbers) == len(row.numbers) {
		return fmt.Errorf("line %d parts its numbers by %q, but line %d by %q", l.number, l.separator, row.number, row.separator)
	}
	return fmt.Errorf("line %d has %d numbers, but line %d has %d", row.number, len(row.numbers), l.number, len(l.numbers))
}

// A mark records the use of points or of commas inside numbers.
type mark struct {
	example string
	line    int
	decimal bool // some use cannot be a thousands separator
}

var grouped = regexp.MustCompile(`^\D?[1-9]\d{0,2}[.,]\d{3}$`)

func (m *mark) note(field string, c rune, line int) {
	if !m.decimal && strings.ContainsRune(field, c) {
		m.add(mark{strings.Clone(field), line, !grouped.MatchString(field)})
	}
}

func (m *mark) add(other mark) {
	if m.example == "" {
		*m = other
	}
	m.decimal = m.decimal || other.decimal
}
