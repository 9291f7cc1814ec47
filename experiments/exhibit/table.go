package exhibit

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"esrepro/experiments/model"
)

// A Table is a few rows for a reader.
type Table struct {
	Caption string
	Groups  []string // nil, or a heading above each column; equal neighbours span
	Header  []string
	Rows    [][]Entry
	Stub    int // how many leading columns name the rows
}

// A Format rounds numbers. With neither field set, a number has the digits that its error supports.
type Format struct {
	Digits   int  // significant
	Decimals *int // after the point
}

// Round returns x, with its trailing zeros, and with its standard error if that exists.
// An error below the last digit is rounded up to it.
func (f Format) Round(x, stderr float64) Entry {
	if !model.Exists(x) || f == (Format{}) {
		return Estimate(x, stderr)
	}
	var power, decimals int
	if f.Decimals != nil {
		decimals = *f.Decimals
	} else if size := exponent(x, f.Digits); size < -4 || size >= f.Digits {
		power, decimals = size, f.Digits-1
	} else {
		decimals = f.Digits - 1 - size
	}
	text := fixed(x, power, decimals)
	if stderr > 0 && model.Exists(stderr) {
		if text += " ± " + fixed(max(stderr, math.Pow10(power-decimals)), power, decimals); power != 0 {
			text = "(" + text + ")"
		}
	}
	if power != 0 {
		text += fmt.Sprintf("e%+03d", power)
	}
	return Entry{text, true}
}

// fixed returns x/10^power with some decimals, and with no sign on a zero.
func fixed(x float64, power, decimals int) string {
	s := strconv.FormatFloat(x/math.Pow10(power), 'f', decimals, 64)
	if strings.Trim(s, "-0.") == "" {
		return strings.TrimPrefix(s, "-")
	}
	return s
}

// An Entry is text, or a number that is already rounded: "0.6868", "1.2e-09", "0.687 ± 0.002".
type Entry struct {
	Text    string
	Numeric bool
}

func (e Entry) String() string { return e.Text }

// Text returns an entry that holds words.
func Text(s string) Entry { return Entry{Text: s} }

// Number returns x to six significant digits, or a dash if it does not exist.
func Number(x float64) Entry { return Digits(x, 6) }

// Digits returns x to at most that many significant digits, or a dash if it does not exist.
func Digits(x float64, digits int) Entry {
	if !model.Exists(x) {
		return Entry{"–", true}
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x+0, 'e', digits-1, 64), 64)
	return Entry{strconv.FormatFloat(rounded, 'g', -1, 64), true}
}

// Percent returns a fraction as a percentage with three significant digits.
func Percent(x float64) Entry {
	e := Digits(100*x, 3)
	if model.Exists(x) {
		e.Text += "%"
	}
	return e
}

// Estimate returns x ± stderr, both rounded to the second digit of stderr. Very large and very
// small values share an exponent: "(1.234 ± 0.012)e-07". Without an error, x gets four digits.
func Estimate(x, stderr float64) Entry {
	if !model.Exists(x) || !model.Exists(stderr) || stderr <= 0 {
		return Digits(x, 4)
	}
	size := exponent(max(math.Abs(x), stderr), 2)
	last := max(exponent(stderr, 2)-1, size-15)
	pair := func(power int) string { return fixed(x, power, power-last) + " ± " + fixed(stderr, power, power-last) }
	if size >= -4 && size < 6 && last <= 0 {
		return Entry{pair(0), true}
	}
	return Entry{fmt.Sprintf("(%s)e%+03d", pair(size), size), true}
}

// exponent returns the power of ten of x when written with some digits.
func exponent(x float64, digits int) int {
	_, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits-1, 64), "e")
	e, _ := strconv.Atoi(power)
	return e
}

// PiFraction returns "3π/8" for 3π/8, and "" for a number that is no simple fraction of π.
func PiFraction(x float64) string {
	const finest, rounding = 360, 1e-14 // half a degree; a few ulps
	share := math.Abs(x) / math.Pi
	if !(share > 0 && share <= 2) {
		return ""
	}
	// So close a fraction is a convergent p/q of the continued fraction.
	p, q, lastP, lastQ := 1.0, 0.0, 0.0, 1.0
	for rest := share; !(math.Abs(p-share*q) <= rounding*p); rest = 1 / (rest - math.Floor(rest)) {
		p, q, lastP, lastQ = math.Floor(rest)*p+lastP, math.Floor(rest)*q+lastQ, p, q
		if !(q <= finest) {
			return ""
		}
	}
	text := "π"
	if p > 1 {
		text = strconv.Itoa(int(p)) + text
	}
	if q > 1 {
		text += "/" + strconv.Itoa(int(q))
	}
	if x < 0 {
		text = "−" + text
	}
	return text
}
