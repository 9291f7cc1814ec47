// Package notation writes numbers as they are printed: −1.2×10⁻⁹ for -1.2e-09.
package notation

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	exponent = regexp.MustCompile(`(\b\d+(?:\.\d+)?|\d\))e([-+]\d+)\b`)
	minus    = regexp.MustCompile(`(^|[\s(\[=])-(\d)`)
)

// Typeset rewrites the numbers in a text that the program wrote.
func Typeset(s string) string {
	if strings.Contains(s, "e-") || strings.Contains(s, "e+") {
		s = exponent.ReplaceAllStringFunc(s, func(number string) string {
			mantissa, digits, _ := strings.Cut(number, "e")
			power, _ := strconv.Atoi(digits)
			return Scientific(mantissa, power)
		})
	}
	if strings.Contains(s, "-") {
		s = minus.ReplaceAllString(s, "$1−$2")
	}
	return s
}

// Scientific returns mantissa×10^power, without a factor of 1.
func Scientific(mantissa string, power int) string {
	superscript := strings.Map(func(r rune) rune {
		return []rune("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")[strings.IndexRune("-0123456789", r)]
	}, strconv.Itoa(power))
	if mantissa == "1" {
		return "10" + superscript
	}
	return mantissa + "×10" + superscript
}

var powerOfTen = regexp.MustCompile(`(×?)10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)`)

// ASCII undoes Typeset.
func ASCII(s string) string {
	s = powerOfTen.ReplaceAllStringFunc(s, func(number string) string {
		parts := powerOfTen.FindStringSubmatch(number)
		if parts[1] == "" {
			return "1e" + norm.NFKC.String(parts[2])
		}
		return "e" + norm.NFKC.String(parts[2])
	})
	return strings.ReplaceAll(s, "−", "-")
}

// Halves takes "(1.23 ± 0.04)e-07" apart. A number without an error is its own first half.
func Halves(text string) (value, plusMinus string) {
	if !strings.Contains(text, " ± ") {
		return text, ""
	}
	pair, exponent, _ := strings.Cut(strings.TrimPrefix(text, "("), ")")
	value, plusMinus, _ = strings.Cut(pair, " ± ")
	return value + exponent, plusMinus + exponent
}
