package config

import (
	"reflect"
	"testing"

	"esrepro/experiments/exhibit"
)

func TestAFigureInheritsOnlyWhatStillMakesSense(t *testing.T) {
	const grid = chainHead + "lambda = [5, 10]\ntheta = [0.5, 1]\nfigure = "
	rate, unit := []string{"rate"}, []float64{0, 1}
	for text, want := range map[string]exhibit.View{
		grid + "{}":                            chain.Figure,
		plainChain:                             {Quantity: rate, YLim: unit},
		grid + "{ x = 'Lambda', width = 4 }":   {X: "lambda", Quantity: rate, YLim: unit, Width: 4},
		grid + "{ series = 'theta' }":          {Quantity: rate, YLim: unit, Series: "theta"},
		grid + "{ curve = 'delta' }":           {Curve: []string{"delta"}, Series: "lambda"},
		grid + "{ quantity = ['variance_2'] }": {X: "theta", XScale: "log", XLabel: "angle", Quantity: []string{"variance_2"}, Series: "lambda"},
		grid + "{ xlim = [0, 1], yscale = 'LOG', panel = 'lambda' }": {X: "theta", XLabel: "angle", XLim: unit, Quantity: rate, YScale: "log", Panel: "lambda"},
	} {
		want.Experiments = []string{"a"}
		if got := first(t, text).Figure; !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot  %+v\nwant %+v", text, got, want)
		}
	}
}
