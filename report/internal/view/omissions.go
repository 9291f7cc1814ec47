package view

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/report/internal/figure"
)

// omissions are what a figure leaves out.
type omissions struct {
	noted   []string
	thinned map[string][2]int // by what was too many: how many are drawn, of how many
}

func (o *omissions) omit(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(o.noted, text) {
		o.noted = append(o.noted, text)
	}
}

// list returns all that a finished figure leaves out.
func (o *omissions) list(f exhibit.Figure) []string {
	for _, what := range slices.Sorted(maps.Keys(o.thinned)) {
		o.omit("all but an evenly spaced %d of %d %s", o.thinned[what][0], o.thinned[what][1], what)
	}
	empty := func(p exhibit.Panel) bool {
		return p.Series == nil && (p.Heat == nil || len(finite(slices.Concat(p.Heat.Z...))) == 0)
	}
	if i := slices.IndexFunc(f.Panels, empty); i >= 0 && o.noted == nil {
		o.omit("everything in panel %s, where no value exists to be shown", exhibit.Letter(i))
	}
	return append(o.noted, outOfView(f)...)
}

// outOfView lists what a figure holds but does not show. Limits may cut a line or a curve short without a word,
// since that is what they are for.
func outOfView(f exhibit.Figure) (omitted []string) {
	var notPositive, beyond int
	var texts []string
	for _, p := range f.Panels {
		texts = append(texts, p.Title, p.X.Label, p.Y.Label)
		for _, s := range p.Series {
			texts = append(texts, s.Label, s.MarkLabel)
			var outside, inside int
			for i, y := range s.Y {
				switch x := s.X[i]; {
				case !model.Exists(y):
				case p.X.Log && x <= 0 || p.Y.Log && y <= 0:
					notPositive++
				case within(x, p.X.Limits) && within(y, p.Y.Limits):
					inside++
				default:
					outside++
				}
			}
			if inside == 0 || s.Mark == exhibit.Points || s.Mark == exhibit.Crosses {
				beyond += outside
			}
		}
	}
	if notPositive > 0 {
		omitted = append(omitted, exhibit.Count(notPositive, "value")+" at or below 0 on a log scale")
	}
	if beyond > 0 {
		omitted = append(omitted, exhibit.Count(beyond, "value")+" beyond the limits")
	}
	if lacking := figure.Lacks(strings.Join(unique(texts), " ")); lacking != nil {
		omitted = append(omitted, fmt.Sprintf("characters that the font lacks, such as %U", lacking[0]))
	}
	return omitted
}

func within(x float64, limits []float64) bool {
	return limits == nil || limits[0] <= x && x <= limits[1]
}
