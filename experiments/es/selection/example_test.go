package selection_test

import (
	"context"
	"fmt"

	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/random"
)

func ExampleProblem_Fast() {
	es := strategy.Strategy{Lambda: 10, Handling: strategy.Project, Weights: []float64{0.5, 0.5}}
	selector := selection.NewProblem(step.Standard, es, 0.3).Fast(random.New(random.Seed{}), 2, 1)
	delta := []float64{0, 1} // of two chains
	move, _ := selector.Select(context.Background(), delta)
	fmt.Println(move.G[0] <= delta[0], move.G[1] <= delta[1])
	// Output: true true
}
