package derive

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/derive/internal/uncertain"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// results are the quantities of a site by one route.
type results struct {
	site   *site
	values map[string]value // nil until they are first read
	taken  []model.Quantity // the same, in order
	whole  bool             // no quantity is left to compute
	held   []string         // else, those that were computed
	wanted []string
}

// results returns what a site has by one route, or nil if a declared quantity must first be computed.
func (r *run) results(s *site, exact bool, declared string) *results {
	w, loaded, ran := &s.estimates, s.cell.Simulated.Quantities, s.Samples > 0 || s.Study.FromData
	if exact {
		w, loaded, ran = &s.exact, s.cell.Exact.Quantities, s.Exact
	}
	if s.estimates.values == nil && s.exact.values == nil {
		r.reached = append(r.reached, s)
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

// beyond returns the cells that were read, but for those of one experiment, with the results that were read.
func (r *run) beyond(e *study.Experiment) (further []*study.Experiment) {
	others := slices.DeleteFunc(slices.Clone(r.reached), func(s *site) bool { return s.Experiment == e && !s.further })
	for _, sites := range study.GroupBy(others, func(s *site) *sheet { return s.sheet }) {
		part := &study.Experiment{Name: sites[0].Name, Study: sites[0].Study}
		for _, s := range sites {
			c := s.cell
			c.Simulated, c.Exact = model.Result{Quantities: s.estimates.taken}, model.Result{Quantities: s.exact.taken}
			part.Cells = append(part.Cells, c)
		}
		further = append(further, part)
	}
	return further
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
			w.values[q.Name], w.taken = r.source(group, q), append(w.taken, q)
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
