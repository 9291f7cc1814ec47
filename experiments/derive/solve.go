package derive

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/derive/internal/search"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/formula"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// Solve gives the open cells of some experiments the keys that their searches find, so that they can be
// computed. A cell whose search finds nothing stays open, and a Calculator passes over it. The trials
// are exact values only, and are the same in every run, so a cache holds them all.
func (v Evaluator) Solve(ctx context.Context, experiments ...*study.Experiment) error {
	r := v.start()
	var open []*site
	for _, e := range experiments {
		if e.Searches != nil {
			open = append(open, r.sheet(e).sites...)
		}
	}
	if err := r.repeat(ctx, open, func(_ int, s *site) { r.settle(s) }); err != nil {
		return err
	}
	for _, e := range experiments {
		if e.Searches == nil {
			continue
		}
		e.Cells = make([]study.Cell, len(e.Cells))
		for i, s := range r.sheets[e].sites {
			e.Cells[i] = s.cell
		}
	}
	return nil
}

// Recall is Solve for an experiment whose results were read back from its summary, which has the keys found.
func Recall(e *study.Experiment) error {
	for i, c := range e.Cells {
		var found param.Table
		for _, s := range c.Searches {
			q := c.Exact.Quantity(s.Key.Name)
			if c.Found = append(c.Found, q); model.Exists(q.Value) {
				found = append(found, param.Field{Name: q.Name, Value: param.Number(q.Value)})
			}
		}
		if c.Open() && len(found) == len(c.Searches) {
			solved, err := e.Vary(c, found)
			if err != nil {
				return err
			}
			c = moved(c, solved)
		}
		e.Cells[i] = c
	}
	return nil
}

// moved returns a cell with the parameters of another.
func moved(c, to study.Cell) study.Cell {
	c.Params, c.Given, c.Typed, c.Searches = to.Params, to.Given, to.Typed, nil
	return c
}

// settle runs the searches of a site, as far as the results allow. The value is known if it has none left.
func (r *run) settle(s *site) value {
	if !s.cell.Open() {
		return value{}
	}
	if s.cell.Found == nil {
		if v := r.once(memoKey{frame: s.frame(exactAlways)}, func() value { return r.search(s) }); v.state == pending {
			return v
		}
	}
	if s.cell.Open() {
		return missingValue("%s was not found", s.cell.Found[0].Name)
	}
	return value{}
}

// search runs the first search of a site from its start, on the trials that earlier rounds have computed. Each
// trial runs the other searches.
func (r *run) search(s *site) value {
	task := s.cell.Searches[0]
	_, integer := task.Key.Type.(param.Integer)
	var blocked value
	problem := search.Problem{From: task.From, To: task.To, Integer: integer}
	problem.F = func(xs ...float64) (points []search.Point, ok bool) {
		for _, x := range xs {
			v := r.trial(s, task, x)
			if v.state == missing || v.state == known && (v.other != nil || !model.Exists(v.Value+v.Error())) {
				why := v.noted("there is no exact value").notes[0]
				v = missingValue("not found: at %v, %s", exhibit.Number(x), why)
			}
			blocked, _ = obstacle(blocked, v)
			points = append(points, search.Point{X: x, Y: v.Value, Error: v.Error()})
		}
		return points, blocked.state == known
	}
	find := search.Maximum
	if task.Goal == study.Solve {
		find = search.Root
	}
	result := find(problem)
	if blocked.state > missing {
		return blocked
	}
	q := model.Quantity{Name: task.Key.Name, Value: result.X, Error: result.Error, Note: describe(task, result)}
	if result.Status == search.Found || result.Status == search.AtEnd {
		at := s.trials[result.X]
		s.cell = moved(s.cell, at.cell)
		s.cell.Found = append([]model.Quantity{q}, spread(s, result)...)
		return value{}
	}
	for _, open := range s.cell.Searches {
		s.cell.Found = append(s.cell.Found, model.Missing(open.Key.Name, q.Note+strings.Join(blocked.notes, "")))
	}
	return value{}
}

// spread returns what the later searches found at the result of the first. Their errors grow by as much as
// they move between the trials that enclose it.
func spread(s *site, result search.Result) []model.Quantity {
	found := slices.Clone(s.trials[result.X].cell.Found)
	for i, q := range found {
		for x, trial := range s.trials {
			if math.Abs(x-result.X) <= result.Error && !trial.cell.Open() {
				other := trial.cell.Found[i]
				found[i].Error = max(found[i].Error, math.Abs(other.Value-q.Value)+other.Error)
			}
		}
	}
	return found
}

// trial returns the value whose root or maximum is sought, with the key at x.
func (r *run) trial(s *site, task study.Search, x float64) value {
	if s.trials[x] == nil {
		at, err := r.visit(s.sheet, s.cell, param.Table{{Name: task.Key.Name, Value: param.Number(x)}})
		if err != nil {
			return missingValue("%v", err)
		}
		if s.trials == nil {
			s.trials = map[float64]*site{}
		}
		s.trials[x] = at
	}
	at := s.trials[x].frame(exactAlways)
	if v, blocked := obstacle(r.settle(at.site)); blocked {
		return v
	}
	return r.once(memoKey{at, task.Formula, ofFormula}, func() value { return r.eval(at, objective(task)) })
}

// objective returns the formula whose root or maximum a search seeks.
func objective(task study.Search) *formula.Node {
	switch f := task.Formula; {
	case task.Goal == study.Minimize:
		return &formula.Node{Kind: formula.Call, Name: "neg", Args: []*formula.Node{f}}
	case task.Goal == study.Solve && f.IsComparison():
		return &formula.Node{Kind: formula.Call, Name: "-", Args: f.Args}
	}
	return task.Formula
}

// describe returns the note on the result of a search.
func describe(task study.Search, result search.Result) string {
	f := brief(task.Formula)
	interval := fmt.Sprintf("from %v to %v", exhibit.Number(task.From), exhibit.Number(task.To))
	_, integer := task.Key.Type.(param.Integer)
	switch result.Status {
	case search.NoSignChange:
		return fmt.Sprintf("no sign change of %s %s", brief(objective(task)), interval)
	case search.Jump:
		return fmt.Sprintf("no root: %s changes sign by a jump at %v", brief(objective(task)), exhibit.Number(result.X))
	case search.Flat:
		return fmt.Sprintf("not found: %s does not change beyond its error %s", f, interval)
	case search.AtEnd:
		return fmt.Sprintf("the optimum is at an end of the interval %s, and a better value may lie beyond", interval)
	case search.Stopped:
		return ""
	case search.Found:
		if integer && task.Goal == study.Solve {
			return fmt.Sprintf("the first integer at which %s has changed sign", brief(objective(task)))
		}
	}
	return task.Describe(nil)
}
