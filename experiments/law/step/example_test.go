package step_test

import (
	"fmt"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/law/step"
)

// banana has a standard normal X, and Y = (X² − 1)/4 plus an independent logistic noise.
type banana struct{}

func (banana) String() string { return "banana" }

func bend(x float64) float64 { return (x*x - 1) / 4 }

func (banana) Transform(u, v, x, y []float64) {
	marginal.Normal{}.Quantiles(x, u)
	marginal.Logistic{}.Quantiles(y, v)
	for i := range u {
		y[i] += bend(x[i])
	}
}

func (banana) Density(x, y float64) float64 {
	return marginal.Normal{}.Density(x) * marginal.Logistic{}.Density(y-bend(x))
}

func (banana) First(x float64) (density, below, above float64) {
	below, above = marginal.Normal{}.CDF(x)
	return marginal.Normal{}.Density(x), below, above
}

func (banana) Conditional(x, y float64) float64 {
	below, _ := marginal.Logistic{}.CDF(y - bend(x))
	return below
}

func ExampleComplete() {
	law := step.Complete(banana{})
	y := law.Shape().Y
	fmt.Printf("Var Y = %.4f, and its left tail falls as exp(−%.1f|y|)\n", y.Variance, y.Left.Rate)
	// Output: Var Y = 3.4149, and its left tail falls as exp(−1.0|y|)
}
