package shir2016

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

var chi2 = &claim.Claim{
	ID: "hessian.chi2", Source: claim.Printed,
	Title: "Eqs 4–5: on the sphere, ψ is χ²",
	Statement: "For H = I, a candidate's objective value has the χ² law on n degrees of freedom, " +
		"and the gamma density of Eq. 9 reduces to the χ² density of Eq. 5.",
	Formula:    `f(\psi) = \frac{\psi^{n/2-1} e^{-\psi/2}}{2^{n/2}\,\Gamma(n/2)}`,
	Studies:    []string{hessian.CDF.Name},
	Hypotheses: "H = h₀I, with ψ > 0 taken in units of h₀, and the parent at the optimum.",
	Statistic:  "The simulated CDF against Eq. 4; the exact density and Eq. 9 against Eq. 5. " + exactInTails,
	Tolerance:  "A deviation of 0.01 in the CDF would show, and so would any in a density beyond the quadrature error.",
	Check: Given(checkChi2, isotropicH, AtOptimum,
		Hypothesis{"ψ > 0", func(c study.Cell) bool { return c.Params.Float("psi") > 0 }}),
}

func checkChi2(cells []study.Cell) claim.Finding {
	var comparisons []Comparison
	table := exhibit.Table{
		Caption: "The χ² law against the simulated CDF, the exact density and the gamma fit.",
		Header:  []string{"Cell", "Simulated F", "Eq. 4", "Exact f", "Eq. 9", "Eq. 5"},
	}
	for _, c := range cells {
		l := landscape.Of(c.Params)
		n, unit, psi := float64(l.N()), l.Eigenvalues[0], c.Params.Float("psi")
		eq4 := mathext.GammaIncReg(n/2, psi/unit/2)
		eq5 := math.Exp(distuv.ChiSquared{K: n}.LogProb(psi/unit) - math.Log(unit))
		cdf := observedCDF(c)
		cdf.Claimed, cdf.Relevant = eq4, 0.01
		comparisons = append(comparisons, cdf)
		for _, d := range [][2]string{{"pdf", "the density"}, {"gamma_pdf", "Eq. 9"}} {
			if r := c.Row(d[0]); model.Exists(r.Exact) {
				comparisons = append(comparisons, Comparison{
					Label: d[1] + " for " + Label(c), Found: r.Exact, Claimed: eq5, Slack: Beyond(r.ExactError),
				})
			}
		}
		if inBulk(eq4) {
			table.Rows = append(table.Rows, []exhibit.Entry{
				exhibit.Text(Label(c)), simulated(c, "cdf"), exhibit.Number(eq4),
				exhibit.Number(c.Row("pdf").Exact), exhibit.Number(c.Row("gamma_pdf").Exact), exhibit.Number(eq5),
			})
		}
	}
	return WithTable(Judge(comparisons), table, 8)
}
