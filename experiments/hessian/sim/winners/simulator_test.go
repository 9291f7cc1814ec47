package winners_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/sim/winners"
	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
	"esrepro/pipeline/studytest"
)

// resolved returns the cell that some keys give, separated by semicolons.
func resolved(keys string) (param.Table, error) {
	return studytest.Params(hessian.Winners, strings.ReplaceAll(keys, ";", "\n"))
}

func simulator(t testing.TB, keys string) model.Simulator {
	t.Helper()
	cell, err := resolved(keys)
	if err != nil {
		t.Fatal(err)
	}
	s, err := winners.Simulator(cell)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestDefaultSampler(t *testing.T) {
	for keys, want := range map[string]string{
		`lambda = 1e5`:                     winners.Screened,
		`lambda = 100001`:                  winners.Direct,
		`lambda = 1e90; mu = 5`:            winners.Direct,
		`lambda = 1e6; parent = [0, 0, 0]`: winners.Direct,
		`lambda = 1e6; parent = [0, 0, 1]`: winners.Screened,
		`lambda = 1e9; parent = [0, 0, 1]`: "",
	} {
		cell, err := resolved(`hessian = "H-1";` + keys)
		var got string
		if cell.Has("sampler") {
			got = cell.Text("sampler")
		}
		if err != nil || got != want {
			t.Errorf("%s: sampler %q, error %v; want %q", keys, got, err, want)
		}
	}
}

func TestImpossibleCellsAreRefused(t *testing.T) {
	for keys, want := range map[string]string{
		`lambda = 3; mu = 4`:                                     "at most lambda",
		`lambda = 3; parent = [1, 2]`:                            "has 2 entries",
		`lambda = 1e9; sampler = "literal"`:                      "λn = 3000000000",
		`lambda = 1e9; sampler = "screened"; parent = [1, 2, 3]`: "λn = 3000000000",
		`lambda = 9; sampler = "direct"; parent = [1, 2, 3]`:     "at the optimum",
	} {
		if _, err := resolved(`hessian = "H-1";` + keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", keys, err, want)
		}
	}
}

func TestCellBeyondEverySamplerKeepsItsExactValues(t *testing.T) {
	cell := studytest.Cells(t, hessian.Winners, "hessian = 'H-1'\nlambda = 1e90\nparent = [1, 2, 3]")[0]
	for _, name := range []string{"mean_omega", "variance_3", "mean_1", "covariance_2_3"} {
		if row := cell.Row(name); model.Exists(row.Estimate) || !model.Exists(row.Exact) || !strings.Contains(row.Note, "λn") {
			t.Errorf("%+v", row)
		}
	}
}

func TestDearCellsStartSmallAndWithholdTheirErrors(t *testing.T) {
	if first := simulator(t, `hessian = "H-1"; lambda = 3e8; sampler = "literal"`).Chunking().First; first > 10 {
		t.Errorf("the first chunk has %d generations", first)
	}
	s := simulator(t, `hessian = "H-1"; lambda = 10`)
	stats, err := s.Simulate(t.Context(), model.Chunk{Samples: 7})
	if q := s.Reduce(stats, 7).Quantity("variance_1"); err != nil || !(q.Value > 0) || model.Exists(q.Error) || q.Note == "" {
		t.Errorf("%+v, error %v", q, err)
	}
}

// Among many variances from few generations, one would often miss by 5 of its own standard errors.
func TestManyVariancesTakeMoreGenerations(t *testing.T) {
	for n, want := range map[string]bool{"10": true, "500": false} {
		s := simulator(t, `lambda = 2; hessian = { family = "ellipse", condition = 10, n = `+n+` }`)
		stats, err := s.Simulate(t.Context(), model.Chunk{Samples: 125})
		if q := s.Reduce(stats, 125).Quantity("variance_1"); err != nil || model.Exists(q.Error) != want {
			t.Errorf("n = %s: %+v, error %v", n, q, err)
		}
	}
}

func TestSimulateStopsWithItsContext(t *testing.T) {
	eachSampler(t, `hessian = "H-1"; lambda = 3e8`, func(t *testing.T, keys string) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := simulator(t, keys).Simulate(ctx, model.Chunk{Samples: 1e12}); !errors.Is(err, context.Canceled) {
			t.Errorf("error %v", err)
		}
	})
}

func BenchmarkGeneration(b *testing.B) {
	for _, keys := range []string{
		`hessian="H-1";lambda=100`,
		`hessian="H-1";lambda=100;mu=3`,
		`hessian="H-1";lambda=100;parent=[1,1,1]`,
		`hessian="H-2";lambda=1000`,
		`hessian="H-3";lambda=1000`,
		`hessian={family="ellipse",n=199,condition=10};lambda=20`,
		`hessian="H-1";lambda=1e12`,
		`hessian="H-2";lambda=1e12`,
		`hessian={family="ellipse",n=64,condition=10};lambda=1000;full_covariance=true`,
		`hessian={family="random",n=10,condition=100};lambda=10;sampler="literal"`,
	} {
		b.Run(keys, func(b *testing.B) {
			if _, err := simulator(b, keys).Simulate(b.Context(), model.Chunk{Samples: int64(b.N)}); err != nil {
				b.Fatal(err)
			}
		})
	}
}

func BenchmarkSmallCell(b *testing.B) {
	cell, _ := resolved(`hessian = "H-1"; lambda = 10`)
	for b.Loop() {
		s, _ := winners.Simulator(cell)
		stats, _ := s.Simulate(b.Context(), model.Chunk{Samples: 1000, Seed: random.NewSeed(1, "", 0)})
		s.Reduce(stats, 1000)
	}
}
