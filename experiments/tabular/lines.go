package tabular

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLineBytes is room for a matrix of order 400 on one line.
const maxLineBytes = 4 << 20

// A line is the text of one row, without the markup of a language.
type line struct {
	number  int
	text    string
	comment bool
}

// lines yields the rows of a text that have a letter or a digit.
func lines(src Source) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		file := io.NewSectionReader(src, 0, src.Size())
		s := bufio.NewScanner(transform.NewReader(file, encoding.BOMOverride(transform.Nop)))
		s.Buffer(make([]byte, 64<<10), maxLineBytes)
		s.Split(splitLines)
		var lists nestedLists
		number := 1
		for ; s.Scan() && lists.open.Len() < maxLineBytes; number++ {
			text := s.Text()
			if strings.IndexByte(text, 0) >= 0 {
				yield(line{}, errors.New("it is neither plain text nor a .npy file; save it as CSV"))
				return
			}
			text, comment := uncomment(text)
			if !comment {
				text = lists.rows(withoutMarkup(text))
			}
			for row := range strings.SplitSeq(text, "\n") {
				if strings.ContainsFunc(row, isAlphanumeric) && !yield(line{number, strings.TrimRight(row, "; "), comment}, nil) {
					return
				}
			}
		}
		switch {
		case errors.Is(s.Err(), bufio.ErrTooLong):
			yield(line{}, fmt.Errorf("line %d is too long: the limit is %d MiB", number, maxLineBytes>>20))
		case s.Err() != nil:
			yield(line{}, s.Err())
		case lists.open.Len() > 0:
			yield(line{}, fmt.Errorf("line %d: a bracket is still open", number-1))
		}
	}
}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// splitLines is bufio.ScanLines for text whose lines may also end in a lone CR, as Excel's on a Mac.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	advance, token, err := bufio.ScanLines(data, atEOF)
	if advance == 0 {
		token = bytes.TrimSuffix(data, []byte("\r"))
	}
	if i := bytes.IndexByte(token, '\r'); i >= 0 {
		return i + 1, data[:i], nil
	} else if advance == 0 {
		token = nil
	}
	return advance, token, err
}

// errorCell matches what follows the # of a spreadsheet's #N/A, #DIV/0! or #NAME?.
var errorCell = regexp.MustCompile(`^(N/A|[A-Z/0]+[!?])`)

// uncomment returns the text of a line that is a comment, and any other line without its comment.
func uncomment(text string) (_ string, comment bool) {
	before, after, found := strings.Cut(text, "#")
	found = found && !errorCell.MatchString(after) && strings.Count(before, `"`)%2 == 0
	if start := strings.TrimSpace(before); strings.HasPrefix(start, "%") || found && start == "" {
		return strings.TrimLeft(text, "%# \t"), true
	}
	if found {
		return before, false
	}
	return text, false
}

var (
	latexLayout = regexp.MustCompile(`\\begin\{tabular\}.*|^[^&]*\\begin\{\w+\}(\{[lcr|]*\})?|\\end\{\w+\}[^&]*|` +
		`\\(hline|(top|mid|bottom)rule|mathbf|textbf|[][,;!])|\$`)
	latexSigns = strings.NewReplacer(`\\`, "\n", `\pm`, "±", `\times`, "×", `\cdot`, "×", `\_`, "_", `\`, "")
	// joined matches the signs that hold one entry together across blanks.
	joined = regexp.MustCompile(`[\p{Zs}]*(±|\+/-|[×·⋅])[\p{Zs}]*`)
	// rLabel matches the [1,] and the [,1] with which R prints a matrix.
	rLabel = regexp.MustCompile(`\[(\d+,|,\d+)\]`)
)

// withoutMarkup removes LaTeX, whose \\ starts a new row, and the blanks in 1.2 ± 0.1.
func withoutMarkup(text string) string {
	has := func(part string) bool { return strings.Contains(text, part) }
	if has(`\`) || has("$") {
		text = latexSigns.Replace(latexLayout.ReplaceAllString(text, ""))
	}
	if has("±") || has("+/-") || has("×") || has("·") || has("⋅") {
		text = joined.ReplaceAllString(text, "$1")
	}
	if has("[") {
		text = rLabel.ReplaceAllString(text, "label")
	}
	return text
}

// nestedLists unwraps the [[1, 2], [3, 4]] of Python, Mathematica's {{1, 2}, {3, 4}} and MATLAB's [1 2; 3 4].
type nestedLists struct {
	depth int
	open  strings.Builder // an inner list that goes on in the next line
}

var (
	listStart = regexp.MustCompile(`^\s*([\w.]+\s*=\s*)?([\w.]+\()*([\[{])`)
	listBreak = regexp.MustCompile(`[\]}][\s,]*[\[{]|;`)
	listEnd   = regexp.MustCompile(`([\]}])[\s,]*(dtype=[\w.]+)?[\s,;)]*$`)
	brackets  = strings.NewReplacer("[", "", "]", "", "{", "", "}", "")
)

// rows returns the rows that a line completes, one to a line.
func (n *nestedLists) rows(text string) string {
	if n.depth <= 0 {
		if !strings.Contains(text, "[") && !strings.Contains(text, "{") || !listStart.MatchString(text) {
			return text
		}
		n.depth, text = 0, listStart.ReplaceAllString(text, "$3")
	}
	n.depth += strings.Count(text, "[") + strings.Count(text, "{") - strings.Count(text, "]") - strings.Count(text, "}")
	if n.open.WriteString(text + " "); n.depth > 1 {
		return ""
	}
	defer n.open.Reset()
	return brackets.Replace(listBreak.ReplaceAllString(listEnd.ReplaceAllString(n.open.String(), "$1"), "\n"))
}
