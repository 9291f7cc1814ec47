package estimate_test

import (
	"fmt"

	"esrepro/experiments/num/estimate"
)

func ExampleChainMean() {
	sums := []float64{9, 11, 7, 13} // along four independent chains of ten generations
	mean, stderr := estimate.ChainMean(estimate.Chains(sums), 40)
	fmt.Printf("%.2f ± %.2f\n", mean, stderr)
	// Output: 1.00 ± 0.13
}
