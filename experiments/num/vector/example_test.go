package vector_test

import (
	"fmt"

	"esrepro/experiments/num/vector"
)

func ExampleCombine() {
	x, y := []float64{1, 2, 3}, []float64{10, 20, 30}
	vector.Combine(x, 2, x, -1, y)
	fmt.Println(x)
	// Output: [-8 -16 -24]
}
