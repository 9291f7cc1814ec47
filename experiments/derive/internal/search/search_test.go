package search

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// noisy returns a problem whose values are off by up to err, in a way that no interpolation follows.
func noisy(from, to, err float64, f func(float64) float64) (p Problem, calls map[float64]bool) {
	calls = map[float64]bool{}
	return Problem{From: from, To: to, F: func(xs ...float64) (points []Point, ok bool) {
		for _, x := range xs {
			calls[x] = true
			points = append(points, Point{x, f(x) + err*math.Sin(1e15*x), err})
		}
		return points, len(calls) < 1000
	}}, calls
}

func TestTheErrorHoldsTheTrueValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		at := rapid.Float64Range(-0.9, 2.9).Draw(t, "at")
		err := math.Pow10(-rapid.IntRange(3, 15).Draw(t, "digits"))
		power := float64(rapid.IntRange(1, 3).Draw(t, "power"))
		p, _ := noisy(-1, 3, err, func(x float64) float64 { return math.Copysign(math.Pow(math.Abs(x-at), power), x-at) })
		if r := Root(p); r.Status != NoSignChange && (r.Status != Found || math.Abs(r.X-at) > r.Error) {
			t.Errorf("root: %+v", r)
		}
		p, _ = noisy(-1, 3, err, func(x float64) float64 { return -math.Pow(math.Abs(x-at), power) })
		if r := Maximum(p); r.Status != Found && r.Status != AtEnd || math.Abs(r.X-at) > r.Error {
			t.Errorf("maximum: %+v", r)
		}
	})
}

func TestSmoothFunctionsTakeFewValues(t *testing.T) {
	p, calls := noisy(0, 3, 1e-10, math.Cos)
	if r := Root(p); math.Abs(r.X-math.Pi/2) > r.Error || r.Error > 2e-9 || len(calls) > 10 {
		t.Errorf("root: %+v after %d", r, len(calls))
	}
	p, calls = noisy(0.1, 3, 1e-10, func(x float64) float64 { return x * math.Exp(-x) })
	if r := Maximum(p); math.Abs(r.X-1) > r.Error || r.Error > 2e-4 || len(calls) > 18 {
		t.Errorf("maximum: %+v after %d", r, len(calls))
	}
}

func TestOutcomes(t *testing.T) {
	step := func(x float64) float64 { return math.Copysign(1, x-4.5) }
	for name, c := range map[string]struct {
		find    func(Problem) Result
		f       func(float64) float64
		integer bool
		x       float64
		status  Status
	}{
		"no root":      {Root, math.Sqrt, false, 0, NoSignChange},
		"jump":         {Root, step, false, 4.5, Jump},
		"pole":         {Root, func(x float64) float64 { return 1 / (x - math.Pi) }, false, math.Pi, Jump},
		"zero":         {Root, func(float64) float64 { return 0 }, false, 0, Flat},
		"root at end":  {Root, math.Log, false, 1, Found},
		"integer root": {Root, step, true, 5, Found},
		"rising":       {Maximum, math.Log, false, 1000, AtEnd},
		"flat":         {Maximum, func(float64) float64 { return 1 }, false, 0, Flat},
		"near an end":  {Maximum, func(x float64) float64 { return -math.Abs(x - 1.1) }, false, 1.1, Found},
		"integer top":  {Maximum, func(x float64) float64 { return math.Log(x) / x }, true, 3, Found},
		"integer end":  {Maximum, func(x float64) float64 { return -x }, true, 1, AtEnd},
	} {
		p, _ := noisy(1, 1000, 0, c.f)
		p.Integer = c.integer
		if r := c.find(p); r.Status != c.status || math.Abs(r.X-c.x) > 1e-5 || c.integer && r.Error != 0 {
			t.Errorf("%s: %+v", name, r)
		}
	}
}
