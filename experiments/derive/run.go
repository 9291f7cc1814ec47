package derive

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/derive/internal/uncertain"
	"esrepro/experiments/formula"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// maxFurther bounds the further cells of one evaluation, since formulas can ask for exponentially many.
const maxFurther = 250_000

// A run is the state of one evaluation over its rounds.
type run struct {
	Evaluator
	sheets  map[*study.Experiment]*sheet
	groups  map[string]int // of correlated estimates, by the cell's identity and seed
	sources int            // of errors so far
	further int            // cells so far

	memo    map[memoKey]value // what is settled
	waiting map[memoKey]bool  // what is pending in this round
	wanted  []*results        // in this round
}

type memoKey struct {
	frame
	node *formula.Node
	kind memoKind
}

// A memoKind says what is remembered of a node.
type memoKind int

const (
	ofFormula memoKind = iota // its value
	ofCall                    // likewise, but kept by the call itself
	ofSweep                   // what all the places along a reduction share
)

// A sheet is an experiment with the cells that formulas have visited, its own or not.
type sheet struct {
	*study.Experiment
	sites  []*site                       // its own cells
	byKeys map[string]*site              // all, once a formula changes a key
	sweeps map[string]map[string][]*site // by the keys that they run along, and by the other keys
	firsts map[string][]*site            // the representatives for some keys
	others map[string]*sheet             // the experiments and studies that its formulas name
}

// A site is a cell with what is known of its results.
type site struct {
	*sheet
	cell      study.Cell
	estimates results
	exact     results
	facts     map[string]param.Value
	trials    map[float64]*site // of the cell's first search
}

// A frame is where a formula is evaluated.
type frame struct {
	*site
	route   route
	indices indices
}

func (s *site) frame(by route) frame { return frame{s, by, unbound} }

// results are the quantities of a site by one route.
type results struct {
	site   *site
	values map[string]value // nil until they are first read
	names  []string         // of the values, in order
	whole  bool             // no quantity is left to compute
	held   []string         // else, those that were computed
	wanted []string
}

func (v Evaluator) start() *run {
	return &run{Evaluator: v, sheets: map[*study.Experiment]*sheet{}, groups: map[string]int{},
		memo: map[memoKey]value{}, waiting: map[memoKey]bool{}}
}

func (r *run) sheet(e *study.Experiment) *sheet {
	if r.sheets[e] == nil {
		sh := &sheet{Experiment: e, others: map[string]*sheet{},
			sweeps: map[string]map[string][]*site{}, firsts: map[string][]*site{}}
		for _, c := range e.Cells {
			sh.sites = append(sh.sites, &site{sheet: sh, cell: c})
		}
		r.sheets[e] = sh
	}
	return r.sheets[e]
}

// written returns the keys and the seed of a cell as its experiment gives them.
func written(c *study.Cell) param.Table {
	if c.Written == nil {
		return c.Params.With(seedKey, param.Number(c.Seed))
	}
	return c.Written
}

// visit returns the site of a sheet that has the keys of a cell, with some changes.
func (r *run) visit(sh *sheet, c study.Cell, changes param.Table) (*site, error) {
	if r.further > maxFurther {
		return nil, errTooMany
	}
	c, err := sh.Vary(c, changes)
	if err != nil {
		return nil, err
	}
	if sh.byKeys == nil {
		sh.byKeys = map[string]*site{}
		for _, s := range sh.sites {
			sh.byKeys[written(&s.cell).Canonical()] = s
		}
	}
	id := c.Written.Canonical()
	if sh.byKeys[id] == nil {
		sh.byKeys[id] = &site{sheet: sh, cell: c}
		r.further++
	}
	return sh.byKeys[id], nil
}

var errTooMany = fmt.Errorf("the formulas need more than the limit of %d further cells", maxFurther)

