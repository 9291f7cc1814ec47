package shir2016

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/sim/winners"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

var commute = &claim.Claim{
	ID: "hessian.commute", Source: claim.Printed,
	Title:     "The covariance commutes with the Hessian",
	Statement: "With the parent at the optimum, the winners' covariance C commutes with H, for every H and λ.",
	Formula:   `HC - CH = 0`,
	Studies:   []string{hessian.Winners.Name},
	Hypotheses: fmt.Sprintf("The literal sampler, since the others assume the claim; the parent at the optimum; "+
		"H not isotropic, with n ≤ %d. Literal cells with a parent elsewhere are negative controls, outside the hypotheses.",
		landscape.MaxCommutator),
	Statistic: "In the eigenbasis of H, T = Σ (Σyᵢyⱼ)²/Σ(yᵢyⱼ)² over the pairs with Δᵢ ≠ Δⱼ is χ² if the claim holds. " +
		"It is compared as √(T/N), the root sum of squared correlations in N generations. Sampling without " +
		"selection would pass that too, so each variance is also compared with its exact value.",
	Tolerance: "A correlation of 0.1 in a single pair must show, and so must an error of 10% in a variance.",
	Check: Given(checkCommute, Literal, Sampled, Anisotropic, Hypothesis{
		fmt.Sprint("n ≤ ", landscape.MaxCommutator), func(c study.Cell) bool { return landscape.Dimension(c.Params) <= landscape.MaxCommutator },
	}),
}

// A commutation is a cell's measurement of HC − CH.
type commutation struct {
	study.Cell
	*landscape.Landscape
	t, freedom float64
}

func (c commutation) pValue() float64 { return mathext.GammaIncRegComp(c.freedom/2, c.t/2) }

// correlation compares T with its law. √T is nearly normal, and gets the standard error that
// puts the quantile of χ² for 5 standard deviations in its right place.
func (c commutation) correlation() Comparison {
	const z, relevant = 5, 0.1
	n := float64(c.Samples)
	critical := 2 * mathext.GammaIncRegCompInv(c.freedom/2, distuv.UnitNormal.CDF(-z))
	noise := math.Sqrt(c.freedom / n)
	return Comparison{
		Label: "√(T/N) for " + Label(c.Cell), Found: math.Sqrt(c.t / n), Claimed: noise, Samples: c.Samples,
		Stderr: (math.Sqrt(critical/n) - noise) / z, Relevant: math.Hypot(noise, relevant) - noise,
	}
}

func checkCommute(cells []study.Cell) claim.Finding {
	var tests, controls []commutation
	var all []Comparison
	for _, cell := range cells {
		l := landscape.Of(cell.Params)
		c := commutation{cell, l, cell.Row("commutator_chi2").Estimate, float64(winners.Freedom(l))}
		if cell.Params.Has("parent") {
			controls = append(controls, c)
		} else {
			tests, all = append(tests, c), append(append(all, c.correlation()), Variances(cell)...)
		}
	}
	if tests == nil {
		return unmet(cells[0], AtOptimum.Needs)
	}
	f := Judge(all)
	f.Evidence += fmt.Sprintf(" At the 5%% level, T rejects %d of %s.", rejected(tests, 0.05), exhibit.Count(len(tests), "cell"))
	if slope := decay(tests); model.Exists(slope) {
		f.Evidence += fmt.Sprintf(" The max norm of HC − CH goes as N^(%.2f), where noise alone gives N^(-0.5).", slope)
	}
	if controls != nil {
		f.Evidence += fmt.Sprintf(" Outside the hypotheses, T rejects %d of %s at the level 1e-7.",
			rejected(controls, 1e-7), exhibit.Count(len(controls), "negative control"))
	}
	f.Figure = commuteFigure(tests, controls)
	return WithTable(f, commuteTable(tests, controls), tableRows)
}

func rejected(cs []commutation, level float64) (count int) {
	for _, c := range cs {
		if c.pValue() < level {
			count++
		}
	}
	return count
}

// decay fits one power of N to the cells' max norms, each cell with a factor of its own.
func decay(cs []commutation) float64 {
	var xy, xx float64
	for _, c := range cs {
		norms := c.Simulated.Curve("commutator")
		var mean float64
		for _, n := range norms.X {
			mean += math.Log(n) / float64(len(norms.X))
		}
		for i, n := range norms.X {
			x := math.Log(n) - mean
			xy, xx = xy+x*math.Log(norms.Y[i]), xx+x*x
		}
	}
	return xy / xx
}
