package adaptation_test

import (
	"fmt"

	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
)

// Without the constraint, CSA lets ln σ grow at a constant rate.
func ExampleCSA_Free() {
	rule := adaptation.CSA{Cumulation: 0.3, Damping: 1, Dimension: 10}
	fmt.Printf("%.6f\n", rule.Free(selection.NewProblem(step.Standard, strategy.Paper(5), 1)).Drift)
	// Output: 0.106674
}
