// Package matrixcsv reads a square matrix as NumPy, MATLAB, R, pandas or a spreadsheet saves it.
//
// Commas, semicolons, tabs or blanks part the numbers. Comments, text above and below the numbers,
// a header row and an index column are left out. A header or an index made of numbers is
// recognised only where the matrix is not square with it.
package matrixcsv

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
)

// maxBytes is room for a matrix of order 2000 with 32 bytes to an entry.
const maxBytes = 128 << 20

// ReadFile returns the rows of the matrix in a file.
func ReadFile(path string, maxOrder int) ([][]float64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() || info.Size() > maxBytes {
		return nil, fmt.Errorf("%s must be an ordinary file of at most %d MiB", path, maxBytes>>20)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	rows, err := Read(f, maxOrder)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return rows, nil
}

// Read returns the rows of a matrix of order 1 to maxOrder, whose entries are finite.
func Read(r io.Reader, maxOrder int) ([][]float64, error) {
	lines, err := scan(r, maxOrder)
	if err != nil {
		return nil, err
	}
	above, body, below, err := locate(lines)
	if err != nil {
		return nil, err
	}
	last := len(above) - 1
	indexed := last >= 0 && heads(above[last], body[0])
	if indexed {
		above = above[:last]
	}
	for _, l := range slices.Concat(above, below) {
		if l.bare() || len(body) < len(body[0].numbers) && l.resembles(body[0]) {
			return nil, l.mismatch(body[0])
		}
	}
	if err := checkMarks(body); err != nil {
		return nil, err
	}

	rows := make([][]float64, len(body))
	for i, l := range body {
		rows[i] = l.numbers
	}
	switch height, width := len(body), len(rows[0]); {
	case height == width+1 && !indexed && counts(rows[0]):
		rows = rows[1:]
	case height == width-1 && !body[0].labelled && (indexed || counts(firstColumn(body))):
		for i := range rows {
			rows[i] = rows[i][1:]
		}
	case indexed:
		return nil, fmt.Errorf("the numbers beside the index are %d×%d, but the matrix must be square", height, width-1)
	case height != width:
		return nil, fmt.Errorf("the numbers on lines %d to %d are %d×%d, but the matrix must be square", body[0].number, body[height-1].number, height, width)
	}
	if len(rows) > maxOrder {
		return nil, tooLarge(maxOrder)
	}
	return rows, nil
}

func tooLarge(maxOrder int) error {
	return fmt.Errorf("the matrix is larger than the limit of %d×%d", maxOrder, maxOrder)
}

// locate finds the rows: the lines from the first to the last that is like the widest.
func locate(lines []line) (above, body, below []line, err error) {
	if len(lines) == 0 {
		return nil, nil, nil, errors.New("there are no numbers in it")
	}
	widest := slices.MaxFunc(lines, func(a, b line) int { return len(a.numbers) - len(b.numbers) })
	if widest.numbers == nil {
		last := lines[len(lines)-1]
		return nil, nil, nil, fmt.Errorf("no line holds only numbers parted by commas, semicolons, tabs or blanks; line %d is %.60q", last.number, last.text)
	}
	start, end := slices.IndexFunc(lines, widest.like), len(lines)
	for !widest.like(lines[end-1]) {
		end--
	}
	for _, l := range lines[start:end] {
		if !widest.like(l) {
			return nil, nil, nil, l.mismatch(widest)
		}
	}
	return lines[:start], lines[start:end], lines[end:], nil
}

// noValue matches a line whose first entry is how programs write that a number is missing.
var noValue = regexp.MustCompile(`(?i)^"?([-+]?(nan?|inf)\b|#|n/a)`)

// heads reports whether a line numbers the columns after an index, as pandas' ",0,1" does. It takes
// nothing but counting: a symmetric matrix that has lost its first entry has equal edges too.
func heads(l, row line) bool {
	return len(l.numbers) == len(row.numbers)-1 && !noValue.MatchString(l.text) &&
		(counts(l.numbers) || l.bare() && slices.Equal(l.numbers, []float64{0}))
}

// counts reports whether xs are 0, 1, … or 1, 2, …. One number alone is no evidence of that.
func counts(xs []float64) bool {
	for i, x := range xs {
		if x != xs[0]+float64(i) {
			return false
		}
	}
	return len(xs) > 1 && (xs[0] == 0 || xs[0] == 1)
}

func firstColumn(body []line) []float64 {
	xs := make([]float64, len(body))
	for i, l := range body {
		xs[i] = l.numbers[0]
	}
	return xs
}

// checkMarks refuses numbers whose point or comma may group thousands. Beside semicolons a comma
// is the decimal mark, and elsewhere a point is; the other must prove it, as 0.5 does and 1.500 does not.
func checkMarks(body []line) error {
	var points, commas mark
	for _, l := range body {
		points.add(l.points)
		commas.add(l.commas)
	}
	foreign := commas
	if body[0].separator == ';' {
		foreign = points
	}
	switch {
	case points.example != "" && commas.example != "":
		return fmt.Errorf("%s on line %d and %s on line %d have different decimal marks; save the numbers without thousands separators",
			points.example, points.line, commas.example, commas.line)
	case foreign.example != "" && !foreign.decimal:
		return fmt.Errorf("line %d: %s may have a decimal mark or a thousands separator; save the file with commas between the numbers, decimal points and no thousands separators",
			foreign.line, foreign.example)
	}
	return nil
}
