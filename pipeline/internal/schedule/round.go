package schedule

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"esrepro/experiments/exhibit"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
)

// roundSize bounds the units that one round lists, so that memory does not grow with samples.
const roundSize = 1 << 18

// A round is the units that go to the executor together.
type round struct {
	units []execute.Unit
	later float64 // at most so many chunks are left for the next rounds
	cost  float64 // in nanoseconds, of both
}

// round lists what some goals lack. Experiments that ask one cell for different samples share chunks.
func (e *Engine) round(ctx context.Context, open []*goal) (r round) {
	lacking := make([]int, len(open))
	for i, g := range open {
		lacking[i] = g.target.Chunks - g.listed
	}
	limit := fairShare(lacking, roundSize)
	for _, g := range open {
		r.units = append(r.units, e.list(ctx, g, limit)...)
		chunks, cost := e.unlisted(g)
		r.later, r.cost = r.later+chunks, r.cost+cost
	}
	r.units = distinct(r.units, func(u execute.Unit) execute.Unit { return u })
	r.cost += execute.Cost(r.units)
	return r
}

// fairShare returns the largest limit, at least 1, under which some demands add up to no more than a budget.
func fairShare(demands []int, budget int) int {
	for i, demand := range slices.Sorted(slices.Values(demands)) {
		if share := budget / (len(demands) - i); demand > share {
			return max(share, 1)
		}
		budget -= demand
	}
	return slices.Max(demands)
}

// worthMentioning is the least cost that a round's description gives.
const worthMentioning = float64(time.Minute)

func (r round) String() string {
	exact := 0
	for _, u := range r.units {
		if u.Chunk == execute.Exact {
			exact++
		}
	}
	var parts []string
	if exact < len(r.units) {
		parts = append(parts, exhibit.Count(len(r.units)-exact, "chunk"))
	}
	if exact > 0 {
		parts = append(parts, "the exact values of "+exhibit.Count(exact, "cell"))
	}
	text := strings.Join(parts, " and ")
	if r.later >= 1 {
		text += fmt.Sprintf(", then up to %.0f more chunks", r.later)
	}
	if r.cost >= worthMentioning {
		text += ": roughly " + console.Duration(r.cost) + " of CPU time"
	}
	return text
}
