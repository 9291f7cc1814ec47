package execute

import (
	"cmp"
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

// Routes are the fingerprints of a study's two routes, each empty if the study lacks it.
type Routes struct {
	Simulation string `json:"simulation,omitempty"`
	Exact      string `json:"exact,omitempty"`
}

// A Runner finds and computes units. It is safe for concurrent use.
type Runner struct {
	Cache *cache.Store
	// Sources are the fingerprints of each study of the first experiments. Keys cover the toolchain as well.
	Sources map[string]Routes

	code       *fingerprint.Code
	workers    chan struct{} // holds a token for each unit that is being computed
	simulators recent

	mu    sync.RWMutex
	cells map[string]cell // by ID
	ids   map[origin]string
}

// An origin tells a table of parameters by its address. Tables never change, and the copies of a cell share theirs.
type origin struct {
	study  string
	first  *param.Field
	fields int
}

func originOf(study string, p param.Table) origin {
	if len(p) == 0 {
		return origin{study: study}
	}
	return origin{study, &p[0], len(p)}
}

// A cell is what the units of one ID share.
type cell struct {
	study   *study.Study
	params  param.Table
	code    Routes
	subject string
}

// NewRunner returns a runner that knows some experiments, and computes at most jobs units at a time.
func NewRunner(dir cache.Dir, code *fingerprint.Code, jobs int, experiments []*study.Experiment) (*Runner, error) {
	r := &Runner{
		Cache: cache.Open(dir), Sources: map[string]Routes{}, code: code, ids: map[origin]string{},
		workers: make(chan struct{}, jobs), cells: map[string]cell{},
	}
	for _, e := range experiments {
		_, err := r.Add(e)
		if err == nil {
			r.Sources[e.Study.Name], err = routes(code, e.Study)
		}
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Add makes an experiment's cells known, and returns their IDs.
func (r *Runner) Add(e *study.Experiment) ([]string, error) {
	format, errFormat := r.code.Of(fingerprint.PackageOf(cache.In))
	sources, err := routes(r.code, e.Study)
	if err = cmp.Or(err, errFormat); err != nil {
		return nil, err
	}
	key := func(sources string) string { return fingerprint.Sum(sources, format, fingerprint.ThisBuild().Go)[:16] }
	keys, ids := Routes{key(sources.Simulation), key(sources.Exact)}, make([]string, len(e.Cells))
	r.mu.Lock()
	defer r.mu.Unlock()
	for i := range e.Cells {
		c := &e.Cells[i]
		from := originOf(e.Study.Name, c.Params)
		if ids[i] = r.ids[from]; ids[i] != "" {
			continue
		}
		ids[i] = ID(e.Study, c.Params)
		r.ids[from] = ids[i]
		if _, known := r.cells[ids[i]]; !known {
			r.cells[ids[i]] = cell{e.Study, c.Params, keys, Describe(c)}
		}
	}
	return ids, nil
}

func routes(code *fingerprint.Code, s *study.Study) (Routes, error) {
	simulation, errSimulation := code.OfFunctions(s.Simulator)
	exact, errExact := code.OfFunctions(s.Exact, s.ExactOnly)
	return Routes{simulation, exact}, cmp.Or(errSimulation, errExact)
}

func (r *Runner) cell(id string) cell {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.cells[id]
}

// ID returns the ID of a cell that has been added.
func (r *Runner) ID(c *study.Cell) string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.ids[originOf(c.Study, c.Params)]
}

// Shelf returns where the cache keeps a unit, with the others of its cell and route.
func (r *Runner) Shelf(u Unit) cache.Shelf {
	code := r.cell(u.Cell).code
	if u.Chunk == Exact {
		return cache.ExactShelf(u.Cell, code.Exact)
	}
	return cache.SimulationShelf(u.Cell, u.Seed, code.Simulation)
}

// Entry returns the name of a unit in the cache.
func (r *Runner) Entry(u Unit) cache.Name {
	if u.Chunk == Exact {
		return r.Shelf(u).Values(u.Only)
	}
	return r.Shelf(u).Chunk(u.Chunk)
}

// Watch returns a function that looks at the cache, and whose result tells the units that were there
// and whole. A later look reads only what is new.
func (r *Runner) Watch() (look func(context.Context) (holds func(Unit) bool)) {
	shelves := map[cache.Shelf]*cache.Chunks{}
	return func(ctx context.Context) func(Unit) bool {
		updated := map[cache.Shelf]bool{}
		return func(u Unit) bool {
			shelf := r.Shelf(u)
			switch {
			case ctx.Err() != nil:
				return false
			case u.Chunk == Exact:
				return r.Cache.Check(r.Entry(u)) == nil
			case shelves[shelf] == nil:
				shelves[shelf] = r.Cache.Chunks(shelf)
			case !updated[shelf]:
				shelves[shelf].Update(ctx)
			}
			updated[shelf] = true
			return shelves[shelf].Has(ctx, u.Chunk)
		}
	}
}

// run computes a unit into the cache. Whatever a study returns after its context has ended may be
// partial, and stays out.
func (r *Runner) run(ctx context.Context, u Unit, simulator func() (model.Simulator, error), shelf sync.Locker) error {
	c := r.cell(u.Cell)
	if c.study == nil {
		return fmt.Errorf("the config has no cell %s", u.Cell)
	}
	select {
	case r.workers <- struct{}{}:
		defer func() { <-r.workers }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return parallel.Guard(c.subject, func() error {
		if u.Chunk == Exact {
			result, err := c.exact(ctx, u.Only)
			if err = cmp.Or(ctx.Err(), err); err != nil {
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
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		shelf.Lock()
		defer shelf.Unlock()
		return r.Cache.AddChunk(r.Shelf(u), u.Chunk, stats)
	})
}

func (c cell) exact(ctx context.Context, only string) (model.Result, error) {
	if only != "" {
		return c.study.ExactOnly(ctx, c.params, strings.Fields(only))
	}
	return c.study.Exact(ctx, c.params)
}
