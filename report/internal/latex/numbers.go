package latex

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/report/internal/notation"
	"esrepro/report/internal/table"
)

// The significant digits of the numbers that are stored. More would take TeX's memory for nothing.
const valueDigits, errorDigits = 10, 4

//go:embed macros.tex
var macros string

// File returns definitions as a file to \input. They are global, and leave the meaning of @ alone.
func File(definitions ...[]byte) []byte {
	return fmt.Appendf(nil, "\\begingroup\\makeatletter\n%s\\endgroup\n", bytes.Join(definitions, nil))
}

// Macros defines the macros that look results up, and the claims' verdicts.
func Macros(claims []claim.Tested, effort float64) []byte {
	b := fmt.Appendf([]byte(macros), "\\gdef\\eseffort{%s}\n", number(exhibit.Number(effort).Text))
	for _, c := range claims {
		b = fmt.Appendf(b, "\\es@claim{%s}{%s}{%s}\n", c.ID, c.Verdict, number(c.Evidence))
	}
	return b
}

// Numbers defines the results of an experiment.
func Numbers(e *study.Experiment, results []table.Result) (b []byte) {
	names := valueNames(e)
	var keys []string
	for i, key := range e.Swept {
		b, keys = append(b, numericValues(e.Name, key.Name, names[i])...), append(keys, key.Name)
	}
	if keys != nil {
		b = fmt.Appendf(b, "\\es@keys{%s}{%s}\n", e.Name, strings.Join(keys, ","))
	}
	var last *study.Cell
	for _, r := range results {
		if r.Cell != last {
			var settings []string
			for i, s := range r.Cell.Settings {
				if s.Value != nil {
					settings = append(settings, s.Key+"="+names[i][s.Value.Canonical()])
				}
			}
			last, b = r.Cell, fmt.Appendf(b, "\\es@cell{%s}{%s}\n", e.Name, strings.Join(settings, ", "))
		}
		if word := r.Word(); word != "" {
			b = fmt.Appendf(b, " \\es@word{%s}{%s}\n", r.Quantity, number(word))
			continue
		}
		b = fmt.Appendf(b, " \\es@row{%s}{%s}{%s}\n", r.Quantity,
			stored(r.Estimate, r.Stderr, r.Simulated()), stored(r.Exact, r.ExactError, r.Computed()))
	}
	return b
}

// numericValues lists the numbers that a key takes with their names, so that a macro can find pi/8 among them.
func numericValues(experiment, key string, names map[string]string) []byte {
	var pairs []string
	for _, canonical := range slices.Sorted(maps.Keys(names)) {
		if _, err := strconv.ParseFloat(canonical, 64); err == nil {
			pairs = append(pairs, "{{"+canonical+"}{"+names[canonical]+"}}")
		}
	}
	return fmt.Appendf(nil, "\\es@values{%s}{%s}{%s}\n", experiment, key, strings.Join(pairs, "\n  "))
}

// stored returns a number for macros.tex, which rounds it: "VALUE;ERROR;POWER;DECIMALS". By default it reads as
// it does in a table, and so an exact value has an ERROR only if a table shows one.
func stored(x, plusMinus float64, shown exhibit.Entry) string {
	if !model.Exists(x) {
		return ""
	}
	value, bound := notation.Halves(shown.Text)
	mantissa, exponent, _ := strings.Cut(value, "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	power, _ := strconv.Atoi(exponent)
	if bound != "" {
		bound = strconv.FormatFloat(plusMinus, 'g', errorDigits, 64)
	} else if plusMinus == 0 {
		bound = "0"
	}
	return fmt.Sprintf("%.*g;%s;%d;%d", max(valueDigits, len(fraction)+2), x, bound, power, len(fraction))
}

func number(s string) string { return Text(notation.Typeset(s)) }

// valueNames names the values of each swept key, by their canonical text. Names that would be long,
// or the same for two values, are replaced by ones that are safe.
func valueNames(e *study.Experiment) []map[string]string {
	columns := make([]map[string]string, len(e.Swept))
	for i := range columns {
		names, values, uses := map[string]string{}, map[string]param.Value{}, map[string]int{}
		for _, c := range e.Cells {
			if v := c.Settings[i].Value; v != nil && values[v.Canonical()] == nil {
				name := valueName(v)
				names[v.Canonical()], values[v.Canonical()] = name, v
				uses[name]++
			}
		}
		for canonical, name := range names {
			if _, isNumber := values[canonical].(param.Number); isNumber && uses[name] > 1 {
				names[canonical] = canonical
			} else if uses[name] > 1 || len(name) > 100 {
				names[canonical] = fmt.Sprintf("%.5x", sha256.Sum256([]byte(canonical)))
			}
		}
		columns[i] = names
	}
	return columns
}

var unsafe = regexp.MustCompile(`[^A-Za-z0-9._+=,()\[\]-]`)

// valueName is inline TOML without quotes and spaces, with six digits for a fraction, and with a
// table of one key as its value.
func valueName(v param.Value) string {
	switch v := v.(type) {
	case param.Number:
		if text := v.String(); !strings.Contains(text, ".") {
			return text
		}
		return strconv.FormatFloat(float64(v), 'g', 6, 64)
	case param.Table:
		if len(v) == 1 {
			return valueName(v[0].Value)
		}
	}
	return unsafe.ReplaceAllString(strings.NewReplacer("{", "(", "}", ")").Replace(v.String()), "")
}
