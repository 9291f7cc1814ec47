package summary

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"esrepro/experiments/model"
	"esrepro/pipeline/internal/cache"
)

// tolerance is the rounding allowed between toolchains and processors, relative to a number's scale.
const tolerance = 1e-9

// Compare describes each field in which a stored table of quantities or curves differs from a fresh
// one, whose first columns are that many keys. Unless it is exacting, numbers may differ by
// rounding or within the errors of exact values.
func Compare(stored, fresh Table, lead int, exacting bool) []string {
	if !slices.Equal(stored.Header, fresh.Header) {
		return []string{fmt.Sprintf("has the columns %s, not %s", strings.Join(stored.Header, ","), strings.Join(fresh.Header, ","))}
	}
	var differences []string
	scales := curveScales(fresh, lead)
	for i, row := range fresh.Rows {
		if i == len(stored.Rows) {
			return append(differences, fmt.Sprintf("ends before line %d, %s", i+2, fresh.describe(row, lead)))
		}
		for j, column := range fresh.Header {
			was := stored.Rows[i][j]
			if was == row[j] || !exacting && j > lead && near(fresh, stored.Rows[i], row, j, scales[curveOf(row, lead)]) {
				continue
			}
			differences = append(differences, fmt.Sprintf("line %d, %s: %s is %s, recomputed %s",
				i+2, fresh.describe(row, lead), column, cmp.Or(was, "empty"), cmp.Or(row[j], "empty")))
		}
	}
	if len(stored.Rows) > len(fresh.Rows) {
		differences = append(differences, fmt.Sprintf("goes on past the last recomputed row, from line %d", len(fresh.Rows)+2))
	}
	return differences
}

// describe names the cell and the quantity or curve of a row.
func (t Table) describe(row []string, lead int) string {
	var keys []string
	for j, value := range row[:lead] {
		if value != "" {
			keys = append(keys, t.Header[j]+" = "+value)
		}
	}
	if keys == nil {
		return row[lead]
	}
	return row[lead] + " of cell " + strings.Join(keys, ", ")
}

// A scale is the largest size of the coordinates of a curve.
type scale struct{ x, y float64 }

func curveOf(row []string, lead int) string { return strings.Join(row[:lead+1], "\n") }

func curveScales(t Table, lead int) map[string]scale {
	scales := map[string]scale{}
	if t.Header[lead] == "curve" {
		for _, row := range t.Rows {
			s := scales[curveOf(row, lead)]
			s.x, s.y = max(s.x, t.size(row, "x")), max(s.y, t.size(row, "estimate"), t.size(row, "exact"))
			scales[curveOf(row, lead)] = s
		}
	}
	return scales
}

// size returns the absolute value of a field, or 0 if it is empty.
func (t Table) size(row []string, column string) float64 {
	if x := cache.Parse(t.Field(row, column)); model.Exists(x) {
		return math.Abs(x)
	}
	return 0
}

// near reports whether two rows agree to rounding in column j. A number near 0 is a difference of
// larger ones, so its scale takes in its standard error, and on a curve the other points.
func near(t Table, stored, fresh []string, j int, curve scale) bool {
	size := max(curve.y, t.size(fresh, "estimate"), t.size(fresh, "stderr"), t.size(fresh, "exact"))
	margin := tolerance * size
	switch t.Header[j] {
	case "estimate", "stderr":
	case "exact", "exact_error":
		margin += t.size(stored, "exact_error") + t.size(fresh, "exact_error")
	case "value", "error": // of a printed number
		margin = tolerance*t.size(fresh, "value") + t.size(stored, "error") + t.size(fresh, "error")
	case "x":
		margin = tolerance * curve.x
	default:
		return false
	}
	return math.Abs(cache.Parse(stored[j])-cache.Parse(fresh[j])) <= margin
}
