package winners

import (
	"math"
	"testing"

	"esrepro/experiments/hessian/quadform"
)

// For H = I in two dimensions the hazard is ψ/2. For the others, F itself is the oracle.
func TestInverseIsGoodToNineDigits(t *testing.T) {
	t.Parallel()
	plane := newInverse(quadform.New([]float64{1, 1}, nil), 1e-20, 40)
	for h := -46.0; h < 3.68; h += 0.1 {
		if got := plane.pieces[plane.find(h)].at(h); math.Abs(got-h-math.Ln2) > 1e-9 {
			t.Errorf("ln ψ = %v at log hazard %v", got, h)
		}
	}
	for _, eigenvalues := range [][]float64{{1}, {1, 2, 5}, {1e-12, 1, 1e12}, {1, 1, 1, 1, 1, 1, 1, 1e6}} {
		law := quadform.New(eigenvalues, nil)
		v := newInverse(law, 1e-20, 40)
		for h := -46.0; h < 3.68; h += 0.07 {
			x := v.pieces[v.find(h)].at(h)
			if k := newKnot(law.At(math.Exp(x))); !(math.Abs(k.h-h)*k.slope < 2e-9) {
				t.Errorf("%v: ln ψ is off by %g at log hazard %v", eigenvalues, (k.h-h)*k.slope, h)
			}
		}
	}
}
