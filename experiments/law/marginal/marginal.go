// Package marginal holds the laws of one coordinate of a step.
package marginal

import (
	"math"
	"slices"
	"sync"

	"esrepro/experiments/law/internal/inverse"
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

var declarations = []declaration{normal, laplace, logistic, cauchy, student, leftHeavy, uniform, byFormula}

// plain declares a marginal without parameters.
func plain(name, help string, m Marginal) declaration {
	return declaration{param.Form{Name: name, Title: m.String(), Help: help}, func(param.Table) Marginal { return m }}
}

// Type is the type of a key that holds a marginal. Every form has a location and a scale.
var Type = func() param.Variant {
	v := param.Variant{Tag: "law", Label: func(t param.Table) string { return New(t).String() }}
	for _, d := range declarations {
		form := d.Form
		form.Keys, form.Resolve = slices.Concat(d.Keys, affineKeys), d.resolve
		v.Forms = append(v.Forms, form)
	}
	return v
}()

// resolve leaves out a location of 0 and a scale of 1.
func (d declaration) resolve(t param.Table) (_ param.Table, err error) {
	if d.Resolve != nil {
		if t, err = d.Resolve(t); err != nil {
			return nil, err
		}
	}
	if t.Get("location") == param.Number(0) {
		t = t.Without("location")
	}
	if t.Get("scale") == param.Number(1) {
		t = t.Without("scale")
	}
	return t, nil
}

// Named returns the resolved value of a marginal without parameters.
func Named(name string) param.Table { return param.Table{{Name: "law", Value: param.Text(name)}} }

// New returns the marginal that a resolved value of Type describes.
func New(t param.Table) Marginal {
	i := slices.IndexFunc(declarations, func(d declaration) bool { return d.Name == t.Text("law") })
	return placed(declarations[i].build(t), t)
}

// Locate returns the x with a signed tail t, by Newton's method on the CDF, which alone decides it: the
// sampler's quantile is only the start.
func Locate(m Marginal, t float64) float64 {
	const (
		least     = 1e-100 // so that x and its density are ordinary numbers
		converged = 1e-8   // the error after a step is about its square
		most      = 8
	)
	t = math.Copysign(max(math.Abs(t), least), t)
	x := []float64{t}
	m.Quantiles(x, x)
	for range most {
		tail, above := m.CDF(x[0])
		if t > 0 {
			tail = above
		}
		excess := math.Log(tail / math.Abs(t))
		step := excess * math.Copysign(tail, t) / m.Density(x[0])
		if math.IsNaN(step) || math.IsInf(step, 0) { // at an end of the support
			break
		}
		if x[0] += step; math.Abs(excess) < converged {
			break
		}
	}
	return x[0]
}

// symmetricTable returns the quantile table of a symmetric law, which is built on first use.
func symmetricTable(m Marginal) func() *inverse.Curve {
	return sync.OnceValue(func() *inverse.Curve { return inverse.Symmetric(m.Quantile) })
}

// mirror returns both tails at x of a symmetric law with P(X > |x|) = tail.
func mirror(x, tail float64) (below, above float64) {
	if x < 0 {
		return tail, 1 - tail
	}
	return 1 - tail, tail
}
