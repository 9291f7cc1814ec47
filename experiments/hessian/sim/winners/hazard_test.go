package winners

import (
	"errors"
	"math"
	"testing"

	"esrepro/experiments/hessian/quadform"
)

// For H = I in two dimensions the hazard is ψ/2. For the others, F itself is the oracle.
func TestInverseIsGoodToNineDigits(t *testing.T) {
	t.Parallel()
	plane := inverseOf(t, quadform.New([]float64{1, 1}, nil), 1e-20)
	for h := -46.0; h < 3.68; h += 0.1 {
		if got := plane.pieces[plane.find(h)].at(h); math.Abs(got-h-math.Ln2) > 1e-9 {
			t.Errorf("ln ψ = %v at log hazard %v", got, h)
		}
	}
	for _, eigenvalues := range [][]float64{{1}, {1, 2, 5}, {1e-12, 1, 1e12}, {1, 1, 1, 1, 1, 1, 1, 1e6}} {
		law := quadform.New(eigenvalues, nil)
		v := inverseOf(t, law, 1e-20)
		for h := -46.0; h < 3.68; h += 0.07 {
			x := v.pieces[v.find(h)].at(h)
			if k := newKnot(law.At(math.Exp(x))); !(math.Abs(k.h-h)*k.slope < 2e-9) {
				t.Errorf("%v: ln ψ is off by %g at log hazard %v", eigenvalues, (k.h-h)*k.slope, h)
			}
		}
	}
}

func inverseOf(t *testing.T, law *quadform.Law, least float64) *inverse {
	t.Helper()
	v, err := newInverse(law, least, 40)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestTheHardestTablesAreFarFromTheLimit(t *testing.T) {
	t.Parallel()
	for _, ratio := range []float64{1.1, 30, 1e4} {
		var eigenvalues []float64
		for value := 1e-30; value < 1e30 && len(eigenvalues) < 40; value *= ratio {
			eigenvalues = append(eigenvalues, value)
		}
		if halvings := len(inverseOf(t, quadform.New(eigenvalues, nil), 1e-106).pieces) / 2; halvings > maxHalvings/10 {
			t.Errorf("eigenvalues in the ratio %v take %d halvings", ratio, halvings)
		}
	}
}

func TestAnInconsistentLawIsAnError(t *testing.T) {
	t.Parallel()
	for name, knotAt := range map[string]func(x float64) knot{
		"a wrong slope": func(x float64) knot { return knot{x, x, 1.01} },
		"no value":      func(x float64) knot { return knot{x + 0*math.Sqrt(x*x-1), x, 1} },
	} {
		if _, err := tabulate(knotAt(-40), knotAt(3), knotAt); !errors.Is(err, errRoughLaw) {
			t.Errorf("%s gives the error %v", name, err)
		}
	}
}
