package adaptation

import (
	"math"

	"esrepro/experiments/es/burnin"
	"esrepro/experiments/es/regime"
)

// A Forecast says what becomes of δ = −g(X)/σ in a run that starts at the constraint.
type Forecast struct {
	Free       Walk
	Fate       Fate
	Relaxation float64 // generations
	Gone       float64 // a δ at which a chain that lingers has left the constraint
}

// Fate is where the chain spends its time.
type Fate int

// Far from the constraint, ln δ is the walk of −ln σ, so the sign of that walk's drift decides.
const (
	// Returns: σ grows when far away, which brings δ back. The chain is ergodic.
	Returns Fate = iota
	// Leaves: σ does not grow when far away, and δ soon gets there. Λ is the unconstrained drift.
	Leaves
	// Lingers: σ does not grow when far away, but the constraint may hold δ for longer than any run.
	// Only a run can tell.
	Lingers
)

// With light tails, δ reaches the scale where the noise of σ outweighs the pull of the constraint with a
// chance of about exp(−barrier), where barrier = π/√(relaxation time at a constant σ × variance of the walk).
const (
	impassable = 25  // no run passes it
	slight     = 1.5 // every run does within some ten generations
)

// brief bounds the generations in which the walk's drift must prevail, for δ to count as gone for good.
const brief = 1000

// Forecast returns the fate of the chain and its relaxation time.
func (s Setting) Forecast() Forecast {
	p, free, memory := s.Problem, s.Free(), s.Rule.Memory()
	leaves := Forecast{Free: free, Fate: Leaves, Relaxation: memory}
	if !s.Constrained {
		return leaves
	}
	constant, far := regime.For(p.Law, p.Strategy, p.Theta), burnin.NewFar(p)
	near := math.Inf(1) // the relaxation time at a constant σ
	if constant.Limit > 0 {
		near = far.Relaxation(constant.Limit)
	}
	barrier, excursion := math.Pi/math.Sqrt(near*free.Variance), free.Variance/free.Drift/free.Drift
	switch {
	case free.Drift > 0:
		relaxation := memory + min(near, 1/free.Drift)
		if !(constant.Corrected && barrier > impassable) {
			relaxation += excursion
		}
		return Forecast{Free: free, Fate: Returns, Relaxation: relaxation + (constant.Wait - 1)}
	case constant.Escapes || barrier < slight && excursion < brief && constant.Wait < brief:
		return leaves
	}
	const typicalDistances = 100
	near = min(near, max(1, 1/free.Variance)) // by then the noise of σ has moved δ
	return Forecast{free, Lingers, memory + near + (constant.Wait - 1), typicalDistances * far.Scale() * (1 + near)}
}
