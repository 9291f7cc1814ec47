package config

import (
	"reflect"
	"strings"
	"testing"

	"esrepro/experiments/exhibit"
)

func TestAFigureInheritsOnlyWhatStillMakesSense(t *testing.T) {
	const grid = chainHead + "lambda = [5, 10]\ntheta = [0.5, 1]\nfigure = "
	rate, unit := []string{"rate"}, []float64{0, 1}
	for text, want := range map[string]exhibit.View{
		grid + "{}":                          chain.Figure,
		plainChain:                           {Quantity: rate, YLim: unit},
		grid + "{ x = 'Lambda', width = 4 }": {X: "lambda", Quantity: rate, YLim: unit, Width: 4},
		grid + "{ series = 'theta' }":        {Quantity: rate, YLim: unit, Series: "theta"},
		grid + "{ curve = 'delta' }":         {Curve: []string{"delta"}, Series: "lambda"},
		grid + "{ quantity = ['variance_2'] }": {X: "theta", XScale: "log", XLabel: "angle",
			Quantity: []string{"variance_2"}, Series: "lambda"},
		grid + "{ xlim = [0, 1], yscale = 'LOG', panel = 'lambda' }": {X: "theta", XLabel: "angle", XLim: unit,
			Quantity: rate, YScale: "log", Panel: "lambda"},
	} {
		want.Experiments = []string{"a"}
		if got := first(t, text).Figure; !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot  %+v\nwant %+v", text, got, want)
		}
	}
}

func TestPanelsAndLayersTakeWhatTheyLack(t *testing.T) {
	v := first(t, chainHead+`lambda = [5, 10]
theta = [0.5, 1]
[experiment.figure]
where = "theta < 2"
quantity = "rate"
color = "red"
layer = [{ hline = 0 }]
panel = [{ where = "lambda > 5", layer = [{ quantity = "2*rate" }] }]`).Figure
	p := v.Panels[0]
	if p.Where != "theta < 2 and lambda > 5" || p.Colour[0] != "red" || len(p.Layers) != 2 {
		t.Fatalf("the panel is %+v", p)
	}
	if l := p.Layers[0]; l.Where != p.Where || l.X != "theta" || l.Colour != nil || !p.Layers[1].IsOverlay() {
		t.Errorf("the layers are %+v", p.Layers)
	}
}

func TestFaultsOfFiguresAndTables(t *testing.T) {
	const two = chainHead + "lambda = [5, 10]\ntheta = [0.5, 1]\n[[experiment]]\nname = 'b'\nstudy = 'es.chain'\nlambda = 5\ntheta = 1\n"
	const figure, table = "[[figure]]\nname = 'f'\nexperiment = 'a'\n", "[[table]]\nname = 't'\nexperiment = 'a'\n"
	for text, want := range map[string]string{
		"[[figure]]\nname = 'f'":                      `figure "f": experiment: missing; give one or more of: a, b`,
		"[[figure]]\nname = 'A'\nexperiment = 'a'":    `figure 1: name: "A" names an experiment`,
		"[[table]]\nname = '../t'\nexperiment = 'a'":  "table 1: name: must be up to 100 ASCII",
		figure + figure:                               `figure 2: name: "f" is the name of an earlier figure`,
		figure + "quantity = 'rate /'":                `figure "f": quantity: `,
		figure + "where = 'lamda > 2'":                `(did you mean "lambda"?)`,
		figure + "layer = [{}, { colr = 'red' }]":     `layer.2.colr: not a key of a layer`,
		figure + "color = 'mauve'":                    "here there are: blue, red",
		figure + "contour = 0":                        "needs a heat map",
		figure + "x = 'theta'\nformula = 'rate * x'":  "give this as a quantity",
		figure + `ylabel = '$\write18{x}$'`:           `\write is not among the commands`,
		figure + `ylabel = "$\theta$"`:                "put TeX in single quotes",
		figure + "panel = []":                         "1 to 26 tables",
		table + "columns = ['lambda', 'rat']":         `table "t": columns: unknown name "rat"`,
		table + "quantity = 'rate'\nrows = 'sigma'":   `rows: must be a swept key`,
		table + "rows = 'theta'\ncolumns = 'theta'":   "theta is given twice",
		table + "digits = 3\ndecimals = 2":            "not both",
		table + "columns = [{ header = 'h', x = 1 }]": "not a key of a column",
	} {
		if _, err := Parse("x.toml", []byte(two+text), catalogue); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v\nwant %s", text, err, want)
		}
	}
}
