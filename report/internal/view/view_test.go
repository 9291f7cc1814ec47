package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"esrepro/experiments/derive"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/report/internal/fixture"
)

// build returns an experiment's own figure, before it is refined.
func build(t *testing.T, e *study.Experiment, others ...*study.Experiment) exhibit.Figure {
	t.Helper()
	f, err := Build(t.Context(), derive.Evaluator{Experiments: append(others, e)}, e.Figure)
	if err != nil {
		t.Fatal(err)
	}
	return f.Figure
}

// sketch describes the panels as "title: y / x [series; …]".
func sketch(f exhibit.Figure) string {
	axis := func(a exhibit.Axis) string {
		if a.Log {
			return "log " + a.Label
		}
		return strings.TrimSpace(a.Label + " " + strings.Join(a.Categories, "; "))
	}
	var panels []string
	for _, p := range f.Panels {
		var labels []string
		for _, s := range p.Series {
			labels = append(labels, s.Label)
		}
		panel := fmt.Sprintf("%s: %s / %s [%s]", p.Title, axis(p.Y), axis(p.X),
			strings.Join(slices.Compact(labels), "; "))
		panels = append(panels, strings.TrimPrefix(panel, ": "))
	}
	return strings.Join(panels, " | ")
}

func TestDesign(t *testing.T) {
	const laws = "law = ['plain', { name = 'heavy', nu = [3, 5] }]\n"
	for _, c := range []struct{ name, keys, want string }{
		{"one cell", "", "r /  [exact; simulated]"},
		{"exact only", "a = [1, 2]\nsamples = 0", "r / α [exact]"},
		{"the longer sweep is x", "a = [1, 2]\nb = [1, 2, 3]", "r / β [α = 1; α = 2]"},
		{"the seed is not x", "seed = [1, 2, 3]\nb = [1, 2]", "r / β [seed = 1; seed = 2; seed = 3]"},
		{"decades", "a = [1, 100, 1e4]", "log r / log α [exact; simulated]"},
		{"decades with 0", "a = [0, 1, 100, 1e4]\nsamples = 0", "r / α [exact]"},
		{"wide but even", "a = [1, 50, 100, 150]", "r / α [exact; simulated]"},
		{"limits rule a log scale out", "a = [1, 100, 1e4]\nfigure.xlim = [0, 5]", "log r / α [exact; simulated]"},
		{"nested keys make categories", laws, "r / law plain; heavy, ν = 3; heavy, ν = 5 [exact; simulated]"},
		{"a nested key as x", laws + "figure.x = 'law.nu'", "r / ν [heavy]"},
		{"nested sweeps in each of a list", "law = [{ name = 'heavy', nu = [1, 2] }, { name = 'heavy', nu = [3, 4] }]", "r / ν [exact; simulated]"},
		{"a third sweep makes panels", "n = [1, 2]\na = [1, 2, 3]\nb = [1, 2, 3, 4]",
			"n = 1: r / β [α = 1; α = 2; α = 3] | n = 2: r / β [α = 1; α = 2; α = 3]"},
		{"the view comes first", "a = [1, 2]\nb = [1, 2, 3]\nfigure = { x = 'a', series = 'b', yscale = 'log', xlabel = 'A' }",
			"log r / A [β = 1; β = 2; β = 3]"},
		{"quantities get panels", "a = [1, 2]\nfigure.quantity = ['rate', 'cost']", "r / α [exact; simulated] | cost / α [exact; simulated]"},
		{"or share a label", "a = [1, 2]\nfigure = { quantity = ['rate', 'cost'], ylabel = 'y' }", "y / α [r; cost]"},
		{"against the index", "a = [1, 2]\nfigure.quantity = 'variance_k'", "cₖ / k [α = 1; α = 2]"},
		{"indices as series", "a = [1, 2, 3]\nn = [2, 21]\nfigure.quantity = 'variance_k'",
			"n = 2: cₖ / α [c₁; c₂] | n = 21: cₖ / α [c₁; c₁₁; c₂₁]"},
		{"one index", "a = [1, 2]\nfigure.quantity = 'variance_2'", "c₂ / α [exact; simulated]"},
		{"an index that no cell has", "a = [1, 2]\nfigure.quantity = 'variance_9'", "r / α [exact; simulated]"},
		{"curves", "a = [1, 2]\nfigure.curve = 'density'", "f / x [α = 1; α = 2]"},
		{"scatters", "a = [1, 2]\nfigure.curve = 'draws'", "α = 1: v / u [simulated] | α = 2: v / u [simulated]"},
		{"a curve that was not simulated", "a = [1, 2]\nsamples = 0\nfigure.curve = 'draws'", "r / α [exact]"},
	} {
		if got := sketch(build(t, fixture.Experiment(t, "e", c.keys))); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestSeriesHoldTheResultsInOrder(t *testing.T) {
	for keys, wantX := range map[string][]float64{"": {1, 2, 4}, "figure.x = 'cost'": {4, 5, 7}} {
		series := build(t, fixture.Experiment(t, "e", "a = [4, 1, 2]\n"+keys)).Panels[0].Series
		line, points := series[0], series[1]
		if line.Mark != exhibit.Line || !slices.Equal(line.X, wantX) || !slices.Equal(line.Y, []float64{3, 6, 12}) {
			t.Errorf("%s: the exact line is %+v", keys, line)
		}
		if points.Mark != exhibit.Points || !slices.Equal(points.X, wantX) || points.Y[2] != 12.01 ||
			points.Error[2] != 0.01 {
			t.Errorf("%s: the simulated points are %+v", keys, points)
		}
	}
}

func TestALargeGridIsThinnedAndSaysSo(t *testing.T) {
	f := build(t, fixture.Experiment(t, "e",
		"a = { from = 1, to = 2, count = 30 }\nb = { from = 1, to = 2, count = 20 }\nseed = { from = 1, to = 18, count = 18 }"))
	if len(f.Panels) != maxPanels || len(f.Panels[0].Series) != 2*maxSeries ||
		!strings.Contains(f.Caption, "evenly spaced 8 of 20 series") {
		t.Errorf("%d panels of %d series: %s", len(f.Panels), len(f.Panels[0].Series), f.Caption)
	}
}

func TestTheCaptionSaysWhatIsLeftOut(t *testing.T) {
	e := fixture.Experiment(t, "e", "a = [-1, 1, 2]\nb = 7\nfigure.yscale = 'log'")
	e.Cells[2].Simulated.Quantities[0].Error = model.None
	for _, want := range []string{"against α", "r (the product)", "With β = 7.", "± 1 standard error (1 without)",
		"Left out: 2 values"} {
		if caption := build(t, e).Caption; !strings.Contains(caption, want) {
			t.Errorf("%q lacks %q", caption, want)
		}
	}
}

func TestNoValidValue(t *testing.T) {
	e := fixture.Experiment(t, "e", "samples = 0")
	e.Cells[0].Exact = model.Result{Quantities: []model.Quantity{model.Missing("rate", "infinite")}}
	if f := build(t, e); len(f.Panels[0].Series) > 0 || !strings.HasPrefix(f.Caption, "No cell has a valid value.") {
		t.Errorf("got %+v", f)
	}
}
