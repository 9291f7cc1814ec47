package estest

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// Runs returns the results of a cell under many seeds, each from its first so many chunks.
func Runs(t *testing.T, s *study.Study, keys string, seeds, chunks int) []model.Result {
	t.Helper()
	sim, err := s.Simulator(studytest.Parse(t, s, keys).Cells[0].Params)
	if err != nil {
		t.Fatal(keys, err)
	}
	results := make([]model.Result, seeds)
	for seed := range results {
		total, samples := model.Stats{}, int64(0)
		for i := range chunks {
			chunk := model.Chunk{Index: i, Samples: sim.Chunking().Size(i), Seed: random.NewSeed(uint64(seed), keys, i)}
			stats, err := sim.Simulate(t.Context(), chunk)
			if err != nil {
				t.Fatal(keys, err)
			}
			total.Add(stats)
			samples += chunk.Samples
		}
		results[seed] = sim.Reduce(total, samples)
	}
	return results
}

// ErrorsMatchSpread holds the standard error of every quantity and every point of a curve to the spread of
// its estimate over many runs. It looks at those that nearly all runs give, and wants the named ones among them.
func ErrorsMatchSpread(t *testing.T, runs []model.Result, names ...string) {
	t.Helper()
	type number struct {
		name string
		x    float64
	}
	values, variances := map[number][]float64{}, map[number][]float64{}
	note := func(n number, value, stderr float64) {
		if stderr > 0 {
			values[n], variances[n] = append(values[n], value), append(variances[n], stderr*stderr)
		}
	}
	for _, r := range runs {
		for _, q := range r.Quantities {
			note(number{name: q.Name}, q.Value, q.Error)
		}
		for _, c := range r.Curves {
			for i, stderr := range c.Error {
				note(number{c.Name, c.X[i]}, c.Y[i], stderr)
			}
		}
	}
	seen := map[string]bool{}
	for n, xs := range values {
		if 10*len(xs) < 9*len(runs) {
			continue
		}
		seen[n.name] = true
		// The logarithm of a normal sample's standard deviation has a variance of 1/(2n).
		ratio := stat.StdDev(xs, nil) / math.Sqrt(stat.Mean(variances[n], nil))
		if !(math.Abs(math.Log(ratio)) < 5/math.Sqrt(2*float64(len(xs)))) {
			t.Errorf("%v spreads by %.2f of its standard error", n, ratio)
		}
	}
	for _, name := range names {
		if !seen[name] {
			t.Errorf("%s has no standard error", name)
		}
	}
}
