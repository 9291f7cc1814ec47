package tabular

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Log is a table of any length, with a record on each row.
type Log struct {
	src     Source
	headers [][]string // the lines above the rows that have a name for each column
	head    []Row      // the first rows
	width   int
}

// OpenLog reads the first lines of a log.
func OpenLog(src Source) (*Log, error) {
	var rows []Row
	l, widths, size := &Log{src: src}, map[int]int{}, 0
	for r, err := range Rows(src) {
		if err != nil {
			return nil, err
		}
		if rows = append(rows, r); !r.Comment && slices.ContainsFunc(r.Entries, Entry.IsNumber) {
			if widths[len(r.Entries)]++; widths[len(r.Entries)] >= widths[l.width] {
				l.width = len(r.Entries)
			}
		}
		if size += len(r.Entries); widths[l.width] == headLines || size > headBytes {
			break
		}
	}
	fewest := l.width // words in a row
	for _, r := range rows {
		if numbers, words := r.Count(); !r.Comment && numbers > 0 && len(r.Entries) == l.width {
			fewest = min(fewest, words)
		}
	}
	for _, r := range rows {
		numbers, words := r.Count()
		// A line that is as wide as the rows and stands below a header is a row, however damaged.
		data := numbers > words || numbers > 0 && words <= fewest ||
			l.headers != nil && len(r.Entries) == l.width && !r.isText()
		switch data = data && !r.Comment; {
		case data && (l.head != nil || !numbersHeader(r)):
			l.head = append(l.head, r)
		case l.head == nil:
			if names := l.names(r); len(names) == l.width {
				l.headers = append(l.headers, names)
			}
		}
	}
	if l.head == nil {
		return nil, errors.New("there are no rows of numbers in it, parted by commas, semicolons, tabs or blanks")
	}
	return l, nil
}

// numbersHeader reports whether a row is the 0, 1, 2, … with which pandas heads unnamed columns.
func numbersHeader(r Row) bool { return counts(r.numbers()) && r.numbers()[0].Text == "0" }

// pycmaColumns matches the comment that heads pycma's files. Its last name serves all further columns.
var pycmaColumns = regexp.MustCompile(`columns="?([^"]*)`)

// names returns the names that a line gives to the columns.
func (l *Log) names(r Row) []string {
	names := r.Texts()
	if match := pycmaColumns.FindStringSubmatch(strings.Join(names, " ")); r.Comment && match != nil {
		names = strings.Split(strings.ReplaceAll(match[1], " ", ""), ",")
		last := names[len(names)-1]
		names = names[:len(names)-1]
		for i := 1; len(names) < l.width; i++ {
			names = append(names, last+strconv.Itoa(i))
		}
	} else if r.Comment {
		names = strings.FieldsFunc(strings.Join(names, " "), func(c rune) bool { return strings.ContainsRune(separators, c) })
	} else if len(names) == l.width-1 && l.width > 2 { // R names no index
		names = slices.Insert(names, 0, "")
	}
	if r.Comment && !slices.ContainsFunc(names, func(name string) bool { return !newEntry(name).IsNumber() }) {
		return nil // a row that was commented out
	}
	return names
}

// Width returns the number of columns.
func (l *Log) Width() int { return l.width }

// Head returns the first entries of a column, from which its kind shows.
func (l *Log) Head(j int) []Entry { return column(l.head, j) }

// Names returns the names of a column, nearest to the rows first. There may be none, or several.
func (l *Log) Names(j int) (names []string) {
	for _, header := range slices.Backward(l.headers) {
		if header[j] != "" {
			names = append(names, header[j])
		}
	}
	return names
}

// Name returns the name of a column, or else its number from 1.
func (l *Log) Name(j int) string {
	if names := l.Names(j); names != nil && !newEntry(names[0]).IsNumber() {
		return names[0]
	}
	return strconv.Itoa(j + 1)
}

