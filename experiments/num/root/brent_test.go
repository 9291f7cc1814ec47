package root

import (
	"errors"
	"fmt"
	"math"
	"testing"
)

func TestBrentBracketsTheZero(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		f     func(float64) float64
		zero  float64
		calls int
	}{
		"smooth":   {math.Cos, math.Pi / 2, 10},
		"steep":    {func(x float64) float64 { return math.Exp(20*x) - 2 }, math.Ln2 / 20, 25},
		"triple":   {func(x float64) float64 { return (x - 1) * (x - 1) * (x - 1) }, 1, 130},
		"jump":     {func(x float64) float64 { return math.Copysign(1, x-0.7) }, 0.7, 45},
		"infinite": {math.Log, 1, 15},
		"at end":   {math.Sqrt, 0, 2},
	} {
		calls := 0
		r, err := Brent(0, 3, 1e-10, func(x float64) float64 { calls++; return c.f(x) })
		if err != nil || r.Error() > 1.1e-10 || math.Abs(r.X-c.zero) > r.Error()+1e-15 || calls > c.calls {
			t.Errorf("%s: %+v, %v, after %d calls", name, r, err, calls)
		}
	}
}

func TestSearchesSayWhyTheyFail(t *testing.T) {
	t.Parallel()
	if _, err := Brent(1, 2, 0, math.Exp); !errors.Is(err, ErrNoSignChange) {
		t.Errorf("got %v", err)
	}
	gap := func(x float64) float64 { return math.Copysign(math.Sqrt(x*x-1), x) }
	if r, err := Brent(-2, 2, 0, gap); !errors.Is(err, ErrNotANumber) || math.Abs(r.X) >= 1 {
		t.Errorf("got %+v, %v", r, err)
	}
	if _, err := Minimize(-2, 2, 0, gap); !errors.Is(err, ErrNotANumber) {
		t.Errorf("got %v", err)
	}
}

func TestMinimizeBracketsTheMinimum(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		f     func(float64) float64
		at    float64
		calls int
	}{
		"smooth": {func(x float64) float64 { return x * math.Log(x) }, 1 / math.E, 14},
		"kink":   {func(x float64) float64 { return math.Abs(x - 2.5) }, 2.5, 35},
		"at end": {math.Exp, 0, 35},
	} {
		calls := 0
		r, err := Minimize(0, 3, 1e-6, func(x float64) float64 { calls++; return c.f(x) })
		if err != nil || r.Error() > 1.1e-6 || c.at < r.Lo || c.at > r.Hi || calls > c.calls {
			t.Errorf("%s: %+v, %v, after %d calls", name, r, err, calls)
		}
	}
}

func ExampleBrent() {
	r, err := Brent(0, 2, 1e-9, func(x float64) float64 { return x*x - 2 })
	fmt.Printf("%.8f %v\n", r.X, err)
	// Output: 1.41421356 <nil>
}
