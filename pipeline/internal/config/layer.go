package config

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"esrepro/experiments/derive"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/formula"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// layer reads a layer of a panel whose experiments sweep some keys, and whose first layer has some x.
func (d layerDraft) layer(swept []string, x string) exhibit.View {
	v := exhibit.View{Experiments: experimentNames(d.experiments)}
	if len(d.experiments) == 0 {
		return v
	}
	// Each further cell of an experiment that finds a key takes a whole search.
	v.Straight = slices.ContainsFunc(d.experiments, func(e *study.Experiment) bool { return e.Searches != nil })
	splitters := append(slices.Clip(swept), exhibit.ByExperiment)
	if len(d.experiments) == 1 {
		splitters = swept
	}
	for _, field := range d.table {
		at, raw := d.key(field.name), field.value
		on := func(more ...string) func(any) string {
			return func(raw any) string { return at.formulaOn(d.experiments, raw, more...) }
		}
		switch field.name {
		case "where":
			v.Where = on()(raw)
		case "series":
			v.Series = at.splitter(splitters, raw)
		case "panel":
			v.Panel = at.splitter(splitters, raw)
		case "x":
			v.X = d.abscissa(swept, raw)
		case "y":
			// Anything but a swept key is what a person means by y: the quantity.
			if word, _ := raw.(string); slices.Contains(swept, strings.ToLower(word)) || d.has("quantity") {
				v.Y = at.pick("a swept key", swept, raw)
			} else {
				v.Quantity = items(at, raw, on())
			}
		case "quantity":
			v.Quantity = slices.Compact(items(at, raw, on()))
		case "curve":
			v.Curve = items(at, raw, d.curve)
		case "formula":
			v.Formula = items(at, raw, on("x"))
		case "hline":
			v.HLine = items(at, raw, on())
		case "vline":
			v.VLine = items(at, raw, on())
		default:
			at.look(&v, field)
		}
	}
	d.check(v)
	if v.X == "" && v.Curve == nil {
		v.X = x
	}
	return v
}

func (at exhibitor) splitter(keys []string, raw any) string {
	if word, _ := raw.(string); at.lenient && !slices.Contains(keys, word) {
		return ""
	}
	return at.pick("a swept key", keys, raw)
}

func (at exhibitor) look(v *exhibit.View, field entry) {
	choose := func(names []string) func(any) string {
		return func(raw any) string { name, _ := at.choose(names, raw); return name }
	}
	switch raw := field.value; field.name {
	case "contour":
		v.Contour = items(at, raw, func(raw any) float64 { x, _ := at.number(anyNumber, raw); return x })
	case "show":
		v.Show = items(at, raw, at.route())
	case "mark":
		v.Mark = choose(slices.Sorted(maps.Keys(exhibit.MarkNames)))(raw)
	case "label":
		v.Label = items(at, raw, at.label)
	case "color", "colour":
		v.Colour = items(at, raw, at.colour)
	case "line":
		v.Line = items(at, raw, choose(exhibit.Lines))
	case "refine":
		v.Straight = !at.flag(raw)
	}
}

// abscissa reads x. A key that is not swept would put all points in one place.
func (d layerDraft) abscissa(swept []string, raw any) string {
	at := d.key("x")
	f := at.oneFormula(raw)
	if f == nil {
		return ""
	}
	e := d.experiments[0]
	if names := slices.Concat(swept, quantityNames(e)); f.Kind == formula.Name &&
		(slices.Contains(swept, f.Name) ||
			param.Declared(e.Study.Keys, f.Name) != nil && !slices.Contains(names, f.Name)) {
		return at.pick("a swept key or a quantity", names, raw)
	}
	return at.formulaOn(d.experiments, raw)
}

func (d layerDraft) curve(raw any) (name string) {
	for _, e := range d.experiments {
		var curves []string
		for _, c := range e.Study.Curves {
			curves = append(curves, c.Name)
		}
		if name = d.key("curve").pick("a curve of "+e.Study.Name, curves, raw); e.Only != nil {
			d.key("curve").fail("experiment %q has no curves, since it lists its `quantities`", e.Name)
		}
	}
	return name
}

var hexColour = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

func (at exhibitor) colour(raw any) string {
	word, _ := raw.(string)
	if hexColour.MatchString(word) {
		return word
	}
	if strings.EqualFold(word, "gray") {
		raw = "grey"
	}
	return at.pick(`a colour's name or "#rrggbb"`, exhibit.Colours, raw)
}

// legendText reads an entry of `order`: a text of the legend, or the value at its end.
func (at exhibitor) legendText(raw any) string {
	text, _ := raw.(string)
	if x, err := formula.Constant(text); err == nil {
		raw = x
	}
	if x, ok := raw.(float64); ok {
		return labeller{digits: fewDigits}.number(x)
	}
	return at.label(raw)
}

func (d layerDraft) check(v exhibit.View) {
	if v.Curve != nil && v.Quantity != nil {
		d.fail("give either quantity or curve, not both")
	}
	if v.Curve != nil && (v.X != "" || v.Y != "") {
		d.key("x").fail("does not go with curve, which has an x of its own")
	}
	keys := slices.DeleteFunc([]string{v.X, v.Y, v.Series, v.Panel}, func(key string) bool { return key == "" })
	if len(slices.Compact(slices.Sorted(slices.Values(keys)))) < len(keys) {
		d.fail("x, y, series and panel must be different keys")
	}
	if v.Contour != nil && v.Y == "" {
		d.key("contour").fail("needs a heat map: give a second swept key as y")
	}
	// A formula takes one cell's results for the whole curve, which is right only if x is no key.
	for _, text := range v.Formula {
		if f, err := formula.Parse(text); err == nil && slices.Contains(sweptKeys(d.experiments), v.X) {
			if needs := derive.Needs(d.experiments[0], f); needs != nil {
				d.key("formula").fail(`%s changes with %s, so give this as a quantity, with show = "exact"`, needs[0],
					v.X)
			}
		}
	}
}
