package shir2016

import (
	"fmt"
	"math"
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/study"
)

var eq30Limit = &claim.Claim{
	ID: "hessian.eq30.limit", Source: claim.Reconstructed,
	Title: "Eq. 30 as λ grows",
	Statement: "The approximation, as we rebuilt it, converges to the winners' covariance as λ grows. Our copy does not say whether " +
		"a* is the quantile of the gamma fit or of the true law, so both readings are tested. " +
		"The verdict is on our reconstruction, not on the authors' equation.",
	Studies:    []string{hessian.Approximation.Name, hessian.Winners.Name},
	Hypotheses: limitHypotheses,
	Statistic: "The worst relative error of the variances, in each reading. A Hessian contradicts the claim only if both stall. " +
		"A falling error counts only if H is isotropic: otherwise the gamma fit vanishes at 0 with a power η < n/2, and the error levels off later.",
	Tolerance: trendTolerance,
	Check:     approximating(checkEq30Limit),
}

var eq30Corrected = &claim.Claim{
	ID: "hessian.eq30.corrected", Source: claim.Corrected,
	Title:      "Eq. 30 with the true quantile and density",
	Statement:  "With the true quantile and the true density in place of the gamma fit's, the reconstructed approximation converges as λ grows.",
	Formula:    `c_i \approx \int w(\psi)\,\frac{f_i(\psi)}{f(\psi)}\,d\psi,\quad a^* = F^{-1}(1/\lambda)`,
	Studies:    []string{hessian.Approximation.Name, hessian.Winners.Name},
	Hypotheses: limitHypotheses,
	Statistic:  "The worst relative error of the variances.",
	Tolerance:  trendTolerance,
	Check:      approximating(checkEq30Corrected),
}

func checkEq30Limit(cells []study.Cell) claim.Finding {
	gamma, mixed := trends(cells, exactly("approximate_error")), trends(cells, exactly("mixed_error"))
	if gamma == nil {
		return noTrend()
	}
	table := exhibit.Table{
		Caption: "The worst relative error of the variances in both readings. With the true quantile it tends to " +
			"Γ(a + 2/n)/(Γ(a) Γ(1 + 2/n)) − 1, where a = 2 − 2η/n; with the gamma fit's, to −100% unless η = n/2.",
		Header: []string{"Hessian", "η", "n/2", "λ", "Gamma quantile", "True quantile", "Its limit"},
	}
	var witnesses, open []int
	for i, t := range gamma {
		eta, shape := t.last.Row("eta").Exact, t.dimension()/2
		a := 2 - eta/shape
		table.Rows = append(table.Rows, []exhibit.Entry{
			exhibit.Text(t.name), exhibit.Digits(eta, 4), exhibit.Number(shape), exhibit.Digits(t.last.lambda, 3),
			exhibit.Percent(t.last.value), exhibit.Percent(mixed[i].last.value),
			exhibit.Percent(denoised(math.Gamma(a+1/shape)/math.Gamma(a)/math.Gamma(1+1/shape) - 1)),
		})
		switch verdicts := []claim.Verdict{t.verdict(), mixed[i].verdict()}; {
		case verdicts[0] == claim.Refuted && verdicts[1] == claim.Refuted:
			witnesses = append(witnesses, i)
		case !slices.Contains(verdicts, claim.Supported) || !landscape.Of(t.last.Params).Isotropic():
			open = append(open, i)
		}
	}
	both := func(i int) string {
		return fmt.Sprintf("With the gamma fit's quantile, %v. With the true one, %v.", gamma[i], mixed[i])
	}
	f := claim.Finding{Verdict: claim.Supported, Evidence: "Every Hessian tested is isotropic, where the gamma fit is exact, and the error falls towards 0. " + both(0)}
	if witnesses != nil {
		f = claim.Finding{Verdict: claim.Refuted, Evidence: fmt.Sprintf(
			"The relative error of our reconstruction stalls in both readings on %d of %s. %s",
			len(witnesses), exhibit.Count(len(gamma), "Hessian"), both(witnesses[0]))}
	} else if open != nil {
		f = Undecided("It takes a larger λ to tell whether the relative error vanishes. %s", both(open[0]))
	}
	return WithTable(f, table, tableRows)
}

func checkEq30Corrected(cells []study.Cell) claim.Finding {
	all := trends(cells, exactly("corrected_error"))
	f := limitFinding("relative error", all)
	if all != nil {
		f.Figure = &exhibit.Figure{
			Caption: "The worst relative error of the variances with the true quantile and density, as far as it exceeds the quadrature error.",
			Panels:  []exhibit.Panel{trendPanel("|relative error|", all)},
		}
	}
	return f
}
