package config

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

var figureKeys = []string{
	"x", "quantity", "curve", "series", "panel", "xscale", "yscale", "xlim", "ylim", "xlabel", "ylabel", "width", "height",
}

var inches = param.Real{Min: 1, Max: 30}

// figure reads an experiment's `figure` table, and lays it over the study's default view.
func (at place) figure(e *study.Experiment, raw any) exhibit.View {
	t, ok := raw.(table)
	if raw != nil && !ok {
		at.refuse(raw, "a table with some of the keys "+strings.Join(figureKeys, ", "))
	}
	given, _ := at.known(t, "a figure", figureKeys)
	swept := keyNames(e.Swept)
	var quantities, curves []string
	for _, q := range e.Study.Quantities {
		quantities = append(quantities, q.Name)
	}
	for _, c := range e.Study.Curves {
		curves = append(curves, c.Name)
	}

	var v exhibit.View
	for _, field := range given {
		switch at, raw := at.key(field.name), field.value; field.name {
		case "x":
			v.X = at.pick("a swept key or a quantity", slices.Concat(swept, quantities), raw)
		case "quantity":
			v.Quantity = at.picks("a quantity of "+e.Study.Name, quantities, raw)
		case "curve":
			v.Curve = at.picks("a curve of "+e.Study.Name, curves, raw)
		case "series":
			v.Series = at.pick("a swept key", swept, raw)
		case "panel":
			v.Panel = at.pick("a swept key", swept, raw)
		case "xscale":
			v.XScale, _ = at.choose(scales, raw)
		case "yscale":
			v.YScale, _ = at.choose(scales, raw)
		case "xlim":
			v.XLim = at.limits(raw)
		case "ylim":
			v.YLim = at.limits(raw)
		case "xlabel":
			v.XLabel = at.text(raw)
		case "ylabel":
			v.YLabel = at.text(raw)
		case "width":
			v.Width, _ = at.number(inches, raw)
		case "height":
			v.Height, _ = at.number(inches, raw)
		}
	}
	at.consistent(v)
	return overlay(e.Study.Figure, v, swept, quantities)
}

// pick reads one of some names, which may have indices: variance_2 for variance_k.
func (at place) pick(what string, names []string, raw any) string {
	word, _ := raw.(string)
	if name, ok := find(names, word); ok {
		return name
	}
	if declares(names, strings.ToLower(word)) {
		return strings.ToLower(word)
	}
	if !at.faults.more {
		at.fail("must be %s, not %s%s; here there are: %s", what, show(raw), Suggest(word, names), orNone(names))
	}
	return ""
}

func (at place) picks(what string, names []string, raw any) []string {
	list := oneOrMore(raw)
	if len(list) == 0 || len(list) > 100 {
		at.refuse(raw, what+", or a list of 1 to 100")
		return nil
	}
	var picked []string
	for _, item := range list {
		if name := at.pick(what, names, item); name != "" && !slices.Contains(picked, name) {
			picked = append(picked, name)
		}
	}
	return picked
}

func declares(names []string, name string) bool {
	return slices.ContainsFunc(names, func(declared string) bool { return study.Declares(declared, name) })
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

func (at place) consistent(v exhibit.View) {
	if v.Curve != nil && v.Quantity != nil {
		at.fail("give either quantity or curve, not both")
	}
	if v.Curve != nil && v.X != "" {
		at.key("x").fail("does not go with curve, which has an x of its own")
	}
	if v.X != "" && (v.X == v.Series || v.X == v.Panel) || v.Series != "" && v.Series == v.Panel {
		at.fail("x, series and panel must be different keys")
	}
	if !fits(v.XScale, v.XLim) {
		at.key("xlim").fail("must be positive on a log scale")
	}
	if !fits(v.YScale, v.YLim) {
		at.key("ylim").fail("must be positive on a log scale")
	}
}

func fits(scale string, limits []float64) bool {
	return scale != "log" || limits == nil || limits[0] > 0
}

// overlay completes the user's view v from the default d. An axis that shows something else than
// in d inherits nothing, and nor does a key that is not swept or that v has put to another use.
func overlay(d, v exhibit.View, swept, quantities []string) exhibit.View {
	free := func(key string) bool {
		return slices.Contains(swept, key) && key != v.X && key != v.Series && key != v.Panel
	}
	if v.Quantity == nil && v.Curve == nil {
		v.Quantity = d.Quantity
		if v.X == "" {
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
	if sameCurve && (v.Curve != nil || slices.Equal(v.Quantity, d.Quantity)) {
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
