package config

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/experiments/tabular"
)

// A role is what a column of a published table holds.
type role int

const (
	unknown role = iota
	ignored
	keyColumn
	quantityColumn
	nameColumn   // "quantity", in a table with one number to a row
	numberColumn // "published", beside it
)

// A heading is what the head of a column means.
type heading struct {
	role role
	name string // the path of a key or the name of a quantity; else as printed
	hint string // for an unknown one
}

// headings knows the names and the symbols by which a table may call keys and quantities.
type headings struct {
	keys       []param.Key
	quantities []study.Quantity
	searched   []string // keys that are found, and so are quantities
	ignore     []string
	symbols    map[string][]heading
}

// newHeadings takes the keys that an experiment gives, for those that it derives or searches for.
func newHeadings(s *study.Study, given table) headings {
	h := headings{
		keys: append(slices.Clone(s.Keys), seedKey), quantities: slices.Clone(s.Quantities),
		searched: searchedIn("", given), symbols: map[string][]heading{},
	}
	derived, _ := given.get("derived").(table)
	for _, d := range derived {
		h.quantities = append(h.quantities, study.Quantity{Name: d.name})
	}
	add := func(symbol string, meaning heading) {
		if symbol = plainHeading(symbol); symbol != "" && !slices.Contains(h.symbols[symbol], meaning) {
			h.symbols[symbol] = append(h.symbols[symbol], meaning)
		}
	}
	for _, key := range h.keys {
		add(key.Symbol, heading{role: keyColumn, name: key.Name})
		for _, inner := range key.Inner() { // nu and ν for steps.nu
			add(inner.Symbol, heading{role: keyColumn, name: child(key.Name, inner.Name)})
			add(inner.Name, heading{role: keyColumn, name: child(key.Name, inner.Name)})
		}
	}
	for _, q := range h.quantities {
		if words := strings.Fields(q.Symbol); !hasIndex(q.Name) && len(words) > 0 { // "rate φ", and φ alone
			add(q.Symbol, heading{role: quantityColumn, name: q.Name})
			if last := words[len(words)-1]; len(words) > 1 && len([]rune(last)) == 1 {
				add(last, heading{role: quantityColumn, name: q.Name})
			}
		}
	}
	return h
}

// searchedIn returns the paths of the searches in a raw value.
func searchedIn(path string, raw any) (paths []string) {
	t, _ := raw.(table)
	for _, e := range t {
		if _, isGoal := find(goals, e.name); isGoal {
			return []string{path}
		}
		for _, item := range oneOrMore(e.value) {
			paths = append(paths, searchedIn(child(path, strings.ToLower(e.name)), item)...)
		}
	}
	return paths
}

// hasIndex reports whether a declared name, such as variance_k, stands for several.
func hasIndex(name string) bool {
	return len(name) > 2 && study.Declares(name, name[:len(name)-1]+"1") && !strings.HasSuffix(name, "1")
}

// plainHeading turns a PDF's italic 𝜆 and its µ for micro into the Greek letters, and blanks into underscores.
func plainHeading(text string) string {
	return strings.Join(strings.Fields(strings.NewReplacer("{", "", "}", "").Replace(norm.NFKC.String(text))), "_")
}

func (h headings) of(r tabular.Row) []heading {
	all := make([]heading, len(r.Entries))
	for j, e := range r.Entries {
		all[j] = h.find(e.Text)
	}
	return all
}

func (h headings) find(text string) heading {
	found := h.lookUp(text)
	if found.role == keyColumn && slices.Contains(h.searched, found.name) {
		found.role = quantityColumn
	}
	return found
}

// lookUp takes a name in any letter case, or else a symbol that has one meaning.
func (h headings) lookUp(text string) heading {
	plain := plainHeading(text)
	name := strings.ToLower(plain)
	if _, ok := find(h.ignore, text); ok {
		return heading{role: ignored, name: text}
	}
	if key, ok := param.Named(h.keys, top(name)); ok {
		return heading{role: keyColumn, name: key.Name + name[len(top(name)):]}
	}
	names := keyNames(h.keys)
	for _, q := range h.quantities {
		if names = append(names, q.Name); study.Declares(strings.ToLower(q.Name), name) && !hasIndex(name) {
			if hasIndex(q.Name) {
				return heading{role: quantityColumn, name: stem(q.Name) + name[len(stem(q.Name)):]}
			}
			return heading{role: quantityColumn, name: q.Name}
		}
	}
	switch meanings := h.symbols[plain]; {
	case name == "quantity":
		return heading{role: nameColumn, name: name}
	case name == "published":
		return heading{role: numberColumn, name: name}
	case len(meanings) == 1:
		return meanings[0]
	case len(meanings) > 1:
		return heading{name: text, hint: " alone: it may mean " + meanings[0].name + " or " + meanings[1].name}
	}
	return heading{name: text, hint: Suggest(text, names)}
}

// stem returns a declared name without its indices.
func stem(name string) string {
	for hasIndex(name) {
		name = name[:len(name)-len("_k")]
	}
	return name
}
