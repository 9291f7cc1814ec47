package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/formula"
	"esrepro/experiments/param"
)

// A Derived quantity is a formula with a name. The name has the indices that the formula leaves free.
type Derived struct {
	Name    string
	Formula *formula.Node
}

// A Goal is what a Search asks of its formula.
type Goal string

// The goals.
const (
	Solve    Goal = "solve"
	Maximize Goal = "maximize"
	Minimize Goal = "minimize"
)

// A Search is the value of a key that is found on the exact route: { solve = "rate", from = 0.05, to = 1 }.
type Search struct {
	Key      param.Key // named by its path
	Goal     Goal
	Formula  *formula.Node
	From, To float64 // From < To
}

func (s Search) String() string {
	text := param.Text(s.Formula.String())
	return fmt.Sprintf("{ %s = %v, from = %v, to = %v }", s.Goal, text, param.Number(s.From), param.Number(s.To))
}

// Canonical implements param.Value.
func (s Search) Canonical() string { return s.String() }

// Describe says what the search finds, with symbols in place of names: "where rate = 0".
func (s Search) Describe(symbol func(name string) string) string {
	switch text := s.Formula.Pretty(symbol); {
	case s.Goal == Maximize:
		return "where " + text + " is greatest"
	case s.Goal == Minimize:
		return "where " + text + " is least"
	case s.Formula.IsComparison():
		return "where " + text
	default:
		return "where " + text + " = 0"
	}
}

// Open reports whether a key of the cell is yet to be found. Its Params are then provisional.
func (c Cell) Open() bool { return len(c.Searches) > 0 }

// Columns returns the paths of the keys that lead each row of the summary.
func (e *Experiment) Columns() []string {
	paths := make([]string, len(e.Swept))
	for i, key := range e.Swept {
		paths[i] = key.Name
	}
	return append(paths, e.Dependent...)
}

// Values returns what a cell has under the Columns. A key that it lacks, or that waits for a search, is nil.
func (e *Experiment) Values(c Cell) []param.Value {
	values := make([]param.Value, len(c.Settings)+len(e.Dependent))
	for i, s := range c.Settings {
		values[i] = s.Value
	}
	for i, path := range e.Dependent {
		if !c.Open() {
			values[len(c.Settings)+i] = param.Find(e.Study.Keys, c.Given, path)
		}
	}
	return values
}

// A Config is what experiments were read from. It is safe for concurrent use.
type Config interface {
	// Study returns the study with a name, or nil.
	Study(name string) *Study
	// Experiments returns its experiments, without results.
	Experiments() []*Experiment
	// Vary returns the cell of a study that has the keys of another cell, as far as the study declares them,
	// with some changes.
	Vary(s *Study, c Cell, changes param.Table) (Cell, error)
}

// Vary returns a cell with some keys changed, without results. A change is named by its path, as "steps.nu".
// The cell is validated and resolved as in the config: keys that are formulas follow, and searches are open again.
func (e *Experiment) Vary(c Cell, changes param.Table) (Cell, error) {
	if e.Config == nil {
		return Cell{}, errors.New("the experiment was not read from a config, so its keys cannot be changed")
	}
	return e.Config.Vary(e.Study, c, changes)
}

// Scaled returns a copy of an experiment of the config with its samples multiplied by an effort.
func (e *Experiment) Scaled(effort float64) *Experiment {
	c := *e
	if c.Effort = effort; e.Samples > 0 {
		c.Samples = int64(min(max(math.Round(float64(e.Samples)*effort), 1), MaxSamples))
	}
	return &c
}

// MaxSamples keeps the count of a cell's samples within an int64, after rounding up to chunks.
const MaxSamples = 4e18

// Wants reports whether the experiment computes and reports a quantity of its study.
func (e *Experiment) Wants(name string) bool {
	return e.Only == nil || slices.ContainsFunc(e.Only, func(wanted string) bool { return Declares(wanted, name) })
}

// Need makes the experiment want some quantities of its study. It passes over other names.
func (e *Experiment) Need(names ...string) {
	for _, name := range names {
		if !e.Wants(name) && position(e.Study.Quantities, name) < len(e.Study.Quantities) {
			e.Only = append(slices.Clip(e.Only), name)
		}
	}
}

// Quantities declares all the rows that the cells may have: the study's, the keys that are found, and those derived.
func (e *Experiment) Quantities() []Quantity {
	all := slices.Clip(e.Study.Quantities)
	for _, s := range e.Searches {
		if !slices.ContainsFunc(all, func(q Quantity) bool { return q.Name == s.Key.Name }) {
			all = append(all, Quantity{Name: s.Key.Name, Symbol: s.Key.Symbol, Help: s.Describe(nil)})
		}
	}
	for _, d := range e.Derived {
		all = append(all, Quantity{Name: d.Name, Symbol: d.Name, Help: d.Formula.Pretty(nil)})
	}
	return all
}

// Quantity returns the one of its Quantities that covers a name, or a bare one if none does.
func (e *Experiment) Quantity(name string) Quantity { return declaration(e.Quantities(), name) }

// Symbol returns how a name in a formula is shown to a reader, or "" if it has no symbol.
func (e *Experiment) Symbol(name string) string {
	if i := slices.IndexFunc(e.Study.Quantities, func(q Quantity) bool { return q.Name == name }); i >= 0 {
		return e.Study.Quantities[i].Symbol
	}
	if keys := param.Declared(e.Study.Keys, name); len(keys) > 0 && !strings.ContainsAny(name, "0123456789") {
		return keys[0].Symbol
	}
	if i := slices.IndexFunc(e.Study.Facts, func(f Fact) bool { return f.Name == name }); i >= 0 {
		return cmp.Or(e.Study.Facts[i].Symbol, name)
	}
	return ""
}
