package chotard2014

import (
	"fmt"
	"slices"

	"esrepro/experiments/law/copula"
	"esrepro/experiments/study"
)

// copulaPoint names the copula and the point of a cell of Copula.
func copulaPoint(c study.Cell) string {
	return fmt.Sprintf("%v at (%.6g, %.6g)", copula.New(c.Params), c.Params.Float("u"), c.Params.Float("v"))
}

// copulaCells returns the cells whose copula meets some hypotheses.
func copulaCells(cells []study.Cell, meets func(copula.Copula) bool) []study.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c study.Cell) bool { return !meets(copula.New(c.Params)) })
}

// eachCopula returns the first cell of each copula.
func eachCopula(cells []study.Cell) (first []study.Cell) {
	for _, group := range study.GroupBy(cells, func(c study.Cell) copula.Copula { return copula.New(c.Params) }) {
		first = append(first, group[0])
	}
	return first
}
