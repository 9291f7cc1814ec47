package tabular

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// An Entry is one field of a row.
type Entry struct {
	Text  string  // as written; empty for a finite number in a binary file
	Value float64 // NaN unless it is a finite number
}

// IsNumber reports whether the entry is a finite number.
func (e Entry) IsNumber() bool { return !math.IsNaN(e.Value) }

var gap = regexp.MustCompile(`(?i)^([-–—−.…*?]*|n/?a|[-+]?nan)$`)

// IsGap reports whether the entry stands for no value: it is empty, a dash, NA or NaN.
func (e Entry) IsGap() bool { return !e.IsNumber() && gap.MatchString(e.Text) }

// Digits is a number with the precision to which it was printed.
type Digits struct {
	Text      string // in ASCII, without its error: "0.950", "1.2e-3"
	Value     float64
	Unit      float64 // of the last digit; 0 for a fraction or a binary number
	PlusMinus float64 // the error printed beside it, or 0
}

// Digits returns the precision of an entry that is a number.
func (e Entry) Digits() Digits {
	if d, ok := parseDigits(e.Text); ok {
		return d
	}
	return Digits{Text: strconv.FormatFloat(e.Value, 'g', -1, 64), Value: e.Value}
}

func newEntry(text string) Entry {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil { // seldom, but for decimal commas
		x, err = strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	}
	if err != nil {
		if d, ok := parseDigits(text); ok {
			x, err = d.Value, nil
		}
	}
	if err != nil || math.IsInf(x, 0) {
		x = math.NaN()
	}
	return Entry{text, x}
}

var (
	ascii = strings.NewReplacer("−", "-", "–", "-", ",", ".", "+/-", "±", "+-", "±", "{", "", "}", "")
	// raised turns the exponent of 10⁻³ into plain characters.
	raised = strings.NewReplacer("⁻", "-", "⁺", "+",
		"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
	// decimal matches 1.2e-3, Fortran's 1.2D-3, Mathematica's 1.2*^-3, 1.2×10^-3, and 1.234(5) for 1.234 ± 0.005.
	decimal = regexp.MustCompile(
		`^([-+]?\d*(?:\.(\d*))?)(?:\((\d+)\))?(?:(?:[eEdD]|\*\^|[×x·⋅*]10\^?)([-+]?\d+|[⁻⁺]?[⁰¹²³⁴-⁹]+))?$`)
	fraction = regexp.MustCompile(`^[-+]?\d+/\d+$`)
)

// footnoteMarks may stand beside a printed number. The star is Markdown's emphasis too.
const footnoteMarks = "*†‡§ᵃᵇᶜᵈ"

func parseDigits(text string) (Digits, bool) {
	text, margin, hasMargin := strings.Cut(ascii.Replace(strings.Trim(text, footnoteMarks)), "±")
	if fraction.MatchString(text) && !hasMargin {
		above, below, _ := strings.Cut(text, "/")
		return Digits{Text: text, Value: newEntry(above).Value / newEntry(below).Value}, true
	}
	d, ok := parseDecimal(text)
	if ok && hasMargin {
		var m Digits
		m, ok = parseDecimal(margin)
		d.PlusMinus = math.Abs(m.Value)
		// In 1.2 ± 0.1×10⁻³ the power may belong to both numbers.
		ok = ok && (!strings.ContainsAny(margin, "×x·⋅*") || strings.Contains(d.Text, "e"))
	}
	return d, ok
}

func parseDecimal(text string) (Digits, bool) {
	match := decimal.FindStringSubmatch(text)
	if match == nil {
		return Digits{}, false
	}
	mantissa, decimals, margin, power := match[1], match[2], match[3], raised.Replace(match[4])
	d := Digits{Text: mantissa}
	if power != "" {
		d.Text += "e" + power
	}
	var err error
	d.Value, err = strconv.ParseFloat(d.Text, 64)
	exponent, _ := strconv.Atoi(cmp.Or(power, "0")) // out of range, it saturates
	d.Unit = math.Pow10(exponent - len(decimals))
	if margin != "" {
		d.PlusMinus = newEntry(margin).Value * d.Unit
	}
	return d, err == nil
}

// groupMarks are what may stand between thousands.
const groupMarks = ".,'\u00a0"

// numeric reports whether the entry is a number, or would be but for its marks, as 1,450.5 is.
func (e Entry) numeric() bool {
	return e.IsNumber() || strings.ContainsAny(e.Text, "0123456789") &&
		!strings.ContainsAny(e.Text[:1], "eED") && strings.Trim(e.Text, "0123456789+-−eED"+groupMarks) == ""
}

// marks watches the points and the commas in a file's numbers, either of which may group thousands.
type marks struct{ point, comma mark }

type mark struct {
	example string
	line    int
	decimal bool // some use cannot be a thousands separator
}

var grouped = regexp.MustCompile(`^\D?[1-9]\d{0,2}[.,]\d{3}$`)

// note records the marks of a row, and reports whether the file still has only one kind.
func (ms *marks) note(r Row) bool {
	if numbers, words := r.Count(); !r.Comment && words <= numbers {
		for _, e := range r.Entries {
			ms.point.note(e, '.', r.Line)
			ms.comma.note(e, ',', r.Line)
		}
	}
	return ms.point.example == "" || ms.comma.example == ""
}

func (m *mark) note(e Entry, c byte, line int) {
	if !m.decimal && e.IsNumber() && strings.IndexByte(e.Text, c) >= 0 {
		*m = mark{cmp.Or(m.example, e.Text), cmp.Or(m.line, line), !grouped.MatchString(e.Text)}
	}
}

// check refuses both marks, or one that may group thousands. Beside semicolons a comma is the decimal mark, and
// elsewhere a point is; the other must prove it, as 0.5 does and 1.500 does not.
func (ms *marks) check(separator rune) error {
	if ms.point.example != "" && ms.comma.example != "" {
		return fmt.Errorf("%s on line %d and %s on line %d have different decimal marks; "+
			"save the numbers without thousands separators", ms.point.example, ms.point.line, ms.comma.example, ms.comma.line)
	}
	foreign := ms.comma
	if separator == ';' {
		foreign = ms.point
	}
	if foreign.example == "" || foreign.decimal {
		return nil
	}
	return fmt.Errorf("line %d: %s may have a decimal mark or a thousands separator; save the file with commas "+
		"between the numbers, decimal points and no thousands separators", foreign.line, foreign.example)
}
