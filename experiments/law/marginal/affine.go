package marginal

import (
	"fmt"

	"esrepro/experiments/param"
)

// Affine is the law of Location + Scale·X.
type Affine struct {
	Of              Marginal
	Location, Scale float64
}

// The ranges keep a step's bulk, and its square, far from overflow and underflow.
var affineKeys = []param.Key{
	{Name: "location", Help: "added to the coordinate", Type: param.Real{Min: -1e15, Max: 1e15}, Absent: "0"},
	{Name: "scale", Help: "multiplies the coordinate", Type: param.Real{Min: 1e-15, Max: 1e15}, Absent: "1"},
}

// placed returns a marginal with the location and the scale in a table.
func placed(m Marginal, t param.Table) Marginal {
	a := Affine{m, 0, 1}
	if t.Has("location") {
		a.Location = t.Float("location")
	}
	if t.Has("scale") {
		a.Scale = t.Float("scale")
	}
	if a.Location == 0 && a.Scale == 1 {
		return m
	}
	return a
}

func (a Affine) String() string {
	text := a.Of.String()
	if a.Scale != 1 {
		text = fmt.Sprintf("%.6g·%s", a.Scale, text)
	}
	switch {
	case a.Location > 0:
		return fmt.Sprintf("(%s + %.6g)", text, a.Location)
	case a.Location < 0:
		return fmt.Sprintf("(%s − %.6g)", text, -a.Location)
	}
	return text
}

// Density implements Marginal.
func (a Affine) Density(x float64) float64 { return a.Of.Density((x-a.Location)/a.Scale) / a.Scale }

// CDF implements Marginal.
func (a Affine) CDF(x float64) (below, above float64) { return a.Of.CDF((x - a.Location) / a.Scale) }

// Quantile implements Marginal.
func (a Affine) Quantile(t float64) float64 { return a.Location + float64(a.Scale*a.Of.Quantile(t)) }

// Quantiles implements Marginal.
func (a Affine) Quantiles(dst, t []float64) {
	a.Of.Quantiles(dst, t)
	for i, x := range dst[:len(t)] {
		dst[i] = a.Location + float64(a.Scale*x)
	}
}

// Shape implements Marginal.
func (a Affine) Shape() Shape { return a.Of.Shape().Affine(a.Location, a.Scale) }
