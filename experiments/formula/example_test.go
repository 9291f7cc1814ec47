package formula_test

import (
	"fmt"

	"esrepro/experiments/formula"
)

func Example() {
	f, _ := formula.Parse("rate / sqrt(2 * log(lambda))")
	fmt.Println(f.Names())
	fmt.Println(f.Pretty(func(name string) string { return map[string]string{"lambda": "λ"}[name] }))
	x, _ := f.Eval(map[string]float64{"rate": 0.5, "lambda": 10})
	fmt.Printf("%.4f\n", x)
	_, err := formula.Constant("2 * sqrt(-1)")
	fmt.Println(err)
	// Output:
	// [rate lambda]
	// rate/√(2·ln(λ))
	// 0.2330
	// it has no finite value, at character 5: "2 * ▸sqrt(-1)"
}
