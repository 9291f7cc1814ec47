// Package estest tries the simulators of the ES over the whole range of their keys.
package estest

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// Normal generates `steps` with a normal law of any scale and correlation.
var Normal = rapid.Custom(func(t *rapid.T) string {
	spread := rapid.SampledFrom([]float64{1, 1, 3, 1e-14, 1e14})
	x, y := spread.Draw(t, "x"), spread.Draw(t, "y")
	xy := x * y * rapid.SampledFrom([]float64{0, 0.5, -0.8, 0.999999, -0.999999}).Draw(t, "correlation")
	return fmt.Sprintf("{ law = 'normal', covariance = [[%g, %g], [%g, %g]] }", x*x, xy, xy, y*y)
})

// Steps generates `steps` with any law.
var Steps = rapid.OneOf(Normal, student, rapid.Custom(func(t *rapid.T) string {
	marginal := rapid.OneOf(student, rapid.SampledFrom([]string{"'normal'", "'laplace'", "'logistic'", "'cauchy'", "'left-heavy'"}))
	family := rapid.SampledFrom([]string{
		"'independence'", "'clayton', parameter = -0.99", "'clayton', parameter = 500", "'gumbel', parameter = 100",
		"'frank', parameter = -120", "'frank', parameter = 3", "'joe', parameter = 50", "'amh', parameter = -1",
	})
	return fmt.Sprintf("{ law = 'copula', family = %s, marginals = [%s, %s] }",
		family.Draw(t, "family"), marginal.Draw(t, "x"), marginal.Draw(t, "y"))
}))

var student = rapid.Map(rapid.SampledFrom([]float64{0.1, 0.7, 1, 1.5, 2, 3, 4.5, 1e4}), func(nu float64) string {
	return fmt.Sprintf("{ law = 'student', nu = %g }", nu)
})

// Problems generates the lines for steps, λ and θ.
func Problems(steps *rapid.Generator[string]) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		return fmt.Sprintf("steps = %s\nlambda = %d\ntheta = %g\n", steps.Draw(t, "steps"),
			rapid.SampledFrom([]int{5, 2, 3, 40}).Draw(t, "lambda"),
			rapid.SampledFrom([]float64{0.7, 0.1, 1.2, 1e-9, 1e-300, math.Pi/2 - 1e-9}).Draw(t, "theta"))
	})
}

// Strategies generates the lines for a strategy, to follow those of Problems.
var Strategies = rapid.Custom(func(t *rapid.T) string {
	return fmt.Sprintf("handling = '%s'\n%s\n",
		rapid.SampledFrom([]string{"project", "reflect", "truncate", "resample"}).Draw(t, "handling"),
		rapid.SampledFrom([]string{"mu = 'lambda - 1'", "elitist = true", "mu = 'floor(lambda/2)'\nweights = 'log'", ""}).Draw(t, "parents"))
})

// Sound runs the first chunk of n cells, each with the keys of a fixed seed, unless it takes over
// 30 ms by its own estimate. Every number must be finite, or absent with a reason.
func Sound(t *testing.T, s *study.Study, n int, keys *rapid.Generator[string]) {
	t.Helper()
	var ran int
	for seed := range n {
		text := keys.Example(seed) + "\n"
		sim, err := s.Simulator(studytest.Parse(t, s, text).Cells[0].Params)
		if err != nil {
			t.Fatal(text, err)
		}
		if c := sim.Chunking(); float64(c.First)*c.Cost > 3e7 {
			continue
		}
		ran++
		for _, q := range studytest.Cells(t, s, text+"exact = false\nsamples = 1")[0].Simulated.Quantities {
			if math.IsInf(q.Value, 0) || math.IsInf(q.Error, 0) || q.Error < 0 || q.Note == "" && !model.Exists(q.Value+q.Error) {
				t.Errorf("%sgives %+v", text, q)
			}
		}
	}
	if ran < n/2 {
		t.Errorf("only %d of %d cells were quick enough to run", ran, n)
	}
}
