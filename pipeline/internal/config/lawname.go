package config

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// lawNames returns, for a labeller, the names that their declarations give to some values and to those inside them.
// Values that differ only in a swept key have one name.
func (r *reader) lawNames(nodes []node, swept []param.Key) map[string]string {
	var laws []node
	for queue := slices.Clone(nodes); len(queue) > 0; queue = queue[1:] {
		if v, ok := queue[0].key.Type.(param.Variant); ok && v.Label != nil {
			laws = append(laws, queue[0])
		}
		queue = append(queue, queue[0].children()...)
	}
	names := map[string]string{}
	unswept := func(n node) string { return n.path + without(swept, n.value, n.path).Canonical() }
	for _, like := range study.GroupBy(laws, unswept) {
		first := like[0]
		inner := slices.DeleteFunc(slices.Clone(swept), func(k param.Key) bool {
			return k.Name == first.path || first.descend(k.Name).value == nil
		})
		name := r.lawName(first)
		if len(inner) > 0 {
			// The ends decide, since a name between them may be special, as independence is among copulas.
			name = commonName(name, r.lawName(like[len(like)-1]), inner)
		}
		for _, n := range like {
			names[n.path+n.value.Canonical()] = name
		}
	}
	return names
}

// lawName returns "" for a law that depends on its cell.
func (r *reader) lawName(n node) string {
	c, err := r.one(n.key, rawOf(n.value))
	if err != nil || isLate(c) {
		return ""
	}
	return n.key.Type.(param.Variant).Label(c.value.(param.Table))
}

var numeral = regexp.MustCompile(`[-−]?\d[\d.]*(e[-+]\d+)?`)

// commonName returns what two names share if one key tells them apart, or else "": "Clayton(p)" for "Clayton(1)" and
// "Clayton(2)", and the words before the marginals if those differ.
func commonName(a, b string, keys []param.Key) string {
	if len(keys) > 1 || a == b {
		return ""
	}
	if _, isList := keys[0].Type.(param.List); isList {
		n := 0
		for n < min(len(a), len(b)) && a[n] == b[n] {
			n++
		}
		head, _, _ := strings.Cut(a[:n], " × ")
		return strings.TrimRight(head[:strings.LastIndexByte(head, ' ')+1], ", ")
	}
	symbol := cmp.Or(keys[0].Symbol, keys[0].Name)
	inA, inB := numeral.FindAllStringIndex(a, -1), numeral.FindAllStringIndex(b, -1)
	for i := range min(len(inA), len(inB)) {
		if before, after := a[:inA[i][0]], a[inA[i][1]:]; before == b[:inB[i][0]] && after == b[inB[i][1]:] {
			return strings.TrimSuffix(before, symbol+" = ") + symbol + after
		}
	}
	return ""
}
