package view

import (
	"cmp"
	"context"
	"math"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/formula"
	"esrepro/experiments/model"
)

// formulaSteps is the number of steps in the curve of a formula: about one to a point of a wide panel.
const formulaSteps = 300

// overlay adds the formulas and the reference lines of a layer to some boards. They read the cells that each board
// shows. The look of a layer that draws results belongs to those.
func (b *builder) overlay(ctx context.Context, boards []*board, v exhibit.View) error {
	if !v.IsOverlay() || v.Layers != nil {
		v.Label, v.Colour, v.Line = nil, nil, nil
	}
	look, own := &look{View: v}, v.Where
	if own == boards[0].lead.view.Where { // all their cells meet it, and a curve is not cut to those cells
		own = ""
	}
	for i, text := range slices.Concat(v.Formula, v.HLine, v.VLine) {
		f, err := formula.Parse(text)
		if err != nil {
			return err
		}
		where, err := formula.Parse(cmp.Or(own, "true"))
		if err != nil {
			return err
		}
		style := look.of(text)
		if len(v.Label) < 2 {
			style.Label = first(v.Label, "")
		}
		for _, on := range boards {
			if i < len(v.Formula) {
				err = b.drawFormula(ctx, on, conditional{f, where}, style)
			} else {
				err = b.drawRule(ctx, on, conditional{f, where}, style, i >= len(v.Formula)+len(v.HLine))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// A conditional is a formula that applies where a condition holds.
type conditional struct {
	*formula.Node
	where *formula.Node
}

func (f conditional) with(name string, x float64) conditional {
	return conditional{f.With(name, x), f.where.With(name, x)}
}

// in returns the formula's value in the first cell of a set.
func (f conditional) in(ctx context.Context, d *design, s set) (value float64, applies bool, err error) {
	if holds, err := d.Evaluate(ctx, d.Cells[s.cells[0]], f.where); err != nil || !(math.Abs(holds) > 0) {
		return model.None, false, err
	}
	value, err = d.Evaluate(ctx, d.Cells[s.cells[0]], f.Node)
	return value, true, err
}

// drawRule draws a line at each value that a formula has in the board's series.
func (b *builder) drawRule(ctx context.Context, on *board, f conditional, style exhibit.Series, vertical bool) error {
	for _, set := range on.sets {
		at, applies, err := f.in(ctx, on.lead, set)
		if err != nil {
			return err
		} else if !applies {
			continue
		}
		rule := exhibit.Rule{Label: style.Label, At: at, Vertical: vertical, Colour: style.Colour, Line: style.Line}
		if !model.Exists(at) {
			b.omit("the line at %s where that has no value", f)
		} else if !slices.Contains(on.Rules, rule) {
			on.Rules = append(on.Rules, rule)
		}
	}
	return nil
}

// drawFormula draws a curve for each series of the board, in its colour, or one for all if they are the same.
func (b *builder) drawFormula(ctx context.Context, on *board, f conditional, style exhibit.Series) error {
	d, key := on.lead, "x"
	if d.along != nil && !d.parametric() {
		key = d.along.key.Name
	}
	symbol := func(name string) string {
		if name == "x" && key != "x" {
			return on.X.Label
		}
		return d.Symbol(name)
	}
	style.Mark, style.X, style.Label = exhibit.Dashed, on.abscissas(), cmp.Or(style.Label, f.Pretty(symbol))
	var curves []exhibit.Series
	for _, set := range on.sets {
		curve := style
		wanted := false
		for _, x := range curve.X {
			y, applies, err := f.with("x", x).with(key, x).in(ctx, d, set)
			if err != nil {
				return err
			}
			curve.Y, wanted = append(curve.Y, y), wanted || applies
		}
		if !wanted {
			continue
		}
		if label := on.labelOf(set.label); label != "" && style.Colour == "" {
			curve.Label, curve.MarkLabel = label, style.Label
		}
		curves = append(curves, curve)
	}
	same := func(a, b exhibit.Series) bool { return slices.Compare(a.Y, b.Y) == 0 }
	if curves = slices.CompactFunc(curves, same); len(curves) == 1 {
		curves[0].Label, curves[0].MarkLabel = style.Label, ""
	}
	for _, curve := range curves {
		if on.Series = append(on.Series, on.capped(curve)); !slices.ContainsFunc(curve.Y, model.Exists) {
			b.omit("the curve of %s where that has no value", f)
		}
	}
	return nil
}

// abscissas returns evenly spaced positions along the board's x axis.
func (on *board) abscissas() (xs []float64) {
	ends := on.X.Limits
	if ends == nil {
		ends = slices.DeleteFunc(coordinates(on.Panel, xOf), func(x float64) bool { return on.X.Log && x <= 0 })
	}
	if len(ends) == 0 || on.X.Categories != nil {
		return ends
	}
	from, to := ends[0], ends[len(ends)-1]
	for i := range formulaSteps + 1 {
		t := float64(i) / formulaSteps
		if xs = append(xs, from*(1-t)+to*t); on.X.Log {
			xs[i] = math.Exp(math.Log(from)*(1-t) + math.Log(to)*t)
		}
	}
	return xs
}

// capped ends a curve where it leaves the results far behind, as at a pole, unless the axis has limits to do that.
func (on *board) capped(curve exhibit.Series) exhibit.Series {
	const reach = 10 // times the size of the results
	ys := coordinates(on.Panel, yOf)
	if on.Y.Limits != nil || on.Y.Log || len(ys) == 0 {
		return curve
	}
	far := func(y float64) bool { return !(math.Abs(y) <= reach*max(-ys[0], ys[len(ys)-1])) }
	if near := slices.DeleteFunc(slices.Clone(curve.Y), far); 2*len(near) > len(curve.Y) {
		for i, y := range curve.Y {
			if far(y) {
				curve.Y[i] = model.None
			}
		}
	}
	return curve
}
