package es

import (
	"fmt"
	"math"
	"testing"

	"github.com/BurntSushi/toml"
	"pgregory.net/rapid"

	"esrepro/experiments/es/sim/path"
	"esrepro/experiments/internal/estest"
	"esrepro/experiments/model"
	"esrepro/pipeline/studytest"
)

// everyStrategy has each part, and each pair of parts.
var everyStrategy = []string{
	"handling = ['project', 'reflect', 'truncate']\n",
	"handling = ['resample', 'project', 'reflect', 'truncate']\nmu = 3\nweights = ['equal', 'log']\n",
	"handling = ['resample', 'project', 'reflect', 'truncate']\nelitist = true\n",
}

func TestStrategiesMatchTheReference(t *testing.T) {
	t.Parallel()
	var reference struct {
		Case []struct {
			Keys   string
			Values map[string][2]float64
		}
	}
	if _, err := toml.DecodeFile("testdata/strategies.toml", &reference); err != nil {
		t.Fatal(err)
	}
	for _, c := range reference.Case {
		cell := studytest.Cells(t, Chain, c.Keys+"exact = false\nsamples = 3e5")[0]
		for name, want := range c.Values {
			if row := cell.Row(name); !(math.Abs(row.Estimate-want[0]) < 4*math.Hypot(row.Stderr, want[1])) {
				t.Errorf("%s%+v, want %v", c.Keys, row, want[0])
			}
		}
	}
}

// es.path has its own code for every strategy, on positions.
func TestStrategiesOnPositionsFollowTheChain(t *testing.T) {
	t.Parallel()
	for _, keys := range everyStrategy {
		for _, c := range studytest.Cells(t, Path, keys+"lambda = 5\ntheta = 0.6\ndimension = 3\nsigma = 0.3\nsamples = 8000") {
			if residual := c.Row("residual").Estimate; !(residual < 1e-14) {
				t.Errorf("%s: the residual is %v", c.Typed, residual)
			}
			for _, name := range path.Contrasts {
				if row := c.Row(name); !(math.Abs(row.Estimate) < 4.5*row.Stderr) {
					t.Errorf("%s%+v", c.Typed, row)
				}
			}
		}
	}
}

func TestFreeRateOfEveryStrategy(t *testing.T) {
	t.Parallel()
	const csa = "adaptation = { rule = 'csa', cumulation = 0.4, damping = 1 }\ndimension = 5\n"
	const self = "adaptation = { rule = 'self', tau = 0.7 }\n"
	const bounded = "steps = { law = 'copula', family = 'independence', marginals = [{ law = 'uniform', location = -0.4 }, 'normal'] }\n"
	for _, rule := range []string{csa, self, self + bounded} {
		for _, keys := range []string{"lambda = 9\nmu = [1, 4]\nweights = 'log'\n", "lambda = [1, 3]\nelitist = true\n"} {
			for _, c := range studytest.Cells(t, Adaptive, rule+keys+"theta = 1\nconstrained = false\nsamples = 1e5") {
				if row := c.Row("log_sigma_rate"); row.Disagrees() || !(row.ExactError < row.Stderr) {
					t.Errorf("%s%+v", c.Typed, row)
				}
			}
		}
	}
}

func TestAStalledStrategyHasNoValue(t *testing.T) {
	t.Parallel()
	const uphill = "steps = { law = 'copula', family = 'independence', marginals = ['uniform', { law = 'uniform', location = %v }] }\n"
	for _, keys := range []string{fmt.Sprintf(uphill, 1.1) + "elitist = true\n", fmt.Sprintf(uphill, 5)} {
		if row := studytest.Cells(t, Chain, keys+defaults+"exact = false")[0].Row(
			"rate",
		); model.Exists(row.Estimate) ||
			row.Note == "" {
			t.Errorf("%s%+v", keys, row)
		}
	}
	// No step is feasible, but each is projected: the rate is E max (x − y)/2, with y − 5 uniform on [−1, 1].
	row := studytest.Cells(t, Chain, fmt.Sprintf(uphill, 5)+"handling = 'project'\nlambda = 2\ntheta = 'pi/4'\nexact = false")[0].Row(
		"rate",
	)
	if want := -2.5 + 7.0/30; !(math.Abs(row.Estimate-want) < 5*row.Stderr) {
		t.Errorf("%+v, want %v", row, want)
	}
}

func TestStrategiesAreSoundEverywhere(t *testing.T) {
	t.Parallel()
	keys := rapid.Custom(func(t *rapid.T) string {
		return estest.Problems(estest.Steps).Draw(t, "problem") + estest.Strategies.Draw(t, "strategy")
	})
	estest.Sound(t, Chain, 80, keys)
	estest.Sound(t, Relaxation, 20, rapid.Map(keys, func(keys string) string { return keys + "generations = 5" }))
	estest.Sound(t, Path, 20, keys)
	estest.Sound(
		t,
		Adaptive,
		20,
		rapid.Map(keys, func(keys string) string { return keys + "adaptation = { rule = 'self', tau = 0.5 }" }),
	)
}

func BenchmarkStrategies(b *testing.B) {
	for _, keys := range []string{
		"lambda = 10\nhandling = 'project'", "lambda = 10\nhandling = 'truncate'\nmu = 3", "lambda = 10\nmu = 5",
		"lambda = 10\nelitist = true", "lambda = 100", "lambda = 100\nmu = 25", "lambda = 1e5",
	} {
		b.Run(keys, func(b *testing.B) { studytest.Benchmark(b, Chain, "theta = 'pi/4'\n"+keys) })
	}
}
