package schedule

import (
	"context"
	"errors"
	"slices"
	"sync"

	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
)

// The reasons to compute a cell, beside a missing or damaged file.
var (
	ErrUncached   = errors.New("not in the cache")
	ErrNewCode    = errors.New("changed code")
	ErrNewRequest = errors.New("changed samples or precision, or an unfinished run")
)

// A Forecast is what Ensure would do.
type Forecast struct {
	Reasons map[*study.Cell]error // of each cell that is not up to date
	Cost    float64               // roughly the nanoseconds of CPU time
	Open    bool                  // `precision` may ask for more
}

// Forecast changes nothing.
func (e *Engine) Forecast(ctx context.Context, experiments []*study.Experiment) (Forecast, error) {
	goals, err := e.goals(experiments...)
	if err != nil {
		return Forecast{}, err
	}
	var mu sync.Mutex
	faults := map[*goal]error{}
	err = e.each(ctx, goals, func(ctx context.Context, g *goal) error {
		fault := e.reason(ctx, g)
		if fault == nil {
			g.finish()
			return nil
		}
		mu.Lock()
		faults[g] = fault
		mu.Unlock()
		err := e.aim(g)
		e.skipHeld(ctx, g)
		return err
	})
	if err != nil {
		return Forecast{}, err
	}
	f := Forecast{Reasons: map[*study.Cell]error{}}
	open := slices.DeleteFunc(goals, func(g *goal) bool { return g.finished })
	for _, g := range slices.Backward(open) { // the first goal of a cell gives its reason
		f.Reasons[g.cell] = faults[g]
		f.Open = f.Open || !g.exact() && g.undivided()
	}
	if len(open) > 0 {
		f.Cost = e.round(ctx, distinct(open, entryOf)).cost
	}
	return f, nil
}

func (e *Engine) reason(ctx context.Context, g *goal) error {
	hasResult, fault := e.start(ctx, g)
	if hasResult || !errors.Is(fault, cache.ErrMissing) {
		return fault
	}
	switch this, other := e.Cache.Versions(e.Entry(g.unit)); {
	case this && !g.exact():
		return ErrNewRequest
	case other && !this:
		return ErrNewCode
	}
	return ErrUncached
}

// Shelves returns the names under which the cache holds an experiment's cells.
func (e *Engine) Shelves(x *study.Experiment) map[*study.Cell][]string {
	shelves := map[*study.Cell][]string{}
	goals, _ := e.goals(x) // the engine was made with the study, so it has a fingerprint
	for _, g := range goals {
		shelves[g.cell] = append(shelves[g.cell], g.shelf.String())
	}
	return shelves
}

// Entries returns the names of the experiments' results in the cache.
func (e *Engine) Entries(experiments []*study.Experiment) ([]cache.Name, error) {
	goals, err := e.goals(experiments...)
	return entries(goals), err
}
