// Package regime decides, from the step law, the strategy and θ alone, how the chain of distances δ_t behaves
// and which of its averages have a mean and a standard error.
package regime

import (
	"math"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/law/step"
)

// Kind is what Proposition 2, with its tail condition corrected, says of a chain. Its drift
// argument carries over to the other strategies, with their own limit and tails.
type Kind string

// The kinds.
const (
	Geometric    Kind = "geometrically ergodic"
	Ergodic      Kind = "ergodic"
	NotErgodic   Kind = "not ergodic"
	InfiniteRate Kind = "infinite rate"
	NotCovered   Kind = "not covered by the theory"
	Stuck        Kind = "no feasible step"
	Stalled      Kind = "stalls at the constraint"
)

// A Regime describes one chain.
type Regime struct {
	Kind Kind
	Tails
	Boundary

	// Limit is the limit in (15), E g(M*) without the constraint, roughly but with a
	// sure sign. It may be +Inf, and is NaN where it is undefined or its sign is in doubt.
	Limit float64
	// Stationary says that a stationary law exists, which it can outside the theory, and Escapes
	// that δ_t drifts away. With neither, the chain has no drift or its fate is unknown.
	Stationary, Escapes bool

	Rate, MeanDelta, Draws, MeanM2, MeanSquare, DeltaRate Moment
	// Excursion is the time away from the constraint, whose tail is that of the average of any bounded function of δ.
	Excursion Moment
}

// A Moment says what is known of the long-run average of some quantity.
type Moment struct {
	Finite bool // it tends to a finite value
	Stderr bool // a central limit theorem holds for it
	// Index is the tail index of the independent terms of the average, which are the sums over
	// excursions from the constraint. It is +Inf for light tails.
	Index  float64
	Reason string // why there is no value or no standard error
}

// A wait for more draws or generations than this counts as endless.
const forever = 1e9

// Of returns the regime of the paper's chain.
func Of(law step.Law, lambda int, theta float64) Regime {
	return For(law, strategy.Paper(lambda), theta)
}

// For returns the regime of the chain of any strategy. It takes microseconds, or a fraction of a
// millisecond for a copula with dependence.
func For(law step.Law, s strategy.Strategy, theta float64) Regime {
	shape := law.Shape()
	r := Regime{Tails: tailsOf(law, shape, s, theta), Boundary: BoundaryOf(law, s, theta), Limit: math.NaN()}
	switch {
	case r.Up > 1 && r.Down > 1:
		r.Limit = limit(law, shape, s, theta, min(r.Up, r.Down))
	case r.Up > 1:
		r.Limit = math.Inf(1)
	}
	r.Hypotheses.Drift = marginal.Known(r.Limit > 0 && r.Down > 1)
	if math.IsNaN(r.Limit) && r.Up > 1 {
		r.Hypotheses.Drift = marginal.Unknown
	}
	if !(r.Limit <= 0) {
		r.repair(law, s, theta)
	}

	spherical := shape.Elliptical && shape.Slope == 0
	switch {
	case s.Handling == strategy.Resample && r.Feasible < 1/forever:
		r.withhold(Stuck, "practically no step is feasible at the constraint, so resampling would not end")
	case r.Wait > forever:
		r.withhold(Stalled, "practically no step at the constraint is both feasible and better, so the parent stays")
	case math.IsNaN(r.Up + r.Down + r.X + r.Y + r.Repaired):
		r.withhold(NotCovered, "the tails of the steps could not be decided, so no average is known to exist")
	case r.Limit > 0 && r.Up > 1 || r.Down <= 1 && r.Up > r.Down:
		r.settle()
	case r.Limit <= 0:
		r.escape()
	case spherical:
		r.withhold(InfiniteRate, "the steps have no mean, and δ has no stationary law")
		r.Rate.Reason = "infinite: the selected step has no mean"
	case r.Up > 1:
		r.withhold(NotCovered, "the limit in (15) is too near 0 to tell whether a stationary law exists")
	default:
		r.withhold(NotCovered, "steps away from the constraint have no mean, so no stationary law is known to exist")
	}
	if s.Handling != strategy.Resample && r.Draws.Finite {
		r.Draws = r.moment(math.Inf(1), "") // it is 1
	}
	return r
}

// Return is the power of a distance in the time it takes to come back from it: 1 with a finite
// drift, and less where single steps cover the way.
func (r Regime) Return() float64 { return min(r.Down, 1) }

// settle fills in a chain that has a stationary law. A jump to a distance d starts an excursion of
// d^Return generations, in which δ is of order d and the steps add up to order d.
func (r *Regime) settle() {
	r.Stationary = true
	switch {
	case !r.Integrable:
		r.Kind = NotCovered
	case r.Corrected:
		r.Kind = Geometric
	default:
		r.Kind = Ergodic
	}
	r.Rate = r.moment(min(r.Up, r.Repaired), "does not exist: the selected step has no mean")
	r.MeanM2 = r.Rate
	r.Excursion = r.moment(r.Up/r.Return(), "")
	r.Draws = r.Excursion
	r.MeanDelta = r.moment(r.Up/(1+r.Return()), "infinite: the stationary law of δ has too heavy a tail")
	r.MeanSquare = r.moment(min(r.Up, r.Repaired)/2, noSquare)
	r.DeltaRate = r.moment(r.Up-r.Return(), "")
	r.DeltaRate.Finite, r.DeltaRate.Reason = true, ""
	if !r.DeltaRate.Stderr {
		r.DeltaRate.Reason = noVariance
	}
}

// escape fills in a chain that leaves the constraint, so that its selected steps become independent.
func (r *Regime) escape() {
	r.Kind, r.Escapes = NotErgodic, r.Limit < 0
	r.Rate, r.MeanM2 = r.moment(r.X, ""), r.moment(r.Y, "")
	r.MeanSquare = r.moment(min(r.X, r.Y)/2, noSquare)
	r.DeltaRate = r.moment(min(r.Up, r.Down), "")
	r.MeanDelta = Moment{Reason: "no stationary law: the limit in (15) is not positive, so δ grows without bound"}
	r.Draws = Moment{Finite: true, Reason: "no standard error: it tends to 1 as δ grows"}
	if !r.Escapes {
		for _, m := range []*Moment{&r.Rate, &r.MeanM2, &r.MeanSquare, &r.DeltaRate} {
			m.Stderr, m.Reason = false, "no standard error: without drift, the constraint biases a run by as much as its noise"
		}
	}
}

func (r *Regime) withhold(kind Kind, reason string) {
	m := Moment{Reason: reason}
	r.Kind, r.Rate, r.MeanDelta, r.Draws, r.MeanM2, r.MeanSquare, r.DeltaRate = kind, m, m, m, m, m, m
}

const (
	noSquare   = "infinite: the selected step has no finite variance"
	noVariance = "no standard error: heavy tails give this average an infinite variance"
)

// moment returns the Moment of an average whose terms have that tail index.
func (r *Regime) moment(index float64, infinite string) Moment {
	const rounding = 1e-12
	m := Moment{Finite: index > 1+rounding, Stderr: index > 2+rounding, Index: index}
	switch {
	case !m.Finite && r.Borderline && index > 1-rounding:
		m.Reason = "not known to be finite: the tails lie on the border"
	case !m.Finite:
		m.Reason = infinite
	case !m.Stderr && r.Borderline && index > 2-rounding:
		m.Reason = "no standard error: the tails lie on the border of an infinite variance"
	case !m.Stderr:
		m.Reason = noVariance
	}
	return m
}
