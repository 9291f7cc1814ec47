package tabular_test

import (
	"fmt"
	"strings"

	"esrepro/experiments/tabular"
)

func ExampleMatrix() {
	fmt.Println(tabular.Matrix(strings.NewReader("Hessian at the optimum\n;a;b\na;2,5;−1\nb;−1;3\n"), 10))
	// Output: [[2.5 -1] [-1 3]] <nil>
}
