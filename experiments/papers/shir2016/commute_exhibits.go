package shir2016

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"esrepro/experiments/exhibit"
)

const (
	optimumLabel = "parent at the optimum"
	controlLabel = "control: parent off the optimum"
)

// norms returns the max norm of HC − CH by the size of the sample, relative to Δmax.
func (c commutation) norms() (sizes, norms []float64) {
	curve := c.Simulated.Curve("commutator")
	for _, norm := range curve.Y {
		norms = append(norms, norm/slices.Max(c.Eigenvalues))
	}
	return curve.X, norms
}

func commuteTable(tests, controls []commutation) exhibit.Table {
	table := exhibit.Table{
		Caption: "Commutation by dimension. If HC = CH, then T averages its degrees of freedom, and 5% of cells are rejected. " +
			"The last column is the greatest entry of HC − CH in any cell, over the greatest eigenvalue of H.",
		Header: []string{"Cells", "Number", "Greatest condition", "T per degree", "Rejected at 5%", "Least p-value", "Max norm"},
	}
	byDimension := map[int][]commutation{}
	for _, c := range tests {
		byDimension[c.N()] = append(byDimension[c.N()], c)
	}
	for _, n := range slices.Sorted(maps.Keys(byDimension)) {
		table.Rows = append(table.Rows, commuteRow(fmt.Sprint("n = ", n), byDimension[n]))
	}
	if controls != nil {
		table.Rows = append(table.Rows, commuteRow(controlLabel, controls))
	}
	return table
}

func commuteRow(label string, cs []commutation) []exhibit.Entry {
	var sum, freedom, condition, norm float64
	least := 1.0
	for _, c := range cs {
		_, norms := c.norms()
		sum, freedom, least = sum+c.t, freedom+c.freedom, min(least, c.pValue())
		condition, norm = max(condition, c.Condition()), max(norm, norms[len(norms)-1])
	}
	p := exhibit.Digits(least, 2)
	if least < 1e-100 {
		p = exhibit.Entry{Text: "< 1e-100", Numeric: true}
	}
	return []exhibit.Entry{
		exhibit.Text(label), exhibit.Number(float64(len(cs))), exhibit.Digits(condition, 3),
		exhibit.Digits(sum/freedom, 3), exhibit.Number(float64(rejected(cs, 0.05))), p, exhibit.Digits(norm, 2),
	}
}

func commuteFigure(tests, controls []commutation) *exhibit.Figure {
	const null = "noise alone"
	fall := exhibit.Panel{
		X: exhibit.Axis{Label: "generations N", Log: true},
		Y: exhibit.Axis{Label: "max |HC − CH| / Δmax", Log: true},
	}
	unit := []float64{-0.03, 1.03}
	test := exhibit.Panel{
		X: exhibit.Axis{Label: "p-value of T", Limits: unit},
		Y: exhibit.Axis{Label: "share of cells", Limits: unit},
	}
	typical := typicalNorms(optimumLabel, tests)
	ends := []float64{typical.X[0], typical.X[len(typical.X)-1]}
	fall.Series = []exhibit.Series{
		typical, {Label: null, Mark: exhibit.Dashed, X: ends, Y: []float64{typical.Y[0], typical.Y[0] * math.Sqrt(ends[0]/ends[1])}},
	}
	test.Series = []exhibit.Series{
		pValues(optimumLabel, tests), {Label: null, Mark: exhibit.Dashed, X: []float64{0, 1}, Y: []float64{0, 1}},
	}
	if controls != nil {
		fall.Series = append(fall.Series, typicalNorms(controlLabel, controls))
		test.Series = append(test.Series, pValues(controlLabel, controls))
	}
	return &exhibit.Figure{
		Caption: "Left: the max norm of HC − CH against the size of the sample, as a geometric mean over cells; the dashed " +
			"line has the slope −½. Right: the share of cells up to each p-value, which is the diagonal if HC = CH.",
		Panels: []exhibit.Panel{fall, test},
	}
}

// typicalNorms averages over cells, at those sizes that at least half as many of them reach as any other.
func typicalNorms(label string, cs []commutation) exhibit.Series {
	bySize, most := map[float64][]float64{}, 0
	for _, c := range cs {
		sizes, norms := c.norms()
		for i, size := range sizes {
			bySize[size] = append(bySize[size], norms[i])
			most = max(most, len(bySize[size]))
		}
	}
	s := exhibit.Series{Label: label, Mark: exhibit.Points}
	for _, size := range slices.Sorted(maps.Keys(bySize)) {
		if 2*len(bySize[size]) >= most {
			s.X, s.Y = append(s.X, size), append(s.Y, stat.GeometricMean(bySize[size], nil))
		}
	}
	return s
}

func pValues(label string, cs []commutation) exhibit.Series {
	s := exhibit.Series{Label: label, Mark: exhibit.Points}
	for i, c := range cs {
		s.X, s.Y = append(s.X, c.pValue()), append(s.Y, (float64(i)+0.5)/float64(len(cs)))
	}
	slices.Sort(s.X)
	return s
}
