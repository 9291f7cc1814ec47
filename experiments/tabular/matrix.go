package tabular

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxTitles bounds the lines of text around a matrix, so that another kind of file is soon refused.
const maxTitles = 1000

// scaleFactor matches the line above a matrix that MATLAB or Octave displays, or a printed × 10³. It is no title.
var scaleFactor = regexp.MustCompile(`^[\d.e+-]+ *\*$|^Common scale factor|^\D*×10`)

// Matrix returns the rows of a square matrix of order 1 to maxOrder. It leaves out text above and
// below, a line that gives the order, a header and an index. Entries that mirror each other to their
// last printed digit are averaged.
func Matrix(src Source, maxOrder int) ([][]float64, error) {
	tooLarge := fmt.Errorf("the matrix is larger than the limit of %d×%[1]d", maxOrder)
	var rows []Row
	for r, err := range Rows(src) {
		if err != nil {
			return nil, err
		}
		start := strings.Join(Row{Entries: r.Entries[:min(len(r.Entries), 3)]}.Texts(), " ")
		switch numbers, words := r.Count(); {
		case strings.HasPrefix(start, "MatrixMarket"):
			return nil, errors.New("it is in the Matrix Market format; save the full matrix as CSV or .npy")
		case r.Comment:
		case scaleFactor.MatchString(start):
			return nil, fmt.Errorf("line %d: %.40q scales the numbers as a screen shows them; save the matrix as CSV",
				r.Line, start)
		case numbers > maxOrder+1 && words <= 1 || len(rows) > maxOrder+maxTitles:
			return nil, tooLarge
		default:
			rows = append(rows, r)
		}
	}
	body, err := square(rows)
	if err != nil {
		return nil, err
	}
	if len(body) > maxOrder {
		return nil, tooLarge
	}
	return mirrored(body), nil
}

// numbers returns the entries after a row's label and its empty fields, if all of them are numbers.
func (r Row) numbers() []Entry {
	first := slices.IndexFunc(r.Entries, Entry.numeric)
	if _, words := r.Count(); first < 0 || words > 1 ||
		slices.ContainsFunc(r.Entries[first:], func(e Entry) bool { return !e.IsNumber() }) {
		return nil
	}
	return r.Entries[first:]
}

// square finds the matrix among the rows of a file: those from the first to the last of the widest.
func square(rows []Row) ([][]Entry, error) {
	if !slices.ContainsFunc(rows, func(r Row) bool { return damaged(r, 1) }) {
		return nil, errors.New("there are no numbers in it, parted by commas, semicolons, tabs or blanks")
	}
	model := slices.MaxFunc(rows, func(a, b Row) int { return len(a.numbers()) - len(b.numbers()) })
	width := len(model.numbers())
	full := func(r Row) bool { return len(r.numbers()) == width }
	if width == 0 {
		return nil, mismatch(rows[len(rows)-1], model, rows)
	}
	start, end := slices.IndexFunc(rows, full), len(rows)
	for !full(rows[end-1]) {
		end--
	}
	above, body, below := rows[:start], rows[start:end], rows[end:]
	indexed := start > 0 && numbersColumns(above[start-1], width-1)
	if indexed {
		above = above[:start-1]
	}
	if len(above) > 0 && givesOrder(above[len(above)-1], width) && len(body) == width {
		above = above[:len(above)-1]
	}
	// Around the body, a line of mere numbers is data. So is a damaged row, unless it may be a title
	// or a footnote to a matrix that is complete without it.
	stray := slices.DeleteFunc(slices.Concat(above, below), func(r Row) bool {
		_, words := r.count(Entry.numeric)
		goesOn := r.Line >= body[0].Line && r.At(0).numeric() && len(r.Entries) == len(model.Entries)
		return !damaged(r, 1) || words > 0 && !goesOn && (len(body) >= max(width, 2) || !damaged(r, width))
	})
	for _, r := range slices.Concat(body, stray) {
		if !full(r) {
			return nil, mismatch(r, model, rows)
		}
	}

	matrix := make([][]Entry, len(body))
	for i, r := range body {
		matrix[i] = r.numbers()
	}
	switch height := len(body); {
	case height == width+1 && !indexed && (counts(matrix[0]) || givesOrder(body[0], width)):
		matrix = matrix[1:]
	case height == width-1 && (indexed || counts(column(body, len(model.Entries)-width))):
		for i := range matrix {
			matrix[i] = matrix[i][1:]
		}
	case indexed:
		return nil, fmt.Errorf("the numbers beside the index are %d×%d, but the matrix must be square", height, width-1)
	case height != width:
		return nil, fmt.Errorf("the numbers on lines %d to %d are %d×%d, but the matrix must be square",
			body[0].Line, body[height-1].Line, height, width)
	}
	return matrix, nil
}

