package exact

import (
	"context"
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/quadform"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// Approximation is the exact route of hessian.approximation: the paper's Weibull limit and its Eq. 30,
// beside the true variances.
func Approximation(ctx context.Context, cell param.Table) (model.Result, error) {
	b, keys := newBasin(cell.Without("parent")), param.Decode[landscape.Approximation](cell)
	lambda := keys.Lambda
	w, err := newWinners(ctx, b.law, lambda, 1)
	if err != nil {
		return model.Result{}, err
	}
	truth, fit := w.variances(), b.law.GammaFit()
	upsilon, eta := GammaParameters(b.law)
	rounding := 0x1p-50*float64(b.N()) + b.error
	gammaScale, trueScale := newScale(fit, lambda, rounding), newScale(b.law, lambda, b.error)
	quantities := []model.Quantity{
		relative("upsilon", upsilon, rounding), relative("eta", eta, rounding),
		relative("a_star", gammaScale.value, gammaScale.error), relative("a_star_true", trueScale.value, trueScale.error),
		tailIndex("tail_index", b.law, lambda, b.error), tailIndex("gamma_tail_index", fit, lambda, rounding),
		weibullDistance("weibull_distance", b, lambda, trueScale), weibullDistance("lemma3_distance", b, lambda, b.lemma3Scale(lambda)),
	}
	if n := float64(b.N()); b.Isotropic() {
		quantities = append(quantities, relative("eq31", math.Gamma(1+2/n)*trueScale.value/(n*b.Eigenvalues[0]), trueScale.error+rounding))
	}
	quantities = append(quantities, b.bySpace("variance", truth, w.error+b.error)...)

	for _, reading := range []struct {
		name, mass string
		scale      scale
		density    *quadform.Law
	}{{"approximate", "mass", gammaScale, fit}, {"mixed", "mixed_mass", trueScale, fit}, {"corrected", "", trueScale, b.law}} {
		a, err := eq30(ctx, b.law, reading.density, reading.scale.value)
		if err != nil {
			return model.Result{}, err
		}
		a.error += reading.scale.error + b.error
		var c []float64
		var worst float64
		for i, k := range b.law.Index {
			c = append(c, a.means[k])
			if e := c[i]/truth[i] - 1; math.Abs(e) > math.Abs(worst) {
				worst = e
			}
		}
		quantities = append(quantities, b.bySpace(reading.name, c, a.error)...)
		quantities = append(quantities, model.Quantity{Name: reading.name + "_error", Value: worst, Error: (2 + worst) * (a.error + w.error)})
		if reading.mass != "" {
			quantities = append(quantities, fromLog(reading.mass, a.logMass, a.error*(1+b.law.Shape())))
		}
		if reading.name == "mixed" && keys.Matrices {
			quantities = append(quantities, b.eq30Matrices(c, a.error)...)
		}
	}
	return model.Result{Quantities: quantities}, nil
}

// A scale is the normalising constant a* = F⁻¹(1/λ), with its relative error.
type scale struct{ value, error float64 }

func newScale(law *quadform.Law, lambda, rounding float64) scale {
	p := law.Level(-math.Log(lambda - 1))
	return scale{p.Psi, 2*p.Error/p.Slope() + rounding*(1+math.Abs(math.Log(p.Psi/law.Mean())))}
}

// lemma3Scale returns the χ² quantile at 1/λ times (det H)^(1/n). Lemma 3 takes that quantile for a*, so
// its limit 1 − exp(−t^(n/2)/√det H) is the Weibull law in this unit.
func (b basin) lemma3Scale(lambda float64) scale {
	var logMean float64
	for _, delta := range b.Eigenvalues {
		logMean += math.Log(delta) / float64(b.N())
	}
	sphere := quadform.New(slices.Repeat([]float64{math.Exp(logMean)}, b.N()), nil)
	return newScale(sphere, lambda, b.error+0x1p-50*float64(b.N())*(1+math.Abs(logMean)))
}

// eq30 averages E[rᵢ | ψ] = fᵢ/f over the density Weibull(ψ; scale, n/2) · f/g, where g is the
// density that stands in for f. The variable is x = (n/2) ln(ψ/scale).
func eq30(ctx context.Context, law, density *quadform.Law, scale float64) (average, error) {
	return newAverage(ctx, 0.5, func(x float64, _ *node) node {
		n := node{logWeight: x - math.Exp(x), point: law.At(scale * math.Exp(x/law.Shape()))}
		if density != law {
			n.logWeight += n.point.LogPDF - density.Values(n.point.Psi).LogPDF
		}
		given := n.point.Given()
		for _, t := range law.Terms {
			n.values = append(n.values, given.Variance(t))
		}
		return n
	})
}

// bySpace lists a value of the eigenvectors once for each eigenspace, under its first index.
func (b basin) bySpace(name string, values []float64, err float64) (all []model.Quantity) {
	for _, s := range b.Spaces {
		all = append(all, relative(fmt.Sprintf("%s_%d", name, s.From+1), values[s.From], err))
	}
	return all
}
