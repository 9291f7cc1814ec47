// Package studytest computes cells for the tests of studies and claims, without the pipeline.
package studytest

import (
	"context"
	"testing"

	"esrepro/experiments/derive"
	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/config"
)

// Read returns the experiment that some lines of an [[experiment]] give, without results. The files
// that they name are in the folder testdata.
func Read(s *study.Study, keys string) (*study.Experiment, error) {
	experiments, err := Config("[[experiment]]\nname = 'test'\nstudy = '"+s.Name+"'\n"+keys, s)
	if err != nil {
		return nil, err
	}
	return experiments[0], nil
}

// Config is Read for a whole config.
func Config(text string, studies ...*study.Study) ([]*study.Experiment, error) {
	c, err := config.Parse("testdata/test.toml", []byte(text), config.Catalogue{Studies: studies})
	if err != nil {
		return nil, err
	}
	return c.Experiments, nil
}

// Params returns the parameters of the first cell that some lines give.
func Params(s *study.Study, keys string) (param.Table, error) {
	e, err := Read(s, keys)
	if err != nil {
		return nil, err
	}
	return e.Cells[0].Params, nil
}

// Parse is Read for lines that are valid.
func Parse(t testing.TB, s *study.Study, keys string) *study.Experiment {
	t.Helper()
	e, err := Read(s, keys)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// Cells returns the cells that some lines of an [[experiment]] give, with their results.
func Cells(t testing.TB, s *study.Study, keys string) []study.Cell {
	t.Helper()
	e := Parse(t, s, keys)
	if err := Evaluate(t.Context(), Calculator{}, e); err != nil {
		t.Fatal(err)
	}
	return e.Cells
}

// Evaluate gives experiments their results as the pipeline does, with the keys found and the derived quantities.
func Evaluate(ctx context.Context, calculator study.Calculator, experiments ...*study.Experiment) error {
	v := derive.Evaluator{Calculator: calculator}
	if err := v.Solve(ctx, experiments...); err != nil {
		return err
	}
	if err := calculator.Compute(ctx, experiments...); err != nil {
		return err
	}
	return v.Fill(ctx, experiments...)
}

// A Calculator is a study.Calculator without a cache or workers. It gives the pipeline's numbers.
type Calculator struct{}

// Compute implements study.Calculator.
func (Calculator) Compute(ctx context.Context, experiments ...*study.Experiment) (err error) {
	for _, e := range experiments {
		for i := 0; i < len(e.Cells) && err == nil; i++ {
			s, c := e.Study, &e.Cells[i]
			switch {
			case c.Open():
				continue
			case e.Exact && s.FromData:
				c.Simulated, err = s.Exact(ctx, c.Params)
			case e.Exact && e.Only != nil && s.ExactOnly != nil:
				c.Exact, err = s.ExactOnly(ctx, c.Params, e.Only)
			case e.Exact && s.Exact != nil:
				c.Exact, err = s.Exact(ctx, c.Params)
			}
			if e.Samples > 0 && s.Simulator != nil && err == nil {
				c.Simulated, c.Samples, err = run(ctx, s, c.Params, c.Seed, e.Samples)
			}
		}
	}
	return err
}

func simulate(t testing.TB, s *study.Study, p param.Table, seed uint64, samples int64) (model.Result, int64) {
	t.Helper()
	result, done, err := run(t.Context(), s, p, seed, samples)
	if err != nil {
		t.Fatal(err)
	}
	return result, done
}

// run simulates whole chunks until it has so many samples, and returns how many it has.
func run(ctx context.Context, s *study.Study, p param.Table, seed uint64, samples int64) (model.Result, int64, error) {
	sim, err := s.Simulator(p)
	if err != nil {
		return model.Result{}, 0, err
	}
	total, done := model.Stats{}, int64(0)
	for i, sizes := 0, sim.Chunking(); done < samples && sizes.First > 0; i++ {
		chunk := model.Chunk{Index: i, Samples: sizes.Size(i), Seed: random.NewSeed(seed, s.Name+s.Identity(p), i)}
		stats, err := sim.Simulate(ctx, chunk)
		if err != nil {
			return model.Result{}, 0, err
		}
		total.Add(stats)
		done += chunk.Samples
	}
	return sim.Reduce(total, done), done, nil
}

// Benchmark times the largest chunks of one cell, and reports the time for each sample.
func Benchmark(b *testing.B, s *study.Study, keys string) {
	sim, err := s.Simulator(Parse(b, s, keys).Cells[0].Params)
	if err != nil {
		b.Fatal(err)
	}
	chunk := model.Chunk{Samples: sim.Chunking().Size(100)}
	for b.Loop() {
		if _, err := sim.Simulate(b.Context(), chunk); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(chunk.Samples), "ns/sample")
}
