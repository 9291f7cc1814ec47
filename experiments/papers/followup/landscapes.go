package followup

import (
	"fmt"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

var landscapes = &claim.Claim{
	ID: "beyond.landscapes", Source: claim.FollowUp,
	Title: "What a finite λ learns of a discus, a cigar and an ellipse",
	Statement: "On the landscapes of Shir and Yehudayoff (arXiv 1806.03674), the winners spread most along the flattest direction, " +
		"but C understates the conditioning: its own condition number c₁/cₙ lies between 1 and κ. " +
		"Only the spectrum matters: a random or a Hadamard rotation leaves the variances along the eigenvectors as they were.",
	Formula:    `1 \le c_1/c_n \le \kappa`,
	Studies:    []string{hessian.Winners.Name},
	Hypotheses: "One winner, the parent at the optimum, and H not isotropic. Only the literal sampler speaks on rotations, since the others work in the eigenbasis.",
	Statistic:  "The exact c₁/cₙ against 1 and κ; and c₁ and cₙ from the literal sampler against the exact values, which use the eigenvalues alone.",
	Tolerance:  "Any excess beyond the quadrature error would show, and a deviation of 10% in a simulated variance.",
	Check:      shir2016.Given(checkLandscapes, shir2016.OneWinner, shir2016.AtOptimum, shir2016.Anisotropic, shir2016.Solved),
}

func checkLandscapes(cells []study.Cell) claim.Finding {
	var comparisons []shir2016.Comparison
	rotations := exhibit.Table{
		Caption: "The greatest and the least variance, by the literal sampler on the dense matrix, and exactly from its eigenvalues.",
		Header:  []string{"Cell", "Simulated c₁", "Exact c₁", "Simulated cₙ", "Exact cₙ"},
	}
	for _, c := range cells {
		l, condition := landscape.Of(c.Params), c.Row("learned_condition")
		// At λ = 1 and in the limit the bounds are met, so the value is compared with its nearest point between them.
		comparisons = append(comparisons, shir2016.Comparison{
			Label: "c₁/cₙ for " + shir2016.Label(c), Found: condition.Exact,
			Claimed: min(max(condition.Exact, 1), l.Condition()), Slack: shir2016.Beyond(condition.ExactError),
		})
		if !shir2016.Sampled.Holds(c) || !shir2016.Literal.Holds(c) {
			continue
		}
		row := []exhibit.Entry{exhibit.Text(shir2016.Label(c))}
		for _, k := range []int{1, l.N()} {
			v := c.Row(fmt.Sprint("variance_", k))
			comparisons = append(comparisons, shir2016.AgainstExact(c, v))
			row = append(row, exhibit.Estimate(v.Estimate, v.Stderr), exhibit.Digits(v.Exact, 5))
		}
		rotations.Rows = append(rotations.Rows, row)
	}
	f := shir2016.WithTable(shir2016.Judge(comparisons), conditionTable(cells), 18)
	if f.Verdict == claim.Supported && rotations.Rows == nil {
		f.Evidence = fmt.Sprintf("The bounds hold in %s. None has the literal sampler, so rotations were not tested.", exhibit.Count(len(cells), "cell"))
	}
	return shir2016.WithTable(f, rotations, 9)
}

// conditionTable sets out c₁/cₙ by Hessian and λ, for the Hessians that share the longest sweep.
func conditionTable(cells []study.Cell) exhibit.Table {
	table := exhibit.Table{Caption: "The exact condition number of C, which would be κ for a multiple of H⁻¹.", Header: []string{"Hessian"}}
	groups := shir2016.Groups(cells, "lambda")
	var longest []study.Cell
	for _, group := range groups {
		if len(group) > len(longest) {
			longest = group
		}
	}
	columns := exhibit.Spread(longest, 5)
	for _, c := range columns {
		table.Header = append(table.Header, "λ = "+exhibit.Digits(c.Params.Float("lambda"), 3).Text)
	}
	for _, group := range groups {
		row := []exhibit.Entry{exhibit.Text(shir2016.Name(group[0]))}
		for _, column := range columns {
			if same := shir2016.Where(group, func(c study.Cell) bool { return c.Params.Get("lambda") == column.Params.Get("lambda") }); len(same) > 0 {
				row = append(row, exhibit.Digits(same[0].Row("learned_condition").Exact, 3))
			}
		}
		if len(row) == len(table.Header) {
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}