// Select returns the columns of a list such as "x, y", "2-5" or "x1-x9, 12". Numbers count from 1.
func (l *Log) Select(list string) (columns []int, err error) {
	for item := range strings.SplitSeq(list, ",") {
		from := l.find(item)
		to := from
		if first, last, isRange := strings.Cut(item, "-"); from < 0 && isRange {
			from, to = l.find(first), l.find(last)
		}
		if from < 0 || to < from {
			return nil, fmt.Errorf("there is no column %q; give %s", strings.TrimSpace(item), l.choices())
		}
		for j := from; j <= to; j++ {
			if slices.Contains(columns, j) {
				return nil, fmt.Errorf("the column %s is given twice", l.Name(j))
			}
			columns = append(columns, j)
		}
	}
	return columns, nil
}

// find returns the column with a number or a name, in that letter case if there is one, or else -1.
func (l *Log) find(name string) int {
	name = strings.TrimSpace(name)
	if j, err := strconv.Atoi(name); err == nil {
		if j > l.width {
			return -1
		}
		return j - 1
	}
	for _, same := range []func(string) bool{
		func(s string) bool { return s == name }, func(s string) bool { return strings.EqualFold(s, name) },
	} {
		for j := range l.width {
			if slices.ContainsFunc(l.Names(j), same) {
				return j
			}
		}
	}
	return -1
}

func (l *Log) choices() string {
	text := fmt.Sprintf("a number from 1 to %d", l.width)
	if l.headers != nil {
		text += fmt.Sprintf(", or a name among %.200s", strings.Join(l.headers[len(l.headers)-1], ", "))
	}
	return text
}

// Records yields the numbers in some columns, row by row, in a slice that it reuses. It skips only comments
// and lines without any number, such as a repeated header. A record has NaN for a gap or an infinity, as a failed
// evaluation leaves, and for a last line that was cut short, as a running or a killed program leaves.
func (l *Log) Records(columns []int) iter.Seq2[[]float64, error] {
	return func(yield func([]float64, error) bool) {
		record, shortest := make([]float64, len(columns)), math.MaxInt
		var held Row // until it is known not to be the last
		for r, err := range Rows(l.src) {
			if err == nil && (r.Comment || r.Line < l.head[0].Line || r.isText() || numbersHeader(r)) {
				continue
			}
			if err == nil && held.Entries != nil {
				err, shortest = l.fill(record, held, columns), min(shortest, held.lastLength())
			}
			if (err != nil || held.Entries != nil) && (!yield(record, err) || err != nil) {
				return
			}
			held = r
		}
		err := l.fill(record, held, columns)
		if len(held.Entries) < l.width && held.Blanks || !l.endsWithLine() && (err != nil || held.lastLength() < shortest) {
			record[0], err = math.NaN(), nil
		}
		yield(record, err)
	}
}

// lastLength returns the length of a row's last entry, without its sign. One that was cut is shorter than any other.
func (r Row) lastLength() int { return len(strings.TrimPrefix(r.Entries[len(r.Entries)-1].Text, "-")) }

func (l *Log) endsWithLine() bool {
	var last [1]byte
	_, _ = l.src.ReadAt(last[:], l.src.Size()-1) // it has just been read
	return last[0] == '\n' || isNumPy(l.src)
}

// failure matches what programs write for a value that they could not compute.
var failure = regexp.MustCompile(`(?i)^([-+]?inf(inity)?|none|null|#.*)$`)

func (r Row) isText() bool {
	numbers, words := r.count(Entry.numeric)
	return numbers == 0 && words > 0
}

func (l *Log) fill(record []float64, r Row, columns []int) error {
	if len(r.Entries) > l.width || len(r.Entries) < l.width && r.Blanks {
		return fmt.Errorf("line %d has %d fields, but most rows have %d", r.Line, len(r.Entries), l.width)
	}
	for i, j := range columns {
		e := r.At(j)
		if record[i] = e.Value; !e.IsNumber() && !e.IsGap() && !failure.MatchString(e.Text) {
			return r.NotANumber(j)
		}
	}
	return nil
}
