package shir2016

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/sim/winners"
	"esrepro/experiments/study"
)

var eigenvectors = &claim.Claim{
	ID: "hessian.eigenvectors", Source: claim.Printed,
	Title:     "The covariance has the eigenvectors of the Hessian",
	Statement: "With the parent at the optimum, the eigenspaces of H are eigenspaces of the winners' covariance C.",
	Formula:   `H = U D U^{\top} \;\Longrightarrow\; C = U \, \mathrm{diag}(c) \, U^{\top}`,
	Studies:   []string{hessian.Winners.Name},
	Hypotheses: "The literal sampler, since the others assume the claim, with full_covariance; the parent at the " +
		"optimum; μ < λ; H not isotropic. Literal cells with a parent elsewhere are negative controls, outside the hypotheses.",
	Statistic: "The simulated C is diagonalised. At each gap in the spectrum of H, the span of the k eigenvectors of H " +
		"below the gap is compared with that of the k leading eigenvectors of C, by the root sum of squared sines of " +
		"their principal angles. A gap counts where the eigenvalues of C stand far enough apart to fix that span.",
	Tolerance: "A turn of 0.2 radians across any gap that counts must show.",
	Check: Given(checkEigenvectors, Literal, Sampled, Anisotropic,
		Hypothesis{"full_covariance = true", func(c study.Cell) bool { return c.Params.Bool("full_covariance") }},
		Hypothesis{"μ < λ, since otherwise C = I", func(c study.Cell) bool { return c.Params.Float("mu") < c.Params.Float("lambda") }}),
}

// A split compares the eigenvectors of H and C on one side of a gap in the spectrum.
type split struct {
	cell        study.Cell
	k           int     // eigenvectors below the gap
	sine        float64 // the root sum of squared sines
	noise, most float64 // what sampling noise gives: in all, and for the closest pair
}

// unresolved is at most 1 where noise is small enough for its first-order size to hold.
func (s split) unresolved() float64 { return max(s.noise/0.15, s.most/0.03) }

func (s split) comparison() Comparison {
	return Comparison{
		Label: fmt.Sprintf("the sine in excess of noise, at the gap above eigenvalue %d for %s,", s.k, Label(s.cell)),
		Found: max(s.sine-s.noise, 0), Stderr: s.most, Samples: s.cell.Samples, Relevant: 0.2,
	}
}

// splits returns a split for each gap in the spectrum of H.
func splits(cell study.Cell) (all []split) {
	l := landscape.Of(cell.Params)
	n, covariance := l.N(), winners.Covariance(cell.Simulated, l.N())
	var e mat.EigenSym
	if !e.Factorize(covariance, true) {
		return nil
	}
	var vectors, overlap mat.Dense
	e.VectorsTo(&vectors)
	overlap.Mul(l.Basis().T(), &vectors)
	c := e.Values(nil) // ascending, so the last k belong below the gap
	for _, space := range l.Spaces[1:] {
		k := space.From
		s := split{cell: cell, k: k, sine: mat.Norm(overlap.Slice(k, n, n-k, n), 2)}
		for _, low := range c[:n-k] {
			for _, high := range c[n-k:] {
				// Noise of about √(cᵢcⱼ/Nμ) in Cᵢⱼ turns both eigenvectors by its ratio to cᵢ − cⱼ.
				turn := math.Sqrt(math.Abs(low*high)/float64(cell.Samples)/cell.Params.Float("mu")) / (high - low)
				s.noise, s.most = math.Hypot(s.noise, turn), max(s.most, turn)
			}
		}
		all = append(all, s)
	}
	return all
}

func checkEigenvectors(cells []study.Cell) claim.Finding {
	var gaps, resolved, controls []split
	var all []Comparison
	for _, cell := range cells {
		for _, s := range splits(cell) {
			switch counts := s.unresolved() <= 1; {
			case !cell.Params.Has("parent"):
				gaps = append(gaps, s)
				if counts {
					resolved, all = append(resolved, s), append(all, s.comparison())
				}
			case counts:
				controls = append(controls, s)
			}
		}
	}
	if gaps == nil {
		return unmet(cells[0], AtOptimum.Needs)
	}
	if resolved == nil {
		best := slices.MinFunc(gaps, func(a, b split) int { return cmp.Compare(a.unresolved(), b.unresolved()) })
		return Undecided("The eigenvalues of C lie too close together to fix its eigenvectors. For %s, that takes "+
			"at least %v samples.", Label(best.cell), exhibit.Digits(1.5*float64(best.cell.Samples)*best.unresolved()*best.unresolved(), 1))
	}
	f := Judge(all)
	if left := len(gaps) - len(resolved); left > 0 {
		f.Evidence += fmt.Sprintf(" At %d of the %d gaps, the eigenvalues of C lie too close together for a comparison.", left, len(gaps))
	}
	f.Figure = eigenvectorsFigure(resolved, controls)
	return WithTable(f, eigenvectorsTable(resolved, controls), tableRows)
}

func eigenvectorsTable(resolved, controls []split) exhibit.Table {
	table := exhibit.Table{
		Caption: "The sines between the eigenspaces of H and C, by experiment, beside what sampling noise alone gives.",
		Header:  []string{"Experiment", "Gaps compared", "Greatest sine", "Noise there", "Root mean square of sine/noise"},
	}
	name := func(s split) string {
		if s.cell.Params.Has("parent") {
			return s.cell.Experiment + ", " + controlLabel
		}
		return s.cell.Experiment
	}
	for _, group := range study.GroupBy(slices.Concat(resolved, controls), name) {
		var squares float64
		for _, s := range group {
			squares += s.sine * s.sine / (s.noise * s.noise)
		}
		worst, count := slices.MaxFunc(group, func(a, b split) int { return cmp.Compare(a.sine, b.sine) }), float64(len(group))
		table.Rows = append(table.Rows, []exhibit.Entry{
			exhibit.Text(name(worst)), exhibit.Number(count), exhibit.Digits(worst.sine, 2),
			exhibit.Digits(worst.noise, 2), exhibit.Digits(math.Sqrt(squares/count), 3),
		})
	}
	return table
}

func eigenvectorsFigure(resolved, controls []split) *exhibit.Figure {
	dots := func(label string, splits []split) exhibit.Series {
		series := exhibit.Series{Label: label, Mark: exhibit.Points}
		for _, s := range splits {
			series.X, series.Y = append(series.X, s.noise), append(series.Y, s.sine)
		}
		return series
	}
	found := dots(optimumLabel, resolved)
	ends := []float64{slices.Min(found.X), slices.Max(found.X)}
	panel := exhibit.Panel{
		X:      exhibit.Axis{Label: "sine expected from sampling noise", Log: true},
		Y:      exhibit.Axis{Label: "sine between the eigenspaces of H and C", Log: true},
		Series: []exhibit.Series{found, {Label: "noise alone", Mark: exhibit.Dashed, X: ends, Y: ends}},
	}
	if controls != nil {
		panel.Series = append(panel.Series, dots(controlLabel, controls))
	}
	return &exhibit.Figure{
		Caption: "One point for each gap in a spectrum. Shared eigenspaces scatter about the dashed line, or under it.",
		Panels:  []exhibit.Panel{panel},
	}
}
