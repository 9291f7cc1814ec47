package agreement

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"esrepro/experiments/study"
)

// An identity is the same for cells that draw the same samples.
type identity struct {
	study, params string
	seed          uint64
}

func identify(c *study.Cell) identity { return identity{c.Study, c.Params.Canonical(), c.Seed} }

// A series is all that one cell has under one declared name: a quantity at each index, or a curve.
type series struct {
	id       identity
	name     string
	family   string
	cell     *study.Cell
	numbers  []Number
	worst    Number
	disjoint bool // no two of the numbers are positively correlated
}

// distinct appends to some series those of the experiments that are new. Of equal cells among the experiments it
// takes the one with the most samples.
func distinct(all []series, experiments []*study.Experiment) []series {
	type key struct {
		identity
		name string
	}
	position, given := map[key]int{}, len(all)
	for i, s := range all {
		position[key{s.id, s.name}] = i
	}
	for _, e := range experiments {
		for i := range e.Cells {
			for _, s := range seriesOf(e.Study, &e.Cells[i]) {
				if at, seen := position[key{s.id, s.name}]; !seen {
					position[key{s.id, s.name}], all = len(all), append(all, s)
				} else if at >= given && s.cell.Samples > all[at].cell.Samples {
					all[at] = s
				}
			}
		}
	}
	return all
}

func seriesOf(s *study.Study, c *study.Cell) (all []series) {
	id, numbers := identify(c), Numbers(s, c)
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		all = append(all, series{
			id: id, name: name, family: s.Family(), cell: c,
			numbers: numbers[name], worst: slices.MaxFunc(numbers[name], byGap),
			disjoint: slices.ContainsFunc(s.Curves, func(d study.Curve) bool { return d.Disjoint && d.Name == name }),
		})
	}
	return all
}

func byGap(a, b Number) int { return cmp.Compare(math.Abs(a.Z()), math.Abs(b.Z())) }
