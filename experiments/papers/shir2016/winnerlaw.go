package shir2016

import (
	"fmt"
	"math"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/quadform"
	"esrepro/experiments/study"
)

var winnerLaw = &claim.Claim{
	ID: "hessian.winner-law", Source: claim.Printed,
	Title:     "Eq. 17: the law of the winning value",
	Statement: "The winning value ω has the CDF 1 − (1 − F)^λ, where F is the CDF of one candidate's value.",
	Formula:   `P[\omega \le \psi] = 1 - \bigl(1 - F(\psi)\bigr)^{\lambda}`,
	Studies:   []string{hessian.Winners.Name},
	Hypotheses: "μ = 1, simulated by a sampler that draws every candidate (literal or screened). " +
		"The direct sampler assumes this law.",
	Statistic: "The share of winners from the histogram's first edge up to each later edge, against the stated law, " +
		"with the binomial standard error.",
	Tolerance: "A gap of 0.03 in the CDF must show.",
	Check:     Given(checkWinnerLaw, OneWinner, AllDrawn, Sampled),
}

func checkWinnerLaw(cells []study.Cell) claim.Finding {
	var all []Comparison
	table := exhibit.Table{
		Caption: "The greatest gap between the simulated and the stated CDF of ω.",
		Header:  []string{"Cell", "Winners", "Greatest gap", "Its standard error", "Simulated E ω", "Exact E ω"},
	}
	for _, c := range cells {
		shares := winnerShares(c)
		all = append(all, shares...)
		var gap, stderr float64
		for _, s := range shares {
			if other := math.Abs(s.Found - s.Claimed); other > gap {
				gap, stderr = other, s.Stderr
			}
		}
		table.Rows = append(table.Rows, []exhibit.Entry{
			exhibit.Text(Label(c)), exhibit.Number(float64(c.Samples)), exhibit.Digits(gap, 2), exhibit.Digits(stderr, 2),
			simulated(c, "mean_omega"), exhibit.Number(c.Row("mean_omega").Exact),
		})
	}
	return WithTable(Judge(all), table, tableRows)
}

// winnerShares compares the running sum of a cell's histogram with the stated law.
func winnerShares(c study.Cell) (shares []Comparison) {
	l, histogram, n := landscape.Of(c.Params), c.Simulated.Curve("omega"), float64(c.Samples)
	law := quadform.New(l.Eigenvalues, l.ToEigen(c.Params.Vector("parent")))
	beyond := func(psi float64) float64 { return math.Exp(c.Params.Float("lambda") * law.At(psi).LogSurvival) }
	width := histogram.X[1] - histogram.X[0]
	start := beyond(histogram.X[0] - width/2)
	var found float64
	for k, centre := range histogram.X {
		found += histogram.Y[k] * width
		stated := start - beyond(centre+width/2)
		shares = append(shares, Comparison{
			Label: fmt.Sprintf("the share of ω up to %v for %s", exhibit.Number(centre+width/2), Label(c)),
			Found: found, Claimed: stated, Stderr: math.Sqrt(stated * (1 - stated) / n), Samples: c.Samples,
			Slack:    10 / n, // a count near 0 or n is skewed (Bernstein's inequality)
			Relevant: 0.03,
		})
	}
	return shares
}
