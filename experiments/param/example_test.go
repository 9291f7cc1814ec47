package param_test

import (
	"fmt"

	"esrepro/experiments/param"
)

func ExampleDecode() {
	type keys struct {
		Lambda int       `key:"lambda"`
		Parent []float64 `key:"parent,optional"`
	}
	cell := param.Table{{Name: "lambda", Value: param.Number(7)}}
	fmt.Printf("%+v\n", param.Decode[keys](cell))
	// Output: {Lambda:7 Parent:[]}
}

func ExampleFind() {
	steps := param.Table{{Name: "mean", Value: param.NewVector(0.2, 0.5)}}
	fmt.Println(param.Find(nil, param.Table{{Name: "steps", Value: steps}}, "steps.mean.2"))
	// Output: 0.5
}
