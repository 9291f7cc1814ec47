// Package execute computes chunks and exact values into the cache, here or wherever an Executor sends them.
package execute

import (
	"context"
	"fmt"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/fingerprint"
)

// A Unit is one chunk of a cell, or its exact values. It means the same to every process that has
// the same binary and config.
type Unit struct {
	Cell  string // as given by ID
	Seed  uint64
	Chunk int     // an index, or Exact
	Only  string  // the exact quantities wanted, between blanks; empty for all
	Cost  float64 // roughly nanoseconds
}

// Exact is the Chunk of the unit that computes a cell's exact values. Its Seed is 0.
const Exact = -1

// Cost adds the costs of some units.
func Cost(units []Unit) (sum float64) {
	for _, u := range units {
		sum += u.Cost
	}
	return sum
}

// An Executor sees to it that units get into the cache.
type Executor interface {
	// Execute returns nil only if the cache holds every unit. It calls done once for each unit
	// as it finishes, from any goroutine. The units of a cell are adjacent.
	Execute(ctx context.Context, r *Runner, units []Unit, done func(Unit)) error
}

// ID names a study's parameters, whatever the experiment and the seed.
func ID(s *study.Study, p param.Table) string { return s.Name + "/" + fingerprint.Sum(s.Identity(p)) }

// Describe names a cell in a message.
func Describe(c *study.Cell) string {
	if label := c.Label(); label != c.Experiment {
		return fmt.Sprintf("experiment %s, cell %s", c.Experiment, label)
	}
	return "experiment " + c.Experiment
}
