package marginal

import "math"

// The solver asks for so many values of a CDF that Taylor series about the multiples of 1/seriesSteps serve it.
// Up to seriesReach, what they omit is less than the rounding of x costs.
const seriesSteps, seriesReach = 64, 8

// A tailSeries holds those of P(X > x), for Student's law with ν = 1/η ≥ 1, or the normal law at η = 0.
type tailSeries [seriesSteps*seriesReach + 1][8]float64

// newTailSeries gets the density's coefficients aₖ from (1 + ηx²)f′ = −(1 + η)xf.
func newTailSeries(eta float64, tail, density func(x float64) float64) *tailSeries {
	s := new(tailSeries)
	for i := range s {
		x := float64(i) / seriesSteps
		s[i][0] = tail(x)
		a, before := density(x), 0.0
		for k := 1.0; int(k) < len(s[i]); k++ {
			s[i][int(k)] = -a / k
			a, before = -((1+(2*k-1)*eta)*x*a+(1+(k-1)*eta)*before)/(k*(1+eta*x*x)), a
		}
	}
	return s
}

// at returns the tail at an x from 0 to seriesReach.
func (s *tailSeries) at(x float64) float64 {
	const rounder = 0x1.8p52 // adding it leaves the nearest whole number in the low bits
	shifted := x*seriesSteps + rounder
	c, h := &s[uint16(math.Float64bits(shifted))], x-(shifted-rounder)/seriesSteps
	hh := h * h // Estrin's scheme
	return c[0] + (c[1]*h + hh*(c[2]+c[3]*h) + hh*hh*(c[4]+c[5]*h+hh*(c[6]+c[7]*h)))
}
