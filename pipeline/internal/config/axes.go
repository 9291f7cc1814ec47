package config

import (
	"cmp"
	"math"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
)

// axes reads the keys of a panel that no layer has.
func (at exhibitor) axes(v *exhibit.View, given table) {
	for _, field := range given {
		switch at, raw := at.key(field.name), field.value; field.name {
		case "title":
			v.Title = at.label(raw)
		case "xscale":
			v.XScale, _ = at.choose(scales, raw)
		case "yscale":
			v.YScale, _ = at.choose(scales, raw)
		case "xlim":
			v.XLim = at.limits(raw)
		case "ylim":
			v.YLim = at.limits(raw)
		case "xlabel":
			v.XLabel = at.label(raw)
		case "ylabel":
			v.YLabel = at.label(raw)
		case "residuals":
			v.Residuals = at.flag(raw)
		case "square":
			v.Square = at.flag(raw)
		}
	}
	if !fits(v.XScale, v.XLim) {
		at.key("xlim").fail("must be positive on a log scale")
	}
	if !fits(v.YScale, v.YLim) {
		at.key("ylim").fail("must be positive on a log scale")
	}
}

func (at place) limits(raw any) []float64 {
	list, _ := raw.([]any)
	if len(list) != 2 {
		at.refuse(raw, "a list of the least and the greatest value")
		return nil
	}
	ends, ok := at.numbers(anyNumber, list)
	if ok && (ends[0] >= ends[1] || math.IsInf(ends[1]-ends[0], 0)) {
		at.fail("must be a finite interval with the least value first, not [%s, %s]", show(ends[0]), show(ends[1]))
		return nil
	}
	return ends
}

func fits(scale string, limits []float64) bool {
	return scale != "log" || limits == nil || limits[0] > 0
}

// defaultView returns the study's figure, as far as an experiment has what that shows. An experiment that finds
// a key, or that checks published numbers, is about those.
func defaultView(e *study.Experiment) exhibit.View {
	v := e.Study.Figure
	switch unwanted := func(name string) bool { return !e.Wants(name) }; {
	case e.Searches != nil:
		return exhibit.View{Quantity: []string{e.Searches[0].Key.Name}}
	case e.Published != nil:
		var printed []string
		for _, c := range e.Cells {
			for _, p := range c.Printed {
				if name := e.Quantity(p.Quantity).Name; !slices.Contains(printed, name) {
					printed = append(printed, name)
				}
			}
		}
		return exhibit.View{Quantity: printed}
	case e.Only != nil && (v.Curve != nil || slices.ContainsFunc(v.Quantity, unwanted)):
		return exhibit.View{}
	}
	return v
}

// overlay completes the user's view v from the default d. An axis that shows something else than
// in d inherits nothing, and nor does a key that is not swept or that v has put to another use.
func overlay(d, v exhibit.View, swept, quantities []string) exhibit.View {
	free := func(key string) bool {
		return slices.Contains(swept, key) && key != v.X && key != v.Y && key != v.Series && key != v.Panel
	}
	if v.Quantity == nil && v.Curve == nil {
		v.Quantity = d.Quantity
		if v.X == "" && v.Y == "" {
			v.Curve = d.Curve
		}
	}
	if v.X == "" && v.Curve == nil && (free(d.X) || declares(quantities, d.X)) {
		v.X = d.X
	}
	if v.Series == "" && free(d.Series) {
		v.Series = d.Series
	}
	if v.Panel == "" && free(d.Panel) {
		v.Panel = d.Panel
	}
	sameCurve := slices.Equal(v.Curve, d.Curve)
	if sameCurve && (v.Curve != nil || v.X == d.X) {
		v.XLabel = cmp.Or(v.XLabel, d.XLabel)
		v.XScale, v.XLim = inherit(v.XScale, v.XLim, d.XScale, d.XLim)
	}
	if sameCurve && v.Y == "" && (v.Curve != nil || slices.Equal(v.Quantity, d.Quantity)) {
		v.YLabel = cmp.Or(v.YLabel, d.YLabel)
		v.YScale, v.YLim = inherit(v.YScale, v.YLim, d.YScale, d.YLim)
	}
	v.Width, v.Height = cmp.Or(v.Width, d.Width), cmp.Or(v.Height, d.Height)
	return v
}

// inherit takes an axis's default scale and limits where they suit those given.
func inherit(scale string, limits []float64, defaultScale string, defaultLimits []float64) (string, []float64) {
	if scale == "" && fits(defaultScale, limits) {
		scale = defaultScale
	}
	if limits == nil && fits(scale, defaultLimits) {
		limits = defaultLimits
	}
	return scale, limits
}
