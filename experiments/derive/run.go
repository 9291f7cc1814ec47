package derive

import (
	"context"
	"errors"
	"fmt"

	"esrepro/experiments/formula"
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
	reached []*site           // those that a quantity was read of, in that order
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
	further   bool // it is none of the sheet's own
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
		sh.byKeys[id] = &site{sheet: sh, cell: c, further: true}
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
