// Package view builds a figure from its declaration. It follows the exhibit.View, and chooses from the sweeps and
// the results whatever that leaves open.
package view

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/derive"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/exhibit/tex"
	"esrepro/report/internal/sheet"
)

// A Figure has its exact values joined straight. Refined makes curves of them.
type Figure struct {
	exhibit.Figure
	tracks   []track
	contours []contour
	sampled  []sampled
}

// A builder holds a figure in the making.
type builder struct {
	Figure
	omissions
	evaluator derive.Evaluator
	boards    []*board
	designs   []*design
}

// A board is a panel in the making.
type board struct {
	exhibit.Panel
	index    int               // in the figure
	settings map[string]string // by key, the labels that tell it from the other small multiples
	subject  string            // the label of its first subject's axis
	lead     *design           // which made it
	sets     []set             // the series of that design
}

// Build returns a declared figure. The evaluator must hold the experiments that it names.
func Build(ctx context.Context, evaluator derive.Evaluator, v exhibit.View) (*Figure, error) {
	b := builder{evaluator: evaluator, omissions: omissions{thinned: map[string][2]int{}}}
	b.Columns, b.NoLetters, b.NoLegend, b.Width, b.Height = v.Columns, v.NoLetters, v.NoLegend, v.Width, v.Height
	panels := v.Panels
	if panels == nil {
		panels = []exhibit.View{v}
	}
	for _, p := range panels {
		if err := b.panel(ctx, p); err != nil {
			return nil, err
		}
	}
	for _, board := range b.boards {
		b.Panels = append(b.Panels, board.Panel)
	}
	if len(b.Panels) == 1 && len(b.Panels[0].X.Categories) == 1 {
		b.Width, b.Height = cmp.Or(b.Width, 3), cmp.Or(b.Height, 2.4) // enough for one point
	}
	b.Order = ordered(b.Panels, v.Order)
	b.Omitted = b.list(b.Figure.Figure)
	b.Caption, b.Description = b.caption(v.Caption), Describe(b.Figure.Figure)
	return &b.Figure, nil
}

// panel draws up a declared panel with its layers, as many times as there are small multiples.
func (b *builder) panel(ctx context.Context, v exhibit.View) error {
	if v.Panel == exhibit.ByExperiment {
		for _, name := range v.Experiments {
			one := v
			one.Experiments, one.Panel, one.Title = []string{name}, "", join(v.Title, name)
			if err := b.panel(ctx, one); err != nil {
				return err
			}
		}
		return nil
	}
	layers := append([]exhibit.View{v}, v.Layers...)
	designs, err := b.design(ctx, layers)
	if err != nil {
		return err
	}
	first := len(b.boards)
	for _, d := range designs {
		if d.view.Y != "" {
			b.drawHeat(d, first)
		} else {
			b.draw(d, first)
		}
	}
	if len(b.boards) == first {
		b.boards = append(b.boards, &board{Panel: exhibit.Panel{Title: v.Title}, index: first})
		return nil
	}
	boards := b.boards[first:]
	scale(boards, v)
	for _, layer := range layers {
		if err := b.overlay(ctx, boards, layer); err != nil {
			return err
		}
	}
	return nil
}

// design returns a design for each experiment of each layer that draws results. The first leads the others.
func (b *builder) design(ctx context.Context, layers []exhibit.View) (designs []*design, err error) {
	for i, layer := range layers {
		if i > 0 && layer.IsOverlay() {
			continue
		}
		experiments, _ := sheet.Find(b.evaluator.Experiments, layer.Experiments)
		look := &look{View: layer}
		for _, e := range experiments {
			d := &design{view: layer, look: look, omissions: &b.omissions}
			if len(designs) > 0 && layer.Y == "" { // a heat map has its panels to itself
				d.follow(designs[0])
			}
			if err := d.prepare(ctx, b.evaluator, e); err != nil {
				return nil, fmt.Errorf("experiment %s: %w", e.Name, err)
			}
			if d.subjects != nil {
				designs = append(designs, d)
			}
		}
	}
	name(designs)
	b.designs = append(b.designs, designs...)
	return designs, nil
}

// ordered returns the labels that the wanted texts stand for: a label itself, or the value at its end.
func ordered(panels []exhibit.Panel, wanted []string) (labels []string) {
	for _, text := range wanted {
		labels = append(labels, text)
		for _, p := range panels {
			for _, s := range p.Series {
				if strings.HasSuffix(tex.Plain(s.Label), "= "+text) && !slices.Contains(labels, s.Label) {
					labels = append(labels, s.Label)
				}
			}
		}
	}
	return labels
}
