package cli_test

import (
	"context"
	"io"
	"math"
	"os"

	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/cli"
)

// A program with one study of its own, which has exact values only. See examples/ownstudy for a whole module.
func ExampleProgram_Run() {
	bound := &study.Study{
		Name:       "own.bound",
		Keys:       []param.Key{{Name: "lambda", Symbol: "λ", Type: param.Integer{Min: 1, Max: 1e6}}},
		Quantities: []study.Quantity{{Name: "bound", Help: "√(2 ln λ), which the mean of the best draw stays below"}},
		Exact: func(_ context.Context, p param.Table) (model.Result, error) {
			bound := math.Sqrt(2 * math.Log(p.Float("lambda")))
			return model.Result{Quantities: []model.Quantity{{Name: "bound", Value: bound, Error: 1e-4}}}, nil
		},
	}
	program := cli.Program{Catalogue: cli.Catalogue{Studies: []*study.Study{bound}}}
	program.Run([]string{"eval", "own.bound", "lambda=[10, 100]"}, os.Stdout, io.Discard)
	// Output:
	// lambda  quantity  exact   exact_error
	// 10      bound     2.146   0.0001
	// 100     bound     3.0349  0.0001
}
