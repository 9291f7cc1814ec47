// Package notation writes numbers as they are printed: −1.2×10⁻⁹ for -1.2e-09.
package notation

import (
	"regexp"
	"strconv"
	"strings"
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
