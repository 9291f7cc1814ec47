package matrixcsv

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Bounds that a matrix within maxBytes never meets, but another kind of file soon does.
const (
	maxLines     = 20_000
	maxLineBytes = 256 << 10
	maxTextBytes = 1 << 20
	maxTitles    = 20 // that end in a number, and so look like rows
)

// scaleFactor matches the line above a matrix that MATLAB or Octave displays. It is no title.
var scaleFactor = regexp.MustCompile(`^[\d.e+-]+ *\*$|^Common scale factor`)

// scan returns the lines that are neither empty nor comments.
func scan(r io.Reader, maxOrder int) ([]line, error) {
	s := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	s.Buffer(make([]byte, 4096), maxLineBytes)
	s.Split(splitLines)
	var lines []line
	for number, rows, textBytes := 1, 0, 0; s.Scan(); number++ {
		if text := content(s.Text()); text != "" {
			switch {
			case strings.ContainsRune(text, 0):
				return nil, errors.New("it is not plain text; save the matrix as CSV")
			case scaleFactor.MatchString(text):
				return nil, fmt.Errorf("line %d: %.40q scales the numbers as a screen shows them; save the matrix as CSV", number, text)
			}
			l := parseLine(number, text)
			if l.numbers == nil {
				textBytes += len(text)
			} else if rows++; len(text) > 200 {
				l.text = strings.Clone(text[:200])
			}
			lines = append(lines, l)
			if rows > maxOrder+maxTitles || tooWide(lines, maxOrder) {
				return nil, tooLarge(maxOrder)
			}
		}
		if number > maxLines || textBytes > maxTextBytes {
			return nil, fmt.Errorf("line %d: there is too much in it that is not numbers", number)
		}
	}
	if errors.Is(s.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("a line is too long for a row of up to %d numbers", maxOrder)
	}
	return lines, s.Err()
}

// errorCell matches what follows the # of a spreadsheet's #N/A, #DIV/0! or #NAME?.
var errorCell = regexp.MustCompile(`^(N/A|[A-Z/0]+[!?])`)

// content returns a line without its comment, or "" if only separators are left.
func content(text string) string {
	if before, after, ok := strings.Cut(text, "#"); ok && !errorCell.MatchString(after) {
		text = before
	}
	text = strings.TrimRight(strings.TrimSpace(text), ";")
	if strings.HasPrefix(text, "%") || strings.Trim(text, ",;\t \"") == "" {
		return ""
	}
	return text
}

// tooWide reports whether the last line has more than maxOrder numbers beside an index.
func tooWide(lines []line, maxOrder int) bool {
	last := lines[len(lines)-1]
	if len(lines) > 1 {
		if before := lines[len(lines)-2]; len(last.numbers) > maxOrder && last.like(before) {
			return last.numbers[0] != before.numbers[0]+1
		}
	}
	return len(last.numbers) > maxOrder+1
}

// splitLines is bufio.ScanLines for text whose lines may also end in a lone CR, as Excel's on a Mac.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexByte(data, '\r'); i >= 0 && i+1 < len(data) && bytes.IndexByte(data[:i+2], '\n') < 0 {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}
