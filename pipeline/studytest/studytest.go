// Package studytest computes cells for the tests of studies and claims, without the pipeline.
package studytest

import (
	"testing"

	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/config"
)

// Read returns the experiment that some lines of an [[experiment]] give, without results. The files
// that they name are in the folder testdata.
func Read(s *study.Study, keys string) (*study.Experiment, error) {
	text := "[[experiment]]\nname = 'test'\nstudy = '" + s.Name + "'\n" + keys
	c, err := config.Parse("testdata/test.toml", []byte(text), config.Catalogue{Studies: []*study.Study{s}})
	if err != nil {
		return nil, err
	}
	return c.Experiments[0], nil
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
	for i := range e.Cells {
		cell := &e.Cells[i]
		if e.Exact && s.Exact != nil {
			var err error
			if cell.Exact, err = s.Exact(t.Context(), cell.Params); err != nil {
				t.Fatal(err)
			}
		}
		if e.Samples > 0 && s.Simulator != nil {
			cell.Simulated, cell.Samples = simulate(t, s, cell.Params, cell.Seed, e.Samples)
		}
	}
	return e.Cells
}

func simulate(t testing.TB, s *study.Study, p param.Table, seed uint64, samples int64) (model.Result, int64) {
	t.Helper()
	sim, err := s.Simulator(p)
	if err != nil {
		t.Fatal(err)
	}
	total, done := model.Stats{}, int64(0)
	for i, sizes := 0, sim.Chunking(); done < samples && sizes.First > 0; i++ {
		chunk := model.Chunk{Index: i, Samples: sizes.Size(i), Seed: random.NewSeed(seed, s.Name+s.Identity(p), i)}
		stats, err := sim.Simulate(t.Context(), chunk)
		if err != nil {
			t.Fatal(err)
		}
		total.Add(stats)
		done += chunk.Samples
	}
	return sim.Reduce(total, done), done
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
