package derive_test

import (
	"context"
	"fmt"

	"esrepro/experiments/derive"
	"esrepro/experiments/es"
	"esrepro/experiments/formula"
	"esrepro/pipeline/studytest"
)

func ExampleEvaluator_Rows() {
	e, _ := studytest.Read(es.Chain, "lambda = [5, 10]\ntheta = 0.3\nsamples = 0")
	v := derive.Evaluator{Calculator: studytest.Calculator{}}
	rows, _ := v.Rows(context.Background(), e, formula.MustParse("rate / rate(lambda = 2)"))
	for i, row := range rows {
		fmt.Printf("%s: %.4f\n", e.Cells[i].Label(), row.Exact)
	}
	// Output:
	// λ = 5: 2.7986
	// λ = 10: 4.3318
}
