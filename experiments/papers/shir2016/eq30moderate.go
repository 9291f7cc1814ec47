package shir2016

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/study"
)

var eq30Moderate = &claim.Claim{
	ID: "hessian.eq30.moderate", Source: claim.Reconstructed,
	Title: "Eq. 30 at a moderate λ",
	Statement: "For a small population and a moderate spread of eigenvalues, the approximation is within 10% of the winners' variances. " +
		"Our copy lacks Eq. 30: we rebuilt it from the surviving text, with the Weibull density w, the gamma density g and " +
		"the gamma fit's a*. We include in w the Jacobian 1/a*, which the printed normalising constant appears to lack, " +
		"and we divide by the mass. The threshold is ours.",
	Formula: `c_i \approx \frac{\int w(\psi)\,f_i(\psi)/g(\psi)\,d\psi}{\int w(\psi)\,f(\psi)/g(\psi)\,d\psi},\quad ` +
		`f_i(\psi) = f(\psi)\,E[z_i^2 \mid J(z) = \psi]`,
	Studies: []string{hessian.Winners.Name, hessian.Approximation.Name},
	Hypotheses: "One winner, the parent at the optimum, 5 ≤ λ ≤ 10, n ≥ 3, and eigenvalues whose standard deviation " +
		"is at most 45% of their mean, as in the paper's four Hessians.",
	Statistic: "In each eigenspace, the relative error against the simulated variance, or the exact one where a cell is not simulated.",
	Tolerance: "It must be under 10% by 5 standard errors.",
	Check: approximating(checkEq30Moderate, moderate, leastDimension(3),
		Hypothesis{"5 ≤ λ ≤ 10", func(c study.Cell) bool { return 5 <= c.Params.Float("lambda") && c.Params.Float("lambda") <= 10 }}),
}

func checkEq30Moderate(cells []study.Cell) claim.Finding {
	var comparisons []Comparison
	table := exhibit.Table{
		Caption: "The greatest variance, and the worst relative error of any against the exact values.",
		Header:  []string{"Cell", "Simulated c₁", "Exact c₁", "Approximate c₁", "Worst error", "Mass"},
	}
	for _, c := range cells {
		for _, s := range landscape.Of(c.Params).Spaces {
			comparisons = append(comparisons, within(0.1, c.Row(indexed("approximate", s.From)).Exact, c, s.From))
		}
		table.Rows = append(table.Rows, []exhibit.Entry{
			exhibit.Text(Label(c)), simulated(c, "variance_1"), exhibit.Number(c.Row("variance_1").Exact),
			exhibit.Number(c.Row("approximate_1").Exact), exhibit.Percent(c.Row("approximate_error").Exact), exhibit.Digits(c.Row("mass").Exact, 3),
		})
	}
	f := WithTable(Judge(comparisons), table, 12)
	f.Evidence += DirectNote(cells)
	if i := slices.IndexFunc(cells, func(c study.Cell) bool { return landscape.Dimension(c.Params) <= 4 }); i >= 0 {
		f.Tables = append(f.Tables, matricesTable(cells[i]))
	}
	f.Figure = variancesFigure(cells)
	return f
}

// along returns a quantity for eigenvector k, which is listed under the first of its eigenspace.
func along(c study.Cell, quantity string, k int) study.Row {
	eigenvalues := landscape.Of(c.Params).Eigenvalues
	return c.Row(indexed(quantity, slices.Index(eigenvalues, eigenvalues[k])))
}

// matricesTable prints the simulated, the approximate and the exact covariance matrix.
func matricesTable(c study.Cell) exhibit.Table {
	l := landscape.Of(c.Params)
	table := exhibit.Table{Caption: "The covariance matrix for " + Label(c) + ".", Header: []string{"Matrix", "Row"}}
	for j := range l.N() {
		table.Header = append(table.Header, fmt.Sprint("Column ", j+1))
	}
	add := func(name string, entry func(i, j int) exhibit.Entry) {
		for i := range l.N() {
			row := []exhibit.Entry{exhibit.Text(name), exhibit.Number(float64(i + 1))}
			for j := range l.N() {
				row = append(row, entry(i, j))
			}
			table.Rows, name = append(table.Rows, row), ""
		}
	}
	turned := func(quantity string) func(i, j int) exhibit.Entry {
		variances := mat.NewDiagDense(l.N(), nil)
		for k := range l.N() {
			variances.SetDiag(k, along(c, quantity, k).Exact)
		}
		m := l.MatrixFromEigen(variances)
		return func(i, j int) exhibit.Entry { return exhibit.Digits(m.At(i, j), 4) }
	}
	if c.Samples > 0 && c.Params.Bool("full_covariance") {
		add("simulated", func(i, j int) exhibit.Entry {
			return simulated(c, indexed(indexed("covariance", min(i, j)), max(i, j)))
		})
	}
	add("approximate", turned("approximate"))
	add("exact", turned("variance"))
	return table
}

func variancesFigure(cells []study.Cell) *exhibit.Figure {
	figure := &exhibit.Figure{Caption: "The variance along each eigenvector of H, by ascending eigenvalue. " +
		"Points are simulated, with ±1 standard error; solid lines join exact values, and dashed ones those of the reconstructed Eq. 30."}
	for _, c := range exhibit.Spread(cells, 6) {
		var drawn routes
		var approximate []float64
		n := landscape.Dimension(c.Params)
		for k := 0; k < n; k += 1 + n/40 {
			drawn.add(float64(k+1), along(c, "variance", k), 1)
			approximate = append(approximate, along(c, "approximate", k).Exact)
		}
		figure.Panels = append(figure.Panels, exhibit.Panel{
			Title: Label(c), X: exhibit.Axis{Label: "eigenvector k"}, Y: exhibit.Axis{Label: "cₖ", Limits: []float64{0, 1.15 * drawn.exact[0]}},
			Series: append(drawn.series("winners"), exhibit.Series{Label: "Eq. 30", Mark: exhibit.Dashed, X: drawn.x, Y: approximate}),
		})
	}
	return figure
}
