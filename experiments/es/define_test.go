package es_test

import (
	"context"
	"fmt"
	"math"

	"esrepro/experiments/es"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/law/step"
	"esrepro/pipeline/studytest"
)

// wave has a standard normal X, and Y = sin X plus a standard normal noise.
type wave struct{ normal marginal.Normal }

func (wave) String() string { return "wave" }

func (w wave) Transform(u, v, x, y []float64) {
	w.normal.Quantiles(x, u)
	w.normal.Quantiles(y, v)
	for i := range u {
		y[i] += math.Sin(x[i])
	}
}

func (w wave) Density(x, y float64) float64 {
	return w.normal.Density(x) * w.normal.Density(y-math.Sin(x))
}

func (w wave) First(x float64) (density, below, above float64) {
	below, above = w.normal.CDF(x)
	return w.normal.Density(x), below, above
}

func (w wave) Conditional(x, y float64) float64 {
	below, _ := w.normal.CDF(y - math.Sin(x))
	return below
}

func ExampleDefineLaw() {
	es.DefineLaw("wave", "normal steps about the curve y = sin x", step.Complete(wave{}))

	e, err := studytest.Read(es.Chain, "steps = 'wave'\nlambda = 5\ntheta = 0.5\nsamples = 2e5")
	if err == nil {
		err = studytest.Calculator{}.Compute(context.Background(), e)
	}
	if err != nil {
		fmt.Println(err)
		return
	}
	rate := e.Cells[0].Row("rate")
	fmt.Printf(
		"exact %.7f, and simulation agrees: %v\n",
		rate.Exact,
		math.Abs(rate.Estimate-rate.Exact) < 5*rate.Stderr,
	)
	// Output: exact 0.2377959, and simulation agrees: true
}
