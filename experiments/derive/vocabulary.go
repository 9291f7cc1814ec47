package derive

import (
	"cmp"
	"slices"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/internal/spelling"
)

// Names returns the keys, quantities and facts that a formula may name in an experiment, with the nested keys
// that its first cell was given.
func Names(e *study.Experiment) []string {
	names := keyNames(e)
	for _, q := range e.Study.Quantities {
		names = append(names, q.Name)
	}
	for _, d := range e.Derived {
		names = append(names, d.Name)
	}
	for _, f := range e.Study.Facts {
		names = append(names, f.Name)
	}
	return names
}

func keyNames(e *study.Experiment) (names []string) {
	for _, k := range e.Study.Keys {
		names = append(names, k.Name)
	}
	for _, c := range e.Cells[:min(1, len(e.Cells))] {
		for _, f := range c.Given.Leaves() {
			if !slices.Contains(names, f.Name) {
				names = append(names, f.Name)
			}
		}
	}
	return names
}

// isKey reports whether the study declares a key, or some cell has it, as a parameter of a formula law.
func isKey(e *study.Experiment, path string) bool {
	return path == seedKey || param.Declared(e.Study.Keys, path) != nil ||
		slices.ContainsFunc(e.Swept, func(k param.Key) bool { return k.Name == path }) ||
		slices.ContainsFunc(e.Cells, func(c study.Cell) bool { return key(e.Study, &c, path) != nil })
}

// Taken reports whether a name in lower case has a meaning in the formulas of an experiment.
func Taken(e *study.Experiment, name string) bool {
	clashes := func(other string) bool { return covers(other, name) || covers(name, strings.ToLower(other)) }
	return name == seedKey || name == samplesName || letterOf(name) >= 0 || slices.ContainsFunc(Names(e), clashes)
}

// wordsOf returns the words that a key can be, or nil if there is no such list.
func wordsOf(e *study.Experiment, path string) (words []string) {
	for _, k := range param.Declared(e.Study.Keys, path) {
		switch t := k.Type.(type) {
		case param.Choice:
			words = append(words, t...)
		case param.Vector:
			words = append(words, t.Names...)
		case param.Variant:
			if t.Tag == "" {
				return nil
			}
			words = append(words, t.Names()...)
		default:
			return nil
		}
	}
	return words
}

func hasWord(words []string, word string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.EqualFold(w, word) })
}

// isBareWord reports whether a name means nothing, but is one of the words of a key.
func isBareWord(e *study.Experiment, path string, n *formula.Node) bool {
	return n.Kind == formula.Name && hasWord(wordsOf(e, path), n.Name) && !Taken(e, n.Name)
}

// checkWord reports a word that a key never is.
func checkWord(e *study.Experiment, path string, word *formula.Node) error {
	words := wordsOf(e, path)
	if words == nil || hasWord(words, word.Name) {
		return nil
	}
	return word.Errorf("%s is never %q%s", path, word.Name, spelling.Suggest(word.Name, words))
}

func unknown(n *formula.Node, what, name string, names []string) error {
	hint := cmp.Or(spelling.Suggest(name, names), "; there are: "+strings.Join(names, ", "))
	return n.Errorf("unknown %s %q%s", what, name, hint)
}
