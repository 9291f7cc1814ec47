package estimator_test

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/hessian/estimator"
)

func ExampleSurvey_Values() {
	grid := func(yield func([]float64, error) bool) {
		for i := range 25 {
			x, y := float64(i/5), float64(i%5)
			if !yield([]float64{x, y, 3*x*x + 2*x*y + y*y}, nil) {
				return
			}
		}
	}
	survey, _ := estimator.NewSurvey(grid, 2, 1)
	found, err := survey.Values(context.Background(), false)
	fmt.Printf("%.3f %v", mat.Formatted(found.H, mat.FormatMATLAB()), err)
	// Output: [3.000 1.000; 1.000 1.000] <nil>
}
