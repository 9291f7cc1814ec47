package view

import (
	"math"
	"slices"
	"strings"
	"testing"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/report/internal/fixture"
)

func TestLayers(t *testing.T) {
	const line, grid = "a = [1, 2, 3]\n", "a = [1, 2, 3]\nb = [1, 2]\n"
	for _, c := range []struct{ name, keys, want string }{
		{"a formula as the quantity", line + "figure.quantity = 'rate / a^2'", "r/α² / α [exact; simulated]"},
		{"of keys alone", line + "figure.quantity = 'a + 1'", "α + 1 / α [exact]"},
		{"with an index", "figure.quantity = 'k * variance_k'", "k·cₖ / k [exact; simulated]"},
		{"as x", line + "figure.x = 'a + 1'", "r / α + 1 [exact; simulated]"},
		{"which picks its sweep", grid + "figure.x = 'b + 1'", "r / β + 1 [α = 1; α = 2; α = 3]"},
		{"a reduction takes its sweep away", grid + "figure = { quantity = 'max(rate, over = a)', ylabel = 'm' }", "m / β [exact; simulated]"},
		{"y is the quantity", line + "figure.y = 'cost'", "cost / α [exact; simulated]"},
		{"a filter", grid + "figure.where = 'b == 2'", "r / α [exact; simulated]"},
		{"one route", line + "figure.show = 'simulated'", "r / α [simulated]"},
		{"labels", grid + "figure.label = ['low', 'high']", "r / α [low; high]"},
		{"a key from a key", line + "b = '2 * a'", "r / α [exact; simulated]"},
		{"a second quantity", line + "figure = { quantity = 'rate', layer = [{ quantity = 'cost' }] }", "r / α [r; cost]"},
		{"with a label", line + "figure = { quantity = 'rate', layer = [{ quantity = 'cost', label = 'c' }] }", "r / α [exact; simulated; c]"},
		{"layers take over", grid + "figure.layer = [{ where = 'b == 2' }, { where = 'b == 1' }]", "r / α [β = 2; β = 1]"},
		{"layers follow the panels", grid + "figure = { panel = 'b', quantity = 'rate', layer = [{ quantity = 'cost' }] }",
			"β = 1: r / α [r; cost] | β = 2: r / α [r; cost]"},
		{"one curve for all", grid + "figure.formula = 'a^2'", "r / α [β = 1; β = 2; α²]"},
		{"a curve for each", grid + "figure.formula = 'b * x'", "r / α [β = 1; β = 2; β = 1; β = 2]"},
		{"a curve for one", grid + "figure.layer = [{ formula = 'b * x', where = 'b == 2' }]", "r / α [β = 1; β = 2; β·α]"},
		{"panels", grid + "figure.panel = [{ title = 'A', where = 'b == 1' }, { curve = 'density', where = 'a + b == 2' }]",
			"A: r / α [exact; simulated] | f / x [exact; simulated]"},
		{"a heat map", grid + "figure = { x = 'a', y = 'b', contour = 2.5 }", "β / α [r = 2.5]"},
	} {
		if got := sketch(build(t, fixture.Experiment(t, "e", c.keys))); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestTwoExperimentsShareCategories(t *testing.T) {
	e := fixture.Experiment(t, "e", "law = ['plain', { name = 'heavy', nu = 3 }]\nsamples = 0")
	other := fixture.Experiment(t, "other", "law = [{ name = 'heavy', nu = 5 }, 'plain']\nb = 4\nsamples = 0")
	e.Figure.Experiments = []string{"e", "other"}
	f := build(t, e, other)
	if got, want := sketch(f), "r / law plain; heavy, ν = 3; heavy, ν = 5 [e; other]"; got != want {
		t.Errorf("got %s", got)
	}
	if got := f.Panels[0].Series[1].X; !slices.Equal(got, []float64{2, 0}) {
		t.Errorf("the second is at %v", got)
	}
}

func TestAFixedLawTakesItsCategory(t *testing.T) {
	e := fixture.Experiment(t, "e", "law = ['plain', { name = 'heavy', nu = 3 }]\nsamples = 0")
	e.Figure.Experiments = []string{"e", "other"}
	p := build(t, e, fixture.Experiment(t, "other", "law = { name = 'heavy', nu = 3 }\nsamples = 0")).Panels[0]
	if len(p.Series) != 2 || !slices.Equal(p.Series[1].X, []float64{1}) {
		t.Errorf("got %+v", p)
	}
}

func TestResidualsRulesAndPublishedValues(t *testing.T) {
	e := fixture.Experiment(t, "e", "a = [1, 2]\nb = 3\nfigure = { quantity = 'rate / b', residuals = true, hline = 'b / 2', vline = 1.5 }")
	e.Published, e.Cells[1].Printed = &study.Published{Source: "A $1 book"}, []study.Printed{{Quantity: "rate",
		Value: 6.3}}
	p := build(t, e).Panels[0]
	if z := p.Residuals[0].Y; len(z) != 2 || math.Abs(z[0]-1) > 1e-9 {
		t.Errorf("the residuals are %v, though each estimate is one standard error too high", z)
	}
	if want := []exhibit.Rule{{At: 1.5}, {At: 1.5, Vertical: true}}; !slices.Equal(p.Rules, want) {
		t.Errorf("the rules are %v", p.Rules)
	}
	if s := p.Series[2]; s.Mark != exhibit.Crosses || s.Label != `A \$1 book` || s.X[0] != 2 ||
		math.Abs(s.Y[0]-2.1) > 1e-12 {
		t.Errorf("the published series is %+v", s)
	}
}

func TestWhatIsLeftOutIsSaid(t *testing.T) {
	for keys, want := range map[string]string{
		"figure.where = 'a > 5'":                        "all of e, since no cell meets the condition",
		"figure.ylim = [100, 200]":                      "6 values beyond the limits",
		"figure.quantity = 'log(-rate)'":                "log(-rate), which has no value in e",
		"figure.quantity = 'sqrt(2 - a)'":               "the cells in which √(2 − α) has no value",
		"figure.formula = 'sqrt(-x)'":                   "the curve of sqrt(-x) where that has no value",
		"figure.ylabel = '中'":                           "characters that the font lacks, such as U+4E2D",
		"b = [1, 2]\nfigure = { y = 'b', contour = 9 }": "the contour r = 9 where no value crosses it",
	} {
		if got := strings.Join(build(t, fixture.Experiment(t, "e", "a = [1, 2, 3]\n"+keys)).Omitted,
			"; "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", keys, got, want)
		}
	}
}

func TestTheDescriptionTellsTheCourse(t *testing.T) {
	f := build(t, fixture.Experiment(t, "e",
		"a = [0, 1, 3]\nsamples = 0\nfigure = { quantity = 'a * (2 - a)', ylabel = '$\\phi$' }"))
	if want := "ϕ against α; exact rises from 0 to 1 and falls to −3."; f.Description != want {
		t.Errorf("got %s", f.Description)
	}
}
