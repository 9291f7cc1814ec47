package study

import "strings"

// JoinLabels joins the labels of some settings. One takes the place that its symbol may have in an earlier one:
// "Clayton(p)" and "p = 2" give "Clayton(2)".
func JoinLabels(labels ...string) (joined string) {
	for _, label := range labels {
		symbol, value, _ := strings.Cut(label, " = ")
		switch {
		case joined == "" || label == "":
			joined += label
		case Awaits(joined, label):
			joined = strings.Replace(joined, "("+symbol+")", "("+value+")", 1)
		default:
			joined += ", " + label
		}
	}
	return joined
}

// Awaits reports whether a name has a place for the setting with some label.
func Awaits(name, label string) bool {
	symbol, _, ok := strings.Cut(label, " = ")
	return ok && strings.Contains(name, "("+symbol+")")
}

// Label names some settings together.
func Label(settings []Setting) (label string) {
	for _, s := range settings {
		label = JoinLabels(label, s.Label)
	}
	return label
}
