// Package toy is a catalogue for the pipeline's tests: a study that is instant and can be made to
// misbehave, and a claim on it.
package toy

import (
	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/toy/normal"
)

// Study estimates the mean of a normal law of variance 1.
var Study = &study.Study{
	Name: "toy",
	Help: "the mean of normal draws",
	Keys: []param.Key{
		{Name: "mean", Symbol: "m", Type: param.Real{Min: -100, Max: 100}},
		{Name: "fault", Type: param.Choice{"none", "bias", "infinity", "panic", "hang"}, Default: param.Text("none")},
		{Name: "size", Help: "changes no result", Type: param.Real{Max: 100}, Default: param.Number(1)},
	},
	Simulator:  normal.New,
	Exact:      normal.Exact,
	Quantities: []study.Quantity{{Name: "mean", Symbol: "mean", Main: true}},
	Curves:     []study.Curve{{Name: "moments", XLabel: "order", YLabel: "moment"}},
	Figure:     exhibit.View{Quantity: []string{"mean"}, Width: 3, Height: 2},
}

const claims = `[part]
title = "Toys"
short = "the toy paper"

[[claim]]
id = "toy.unbiased"
source = "printed"
title = "No bias"
statement = "=The estimate is unbiased."
studies = "toy"
agree = "mean"
scale = 1
detects = 0.6
`

// Catalogue holds the study and the claim.
var Catalogue = config.Catalogue{
	Studies: []*study.Study{Study},
	Parts:   []claim.Part{{TOML: claims}},
}
