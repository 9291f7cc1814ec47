// Package marginal holds the laws of one coordinate of a step, each with location 0 and scale 1.
package marginal

import (
	"slices"

	"esrepro/experiments/param"
)

// A Marginal is a law on the line. Values are comparable, and safe for concurrent use.
//
// Quantiles take a probability u as a signed tail, −u below ½ and 1 − u above, which keeps full
// precision at both ends. They share no numerics with CDF.
type Marginal interface {
	String() string
	Density(x float64) float64
	// CDF returns P(X ≤ x) and P(X > x), each to full relative precision.
	CDF(x float64) (below, above float64)
	// Quantile returns the quantile at a signed tail t with 0 < |t| ≤ ½.
	Quantile(t float64) float64
	// Quantiles is Quantile for a batch, from a table. The slices may be the same.
	Quantiles(dst, t []float64)
	Shape() Shape
}

// A declaration is one form of the key, and the way to build its marginal.
type declaration struct {
	param.Form
	build func(param.Table) Marginal
}

var declarations = []declaration{normal, laplace, logistic, cauchy, student, leftHeavy}

// plain declares a marginal without parameters.
func plain(name, help string, m Marginal) declaration {
	return declaration{param.Form{Name: name, Help: help}, func(param.Table) Marginal { return m }}
}

// Type is the type of a key that holds a marginal.
var Type = func() param.Variant {
	v := param.Variant{Tag: "law"}
	for _, d := range declarations {
		v.Forms = append(v.Forms, d.Form)
	}
	return v
}()

// Named returns the resolved value of a marginal without parameters.
func Named(name string) param.Table { return param.Table{{Name: "law", Value: param.Text(name)}} }

// New returns the marginal that a resolved value of Type describes.
func New(t param.Table) Marginal {
	i := slices.IndexFunc(declarations, func(d declaration) bool { return d.Name == t.Text("law") })
	return declarations[i].build(t)
}

// mirror returns both tails at x of a symmetric law with P(X > |x|) = tail.
func mirror(x, tail float64) (below, above float64) {
	if x < 0 {
		return tail, 1 - tail
	}
	return 1 - tail, tail
}
