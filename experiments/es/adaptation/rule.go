// Package adaptation describes the rules that adapt the step size, and what theory foresees of them.
package adaptation

import (
	"math"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/es/strategy"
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
}

// NewSetting reads a cell's parameters.
func NewSetting(p param.Table) Setting {
	s := Setting{Theta: p.Float("theta"), Constrained: p.Bool("constrained")}
	s.Problem = selection.NewProblem(step.New(p.Table("steps")), p.Int("lambda"), s.Theta)
	if a := p.Table("adaptation"); a.Text("rule") == csaForm.Name {
		s.Rule = CSA{a.Float("cumulation"), a.Float("damping"), p.Float("dimension")}
	} else {
		s.Rule = Self{a.Float("tau")}
	}
	return s
}

// Resolve refuses CSA with steps that are not normal, for which its path has no yardstick.
func Resolve(p param.Table) (param.Table, error) {
	law := step.New(p.Table("steps"))
	if _, normal := law.(step.Normal); !normal && p.Table("adaptation").Text("rule") == csaForm.Name {
		return nil, param.Errorf("steps", `rule "csa" needs normal steps, not %v; rule "self" takes any law`, law)
	}
	return strategy.Resolve(p)
}

// A Forecast says what becomes of δ = −g(X)/σ.
type Forecast struct {
	Free       Walk
	Fate       Fate
	Relaxation float64 // generations
}

// Fate is where the chain spends its time.
type Fate int

// Far from the constraint, ln δ is the walk of −ln σ, so the sign of that walk's drift decides.
const (
	// Returns: σ grows when far away, which brings δ back. The chain is ergodic.
	Returns Fate = iota
	// Leaves: σ does not grow when far away. δ stays there, and Λ is the unconstrained drift.
	Leaves
	// Lingers: as Leaves, but only after more generations than can be run.
	Lingers
)

// An excursion that has a chance below e^−25 does not occur in any run.
const impassable = 25

// Forecast returns the fate of the chain and its relaxation time.
func (s Setting) Forecast() Forecast {
	p, free := s.Problem, s.Rule.Free(s.Problem)
	leaves := Forecast{free, Leaves, s.Rule.Memory()}
	if !s.Constrained {
		return leaves
	}
	constant := regime.Of(p.Law, p.Lambda, s.Theta)
	near := math.Inf(1) // the relaxation time at a constant σ
	if constant.Limit > 0 {
		near = burnin.NewFar(p).Relaxation(constant.Limit)
	}
	// With light tails, δ reaches the scale where the noise of σ outweighs the pull of the
	// constraint with a chance of about exp(−π/√(near·Variance)).
	confined := constant.Corrected && math.Pi/math.Sqrt(near*free.Variance) > impassable
	switch {
	case free.Drift <= 0 && confined:
		return Forecast{free, Lingers, s.Rule.Memory() + near}
	case free.Drift <= 0:
		return leaves
	}
	relaxation := s.Rule.Memory() + min(near, 1/free.Drift)
	if !confined {
		relaxation += free.Variance / free.Drift / free.Drift
	}
	return Forecast{free, Returns, relaxation}
}

// snapped takes a drift within its error of 0 to be 0, as symmetry makes it for λ = 2.
func (w Walk) snapped() Walk {
	if math.Abs(w.Drift) <= w.Error {
		w.Drift = 0
	}
	return w
}
