package marginal

import "math"

// Shape is what decides on grids, regimes and the existence of moments.
type Shape struct {
	// Centre and Scale place the bulk roughly: they are the location and the scale of a built-in law.
	Centre, Scale float64
	Interquartile float64 // the distance between the quartiles
	Mean          float64 // NaN if there is none, or none is known
	Variance      float64 // may be +Inf; NaN if it is not known

	Left, Right Tail      // of −X and of X
	Min, Max    float64   // the ends of the support, which may be infinite
	Kinks       []float64 // ascending, where the density is not analytic: kinks, jumps and finite ends

	Positive, Continuous Truth // of the density, on the whole line
}

// Affine returns the shape of location + scale·X, for a positive scale.
func (s Shape) Affine(location, scale float64) Shape {
	at := func(x float64) float64 { return location + scale*x }
	kinks := s.Kinks
	s.Centre, s.Mean, s.Min, s.Max, s.Kinks = at(s.Centre), at(s.Mean), at(s.Min), at(s.Max), nil
	s.Scale, s.Interquartile, s.Variance = scale*s.Scale, scale*s.Interquartile, scale*scale*s.Variance
	s.Left, s.Right = s.Left.Times(scale), s.Right.Times(scale)
	for _, k := range kinks {
		s.Kinks = append(s.Kinks, at(k))
	}
	return s
}

// SetMoments sets the mean and the variance from the first two moments of (X − Centre)/Scale, as far
// as the tails let them exist.
func (s *Shape) SetMoments(first, second float64) {
	s.Mean, s.Variance = s.Centre+s.Scale*first, s.Scale*s.Scale*(second-first*first)
	index := min(s.Left.Index, s.Right.Index)
	if !(index > 1) {
		s.Mean = math.NaN()
	}
	if !(index > 2) {
		s.Variance = index * math.Inf(1) // NaN if the tails are undecided
	}
}

// standard returns the shape of a symmetric law with a positive analytic density and scale 1.
func standard(m Marginal, tail Tail, variance float64) Shape {
	return Shape{
		Scale: 1, Interquartile: m.Quantile(0.25) - m.Quantile(-0.25), Variance: variance,
		Left: tail, Right: tail, Min: math.Inf(-1), Max: math.Inf(1), Positive: Yes, Continuous: Yes,
	}
}

// A Tail says how P(Z > z) falls. A field that could not be decided is NaN.
type Tail struct {
	// Index is the order from which moments are infinite: P(Z > z) ≈ z^−Index. It is +Inf if all exist.
	Index float64
	// Rate is the α from which E exp(αZ) is infinite: P(Z > z) ≈ exp(−Rate·z). It is 0 for any tail
	// heavier than exponential, and +Inf for any that is lighter.
	Rate float64
	// Borderline says that the tail may be lighter than its Index by a slowly varying factor, so that
	// the moment of just that order is in doubt.
	Borderline bool
}

var (
	// Light is a tail that is lighter than any exponential, or bounded.
	Light = Tail{Index: math.Inf(1), Rate: math.Inf(1)}
	// Undecided is a tail of which nothing is known.
	Undecided = Tail{Index: math.NaN(), Rate: math.NaN()}

	exponentialTail = Tail{Index: math.Inf(1), Rate: 1}
)

// Polynomial reports whether some moment is known to be infinite.
func (t Tail) Polynomial() bool { return t.Index < math.Inf(1) }

// Times returns the tail of cZ, for a positive c.
func (t Tail) Times(c float64) Tail {
	t.Rate /= c
	return t
}

// Heavier returns the tail of a mixture of two laws.
func Heavier(s, t Tail) Tail {
	return Tail{
		Index: min(s.Index, t.Index), Rate: min(s.Rate, t.Rate),
		Borderline: (s.Borderline || s.Index > t.Index) && (t.Borderline || t.Index > s.Index),
	}
}

// Rounded keeps ten digits of an exponent, so that one of exactly 1 or 2 is not taken for more.
func Rounded(x float64) float64 {
	if !(x > 0 && x < math.Inf(1)) {
		return x
	}
	unit := math.Pow(10, 9-math.Floor(math.Log10(x)))
	return math.Round(x*unit) / unit
}

// A Truth is the answer to a question that cannot always be decided. The conjunction of two is the
// lesser, and their disjunction the greater.
type Truth int

// The answers.
const (
	No Truth = iota - 1
	Unknown
	Yes
)

// Known returns the Truth of a decided question.
func Known(yes bool) Truth {
	if yes {
		return Yes
	}
	return No
}

// Decided returns the Truth of what may be known to hold, or known not to.
func Decided(yes, no bool) Truth {
	if yes || no {
		return Known(yes)
	}
	return Unknown
}

// Exceeds returns the Truth of x > bound, for an x that is NaN if it is not known.
func Exceeds(x, bound float64) Truth {
	if math.IsNaN(x) {
		return Unknown
	}
	return Known(x > bound)
}
