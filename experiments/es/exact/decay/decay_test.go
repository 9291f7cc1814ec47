package decay

import (
	"math"
	"testing"

	"esrepro/experiments/model"
)

// curve returns f at 1, 2, 4, … with a relative error of 1e-9.
func curve(points int, f func(float64) float64) (c model.Curve) {
	for i := range points {
		x := math.Ldexp(1, i)
		c.X, c.Y, c.Error = append(c.X, x), append(c.Y, f(x)), append(c.Error, 1e-9*f(x))
	}
	return c
}

func TestPowerLawsAreToldFromGeometricDecay(t *testing.T) {
	square := curve(16, func(x float64) float64 { return 1 / (x * x) })
	geometric := curve(7, func(x float64) float64 { return math.Pow(10, -x/4) })
	tail := OfTail(square)
	for _, c := range []struct {
		model.Quantity
		want, within float64
	}{
		{tail[0], 2, 1e-12}, {tail[1], 1, 1e-12},
		{Slowing(geometric), 1, 1e-12},
		{Slowing(square), math.Pow(10, 1.5), 1}, // the times between points are interpolated as if it were geometric
		{Distance(curve(3, func(float64) float64 { return 0.5 }), curve(3, func(x float64) float64 { return 1 / x })), 0.5, 0},
	} {
		if !(math.Abs(c.Value-c.want) <= c.within && c.Error < 1e-5) {
			t.Errorf("%+v, want %v", c.Quantity, c.want)
		}
	}
	if q := OfTail(geometric)[0]; model.Exists(q.Value) {
		t.Errorf("an exponential tail has %+v", q)
	}
}
