package schedule

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"

	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/toy"
	"esrepro/pipeline/studytest"
)

func TestConcurrentCallsComputeEachCellOnceOnFewWorkers(t *testing.T) {
	var calls, running, crowded atomic.Int64
	s := *toy.Study
	s.Exact = func(ctx context.Context, p param.Table) (model.Result, error) {
		calls.Add(1)
		if running.Add(1) > 3 {
			crowded.Add(1)
		}
		defer running.Add(-1)
		return toy.Study.Exact(ctx, p)
	}
	calculator := newEngine(t, t.TempDir(), nil).Calculator()
	var group sync.WaitGroup
	for _, means := range []string{"[1, 2, 3]", "[3, 2, 1]", "[3, 4]", "5", "[6, 7, 8, 9]", "[9, 1]"} {
		keys := "samples = 3000\nmean = " + means
		e, want := studytest.Parse(t, &s, keys), studytest.Cells(t, toy.Study, keys)
		group.Go(func() {
			if err := calculator.Compute(t.Context(), e); err != nil || !reflect.DeepEqual(e.Cells, want) {
				t.Errorf("%s: got %v, %v", means, e.Cells, err)
			}
		})
	}
	group.Wait()
	if calls.Load() != 9 || crowded.Load() > 0 {
		t.Errorf("%d calls for 9 cells, %d of them beyond the workers", calls.Load(), crowded.Load())
	}
}

func TestAPartOfTheExactValuesDoesNotDependOnTheCache(t *testing.T) {
	s := *toy.Study
	s.ExactOnly = func(context.Context, param.Table, []string) (model.Result, error) {
		return model.Result{Quantities: []model.Quantity{{Name: "mean", Value: 1.5}}}, nil
	}
	engine := newEngine(t, t.TempDir(), nil)
	mean := func(calculator study.Calculator, only ...string) (float64, error) {
		e := studytest.Parse(t, &s, "mean = 1\nsamples = 0")
		e.Only = only
		err := calculator.Compute(t.Context(), e)
		return e.Cells[0].Row("mean").Exact, err
	}
	whole, errWhole := mean(engine.Calculator())
	_, errLookup := mean(engine.Lookup(), "mean")
	part, errPart := mean(engine.Calculator(), "mean")
	again, errAgain := mean(engine.Lookup())
	if err := errors.Join(errWhole, errPart, errAgain); err != nil || !errors.Is(errLookup, ErrUncached) {
		t.Fatal(err, errLookup)
	}
	if whole != 1 || part != 1.5 || again != 1 {
		t.Errorf("got %v, %v and %v", whole, part, again)
	}
}

func TestACancelledCallCachesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := *toy.Study
	s.Exact = func(context.Context, param.Table) (model.Result, error) {
		cancel()
		return model.Result{}, nil
	}
	engine, e := newEngine(t, t.TempDir(), nil), studytest.Parse(t, &s, "mean = 1\nsamples = 0")
	if err := engine.Calculator().Compute(ctx, e); !errors.Is(err, context.Canceled) || engine.Holds(e) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkOneExactCell(b *testing.B) {
	calculator, e := newEngine(b, b.TempDir(), nil).Calculator(), studytest.Parse(b, toy.Study, "mean = 1\nsamples = 0")
	for x := 0.0; b.Loop(); x += 1e-6 {
		e.Cells[0].Params = e.Cells[0].Params.With("mean", param.Number(x))
		if err := calculator.Compute(b.Context(), e); err != nil {
			b.Fatal(err)
		}
	}
}
