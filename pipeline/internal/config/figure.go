package config

import (
	"fmt"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// The keys of a figure. A panel has all but the first list, and a layer all but the first two.
var (
	sheetKeys = []string{"caption", "columns", "letters", "legend", "order", "width", "height"}
	axesKeys  = []string{"title", "xscale", "yscale", "xlim", "ylim", "xlabel", "ylabel", "residuals", "square",
		"layer"}
	cellKeys    = []string{"experiment", "where", "series", "panel", "x", "refine"}
	resultKeys  = []string{"quantity", "curve"}
	overlayKeys = []string{"formula", "hline", "vline"}
	lookKeys    = []string{"y", "contour", "show", "mark", "label", "color", "colour", "line"}

	layerKeys  = slices.Concat(cellKeys, resultKeys, overlayKeys, lookKeys)
	panelKeys  = slices.Concat(layerKeys, axesKeys)
	figureKeys = slices.Concat(panelKeys, sheetKeys)
)

// maxPanels bounds the [[figure.panel]] tables, which have a letter each.
const maxPanels = 26

var inches = param.Real{Min: 1, Max: 30}

// ownFigure reads the `figure` of an experiment or a claim.
func (at exhibitor) ownFigure(raw any) exhibit.View {
	t, isTable := raw.(table)
	if raw == false {
		return exhibit.View{Off: true}
	} else if raw != nil && raw != true && !isTable {
		at.refuse(raw, `a table such as { x = "theta" }, or false`)
	}
	return at.figure(t)
}

func (at exhibitor) figure(t table) (v exhibit.View) {
	given, _ := at.known(t, "a figure", figureKeys)
	shared := given.without(sheetKeys...)
	if _, isKey := given.get("panel").(string); isKey || given.get("panel") == nil {
		v = at.panel(shared)
	} else {
		v.Panels = at.panels(shared)
	}
	for _, field := range given {
		switch at, raw := at.key(field.name), field.value; field.name {
		case "caption":
			v.Caption = at.label(raw)
		case "columns":
			columns, _ := at.number(param.Integer{Min: 1, Max: 8}, raw)
			v.Columns = int(columns)
		case "letters":
			v.NoLetters = !at.flag(raw)
		case "legend":
			v.NoLegend = !at.flag(raw)
		case "order":
			v.Order = items(at, raw, at.legendText)
		case "width":
			v.Width, _ = at.number(inches, raw)
		case "height":
			v.Height, _ = at.number(inches, raw)
		}
	}
	return v
}

// panels reads the [[figure.panel]] tables. Each takes what it lacks from the figure, and has the layers of both.
func (at exhibitor) panels(figure table) (panels []exhibit.View) {
	tables := at.key("panel").tables(figure.get("panel"), "[[figure.panel]]")
	if len(tables) == 0 || len(tables) > maxPanels {
		at.key("panel").fail("must be a swept key, or 1 to %d tables", maxPanels)
		return nil
	}
	for i, t := range tables {
		at := at.key(fmt.Sprint("panel.", i+1))
		given, _ := at.known(t, "a panel", panelKeys)
		above := figure.without("panel", "layer")
		if given.has(resultKeys...) {
			above = above.without(resultKeys...)
		}
		if given.has("curve") {
			above = above.without("x")
		}
		merged := given.without("layer").under(above)
		if layers := slices.Concat(oneOrMore(figure.get("layer")), oneOrMore(given.get("layer"))); layers != nil {
			merged = append(merged, entry{"layer", layers})
		}
		panels = append(panels, at.panel(merged))
	}
	return panels
}

// A layerDraft is the keys of a layer, its own and those that it takes from its panel.
type layerDraft struct {
	exhibitor
	table
	experiments []*study.Experiment
}

func isOverlay(t table) bool { return t.has(overlayKeys...) && !t.has(resultKeys...) }

// panel returns the first layer that draws results, with the axes and the other layers.
func (at exhibitor) panel(given table) exhibit.View {
	drafts := at.layerDrafts(given.without(axesKeys...), given.get("layer"))
	var experiments []*study.Experiment
	for i, d := range drafts {
		if i > 0 && isOverlay(d.table) { // it reads the cells of the first
			drafts[i].experiments = drafts[0].experiments
		} else {
			drafts[i].experiments = d.experimentsOf(d.table)
		}
		experiments = append(experiments, drafts[i].experiments...)
	}
	swept := sweptKeys(experiments)
	v := drafts[0].layer(swept, "")
	at.axes(&v, given)
	if len(drafts[0].experiments) > 0 {
		v = overlay(defaultView(drafts[0].experiments[0]), v, swept, quantityNames(drafts[0].experiments[0]))
	}
	for _, d := range drafts[1:] {
		layer := d.layer(swept, v.X)
		if !isOverlay(d.table) && !d.has(resultKeys...) {
			layer.Quantity, layer.Curve = v.Quantity, v.Curve
		}
		v.Layers = append(v.Layers, layer)
	}
	return v
}

// layerDrafts returns the layers of a panel, first one that draws results. The panel is a layer itself, unless
// another takes over both its experiments and its subject.
func (at exhibitor) layerDrafts(panel table, raw any) []layerDraft {
	tables := at.key("layer").tables(raw, "[[figure.layer]]")
	if len(tables) > maxItems {
		at.key("layer").fail("there are %d, but the limit is %d", len(tables), maxItems)
		tables = nil
	}
	var results, overlays []layerDraft
	replaced := false
	for i, t := range tables {
		at := at.key(fmt.Sprint("layer.", i+1))
		given, _ := at.known(t, "a layer", layerKeys)
		above := panel.without(overlayKeys...)
		if given.has(resultKeys...) || isOverlay(given) {
			above = above.without(slices.Concat(resultKeys, lookKeys)...)
		}
		if given.has("curve") {
			above = above.without("x")
		}
		d := layerDraft{exhibitor: at, table: given.under(above)}
		if isOverlay(given) {
			if given.has("experiment") {
				at.key("experiment").fail("a formula or a line reads the cells of the first layer; give a quantity instead")
			}
			overlays = append(overlays, d)
			continue
		}
		sameCells := !given.has("experiment") || !panel.has("experiment") && at.own == nil
		sameSubject := !given.has(resultKeys...) || !panel.has(resultKeys...)
		replaced = replaced || sameCells && sameSubject
		results = append(results, d)
	}
	if !replaced {
		results = slices.Insert(results, 0, layerDraft{exhibitor: at, table: panel})
	} else if panel.has(overlayKeys...) {
		overlays = append(overlays, layerDraft{exhibitor: at,
			table: panel.without(slices.Concat(resultKeys, lookKeys)...)})
	}
	return append(results, overlays...)
}
