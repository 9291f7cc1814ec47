// Ownstudy adds a study to esrepro, and gets every command. Try `go run . report`.
package main

import (
	"embed"
	"os"

	"esrepro/experiments"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/cli"
)

// With the sources, cached results last until this code or a library changes.
//
//go:embed *.go
var sources embed.FS

var best = &study.Study{
	Name: "own.best",
	Help: "the best of λ standard normal draws; `samples` counts generations",
	Keys: []param.Key{
		{Name: "lambda", Symbol: "λ", Help: "number of draws", Type: param.Integer{Min: 1, Max: 1e4}},
	},
	Simulator:  newSimulator,
	Exact:      exact,
	Quantities: []study.Quantity{{Name: "progress", Symbol: "c", Help: "the mean of the best draw", Main: true}},
}

func main() {
	catalogue := cli.Catalogue{Studies: append(experiments.Studies, best), Parts: experiments.Parts}
	os.Exit(cli.Program{Catalogue: catalogue, Sources: sources}.Run(os.Args[1:], os.Stdout, os.Stderr))
}