// repeat calls a function on each site, and again after computing what it lacked, until it lacks nothing.
func (r *run) repeat(ctx context.Context, sites []*site, f func(i int, s *site)) error {
	for {
		for i, s := range sites {
			if err := ctx.Err(); err != nil {
				return err
			}
			f(i, s)
		}
		switch {
		case r.further > maxFurther:
			return errTooMany
		case r.wanted == nil:
			return nil
		case r.Calculator == nil:
			return errors.New("a formula needs further cells, but nothing can compute them")
		}
		if err := r.compute(ctx); err != nil {
			return err
		}
		clear(r.waiting)
	}
}

// compute gets the results that are wanted, in one batch.
func (r *run) compute(ctx context.Context) error {
	type kind struct {
		sheet *sheet
		exact bool
		only  string
	}
	batches := study.GroupBy(r.wanted, func(w *results) kind {
		slices.Sort(w.wanted)
		return kind{w.site.sheet, w == &w.site.exact, strings.Join(w.wanted, " ")}
	})
	experiments := make([]*study.Experiment, len(batches))
	for i, batch := range batches {
		w, sh := batch[0], batch[0].site.sheet
		e := &study.Experiment{Name: sh.Name, Study: sh.Study, Exact: w == &w.site.exact || sh.Study.FromData, Only: w.wanted}
		if !e.Exact {
			e.Samples, e.Precision = sh.Samples, sh.Precision
		}
		for _, w := range batch {
			c := w.site.cell
			c.Simulated, c.Exact = model.Result{}, model.Result{}
			e.Cells = append(e.Cells, c)
		}
		experiments[i] = e
	}
	if err := r.Calculator.Compute(ctx, experiments...); err != nil {
		return fmt.Errorf("experiment %s: the further cells of a formula: %w", experiments[0].Name, err)
	}
	for i, batch := range batches {
		for j, w := range batch {
			c := experiments[i].Cells[j]
			r.take(w, slices.Concat(c.Simulated.Quantities, c.Exact.Quantities), w.wanted)
			w.wanted, w.site.cell.Samples = nil, max(w.site.cell.Samples, c.Samples)
		}
	}
	r.wanted = nil
	return nil
}

// take makes sources of those quantities that were asked for, or with nil of all.
func (r *run) take(w *results, quantities []model.Quantity, only []string) {
	s, group := w.site, uncertain.ExactGroup
	if w == &s.estimates {
		id := s.Study.Name + s.Study.Identity(s.cell.Params) + strconv.FormatUint(s.cell.Seed, 10)
		if r.groups[id] == 0 {
			r.groups[id] = len(r.groups) + 1
		}
		group = r.groups[id]
	}
	asked := study.Experiment{Only: only}
	for _, q := range quantities {
		if _, taken := w.values[q.Name]; !taken && asked.Wants(q.Name) {
			w.values[q.Name], w.names = r.source(group, q), append(w.names, q.Name)
		}
	}
	w.whole, w.held = only == nil, append(w.held, only...)
}

// source returns the value of a computed quantity.
func (r *run) source(group int, q model.Quantity) value {
	if !model.Exists(q.Value) {
		if q.Note == "" {
			return value{state: missing}
		}
		return missingValue("%s: %s", q.Name, q.Note)
	}
	r.sources++
	v := value{Number: uncertain.Source(group, r.sources, q.Value, q.Error)}
	if !model.Exists(q.Error) && q.Note != "" {
		return v.noted(q.Name + ": " + q.Note)
	}
	return v
}

// results returns what a site has by one route, or nil if a declared quantity must first be computed.
func (r *run) results(s *site, exact bool, declared string) *results {
	w, loaded, ran := &s.estimates, s.cell.Simulated.Quantities, s.Samples > 0 || s.Study.FromData
	if exact {
		w, loaded, ran = &s.exact, s.cell.Exact.Quantities, s.Exact
	}
	if w.values == nil {
		if w.site, w.values = s, map[string]value{}; ran && len(loaded) > 0 {
			r.take(w, loaded, s.Only)
		}
	}
	if w.whole || slices.Contains(w.held, declared) {
		return w
	}
	if w.wanted == nil {
		r.wanted = append(r.wanted, w)
	}
	if !slices.Contains(w.wanted, declared) {
		w.wanted = append(w.wanted, declared)
	}
	return nil
}
