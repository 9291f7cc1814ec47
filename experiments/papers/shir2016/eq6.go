package shir2016

import (
	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/study"
)

const (
	eq6Hypotheses = "The parent is at the optimum, and F(ψ) is not below 1e-6, where the integral's absolute accuracy tells little."
	eq6Statistic  = "The integral against the simulated CDF, and against the exact one. " + exactInTails
	eq6Tolerance  = "A deviation of 0.01 would show in the simulation, and any beyond the quadrature error in the exact values."
)

var eq6 = &claim.Claim{
	ID: "hessian.eq6", Source: claim.Printed,
	Title:     "Eq. 6: the CDF of ψ as an integral",
	Statement: "For any positive definite H, the integral of Eq. 6, as it stands in our copy, is the CDF of a candidate's objective value.",
	Formula: `F(\psi) = \frac{2}{\pi}\int_0^\infty \frac{\sin(t\psi/2)}{t}` +
		`\cos\left(-t\psi + \frac{1}{2}\sum_j \arctan 2\Delta_j t\right)\prod_j (1 + \Delta_j^2 t^2)^{-1/4}\,dt`,
	Studies: []string{hessian.CDF.Name}, Hypotheses: eq6Hypotheses, Statistic: eq6Statistic, Tolerance: eq6Tolerance,
	Check: eq6Check("eq6_printed"),
}

var eq6Corrected = &claim.Claim{
	ID: "hessian.eq6.corrected", Source: claim.Corrected,
	Title: "Eq. 6, corrected",
	Statement: "The integral is the CDF once its phase has −tψ/2 in place of −tψ, and its modulus 1 + 4Δ²t² in place of 1 + Δ²t². " +
		"The paper goes on with the gamma fit, so none of its later results rests on Eq. 6.",
	Formula: `F(\psi) = \frac{2}{\pi}\int_0^\infty \frac{\sin(t\psi/2)}{t}` +
		`\cos\left(-\frac{t\psi}{2} + \frac{1}{2}\sum_j \arctan 2\Delta_j t\right)\prod_j (1 + 4\Delta_j^2 t^2)^{-1/4}\,dt`,
	Studies: []string{hessian.CDF.Name}, Hypotheses: eq6Hypotheses, Statistic: eq6Statistic, Tolerance: eq6Tolerance,
	Check: eq6Check("eq6_corrected"),
}

func eq6Check(reading string) func([]study.Cell) claim.Finding {
	visible := Hypothesis{"F(ψ) ≥ 1e-6", func(c study.Cell) bool { return !Solved.Holds(c) || c.Row("cdf").Exact >= 1e-6 }}
	return Given(func(cells []study.Cell) claim.Finding { return checkEq6(cells, reading) }, AtOptimum, Solved, visible)
}

func checkEq6(cells []study.Cell, reading string) claim.Finding {
	var bySimulation, byQuadrature []Comparison
	table := exhibit.Table{
		Caption: "The integral against the CDF. The difference from the exact CDF is rounded to 12 decimals.",
		Header:  []string{"Cell", "Simulated F", "Exact F", hessian.CDF.Quantity(reading).Symbol, "Difference"},
	}
	for _, c := range cells {
		integral, cdf := c.Row(reading), c.Row("cdf")
		against := func(found Comparison) Comparison {
			found.Claimed, found.Relevant = integral.Exact, 0.01
			found.Slack += Beyond(integral.ExactError)
			return found
		}
		if found := observedCDF(c); found.Samples > 0 {
			bySimulation = append(bySimulation, against(found))
		}
		if inBulk(cdf.Exact) {
			table.Rows = append(table.Rows, []exhibit.Entry{
				exhibit.Text(Label(c)), simulated(c, "cdf"), exhibit.Number(cdf.Exact),
				exhibit.Number(integral.Exact), exhibit.Digits(denoised(integral.Exact-cdf.Exact), 2),
			})
		}
		c.Samples = 0
		byQuadrature = append(byQuadrature, against(observedCDF(c)))
	}
	f := Judge(bySimulation) // a simulated witness is the plainer one
	if f.Verdict != claim.Refuted {
		f = Judge(append(bySimulation, byQuadrature...))
	}
	return WithTable(f, table, 8)
}
