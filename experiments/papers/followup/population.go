package followup

import (
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var lambdaNeeded = &claim.Claim{
	ID: "beyond.lambda-needed", Source: claim.FollowUp,
	Title: "How large λ must be for C to stand in for H⁻¹",
	Statement: "To bring C within ε of a multiple of H⁻¹, λ must grow exponentially with n: " +
		"each further digit of accuracy costs a factor of 10^(n/2). The first-order rule below gives the λ needed, " +
		"where D is the greatest distance of a 1/Δᵢ from their mean.",
	Formula: `\lambda \approx \Gamma(n/2 + 1)\,\sqrt{\det 2H}\,` +
		`\left(\frac{\Gamma(1 + 4/n)}{\Gamma(1 + 2/n)}\,\frac{D}{(n + 2)\,\varepsilon}\right)^{n/2}`,
	Studies:    []string{hessian.Population.Name},
	Hypotheses: "ε ≤ 1% and κ ≥ 2, where the first order leads. Other cells are shown, but lie outside the hypotheses.",
	Statistic:  "log₁₀ of the least λ whose exact inverse_deviation is at most ε, against the rule.",
	Tolerance:  "The two logarithms must agree within 3%.",
	Check:      checkLambdaNeeded,
}

func checkLambdaNeeded(cells []study.Cell) claim.Finding {
	f := shir2016.Given(judgeRule,
		shir2016.Hypothesis{Needs: "ε ≤ 1%", Holds: func(c study.Cell) bool { return c.Params.Float("tolerance") <= 0.01 }},
		shir2016.Hypothesis{Needs: "κ ≥ 2", Holds: func(c study.Cell) bool { return landscape.Of(c.Params).Condition() >= 2 }},
	)(cells)
	for _, experiment := range shir2016.ByExperiment(cells) {
		f = shir2016.WithTable(f, populationTable(experiment), 36)
	}
	return f
}

func judgeRule(cells []study.Cell) claim.Finding {
	var comparisons []shir2016.Comparison
	for _, c := range cells {
		needed, rule := c.Row("log10_lambda"), c.Row("log10_lambda_rule").Exact
		comparisons = append(comparisons, shir2016.Comparison{
			Label: "log₁₀ λ for " + shir2016.Label(c), Found: needed.Exact, Claimed: rule, Slack: 0.03*rule + needed.ExactError,
		})
	}
	return shir2016.Judge(comparisons)
}

func populationTable(cells []study.Cell) exhibit.Table {
	var tolerances []float64
	for _, c := range cells {
		tolerances = append(tolerances, c.Params.Float("tolerance"))
	}
	slices.Sort(tolerances)
	tolerances = exhibit.Spread(slices.Compact(tolerances), 4)
	slices.Reverse(tolerances)

	table := exhibit.Table{Caption: "log₁₀ of the λ needed, by tolerance ε: exact, and by the rule.", Header: []string{"Hessian"}}
	for _, tolerance := range tolerances {
		table.Header = append(table.Header, "ε = "+exhibit.Percent(tolerance).Text, "Rule")
	}
	for _, group := range shir2016.Groups(cells, "tolerance") {
		row := []exhibit.Entry{exhibit.Text(shir2016.Name(group[0]))}
		for _, tolerance := range tolerances {
			needed, rule := model.None, model.None
			if i := slices.IndexFunc(group, func(c study.Cell) bool { return c.Params.Float("tolerance") == tolerance }); i >= 0 {
				needed, rule = group[i].Row("log10_lambda").Exact, group[i].Row("log10_lambda_rule").Exact
			}
			row = append(row, exhibit.Digits(needed, 3), exhibit.Digits(rule, 3))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
