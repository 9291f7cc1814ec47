package schedule

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/execute"
	"esrepro/pipeline/internal/fingerprint"
)

// exactCost stands in for the unknown nanoseconds that a cell's exact values take.
const exactCost = 30e6

// A goal is one route of one cell: its exact values, or the estimate that an experiment asks for.
type goal struct {
	experiment *study.Experiment
	cell       *study.Cell
	unit       execute.Unit // the exact values, or chunk 0
	entry      cache.Name   // of the result

	started, finished bool
	chunking          model.Chunking
	target            cache.Extent // the chunks to reduce next
	listed            int          // the chunks before this one are cached, or with the executor
}

func (g *goal) exact() bool { return g.unit.Chunk == execute.Exact }

// everyGoal returns the goals of each cell. Exact values come first, since their cost is unknown
// and a slow one at the end would leave workers idle.
func (e *Engine) everyGoal(experiments []*study.Experiment) []*goal {
	var exact, simulated []*goal
	for _, x := range experiments {
		request := e.request(x)
		ids, err := e.Add(x)
		if err != nil {
			panic(err)
		}
		for i := range x.Cells {
			c := &x.Cells[i]
			if x.Exact && x.Study.Exact != nil {
				u := execute.Unit{Cell: ids[i], Chunk: execute.Exact, Only: only(x), Cost: exactCost}
				exact = append(exact, &goal{experiment: x, cell: c, unit: u, entry: e.Entry(u)})
			}
			if x.Samples > 0 && x.Study.Simulator != nil {
				u := execute.Unit{Cell: ids[i], Seed: c.Seed}
				simulated = append(simulated, &goal{experiment: x, cell: c, unit: u, entry: e.Shelf(u).Estimate(request)})
			}
		}
	}
	return append(exact, simulated...)
}

// only lists the exact quantities to compute, or is empty for all. A whole result never stands in
// for a part, since its last digits may differ and would then depend on the state of the cache.
func only(x *study.Experiment) string {
	if x.Study.ExactOnly == nil {
		return ""
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(x.Only))), " ")
}

// goals returns the distinct goals of some experiments.
func (e *Engine) goals(experiments []*study.Experiment) []*goal {
	seen := map[cache.Name]bool{}
	return slices.DeleteFunc(e.everyGoal(experiments), func(g *goal) bool {
		repeated := seen[g.entry]
		seen[g.entry] = true
		return repeated
	})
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

// check returns the first fault of a goal's result, or else of the chunks behind it.
func (e *Engine) check(ctx context.Context, g *goal) (hasResult bool, fault error) {
	extent, err := e.Cache.ReadExtent(g.entry)
	if err != nil {
		return false, err
	}
	shelf := e.Shelf(g.unit)
	for i := 0; i < extent.Chunks && err == nil && ctx.Err() == nil; i++ {
		err = e.Cache.Check(shelf.Chunk(i))
	}
	return true, err
}

// advance takes a goal as far as the cache allows, and returns at most limit units that it lacks.
// They must be in the cache before the next call.
func (e *Engine) advance(ctx context.Context, g *goal, limit int, damage *damage) ([]execute.Unit, error) {
	if !g.started {
		g.started = true
		if g.finished = g.undivided() && !e.Shard.owns(g.unit); g.finished {
			return nil, nil
		}
		hasResult, fault := e.check(ctx, g)
		if g.finished = fault == nil; g.finished {
			return nil, ctx.Err()
		}
		damage.note(fault, hasResult)
		if g.finished = g.exact(); g.finished {
			return []execute.Unit{g.unit}, nil
		}
		sim, err := e.Simulator(g.unit.Cell)
		if err != nil {
			return nil, err
		}
		g.chunking = sim.Chunking()
		g.target = cover(g.chunking, g.firstSamples())
	}
	for !g.finished {
		if units := e.lacking(ctx, g, limit, damage); len(units) > 0 || ctx.Err() != nil {
			return units, ctx.Err()
		}
		if g.finished = e.Shard.Count > 1 && !g.undivided(); g.finished {
			break // the other shards hold the rest
		}
		if err := e.reduce(ctx, g); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// undivided reports whether one shard takes all of a goal. With `precision`, only a process that
// has all of the chunks so far knows whether to go on.
func (g *goal) undivided() bool { return g.exact() || g.experiment.Precision > 0 }

// lacking lists the next chunks of the target that are not in the cache.
func (e *Engine) lacking(ctx context.Context, g *goal, limit int, damage *damage) []execute.Unit {
	var units []execute.Unit
	for ; g.listed < g.target.Chunks && len(units) < limit && ctx.Err() == nil; g.listed++ {
		u := g.unit
		u.Chunk, u.Cost = g.listed, max(g.chunking.Cost*float64(g.chunking.Size(g.listed)), 1)
		if !g.undivided() && !e.Shard.owns(u) {
			continue
		}
		if err := e.Check(u); err != nil {
			damage.note(err, false)
			units = append(units, u)
		}
	}
	return units
}

// reduce adds the target's chunks in index order. It then stores the estimate, or raises the target.
func (e *Engine) reduce(ctx context.Context, g *goal) error {
	total, shelf := model.Stats{}, e.Shelf(g.unit)
	for i := range g.target.Chunks {
		stats, err := e.Cache.ReadStats(shelf.Chunk(i))
		if err != nil {
			return err
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		total.Add(stats)
	}
	sim, err := e.Simulator(g.unit.Cell)
	if err != nil {
		return err
	}
	result := sim.Reduce(total, g.target.Samples)
	if more := g.moreSamples(result); more > 0 {
		g.target = cover(g.chunking, more)
		return nil
	}
	g.finished = true
	return e.Cache.WriteResult(g.entry, g.noteShortfall(result), g.target)
}

// cover returns the fewest chunks that hold some samples.
func cover(c model.Chunking, samples int64) cache.Extent {
	var extent cache.Extent
	if c.First <= 0 {
		return extent
	}
	for largest := c.Size(math.MaxInt); extent.Samples < samples; {
		size, n := c.Size(extent.Chunks), int64(1)
		if size == largest {
			n = (samples-extent.Samples-1)/size + 1
		}
		extent = cache.Extent{Chunks: extent.Chunks + int(n), Samples: extent.Samples + n*size}
	}
	return extent
}
