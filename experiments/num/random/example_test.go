package random_test

import (
	"fmt"

	"esrepro/experiments/num/random"
)

func ExampleNewSeed() {
	first := func(chunk int) float64 { return random.New(random.NewSeed(1, "a cell", chunk)).Normal() }
	again := first(0)
	fmt.Println(first(0) == again, first(1) == again)
	// Output: true false
}
