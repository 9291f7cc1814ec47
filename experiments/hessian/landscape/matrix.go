package landscape

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/param"
)

// maxDenseCondition is where the rounding of a dense matrix's entries swamps its least eigenvalue.
const maxDenseCondition = 2e13

// resolveMatrix checks the matrix under the table's one key. Inline or from a file, it becomes
// { matrix = its symmetric part }, or { eigenvalues = its diagonal } if it has no other entries.
func resolveMatrix(t param.Table) (param.Table, error) {
	matrix, err := PositiveDefinite(t[0].Value.(param.Array))
	if err != nil {
		return nil, param.Errorf(t[0].Name, "%v", err)
	}
	if diagonal, only := diagonalOf(matrix.Rows()); only {
		return param.Table{{Name: "eigenvalues", Value: param.NewVector(diagonal...)}}, nil
	}
	return param.Table{{Name: "matrix", Value: matrix}}, nil
}

// PositiveDefinite returns the symmetric part of a matrix that is symmetric but for rounding, and
// positive definite beyond it.
func PositiveDefinite(given param.Array) (param.Array, error) {
	rows, err := symmetrized(given.Rows())
	if err == nil {
		if _, diagonal := diagonalOf(rows); !diagonal {
			err = checkDefinite(rows)
		}
	}
	if err != nil {
		return given, fmt.Errorf("%s %w", strings.TrimSpace("the matrix "+from(given.File)), err)
	}
	matrix := param.NewMatrix(rows)
	matrix.File = given.File
	return matrix, nil
}

func from(file string) string {
	if file == "" {
		return ""
	}
	return "in " + strconv.Quote(file)
}

// symmetrized returns (H + Hᵀ)/2, if the diagonal is in range and H differs from Hᵀ by rounding only.
func symmetrized(h [][]float64) ([][]float64, error) {
	s := make([][]float64, len(h))
	for i, row := range h {
		switch d := row[i]; {
		case d <= 0:
			return nil, fmt.Errorf("is not positive definite: row %d, column %[1]d is %v", i+1, d)
		case d < eigenvalueRange.Min || d > eigenvalueRange.Max:
			return nil, fmt.Errorf("has %v in row %d, column %[2]d: the diagonal must lie from %v to %v",
				d, i+1, eigenvalueRange.Min, eigenvalueRange.Max)
		}
		s[i] = slices.Clone(row)
		for j, a := range row[:i] {
			b := h[j][i]
			if a == b {
				continue
			}
			if !sameButForRounding(a, b, math.Sqrt(h[i][i]*h[j][j])) {
				return nil, fmt.Errorf("is not symmetric: row %d, column %d is %v, but row %[2]d, column %[1]d is %[4]v",
					j+1, i+1, b, a)
			}
			s[i][j], s[j][i] = a/2+b/2, a/2+b/2
		}
	}
	return s, nil
}

// sameButForRounding reports whether two entries agree to six digits of their scale, or to the last
// digit that both print and three digits of their scale. It takes four where one of them is short.
func sameButForRounding(a, b, scale float64) bool {
	gap := 0.999 * math.Abs(a-b) // a gap of one decimal unit is not exact in binary
	units, most := []float64{lastDigit(a), lastDigit(b)}, 1e-3*scale
	if slices.Contains(units, 0) {
		most /= 10
	}
	return gap <= max(1e-6*scale, min(slices.Max(units), most))
}

// lastDigit returns the unit of the last decimal digit of x, or 0 for a short number such as
// 0.25, which is seldom a rounded one.
func lastDigit(x float64) float64 {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
	decimals := len(mantissa) - len("1.")
	if decimals < 2 {
		return 0
	}
	exponent, _ := strconv.Atoi(power)
	return math.Pow10(exponent - decimals)
}

// diagonalOf returns the diagonal of a symmetric matrix, and whether all else is zero.
func diagonalOf(h [][]float64) (diagonal []float64, only bool) {
	only = true
	for i, row := range h {
		diagonal = append(diagonal, row[i])
		only = only && !slices.ContainsFunc(row[:i], func(x float64) bool { return x != 0 })
	}
	return diagonal, only
}

func checkDefinite(rows [][]float64) error {
	n, h := len(rows), unitDiagonal(rows)
	var c mat.Cholesky
	if !c.Factorize(h) {
		order := 1 + sort.Search(n, func(i int) bool { return !new(mat.Cholesky).Factorize(h.SliceSym(0, i+1)) })
		return fmt.Errorf("is not positive definite: its first %d rows and columns have a determinant of 0 or less", order)
	}
	if condition := c.Cond(); !(condition <= maxDenseCondition) {
		return fmt.Errorf("is not positive definite beyond rounding: scaled to a unit diagonal, its condition number is "+
			"about %.0e, and past %.0e a dense matrix leaves its least eigenvalue unknown; give `eigenvalues` instead",
			condition, maxDenseCondition)
	}
	return nil
}
