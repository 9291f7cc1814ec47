package schedule

import (
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/fingerprint"
)

// exactCost stands in for the unknown nanoseconds that a cell's exact values take.
const exactCost = 10e6

// A goal is one route of one cell: its exact values, or the estimate that an experiment asks for.
type goal struct {
	experiment *study.Experiment
	cell       *study.Cell
	unit       execute.Unit // the exact values, or chunk 0
	shelf      cache.Shelf
	entry      cache.Name // of the result

	started, finished bool
	untidy            bool // the shelf's files want merging
	chunks            *cache.Chunks
	chunking          model.Chunking
	target            cache.Extent // the chunks to reduce next
	listed            int          // the chunks before this one are cached, with the executor, or another shard's
}

func (g *goal) exact() bool { return g.unit.Chunk == execute.Exact }

// undivided reports whether one shard takes all of a goal. With `precision`, only a process that
// has all of the chunks so far knows whether to go on.
func (g *goal) undivided() bool { return g.exact() || g.experiment.Precision > 0 }

// goals returns the goals of each cell. Exact values come first, since their cost is unknown
// and a slow one at the end would leave workers idle.
func (e *Engine) goals(experiments ...*study.Experiment) ([]*goal, error) {
	var exact, simulated []*goal
	for _, x := range experiments {
		ids, err := e.Add(x)
		if err != nil {
			return nil, err
		}
		request, only := e.request(x), only(x)
		for i, id := range ids {
			c := &x.Cells[i]
			if c.Open() {
				continue // a key has no value
			}
			if x.Exact && x.Study.Exact != nil {
				u := execute.Unit{Cell: id, Chunk: execute.Exact, Only: only, Cost: exactCost}
				exact = append(exact, &goal{experiment: x, cell: c, unit: u, shelf: e.Shelf(u), entry: e.Entry(u)})
			}
			if x.Samples > 0 && x.Study.Simulator != nil {
				u := execute.Unit{Cell: id, Seed: c.Seed}
				s := e.Shelf(u)
				g := &goal{experiment: x, cell: c, unit: u, shelf: s, entry: s.Estimate(request)}
				simulated = append(simulated, g)
			}
		}
	}
	return append(exact, simulated...), nil
}

// only lists the exact quantities to compute, or is empty for all. A whole result never stands in
// for a part, since its last digits may differ and would then depend on the state of the cache.
func only(x *study.Experiment) string {
	if x.Study.ExactOnly == nil {
		return ""
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(x.Only))), " ")
}

// request hashes all that decides an estimate, given a cell's chunks.
func (e *Engine) request(x *study.Experiment) string {
	texts := []string{e.Code, fmt.Sprint(x.Samples, x.Precision)}
	for _, q := range x.Study.Quantities {
		if q.Main && x.Precision > 0 {
			texts = append(texts, q.Name)
		}
	}
	return fingerprint.Sum(texts...)[:16]
}

// distinct returns the first of the items that have each key.
func distinct[T any, K comparable](items []T, key func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		k := key(item)
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}

func entryOf(g *goal) cache.Name { return g.entry }

func entries(goals []*goal) []cache.Name {
	names := make([]cache.Name, len(goals))
	for i, g := range goals {
		names[i] = g.entry
	}
	return names
}
