package schedule

import (
	"context"
	"errors"
	"math"

	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/parallel"
)

// The reasons to compute a cell, beside a missing or damaged file.
var (
	ErrUncached   = errors.New("not in the cache")
	ErrNewCode    = errors.New("changed code")
	ErrNewRequest = errors.New("changed samples or precision, or an unfinished run")
)

// Reasons says why Ensure would work on each cell that is not up to date. It changes nothing.
func (e *Engine) Reasons(ctx context.Context, experiments []*study.Experiment) (map[*study.Cell]error, error) {
	goals := e.everyGoal(experiments)
	faults := make([]error, len(goals))
	err := parallel.Each(ctx, e.Jobs, len(goals), func(ctx context.Context, i int) error {
		faults[i] = e.reason(ctx, goals[i])
		return nil
	})
	if err != nil {
		return nil, err
	}
	reasons := map[*study.Cell]error{}
	for i, g := range goals {
		if faults[i] != nil && reasons[g.cell] == nil {
			reasons[g.cell] = faults[i]
		}
	}
	return reasons, nil
}

func (e *Engine) reason(ctx context.Context, g *goal) error {
	hasResult, fault := e.check(ctx, g)
	if hasResult || !errors.Is(fault, cache.ErrMissing) {
		return fault
	}
	switch this, other := e.Cache.Versions(e.Shelf(g.unit)); {
	case this:
		return ErrNewRequest
	case other:
		return ErrNewCode
	}
	return ErrUncached
}

// Folders returns the folders of the cache that hold an experiment's cells.
func (e *Engine) Folders(x *study.Experiment) map[*study.Cell][]string {
	folders := map[*study.Cell][]string{}
	for _, g := range e.everyGoal([]*study.Experiment{x}) {
		folders[g.cell] = append(folders[g.cell], e.Cache.Folder(e.Shelf(g.unit)))
	}
	return folders
}

// Prune removes the cache entries that none of some experiments uses. A cell that has no estimate
// yet keeps all of its chunks.
func (e *Engine) Prune(ctx context.Context, experiments []*study.Experiment) (files int, size int64, err error) {
	results, chunks := map[cache.Name]bool{}, map[cache.Shelf]int{}
	for _, g := range e.goals(experiments) {
		extent, err := e.Cache.ReadExtent(g.entry)
		if err != nil {
			extent.Chunks = math.MaxInt
		}
		shelf := e.Shelf(g.unit)
		results[g.entry], chunks[shelf] = true, max(chunks[shelf], extent.Chunks)
	}
	return e.Cache.Prune(ctx, func(entry cache.Entry) bool {
		return results[entry.Name] || entry.Chunk >= 0 && entry.Chunk < chunks[entry.Shelf]
	})
}
