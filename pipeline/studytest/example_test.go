package studytest_test

import (
	"context"
	"fmt"

	"esrepro/experiments/es"
	"esrepro/pipeline/studytest"
)

func ExampleEvaluate() {
	e, _ := studytest.Read(es.Chain, "lambda = 7\ntheta = 0.3\nsamples = 0\nquantities = 'rate'")
	_ = studytest.Evaluate(context.Background(), studytest.Calculator{}, e)
	fmt.Printf("%.7f\n", e.Cells[0].Row("rate").Exact)
	// Output: 0.2304749
}
