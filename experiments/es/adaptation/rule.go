// Package adaptation describes the rules that adapt the step size, and what theory foresees of them.
package adaptation

import (
	"math"

	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/internal/memo"
	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
)

// A Rule is CSA or Self.
type Rule interface {
	String() string
	// Free returns the walk of ln σ without the constraint.
	Free(p *selection.Problem) Walk
	// Memory returns the generations for which the rule's own state remembers a step.
	Memory() float64
}

// A Walk is the drift of a random walk, with a bound on its error, and roughly the growth of its
// variance, each per generation.
type Walk struct{ Drift, Error, Variance float64 }

// Key declares `adaptation`.
var Key = param.Key{
	Name: "adaptation", Symbol: "adaptation", Help: "rule that adapts σ",
	Type: param.Variant{Tag: "rule", Forms: []param.Form{csaForm, selfForm}},
}

// A Setting is a cell of es.adaptive.
type Setting struct {
	Rule        Rule
	Problem     *selection.Problem
	Theta       float64
	Constrained bool

	unconstrained string // the cell less its constraint, as canonical text
}

type keys struct {
	Steps       param.Table `key:"steps"`
	Adaptation  param.Table `key:"adaptation"`
	Dimension   float64     `key:"dimension"`
	Constrained bool        `key:"constrained"`
}

type ruleKeys struct {
	Rule       string  `key:"rule"`
	Cumulation float64 `key:"cumulation,optional"`
	Damping    float64 `key:"damping,optional"`
	Tau        float64 `key:"tau,optional"`
}

// NewSetting reads a cell's parameters.
func NewSetting(p param.Table) Setting {
	cell, problem := param.Decode[keys](p), selection.Read(p)
	s := Setting{Problem: problem, Theta: problem.Theta, Constrained: cell.Constrained}
	s.unconstrained = p.Without("theta", "constrained").Canonical()
	if r := param.Decode[ruleKeys](cell.Adaptation); r.Rule == csaForm.Name {
		s.Rule = CSA{r.Cumulation, r.Damping, cell.Dimension}
	} else {
		s.Rule, problem.Tau = Self{r.Tau}, r.Tau
	}
	return s
}

var freeWalks = memo.Table[string, Walk]{Size: 4096}

// Free returns the walk of ln σ without the constraint. Cells that differ only in their constraint share the work.
func (s Setting) Free() Walk {
	return freeWalks.Get(s.unconstrained, func() Walk { return s.Rule.Free(s.Problem) })
}

// Resolve refuses CSA with steps that are not normal, for which its path has no yardstick.
func Resolve(p param.Table) (param.Table, error) {
	cell := param.Decode[keys](p)
	law := step.New(cell.Steps)
	if _, normal := step.AsNormal(law); !normal && param.Decode[ruleKeys](cell.Adaptation).Rule == csaForm.Name {
		return nil, param.Errorf("steps", `rule "csa" needs normal steps with mean 0, not %v; rule "self" takes any law`, law)
	}
	return strategy.Resolve(p)
}

// snapped takes a drift within its error of 0 to be 0, as symmetry makes it for λ = 2.
func (w Walk) snapped() Walk {
	if math.Abs(w.Drift) <= w.Error {
		w.Drift = 0
	}
	return w
}
