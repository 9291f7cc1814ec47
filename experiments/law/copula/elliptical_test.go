package copula

import (
	"math"
	"testing"
)

// The values are from mpmath at 30 digits, by integrating the conditional law over the first score.
func TestEllipticalValues(t *testing.T) {
	inf := math.Inf(1)
	for _, want := range []struct{ rho, nu, u, v, cdf, density float64 }{
		{0.5, inf, 0.3, 0.6, 0.24651547093638558, 0.99874148623510191},
		{-0.99, inf, 0.31, 0.7, 0.025174627577527869, 7.90743844003561},
		{0.9999, inf, 0.01, 0.0101, 0.0098937430107292241, 1017.6014575923234},
		{0.6, 3, 0.3, 0.6, 0.25466070221753381, 0.96200939586930563},
		{-0.9, 1, 0.001, 0.998, 9.1607450025740741e-5, 114.699662325861},
		{0, 250.5, 0.9, 0.2, 0.17989424448042, 0.99963361436260559},
		{0.3, 1000, 0.02, 0.2, 0.0090502031169741053, 1.4513205099885013},
	} {
		c := Copula{Family: "student", base: elliptical{want.rho, want.nu}}
		cdf, density := c.CDF(At(want.u), At(want.v)), c.Density(At(want.u), At(want.v))
		if !(math.Abs(cdf-want.cdf) < 1e-12 && near(density, want.density, 1e-10)) {
			t.Errorf("got %v and %v, want %+v", cdf, density, want)
		}
	}
}

func TestCDFIsTheIntegralOfTheConditional(t *testing.T) {
	for _, c := range members() {
		const u, v, h = 0.35, 0.6, 1e-5
		slope := (c.CDF(At(u+h), At(v)) - c.CDF(At(u-h), At(v))) / (2 * h)
		if want := c.Conditional(At(u), At(v)); !near(slope, want, 1e-8) || c.CDF(At(1e-12), At(v)) > 1e-12 {
			t.Errorf("%v: ∂C/∂u is %v, want %v", c, slope, want)
		}
	}
}
