package figure

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
)

// roles are the words that give a label one colour in every figure.
var roles = map[string]string{
	"simulated": "blue", "exact": "black", "published": "red", "printed": "red", "corrected": "green",
}

// roleColour returns the colour of a label's role, unless another label has taken it.
func (t *theme) roleColour(label string) string {
	for word := range strings.FieldsSeq(label) {
		if colour := roles[word]; colour != "" && !slices.Contains(slices.Collect(maps.Values(t.colours)), colour) {
			return colour
		}
	}
	return ""
}

// A theme gives each series and rule of a figure its style.
type theme struct {
	colours map[string]string // by label
	shapes  map[string]shape  // by label
	dashes  map[string]int    // by the legend entry of a dashed line
	entries []*entry
}

// An entry of the legend shows some styles on top of each other.
type entry struct {
	label  string
	styles []style
}

func newTheme(f exhibit.Figure) *theme {
	t := &theme{colours: map[string]string{}, shapes: map[string]shape{}, dashes: map[string]int{}}
	var series []exhibit.Series
	for _, p := range f.Panels {
		series = slices.Concat(series, p.Series, p.Residuals)
	}
	t.colour(series)
	for _, p := range f.Panels {
		for _, s := range p.Series {
			if look := t.ofSeries(p, s); len(drawable(p, s)) > 0 && s.MarkLabel == "" {
				t.list(s.Label, look)
			}
		}
	}
	for _, p := range f.Panels {
		for _, s := range p.Series {
			if look := t.ofSeries(p, s); len(drawable(p, s)) > 0 && s.MarkLabel != "" {
				t.list(s.Label)
				look.colour = ink
				t.list(s.MarkLabel, look)
			}
		}
		for _, r := range p.Rules {
			t.list(r.Label, t.ofRule(r))
		}
	}
	t.entries = slices.DeleteFunc(t.entries, func(e *entry) bool {
		return e.label == "" || e.styles == nil || f.NoLegend
	})
	rank := func(e *entry) uint { return uint(slices.Index(f.Order, e.label)) } // the others come last
	slices.SortStableFunc(t.entries, func(a, b *entry) int { return cmp.Compare(rank(a), rank(b)) })
	return t
}

// colour gives each label its own colour, or its role's, or else the next that neither has taken.
func (t *theme) colour(series []exhibit.Series) {
	free := slices.Clone(exhibit.Colours[:len(exhibit.Colours)-1])
	for _, s := range series {
		if given := cmp.Or(t.colours[s.Label], s.Colour, t.roleColour(s.Label)); given != "" {
			t.colours[s.Label] = given
			if len(free) > 1 {
				free = slices.DeleteFunc(free, func(name string) bool { return name == given })
			}
		}
	}
	var next int
	for _, s := range series {
		if t.colours[s.Label] == "" {
			t.colours[s.Label], next = free[next%len(free)], next+1
		}
		if _, ok := t.shapes[s.Label]; !ok && s.Label != string(exhibit.Exact) {
			t.shapes[s.Label] = shapes[len(t.shapes)%len(shapes)]
		}
	}
}

// list adds styles to a legend entry, one for each mark.
func (t *theme) list(label string, styles ...style) {
	i := slices.IndexFunc(t.entries, func(e *entry) bool { return e.label == label })
	if i < 0 {
		i, t.entries = len(t.entries), append(t.entries, &entry{label: label})
	}
	for _, s := range styles {
		if e := t.entries[i]; !slices.ContainsFunc(e.styles,
			func(o style) bool { return o.mark == s.mark && (o.beaded || !s.beaded) }) {
			e.styles = append(e.styles, s)
		}
	}
}

// pattern returns the dashes of a named line, or else those that are an entry's own.
func (t *theme) pattern(line, label string) int {
	if line != "" {
		return slices.Index(exhibit.Lines, line)
	}
	if t.dashes[label] == 0 {
		t.dashes[label] = 1 + len(t.dashes)%(len(dashes)-1)
	}
	return t.dashes[label]
}

func (t *theme) ofSeries(p exhibit.Panel, s exhibit.Series) style {
	look := style{
		mark: s.Mark, colour: colourOf(cmp.Or(s.Colour, t.colours[s.Label])), shape: cmp.Or(t.shapes[s.Label],
			shapes[0]),
		thin: s.Mark != exhibit.Line && s.Mark != exhibit.Dashed, beaded: p.Beaded(s),
	}
	if s.Mark == exhibit.Dashed || s.Line != "" && (s.Mark == exhibit.Line || s.Mark == exhibit.Path) {
		look.dashes = dashes[t.pattern(s.Line, cmp.Or(s.MarkLabel, s.Label))]
	}
	return look
}

// ofRule dashes only a rule that the legend must tell from others.
func (t *theme) ofRule(r exhibit.Rule) style {
	look := style{mark: exhibit.Dashed, colour: colourOf(cmp.Or(r.Colour, "grey")), thin: true}
	if r.Label != "" || r.Line != "" {
		look.dashes = dashes[t.pattern(r.Line, r.Label)]
	}
	return look
}
