package followup

import (
	"math"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/model"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var recoverable = &claim.Claim{
	ID: "beyond.recovery", Source: claim.FollowUp,
	Title: "Recovering H at a finite λ",
	Statement: "Inverting the exact map from the eigenvalues of H to those of C recovers H up to scale at any λ ≥ 2: " +
		"the error is sampling noise alone, and falls as N^(−1/2) in the number of winners.",
	Formula:    `\Delta_i \leftarrow \Delta_i \, \frac{1/\hat c_i - 1}{1/c_i(\Delta) - 1}`,
	Studies:    []string{hessian.Recovery.Name},
	Hypotheses: "Enough winners for the least eigenvalue of H to stand out from the noise.",
	Statistic: "The relative error of the recovered H in the Frobenius norm, against the error that linearising the " +
		"method predicts from the winners' exact fourth moments. A quarter of the prediction is allowed for higher orders.",
	Tolerance: "An error of 10% of H beyond the prediction must show.",
	Check:     shir2016.Given(checkRecovery, shir2016.Sampled, shir2016.Solved),
}

func checkRecovery(cells []study.Cell) claim.Finding {
	var all []shir2016.Comparison
	for _, c := range cells {
		row, expected := c.Row("recovery_error"), expectedError(c, float64(c.Samples))
		if !model.Exists(row.Stderr) {
			continue
		}
		all = append(all, shir2016.Comparison{
			Label: "the error for " + shir2016.Label(c), Found: row.Estimate, Stderr: row.Stderr, Samples: c.Samples,
			Claimed: expected, Slack: expected / 4, Relevant: 0.1,
		})
	}
	f := shir2016.Judge(all)
	if all == nil {
		f = shir2016.Undecided("No cell meets the hypotheses. For %s, %s.",
			shir2016.Label(cells[0]), cells[0].Simulated.Quantity("recovery_error").Note)
	}
	f.Figure = recoveryFigure(cells)
	return shir2016.WithTable(f, recoveryTable(cells), 16)
}

func expectedError(c study.Cell, winners float64) float64 {
	return c.Row("recovery_noise").Exact / math.Sqrt(winners)
}

func recoveryTable(cells []study.Cell) exhibit.Table {
	table := exhibit.Table{
		Caption: "Relative errors in H, in the Frobenius norm at equal traces.",
		Header:  []string{"Cell", "Winners", "Recovered H", "Predicted", "C⁻¹", "C⁻¹ without noise"},
	}
	for _, c := range cells {
		table.Rows = append(table.Rows, []exhibit.Entry{
			exhibit.Text(shir2016.Label(c)), exhibit.Number(float64(c.Samples)),
			exhibit.Percent(c.Row("recovery_error").Estimate), exhibit.Percent(expectedError(c, float64(c.Samples))),
			exhibit.Percent(c.Row("inverse_error").Estimate), exhibit.Percent(c.Row("inverse_bias").Exact),
		})
	}
	return table
}

func recoveryFigure(cells []study.Cell) *exhibit.Figure {
	figure := &exhibit.Figure{Caption: "The error in H against the number of winners. Points are simulated. " +
		"Lines are exact: the predicted noise of the recovered H, and the bias that C⁻¹ keeps."}
	for _, c := range exhibit.Spread(cells, 6) {
		recovered, inverse := c.Simulated.Curve("recovered"), c.Simulated.Curve("inverse")
		var noise, bias []float64
		for _, winners := range recovered.X {
			noise, bias = append(noise, expectedError(c, winners)), append(bias, c.Row("inverse_bias").Exact)
		}
		figure.Panels = append(figure.Panels, exhibit.Panel{
			Title: shir2016.Label(c),
			X:     exhibit.Axis{Label: "winners N", Log: true},
			Y:     exhibit.Axis{Label: "relative error in H", Log: true},
			Series: []exhibit.Series{
				{Label: "recovered H", Mark: exhibit.Line, X: recovered.X, Y: noise},
				{Label: "recovered H", Mark: exhibit.Points, X: recovered.X, Y: recovered.Y},
				{Label: "C⁻¹", Mark: exhibit.Line, X: recovered.X, Y: bias},
				{Label: "C⁻¹", Mark: exhibit.Points, X: inverse.X, Y: inverse.Y},
			},
		})
	}
	return figure
}
