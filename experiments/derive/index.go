package derive

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/study"
)

// letters are the names of the indices.
const letters = "ijk"

// indices holds the value of each of the letters, or −1.
type indices [len(letters)]int

var unbound = indices{-1, -1, -1}

// A letterSet says of each of the letters whether it is in the set.
type letterSet [len(letters)]bool

// letterOf returns the place of a name among the letters, or −1.
func letterOf(name string) int {
	if len(name) != 1 {
		return -1
	}
	return strings.Index(letters, name)
}

// split returns a name without the letters and numbers at its end, and those: "covariance", ["i", "2"].
func split(name string) (stem string, suffixes []string) {
	parts := strings.Split(name, "_")
	n := len(parts)
	for n > 1 && (letterOf(parts[n-1]) >= 0 || parts[n-1] != "" && strings.Trim(parts[n-1], "0123456789") == "") {
		n--
	}
	return strings.Join(parts[:n], "_"), parts[n:]
}

// freeIn returns the letters at the end of a name.
func freeIn(name string) (set letterSet) {
	_, suffixes := split(name)
	for _, s := range suffixes {
		if l := letterOf(s); l >= 0 {
			set[l] = true
		}
	}
	return set
}

// spell returns a name with the values of its indices, where they have any.
func (at indices) spell(name string) string {
	if at == unbound {
		return name
	}
	stem, suffixes := split(name)
	for i, s := range suffixes {
		if l := letterOf(s); l >= 0 && at[l] >= 0 {
			suffixes[i] = strconv.Itoa(at[l])
		}
	}
	return strings.Join(append([]string{stem}, suffixes...), "_")
}

// covers reports whether a declared name covers one in a formula, whatever letters that uses for its indices.
func covers(declared, name string) bool {
	const n = math.MaxInt32 // which no declared name ends in
	stem, _, _ := strings.Cut(name, "_")
	if len(declared) < len(stem) || !strings.EqualFold(declared[:len(stem)], stem) {
		return false // as most are, and spelling is slow
	}
	return declared == name || study.Declares(strings.ToLower(declared), indices{n, n, n}.spell(name))
}

// firstFree returns the first letter at the end of a name and its place among the suffixes, or −1.
func firstFree(name string) (letter, place int) {
	_, suffixes := split(name)
	if place = slices.IndexFunc(suffixes, func(s string) bool { return letterOf(s) >= 0 }); place < 0 {
		return -1, -1
	}
	return letterOf(suffixes[place]), place
}

// bindings returns the values of some indices for which a formula is to be evaluated: those of the first
// quantity or fact that has them. It also returns the obstacle that kept it from finding them all, if any.
func (r *run) bindings(at frame, f *formula.Node, set letterSet) (all []indices, blocked value) {
	for l, in := range set {
		if in {
			at.indices[l] = -1
		}
	}
	var bind func(at frame)
	bind = func(at frame) {
		switch v := r.memoized(at, f); {
		case v.state == free && set[v.letter] && at.indices[v.letter] < 0:
			for _, at.indices[v.letter] = range v.among {
				bind(at)
			}
		case v.state > missing:
			blocked, _ = obstacle(blocked, v)
		default:
			all = append(all, at.indices)
		}
	}
	bind(at)
	return all, blocked
}
