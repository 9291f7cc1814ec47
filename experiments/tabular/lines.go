package tabular

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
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

// eachLine visits the rows of a text that have a letter or a digit, until it is told to stop.
func eachLine(src Source, visit func(line) bool) error {
	file := io.NewSectionReader(src, 0, src.Size())
	s := bufio.NewScanner(transform.NewReader(file, encoding.BOMOverride(transform.Nop)))
	s.Buffer(make([]byte, 64<<10), maxLineBytes)
	s.Split(splitLines)
	var lists nestedLists
	number := 1
	for ; s.Scan() && lists.open.Len() < maxLineBytes; number++ {
		if bytes.IndexByte(s.Bytes(), 0) >= 0 {
			return errors.New("it is neither plain text nor a .npy file; save it as CSV")
		}
		text, comment := uncomment(s.Text())
		if !comment {
			text = lists.rows(withoutMarkup(text))
		}
		for row := range strings.SplitSeq(text, "\n") {
			if strings.ContainsFunc(row, isAlphanumeric) && !visit(line{number, strings.TrimRight(row, "; "), comment}) {
				return nil
			}
		}
	}
	if errors.Is(s.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is too long: the limit is %d MiB", number, maxLineBytes>>20)
	} else if lists.open.Len() > 0 {
		return fmt.Errorf("line %d: a bracket is still open", number-1)
	}
	return s.Err()
}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// splitLines is bufio.ScanLines for text whose lines may also end in a lone CR, as Excel's on a Mac.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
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
	// thinSpace matches the space with which print groups digits, as in 0.104 912.
	thinSpace = regexp.MustCompile(`(\d)[\x{2009}\x{202f}](\d)`)
	// rLabel matches the [1,] and the [,1] with which R prints a matrix.
	rLabel = regexp.MustCompile(`\[(\d+,|,\d+)\]`)
)

// withoutMarkup removes LaTeX, whose \\ starts a new row, and the blanks inside a number.
func withoutMarkup(text string) string {
	has := func(part string) bool { return strings.Contains(text, part) }
	if has(`\`) || has("$") {
		text = latexSigns.Replace(latexLayout.ReplaceAllString(text, ""))
	}
	if has("±") || has("+/-") || has("×") || has("·") || has("⋅") {
		text = joined.ReplaceAllString(text, "$1")
	}
	if has("\u2009") || has("\u202f") {
		text = thinSpace.ReplaceAllString(text, "$1$2")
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
