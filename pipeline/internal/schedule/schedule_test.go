package schedule

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/fingerprint"
	"esrepro/pipeline/internal/toy"
	"esrepro/pipeline/studytest"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// counting is the local executor, with a count of the units in each round.
type counting struct{ rounds []int }

func (c *counting) Execute(ctx context.Context, r *execute.Runner, units []execute.Unit, done func(execute.Unit)) error {
	c.rounds = append(c.rounds, len(units))
	return execute.Local{Jobs: 3}.Execute(ctx, r, units, done)
}

var code = fingerprint.New(fingerprint.ThisBuild(), nil,
	fingerprint.Folder{Path: fingerprint.Module, Files: os.DirFS("../../..")})

func newEngine(t testing.TB, dir string, executor execute.Executor) *Engine {
	t.Helper()
	runner, err := execute.NewRunner(cache.Dir(dir), code, 3, nil)
	if err != nil {
		t.Fatal(err)
	}
	return &Engine{Runner: runner, Executor: executor, Jobs: 3, Console: console.New(io.Discard)}
}

// compute returns the cells that some keys of the toy study give, and the units of each round.
func compute(t testing.TB, dir, keys string) ([]study.Cell, []int) {
	t.Helper()
	c, err := config.Parse("test.toml", []byte("[[experiment]]\nname = 'test'\nstudy = 'toy'\n"+keys), toy.Catalogue)
	if err != nil {
		t.Fatal(err)
	}
	executor := &counting{}
	e := newEngine(t, dir, executor)
	if err := e.Ensure(t.Context(), c.Experiments); err != nil {
		t.Fatal(err)
	}
	if err := e.Lookup().Compute(t.Context(), c.Experiments...); err != nil {
		t.Fatal(err)
	}
	return c.Experiments[0].Cells, executor.rounds
}

func TestTheEngineAgreesWithThePlainLoop(t *testing.T) {
	const keys = "mean = [0, 1]\nseed = [1, 2]\nsamples = 12345"
	got, rounds := compute(t, t.TempDir(), keys)
	if want := studytest.Cells(t, toy.Study, keys); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if want := []int{2 + 4*14}; !reflect.DeepEqual(rounds, want) { // seeds share their exact values
		t.Errorf("rounds of %v units, want %v", rounds, want)
	}
}

func TestPrecisionIsReachedInFewRoundsWithoutOvershoot(t *testing.T) {
	cells, rounds := compute(t, t.TempDir(), "mean = 5\nprecision = 1e-3\nsamples = 1e12\nseed = { from = 1, to = 10, count = 10 }")
	for _, c := range cells {
		r := c.Row("mean")
		if relative := r.Stderr / r.Estimate; relative > 1e-3 || relative < 0.9e-3 || Capped(c) {
			t.Errorf("%s: relative error %g after %d samples", c.Label(), relative, c.Samples)
		}
	}
	if len(rounds) > 5 {
		t.Errorf("rounds of %v units", rounds)
	}
}

func TestARoundIsFilledWhateverElseTheConfigHolds(t *testing.T) {
	e := newEngine(t, t.TempDir(), nil)
	goals, err := e.goals(
		studytest.Parse(t, toy.Study, "mean = { from = 1, to = 2, count = 500 }\nsamples = 100"),
		studytest.Parse(t, toy.Study, "mean = 3\nsamples = 1e15"))
	for _, g := range goals {
		err = errors.Join(err, e.advance(t.Context(), g, &damage{}))
	}
	if err != nil {
		t.Fatal(err)
	}
	r := e.round(t.Context(), goals)
	if len(r.units) != roundSize || !strings.HasSuffix(r.String(), "roughly 116 days of CPU time") { // 1e15 × 10 ns
		t.Errorf("%d units: %v", len(r.units), r)
	}
}

func TestCoverTakesTheFewestChunks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := model.Chunking{First: rapid.Int64Range(1, 100).Draw(t, "first"), Cap: rapid.Int64Range(0, 5000).Draw(t, "cap")}
		samples := rapid.Int64Range(0, 20000).Draw(t, "samples")
		var want cache.Extent
		for ; want.Samples < samples; want.Chunks++ {
			want.Samples += c.Size(want.Chunks)
		}
		if got := cover(c, samples); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
	if got := cover(model.Chunking{}, 10); got.Chunks != 0 {
		t.Errorf("a cell that cannot be simulated has %v", got)
	}
}

func TestEachUnitHasOneShard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		u := execute.Unit{Cell: rapid.String().Draw(t, "cell"), Seed: rapid.Uint64().Draw(t, "seed"), Chunk: rapid.IntMin(execute.Exact).Draw(t, "chunk")}
		count, owners := rapid.IntRange(1, 20).Draw(t, "count"), 0
		for i := range count {
			if (Shard{i + 1, count}).owns(u) {
				owners++
			}
		}
		if owners != 1 {
			t.Fatalf("%d owners", owners)
		}
	})
}

func BenchmarkSmallCells(b *testing.B) {
	for _, n := range []int{200, 2000} {
		keys := fmt.Sprintf("mean = { from = 0, to = 1, count = %d }\nsamples = 1\nexact = false", n)
		b.Run(fmt.Sprint("cold/", n), func(b *testing.B) {
			for b.Loop() {
				compute(b, b.TempDir(), keys)
			}
		})
		b.Run(fmt.Sprint("cached/", n), func(b *testing.B) {
			dir := b.TempDir()
			compute(b, dir, keys)
			for b.Loop() {
				compute(b, dir, keys)
			}
		})
	}
}

// BenchmarkManyChunks plans and reduces 100,000 chunks that are in the cache.
func BenchmarkManyChunks(b *testing.B) {
	dir, samples := b.TempDir(), 160_000_000
	keys := func() string { return fmt.Sprintf("mean = 1\nexact = false\nsamples = %d", samples) }
	compute(b, dir, keys())
	for b.Loop() {
		samples-- // a new request for the same chunks
		compute(b, dir, keys())
	}
}
