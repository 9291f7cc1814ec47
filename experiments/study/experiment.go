package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// An Experiment is one [[experiment]] of the config, with its sweeps expanded to cells.
type Experiment struct {
	Name      string
	Title     string // the user's text; may be empty
	Study     *Study
	Claims    []string
	Samples   int64   // asked for in each cell; 0 for exact values only
	Precision float64 // 0 if not set
	Effort    float64 // by which Samples has been scaled; 0 if it has not
	Exact     bool
	Only      []string          // the study's quantities that are wanted, with no curves; nil for everything
	Figure    exhibit.View      // the study's, overlaid with the experiment's `figure`
	Tables    []exhibit.Listing // nil for the default table
	Swept     []param.Key       // the summary's leading columns, named by their path: "steps.nu"
	Dependent []string          // the paths of the keys that are formulas and not swept: the summary's next columns
	Fixed     []Setting         // the study's keys that are not swept, as typed
	Cells     []Cell
	Derived   []Derived
	Searches  []Search      // all that its cells have
	Further   []*Experiment // the other cells that Derived has read, with what it read of them
	Config    Config        // nil if it was not read from one
	Published *Published    // nil if it checks no printed table
}

// A Setting is the value of one key as the user gave it, without defaults.
type Setting struct {
	Key   string
	Value param.Value // nil where a cell lacks the key, as a normal law lacks steps.nu
	Label string      // for readers: "λ = 5", "student". It leaves out nested keys that are swept.
}

// A Cell is one point of an experiment's grid. The pipeline fills in its results.
type Cell struct {
	Experiment string
	Study      string
	Params     param.Table // resolved: equal cells have equal Params
	Seed       uint64
	Settings   []Setting  // one for each of the experiment's Swept
	Typed      string     // the study's keys and the seed as lines of TOML, enough to recompute the cell
	Printed    []Printed  // what the experiment's Published table gives for this cell
	Declared   []Quantity // the Quantities of its experiment; nil if they are not known
	// Twins are the later points of the grid that resolve to this cell, as Frank(0) does to Clayton(0).
	Twins []Cell

	// Written holds the keys and the seed as the user gave them, without defaults. Given is the same with numbers
	// in place of formulas and searches.
	Written, Given param.Table
	Searches       []Search         // those still open
	Found          []model.Quantity // what the others found

	Samples   int64 // how many ran
	Simulated model.Result
	Exact     model.Result
}

// Label names the cell among those of its experiment.
func (c Cell) Label() string { return cmp.Or(Label(c.Settings), c.Experiment) }

// WithTwins returns the experiment with a cell for each point of its grid: after its own cells come their Twins,
// with the same results of the study. They have no derived quantities, since those may read the keys as typed.
func (e *Experiment) WithTwins() *Experiment {
	ofStudy := func(r model.Result) model.Result {
		r.Quantities = slices.DeleteFunc(slices.Clone(r.Quantities), func(q model.Quantity) bool {
			return position(e.Study.Quantities, q.Name) == len(e.Study.Quantities)
		})
		return r
	}
	whole := *e
	whole.Cells = slices.Clone(e.Cells)
	for _, c := range e.Cells {
		for _, twin := range c.Twins {
			twin.Samples, twin.Simulated, twin.Exact = c.Samples, ofStudy(c.Simulated), ofStudy(c.Exact)
			whole.Cells = append(whole.Cells, twin)
		}
	}
	return &whole
}

// A Row is one quantity by both routes. Absent numbers are model.None.
type Row struct {
	Quantity          string
	Estimate, Stderr  float64
	Exact, ExactError float64
	Note              string
}

// Row returns the named quantity. It panics on a name that is not declared, since that is a slip in the caller
// that would otherwise pass for a value that is missing.
func (c Cell) Row(name string) Row {
	if c.Declared != nil && position(c.Declared, name) == len(c.Declared) {
		panic(fmt.Sprintf("experiment %s of %s declares no quantity %q", c.Experiment, c.Study, name))
	}
	return Merge(c.Simulated.Quantity(name), c.Exact.Quantity(name))
}

// Disagrees reports whether the routes differ by more than 5 standard errors.
func (r Row) Disagrees() bool {
	rounding := 1e-12 * math.Abs(r.Exact)
	return math.Abs(r.Estimate-r.Exact) > 5*r.Stderr+r.ExactError+rounding
}

// Merge returns the row of a quantity, from its two routes.
func Merge(simulated, exact model.Quantity) Row {
	note := simulated.Note
	switch {
	case note == "":
		note = exact.Note
	case exact.Note != "" && exact.Note != note:
		note += "; " + exact.Note
	}
	return Row{simulated.Name, simulated.Value, simulated.Error, exact.Value, exact.Error, note}
}

// Rows returns every quantity of a cell, in the order that the study declares.
func (s *Study) Rows(c Cell) []Row {
	type routes struct{ simulated, exact model.Quantity }
	found := map[string]*routes{}
	groups := make([][]*routes, len(s.Quantities)+1) // the last holds undeclared names
	at := func(name string) *routes {
		if found[name] == nil {
			found[name] = &routes{model.Missing(name, ""), model.Missing(name, "")}
			i := position(s.Quantities, name)
			groups[i] = append(groups[i], found[name])
		}
		return found[name]
	}
	for _, q := range c.Simulated.Quantities {
		at(q.Name).simulated = q
	}
	for _, q := range c.Exact.Quantities {
		at(q.Name).exact = q
	}
	rows := make([]Row, 0, len(found))
	for _, group := range groups {
		for _, r := range group {
			rows = append(rows, Merge(r.simulated, r.exact))
		}
	}
	return rows
}

// Quantity returns the declaration that covers a name, or a bare one if none does.
func (s *Study) Quantity(name string) Quantity { return declaration(s.Quantities, name) }

func declaration(quantities []Quantity, name string) Quantity {
	if i := position(quantities, name); i < len(quantities) {
		return quantities[i]
	}
	return Quantity{Name: name, Symbol: name}
}

func position(quantities []Quantity, name string) int {
	for i, q := range quantities {
		if Declares(q.Name, name) {
			return i
		}
	}
	return len(quantities)
}
