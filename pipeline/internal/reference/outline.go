package reference

import (
	"cmp"
	"slices"
	"strings"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/config"
)

// An entry declares a key, a quantity, a curve or a fact. Only a key has the last two fields.
type entry struct{ name, help, allowed, fallback string }

// A group is the entries of one kind that something has.
type group struct {
	kind    string   // "Key"
	shared  []string // the names of those that are spelt out elsewhere, once for all that have them
	entries []entry
}

// required stands for the default of a key that has none.
const required = "required"

// kinds are the kinds of entry, in the order in which a study lists them.
var kinds = []string{"Key", "Quantity", "Curve", "Fact"}

func (g group) plural() string {
	return strings.Replace(g.kind+"s", "Quantitys", "Quantities", 1)
}

func keyEntries(keys []param.Key) (entries []entry) {
	for _, key := range keys {
		allowed := config.Describe(key.Type)
		entries = append(entries, entry{key.Name, key.Help, allowed, cmp.Or(fallback(key), required)})
	}
	return entries
}

// entriesOf returns a study's entries of each of the kinds.
func entriesOf(s *study.Study) [4][]entry {
	all := [4][]entry{keyEntries(s.Keys)}
	for _, q := range s.Quantities {
		if q.Main {
			q.Help = strings.TrimSuffix(q.Help, ".") + " (main)"
		}
		all[1] = append(all[1], entry{name: q.Name, help: q.Help})
	}
	for _, c := range s.Curves {
		all[2] = append(all[2], entry{name: c.Name, help: c.Help})
	}
	for _, f := range s.Facts {
		all[3] = append(all[3], entry{name: f.Name, help: f.Help})
	}
	return all
}

// share takes out of some lists the entries that several have. Of those with one name, only the most frequent
// is shared, so that a name tells which is meant.
func share(kind string, lists [][]entry) (common group, rest []group) {
	common.kind = kind
	for _, named := range study.GroupBy(slices.Concat(lists...), func(e entry) string { return e.name }) {
		equal := study.GroupBy(named, func(e entry) entry { return e })
		if most := slices.MaxFunc(equal, func(a, b []entry) int { return len(a) - len(b) }); len(most) > 1 {
			common.entries = append(common.entries, most[0])
		}
	}
	for _, list := range lists {
		g := group{kind: kind}
		for _, e := range list {
			if slices.Contains(common.entries, e) {
				g.shared = append(g.shared, e.name)
			} else {
				g.entries = append(g.entries, e)
			}
		}
		rest = append(rest, g)
	}
	return common, rest
}

// studyGroups returns what several studies share, and the rest of each study.
func studyGroups(studies []*study.Study) (common []group, each [][]group) {
	each = make([][]group, len(studies))
	for k, kind := range kinds {
		lists := make([][]entry, len(studies))
		for i, s := range studies {
			lists[i] = entriesOf(s)[k]
		}
		shared, rest := share(kind, lists)
		common = append(common, shared)
		for i := range each {
			each[i] = append(each[i], rest[i])
		}
	}
	return common, each
}

// formGroups returns the keys that several forms of a variant share, and the others of each form.
func formGroups(v param.Variant) (common group, each []group) {
	lists := make([][]entry, len(v.Forms))
	for i, f := range v.Forms {
		lists[i] = keyEntries(f.Keys)
	}
	common, each = share(kinds[0], lists)
	for i := range each {
		each[i].shared = nil // the form's pattern names them
	}
	return common, each
}

func isEmpty(g group) bool { return g.entries == nil && g.shared == nil }
