package view

import (
	"cmp"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/report/internal/sheet"
)

// A look hands out the labels, colours and lines of a layer to its series, in the order in which they come.
type look struct {
	exhibit.View
	seen []string
}

// of returns the series, without points, that has some label of our own making.
func (l *look) of(label string) exhibit.Series {
	i := slices.Index(l.seen, label)
	if i < 0 {
		i, l.seen = len(l.seen), append(l.seen, label)
	}
	pick := func(list []string) string {
		if list == nil {
			return ""
		}
		return list[i%len(list)]
	}
	switch {
	case len(l.Label) == 1:
		label = join(l.Label[0], label)
	case i < len(l.Label):
		label = l.Label[i]
	}
	return exhibit.Series{Label: label, Colour: pick(l.Colour), Line: pick(l.Line)}
}

// name decides what the labels of a panel's designs must tell, beside their series: whatever differs between
// those that the user's labels do not tell apart.
func name(designs []*design) {
	for _, d := range designs {
		d.nameSubjects = d.crowd() > 1
		for _, o := range designs {
			if o == d || o.look != d.look && (o.view.Label != nil || d.view.Label != nil) {
				continue
			}
			switch {
			case o.look != d.look && o.subjects[0][0].label != d.subjects[0][0].label:
				d.nameSubjects = true
			case o.Experiment.Name != d.Experiment.Name:
				d.prefix = d.Experiment.Name
			case d.prefix == "":
				common := sheet.Shared(d.Sheet, o.Sheet)
				own := slices.DeleteFunc(sheet.Shared(d.Sheet), func(s study.Setting) bool {
					return slices.ContainsFunc(common, func(c study.Setting) bool { return c.Label == s.Label })
				})
				d.prefix = tex.Literal(study.Label(own))
			}
		}
	}
}

func (d *design) simulatedMark(s subject) exhibit.Mark {
	if mark, ok := exhibit.MarkNames[d.view.Mark]; ok {
		return mark
	}
	return s.mark
}

// styled returns the routes that the layer shows, in a style. Without a label, the legend tells the routes apart.
// Simulated points without a line under them are joined, for the eye to follow.
func (d *design) styled(routes routes, style exhibit.Series) []exhibit.Series {
	all := routes[:]
	for i := range all {
		s, route := &all[i], routeNames[i]
		s.Label, s.Colour, s.Line = cmp.Or(style.Label, sheet.RouteName(d.Study, route)), style.Colour, style.Line
		if !d.shows(route) {
			s.X, s.Y = nil, nil
		}
	}
	if source := &all[published]; d.Published != nil {
		source.MarkLabel = tex.Literal(cmp.Or(d.Published.Source, string(exhibit.Published)))
		if style.Label == "" {
			source.Label, source.MarkLabel, source.Colour = source.MarkLabel, "", cmp.Or(style.Colour, "red")
		} else if len(d.view.Show) == 1 && d.view.Label != nil {
			source.MarkLabel = ""
		}
	}
	alone := !slices.ContainsFunc(all[exact].Y, model.Exists)
	if dots := all[simulated]; alone && dots.Mark == exhibit.Points && style.Label != "" && d.along != nil &&
		d.along.numeric() {
		dots.Mark, dots.Error = exhibit.Path, nil
		all = append(all, dots)
	}
	return all
}

func (d *design) shows(route exhibit.Route) bool {
	return d.view.Show == nil || slices.Contains(d.view.Show, route)
}

// borrowColour gives a patterned line of a later layer the colour of the series that it goes with, and the layer
// one entry in the legend.
func (d *design) borrowColour(on *board, s exhibit.Series, set string) exhibit.Series {
	patterned := s.Mark == exhibit.Dashed || s.Mark == exhibit.Line && s.Line != "" && s.Line != "solid"
	if own, ok := strings.CutSuffix(s.Label, ", "+set); ok && patterned && s.Colour == "" && d != on.lead {
		if label := on.labelOf(set); label != "" {
			s.Label, s.MarkLabel = label, own
		}
	}
	return s
}

// labelOf returns the label under which the board's first design drew a set of cells, or "".
func (on *board) labelOf(set string) string {
	if own := join(on.lead.prefix, set); set != "" && slices.Contains(on.lead.look.seen, own) {
		return on.lead.look.of(own).Label
	}
	return ""
}
