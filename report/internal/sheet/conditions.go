package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/report/internal/notation"
)

// Shared returns the settings that all the cells of some sheets have, swept or not.
func Shared(sheets ...*Sheet) (shared []study.Setting) {
	first := sheets[0]
	if len(first.Cells) == 0 {
		return nil
	}
	for _, s := range slices.Concat(first.Fixed, first.Cells[0].Settings) {
		differs := func(other *Sheet) bool {
			return slices.ContainsFunc(other.Cells, func(c study.Cell) bool {
				return other.Setting(&c, s.Key).Label != s.Label
			})
		}
		if s.Label != "" && !slices.ContainsFunc(sheets, differs) {
			shared = append(shared, s)
		}
	}
	return shared
}

// Conditions words some settings in the order of a study's keys, to follow "with": "normal steps, λ = 5 and
// CSA (γ = 1, d = 1)".
func Conditions(s *study.Study, settings []study.Setting) string {
	const longest = 100 // characters of one key's phrase
	var keys []param.Key
	var labels []string
	for _, key := range slices.Concat(s.Keys, []param.Key{{Name: "seed"}}) {
		label := study.Label(slices.DeleteFunc(slices.Clone(settings), func(s study.Setting) bool {
			return !strings.HasPrefix(s.Key+".", key.Name+".")
		}))
		if last := len(labels) - 1; last >= 0 && study.Awaits(labels[last], label) {
			labels[last] = study.JoinLabels(labels[last], label)
		} else if label != "" {
			keys, labels = append(keys, key), append(labels, label)
		}
	}
	for i, key := range keys {
		labels[i] = notation.Typeset(phrase(key, exhibit.Shorten(labels[i], longest)))
	}
	return exhibit.List(labels)
}

// With returns the sentence on what all the cells of some sheets share, or "".
func With(sheets ...*Sheet) string {
	if conditions := Conditions(sheets[0].Study, Shared(sheets...)); conditions != "" {
		return "With " + conditions + "."
	}
	return ""
}

// setting matches a label that starts with a symbol and its value, and so with no name.
var setting = regexp.MustCompile(`^[^\s(]+ = `)

// phrase puts a label into its key's Phrase, and all after its first comma into brackets.
func phrase(key param.Key, label string) string {
	if setting.MatchString(label) {
		return label
	}
	format, depth := cmp.Or(key.Phrase, "%s"), 0
	for i, r := range label {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case ',':
			if depth == 0 {
				return fmt.Sprintf(format, label[:i]) + " (" + strings.TrimSpace(label[i+1:]) + ")"
			}
		}
	}
	return fmt.Sprintf(format, label)
}
