// Package execute computes chunks and exact values into the cache, here or wherever an Executor sends them.
package execute

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/fingerprint"
	"esrepro/pipeline/internal/parallel"
)

// A Unit is one chunk of a cell, or its exact values. It means the same to every process that has
// the same binary and config.
type Unit struct {
	Cell  string  `json:"cell"` // as given by ID
	Seed  uint64  `json:"seed"`
	Chunk int     `json:"chunk"` // an index, or Exact
	Only  string  `json:"only"`  // the exact quantities wanted, between blanks; empty for all
	Cost  float64 `json:"cost"`  // roughly nanoseconds
}

// Exact is the Chunk of the unit that computes a cell's exact values. Its Seed is 0.
const Exact = -1

// An Executor sees to it that units get into the cache.
type Executor interface {
	// Execute returns nil only if r.Check passes for every unit. It calls done once for each unit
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

// Routes are the fingerprints of a study's two routes, each empty if the study lacks it.
type Routes struct {
	Simulation string `json:"simulation,omitempty"`
	Exact      string `json:"exact,omitempty"`
}

// A Runner finds and computes units. It is safe for concurrent use.
type Runner struct {
	Cache cache.Dir
	// Sources are the fingerprints of each study's sources. Keys cover the toolchain as well.
	Sources map[string]Routes

	code       *fingerprint.Code
	ids        map[*study.Cell]string
	cells      sync.Map // of each ID that Add has seen
	workers    chan struct{}
	running    sync.Map // a mutex for each entry that is being computed
	simulators recent
}

// A cell is what the units of one ID share.
type cell struct {
	study   *study.Study
	params  param.Table
	code    Routes
	subject string
}

// NewRunner returns a runner that knows some experiments, and computes at most jobs units at a time.
func NewRunner(dir cache.Dir, code *fingerprint.Code, jobs int, experiments []*study.Experiment) (r *Runner, err error) {
	r = &Runner{Cache: dir, Sources: map[string]Routes{}, code: code, ids: map[*study.Cell]string{}, workers: make(chan struct{}, jobs)}
	for _, e := range experiments {
		if r.Sources[e.Study.Name], err = routes(code, e.Study); err != nil {
			return nil, err
		}
		ids, err := r.Add(e)
		if err != nil {
			return nil, err
		}
		for i, id := range ids {
			r.ids[&e.Cells[i]] = id
		}
	}
	return r, nil
}

// Add makes an experiment's cells known, and returns their IDs.
func (r *Runner) Add(e *study.Experiment) ([]string, error) {
	format, err := r.code.Of(fingerprint.PackageOf(cache.In))
	if err != nil {
		return nil, err
	}
	key := func(sources string) string {
		build := fingerprint.ThisBuild()
		return fingerprint.Sum(sources, format, build.Go, build.Gonum())[:16]
	}
	sources, err := routes(r.code, e.Study)
	keys, ids := Routes{key(sources.Simulation), key(sources.Exact)}, make([]string, len(e.Cells))
	for i := range e.Cells {
		c := &e.Cells[i]
		ids[i] = ID(e.Study, c.Params)
		r.cells.LoadOrStore(ids[i], cell{e.Study, c.Params, keys, Describe(c)})
	}
	return ids, err
}

func (r *Runner) cell(id string) cell {
	c, _ := r.cells.Load(id)
	known, _ := c.(cell)
	return known
}

func routes(code *fingerprint.Code, s *study.Study) (r Routes, err error) {
	if s.Simulator != nil {
		r.Simulation, err = code.Of(fingerprint.PackageOf(s.Simulator))
	}
	if s.Exact != nil && err == nil {
		packages := []string{fingerprint.PackageOf(s.Exact)}
		if s.ExactOnly != nil {
			packages = append(packages, fingerprint.PackageOf(s.ExactOnly))
		}
		r.Exact, err = code.Of(packages...)
	}
	return r, err
}

// ID returns the ID of a cell of the runner's first experiments.
func (r *Runner) ID(c *study.Cell) string { return r.ids[c] }

// Shelf returns where the cache keeps a unit, with the others of its cell and route.
func (r *Runner) Shelf(u Unit) cache.Shelf {
	code := r.cell(u.Cell).code
	if u.Chunk == Exact {
		return cache.ExactShelf(u.Cell, code.Exact)
	}
	return cache.SimulationShelf(u.Cell, u.Seed, code.Simulation)
}

// Entry returns the cache entry that holds a unit.
func (r *Runner) Entry(u Unit) cache.Name {
	if u.Chunk == Exact {
		return r.Shelf(u).Values(u.Only)
	}
	return r.Shelf(u).Chunk(u.Chunk)
}

// Check returns nil if the cache holds a unit with the right checksum.
func (r *Runner) Check(u Unit) error { return r.Cache.Check(r.Entry(u)) }

// run computes a unit into the cache. A chunk takes the simulator of its cell.
func (r *Runner) run(ctx context.Context, u Unit, simulator func() (model.Simulator, error)) error {
	c := r.cell(u.Cell)
	if c.study == nil {
		return fmt.Errorf("the config has no cell %s", u.Cell)
	}
	mu, shared := r.running.LoadOrStore(r.Entry(u), new(sync.Mutex))
	mu.(*sync.Mutex).Lock()
	defer mu.(*sync.Mutex).Unlock()
	defer r.running.Delete(r.Entry(u))
	if shared && r.Check(u) == nil {
		return nil
	}
	r.workers <- struct{}{}
	defer func() { <-r.workers }()
	return parallel.Guard(c.subject, func() error {
		if u.Chunk == Exact {
			result, err := c.exact(ctx, u.Only)
			if err = orInterrupted(ctx, err); err != nil {
				return err
			}
			return r.Cache.WriteResult(r.Entry(u), result, cache.Extent{})
		}
		sim, err := simulator()
		if err != nil {
			return err
		}
		seed := random.NewSeed(u.Seed, c.study.Name+c.study.Identity(c.params), u.Chunk)
		stats, err := sim.Simulate(ctx, model.Chunk{Index: u.Chunk, Samples: sim.Chunking().Size(u.Chunk), Seed: seed})
		if err = orInterrupted(ctx, err); err != nil {
			return err
		}
		return r.Cache.WriteStats(r.Entry(u), stats)
	})
}

func (c cell) exact(ctx context.Context, only string) (model.Result, error) {
	if only != "" {
		return c.study.ExactOnly(ctx, c.params, strings.Fields(only))
	}
	return c.study.Exact(ctx, c.params)
}

// orInterrupted keeps out of the cache whatever a study returns after its context has ended, since
// that may be partial.
func orInterrupted(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}
