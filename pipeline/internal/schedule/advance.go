package schedule

import (
	"context"
	"math"

	"esrepro/experiments/model"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/execute"
)

// start reads what the cache holds of a goal. It returns the first fault of the result, or else of the
// chunks behind it, and nil if there is nothing to do.
func (e *Engine) start(ctx context.Context, g *goal) (hasResult bool, fault error) {
	g.started = true
	extent, fault := e.Cache.ReadExtent(g.entry)
	hasResult = fault == nil
	if !g.exact() {
		g.chunks = e.Cache.Chunks(g.shelf)
		if err := g.chunks.Check(ctx, extent.Chunks); err != nil {
			fault = err
		}
	}
	return hasResult, fault
}

// aim sets the first target of a simulation.
func (e *Engine) aim(g *goal) error {
	if g.exact() {
		g.target.Chunks = 1
		return nil
	}
	sim, err := e.Simulator(g.unit.Cell)
	if err != nil {
		return err
	}
	g.chunking = sim.Chunking()
	g.target = cover(g.chunking, g.firstSamples())
	return nil
}

// advance takes a goal as far as the cache allows: it is then finished, or its next unit is lacking.
// The units that have been listed must be in the cache.
func (e *Engine) advance(ctx context.Context, g *goal, damage *damage) error {
	switch {
	case !g.started && g.undivided() && !e.Shard.owns(g.unit):
		g.finish()
	case !g.started:
		hasResult, fault := e.start(ctx, g)
		if fault == nil {
			g.finish()
			break
		}
		damage.note(fault, hasResult)
		if err := e.aim(g); err != nil {
			return err
		}
	case !g.exact():
		g.chunks.Update(ctx)
	}
	for !g.finished && ctx.Err() == nil {
		if e.skipHeld(ctx, g); g.listed < g.target.Chunks {
			break
		}
		if g.exact() || e.Shard.Count > 1 && !g.undivided() { // the other shards hold the rest
			g.finish()
		} else if err := e.reduce(ctx, g); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (g *goal) finish() {
	g.finished, g.untidy, g.chunks = true, g.chunks != nil && g.chunks.Untidy(), nil
}

// next returns the first unit that is not listed yet.
func (g *goal) next() execute.Unit {
	u := g.unit
	if !g.exact() {
		u.Chunk, u.Cost = g.listed, max(g.chunking.Cost*float64(g.chunking.Size(g.listed)), 1)
	}
	return u
}

// skipHeld passes over the chunks that the cache holds, and those of other shards.
func (e *Engine) skipHeld(ctx context.Context, g *goal) {
	for ; !g.exact() && g.listed < g.target.Chunks; g.listed++ {
		if !g.chunks.Has(ctx, g.listed) && (g.undivided() || e.Shard.owns(g.next())) {
			return
		}
	}
}

// list returns the next units that a goal lacks, up to a limit.
func (e *Engine) list(ctx context.Context, g *goal, limit int) (units []execute.Unit) {
	for ; g.listed < g.target.Chunks && len(units) < limit; e.skipHeld(ctx, g) {
		units = append(units, g.next())
		g.listed++
	}
	return units
}

// unlisted returns at most how many chunks of a goal's target are left for later rounds, and their cost.
func (e *Engine) unlisted(g *goal) (chunks, cost float64) {
	chunks = float64(g.target.Chunks - g.listed)
	if !g.undivided() {
		chunks /= float64(max(e.Shard.Count, 1))
	}
	return chunks, chunks * g.chunking.Cost * float64(g.chunking.Size(g.target.Chunks-1))
}

// reduce adds the target's chunks in index order. It then stores the estimate, or raises the target.
func (e *Engine) reduce(ctx context.Context, g *goal) error {
	total, err := g.chunks.Sum(ctx, g.target.Chunks)
	if err != nil {
		return err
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
	g.finish()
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
