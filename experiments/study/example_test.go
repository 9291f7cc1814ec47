package study_test

import (
	"context"
	"fmt"
	"math"

	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// A study with exact values only: the mean of the greatest of n uniform numbers.
func Example() {
	greatest := &study.Study{
		Name:       "greatest",
		Keys:       []param.Key{{Name: "n", Type: param.Integer{Min: 1, Max: math.MaxInt32}}},
		Quantities: []study.Quantity{{Name: "mean"}},
		Exact: func(_ context.Context, p param.Table) (model.Result, error) {
			n := p.Float("n")
			return model.Result{Quantities: []model.Quantity{{Name: "mean", Value: n / (n + 1)}}}, nil
		},
	}
	e, _ := studytest.Read(greatest, "n = [1, 3]\nderived.gap = '1 - mean'")
	_ = studytest.Evaluate(context.Background(), studytest.Calculator{}, e)
	for _, c := range e.Cells {
		fmt.Println(c.Label(), c.Row("mean").Exact, c.Row("gap").Exact)
	}
	// Output:
	// n = 1 0.5 0.5
	// n = 3 0.75 0.25
}
