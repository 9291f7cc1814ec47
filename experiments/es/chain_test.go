package es

import (
	"fmt"
	"math"
	"testing"

	"esrepro/experiments/internal/estest"
	"esrepro/experiments/model"
	"esrepro/pipeline/studytest"
)

const defaults = "lambda = 5\ntheta = 'pi/4'\n"

func TestChainAgreesWithTheSolver(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{
		defaults + "sigma = 3",
		"lambda = 2\ntheta = 1.5\nsamples = 1e7", // several chunks, since one has only 64 chains to give delta_rate
		"lambda = 5\ntheta = 1.2\nsteps = { law = 'normal', covariance = [[1, -0.8], [-0.8, 1]] }",
		defaults + "steps = { law = 'student', nu = 5 }",
		defaults + "steps = { law = 'copula', family = 'frank', parameter = -5 }",
	} {
		cell := studytest.Cells(t, Chain, keys)[0]
		var compared int
		for _, row := range Chain.Rows(cell) {
			if model.Exists(row.Exact + row.Stderr) {
				compared++
			}
			if row.Disagrees() {
				t.Errorf("%s: %+v", keys, row)
			}
		}
		if compared < 4 {
			t.Errorf("%s: only %d quantities have both routes", keys, compared)
		}
	}
}

func TestChainErrorBarsCover(t *testing.T) {
	t.Parallel()
	const seeds = 400
	for keys, exact := range map[string][2]float64{
		defaults:                     {0.6868380512741, 0.7176874096111},
		"lambda = 20\ntheta = 1.2\n": {1.67668395885, 0.9804067770111},
		"lambda = 2\ntheta = 0.01\n": {8.355682419824e-05, 0.8224348451289},
	} {
		cells := studytest.Cells(t, Chain, keys+fmt.Sprintf("exact = false\nsamples = 1\nseed = { from = 1, to = %d, count = %[1]d }", seeds))
		for i, name := range []string{"rate", "mean_delta"} {
			var covered float64
			for _, c := range cells {
				if row := c.Row(name); math.Abs(row.Estimate-exact[i]) < 1.96*row.Stderr {
					covered++
				}
			}
			if share := covered / seeds; math.Abs(share-0.95) > 4*math.Sqrt(0.95*0.05/seeds) {
				t.Errorf("%s%s is covered in a share %v of the seeds", keys, name, share)
			}
		}
	}
}

func TestChainWithholdsWhatDoesNotExist(t *testing.T) {
	t.Parallel()
	const both, value, neither = 2, 1, 0
	for keys, want := range map[string][2]int{ // for the rate and E δ
		defaults + "steps = { law = 'student', nu = 5 }":                                           {both, both},
		defaults + "steps = { law = 'student', nu = 4 }":                                           {both, value},
		defaults + "steps = { law = 'student', nu = 2 }":                                           {value, neither},
		defaults + "steps = { law = 'student', nu = 1 }":                                           {neither, neither},
		"lambda = 5\ntheta = 1.2\nsteps = { law = 'normal', covariance = [[1, -0.8], [-0.8, 1]] }": {both, neither},
		"lambda = 1000\ntheta = 1.57\nhandling = 'project'":                                        {neither, neither},
		"lambda = 5\ntheta = 1.568\nsteps = { law = 'student', nu = 2.2 }":                         {neither, neither},
		"lambda = 5\ntheta = 'pi/2 - 1e-4'":                                                        {neither, neither},
	} {
		cell := studytest.Cells(t, Chain, keys+"\nexact = false\nsamples = 1")[0]
		for i, name := range []string{"rate", "mean_delta"} {
			row := cell.Row(name)
			if model.Exists(row.Estimate) != (want[i] >= value) || model.Exists(row.Stderr) != (want[i] == both) || (row.Note == "") != (want[i] == both) {
				t.Errorf("%s: %+v", keys, row)
			}
		}
	}
}

func TestChainWithoutDriftHasTheUnconstrainedRate(t *testing.T) {
	t.Parallel()
	row := studytest.Cells(t, Chain, defaults+"steps = { law = 'normal', covariance = [[1, -1], [-1, 2]] }\nexact = false")[0].Row("rate")
	if !(math.Abs(row.Estimate-1.162964) < 5*row.Stderr) {
		t.Errorf("%+v, want c₁,₅", row)
	}
}

func TestChainStaysSmallWhereItMixes(t *testing.T) {
	t.Parallel()
	if n := studytest.Cells(t, Chain, defaults+"exact = false\nsamples = 1000")[0].Samples; n != 1024 {
		t.Errorf("%d samples ran", n)
	}
}

func TestChainIsSoundEverywhere(t *testing.T) {
	t.Parallel()
	estest.Sound(t, Chain, 100, estest.Problems(estest.Steps))
}

func BenchmarkChain(b *testing.B) { studytest.Benchmark(b, Chain, "lambda = 10\ntheta = 'pi/4'") }
