package copula

import "math"

// A Probability holds u and 1 − u, so that both ends keep their precision.
type Probability struct{ Below, Above float64 }

// At returns the Probability u.
func At(u float64) Probability { return Probability{u, 1 - u} }

// FromTail returns the Probability of a signed tail.
func FromTail(t float64) Probability {
	below, above := split(t)
	return Probability{below, above}
}

// FromLogit returns the Probability with ln(u/(1 − u)) = z.
func FromLogit(z float64) Probability {
	return Probability{1 / (1 + math.Exp(-z)), 1 / (1 + math.Exp(z))}
}

// Tail returns u as a signed tail.
func (u Probability) Tail() float64 { return join(u.Below, u.Above) }

// log returns ln u.
func (u Probability) log() float64 {
	if u.Below < 0.5 {
		return math.Log(u.Below)
	}
	return math.Log1p(-u.Above)
}

// inside moves u off 0 and 1, where the generator's logarithms are infinite.
func (u Probability) inside() Probability {
	return Probability{max(u.Below, smallest), max(u.Above, smallest)}
}

// smallest is the least tail probability that is told apart from 0.
const smallest = 1e-280

// Complement returns 1 − u.
func (u Probability) Complement() Probability { return Probability{u.Above, u.Below} }

// integrate returns the integral of f over the unit interval, by the tanh-sinh rule with that many
// nodes to a unit. It resolves layers at both ends.
func integrate(density int, f func(u Probability) float64) (sum float64) {
	const reach = 3.25 // to tails of 1e-17
	h, n := 1/float64(density), int(reach*float64(density))
	for k := -n; k <= n; k++ {
		z := h * float64(k)
		u := FromLogit(math.Pi * math.Sinh(z))
		sum += f(u) * u.Below * u.Above * math.Cosh(z)
	}
	return math.Pi * h * sum
}