// damaged reports whether a line may be a row with an entry that is no number.
func damaged(r Row, width int) bool {
	return len(r.Entries) >= width && slices.ContainsFunc(r.Entries, Entry.numeric)
}

// numbersColumns reports whether a line numbers n columns after an index, as pandas' ",0,1" does. It
// takes nothing but counting: a symmetric matrix that has lost its first entry has equal edges too.
func numbersColumns(r Row, n int) bool {
	numbers, corner := r.numbers(), r.At(0)
	lost := corner.Text != "" && (corner.IsGap() || corner.Text[0] == '#' || strings.EqualFold(corner.Text, "inf"))
	return len(numbers) == n && !lost && (counts(numbers) || n == 1 && numbers[0].Value == 0 && corner.Text == "")
}

// givesOrder reports whether a line is "n" or "n n", as Fortran and C programs write before a matrix.
func givesOrder(r Row, n int) bool {
	order := strconv.Itoa(n)
	return n > 1 && (slices.Equal(r.Texts(), []string{order}) || slices.Equal(r.Texts(), []string{order, order}))
}

// mismatch says why a row is not like the model.
func mismatch(r, model Row, rows []Row) error {
	lengths := map[int]bool{}
	for _, r := range rows {
		if _, words := r.Count(); words == 0 {
			lengths[len(r.numbers())] = true
		}
	}
	width, hint := len(model.numbers()), ""
	if delete(lengths, 0); len(lengths) == width && width > 1 {
		hint = "; if that is a triangle, write out the full symmetric matrix"
	}
	if labels := len(model.Entries) - width; hint == "" || r.numbers() == nil {
		for j, e := range r.Entries {
			if !e.IsNumber() && (j >= labels || width == 0) {
				return r.NotANumber(j)
			}
		}
	}
	return fmt.Errorf("line %d has %d numbers, but line %d has %d%s", model.Line, width, r.Line, len(r.numbers()), hint)
}

// mirrored returns the values of a matrix, with the mean for two entries that only rounding parts.
func mirrored(matrix [][]Entry) [][]float64 {
	values := make([][]float64, len(matrix))
	for i, row := range matrix {
		values[i] = make([]float64, len(row))
		for j, a := range row {
			values[i][j] = a.Value
			if b := matrix[j][i]; a.Value != b.Value && roundedApart(a, b, row[i], matrix[j][j]) {
				values[i][j] = a.Value/2 + b.Value/2
			}
		}
	}
	return values
}

// roundedApart reports whether a and b differ by one unit of their last digit, and that unit is small
// beside the diagonal entries p and q: a thousandth, or a hundredth if these show three digits too.
func roundedApart(a, b, p, q Entry) bool {
	gap := 0.999 * math.Abs(a.Value-b.Value) // a gap of one decimal unit is not exact in binary
	scale := math.Sqrt(p.Value * q.Value)
	if gap < 1e-6*scale { // that passes for rounding whatever the digits
		return false
	}
	if unit := min(a.Digits().Unit, b.Digits().Unit); gap > unit || unit >= 1 { // whole numbers are seldom rounded
		return false
	}
	return gap <= 1e-3*scale || gap <= 1e-2*scale && max(p.Digits().Unit/p.Value, q.Digits().Unit/q.Value) <= 1e-2
}
