package chotard2014

import (
	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/law/step"
	"esrepro/experiments/study"
)

var prop4 = &claim.Claim{
	ID: "es.prop4", Source: claim.Printed,
	Title: "Proposition 4: elliptical steps go forwards",
	Statement: "If the chain is ergodic and the step becomes isotropic when its covariance is whitened out, " +
		"the rate is positive.",
	Formula:    `C^{-1/2} H \text{ isotropic} \;\Longrightarrow\; \mathrm{E}_\pi [M^\star]_1 > 0`,
	Studies:    []string{"es.chain"},
	Hypotheses: "Cells with a stationary law whose steps are normal with any covariance, or spherical Student with ν > 2.",
	Statistic:  "The simulated rate, against 0.",
	Tolerance:  "Every rate must be 5 standard errors above 0.",
	Check:      checkProp4,
}

// isElliptical reports whether a law has a covariance C, and C^(−1/2)H is isotropic.
func isElliptical(law step.Law) bool {
	student, spherical := law.(step.Student)
	_, normal := law.(step.Normal)
	return normal || spherical && student.Nu > 2
}

func checkProp4(all []study.Cell) claim.Finding {
	cells := chainCells(all, func(c chainCell) bool { return c.regime.Stationary && isElliptical(c.law) })
	f := judgeAdvance(cells)
	f.Tables = cellTable("Rates of elliptical laws.", cells, []string{"simulated", "exact"}, func(c chainCell) []exhibit.Entry {
		return []exhibit.Entry{c.simulated("rate"), exhibit.Number(c.Row("rate").Exact)}
	})
	return f
}
