package tabular

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strings"
)

// separators are what may part the entries, in the order of preference. The blank stands for any white space.
const separators = "&|;\t, "

// The separator is chosen by a file's first lines.
const (
	headLines = 200
	headBytes = 256 << 10
)

func readText(src Source, yield func(Row) bool) error {
	separator := chooseSeparator(src)
	var marks marks
	err := eachLine(src, func(l line) bool {
		row := l.split(separator)
		return marks.note(row) && yield(row)
	})
	return cmp.Or(err, marks.check(separator))
}

// chooseSeparator lets each line vote for the separator that suits it best, with that one's score.
func chooseSeparator(src Source) rune {
	votes, winner, count, size := map[rune]float64{}, ' ', 0, 0
	_ = eachLine(src, func(l line) bool { // reading will meet an error again
		best, top := ' ', 0.0
		for _, separator := range separators {
			if l.comment || separator != ' ' && !strings.ContainsRune(l.text, separator) {
				continue
			}
			if s := score(l.split(separator)); s > top {
				best, top = separator, s
			}
		}
		if votes[best] += top; votes[best] > votes[winner] {
			winner = best
		}
		count, size = count+1, size+len(l.text)
		return count < headLines && size < headBytes
	})
	return winner
}

// score is the count of a row's numbers, less for each word. One entry alone proves little.
func score(r Row) float64 {
	numbers, words := r.count(Entry.numeric)
	if len(r.Entries) == 1 {
		words = 9
	}
	return float64(numbers) / float64(1+words)
}

func (l line) split(separator rune) Row {
	var texts []string
	switch {
	case strings.Contains(l.text, `"`):
		if separator == ' ' {
			l.text = strings.Join(strings.Fields(l.text), " ")
		}
		r := csv.NewReader(strings.NewReader(l.text))
		r.Comma, r.LazyQuotes, r.TrimLeadingSpace = separator, true, separator != '\t'
		texts, _ = r.Read() // with lazy quotes, one line cannot fail
	case separator == ' ':
		texts = strings.Fields(l.text)
	default:
		texts = strings.Split(l.text, string(separator))
	}
	row := Row{Line: l.number, Entries: make([]Entry, len(texts)), Blanks: separator == ' ', Comment: l.comment}
	end := 0
	for i, text := range texts {
		if row.Entries[i] = newEntry(strings.TrimSpace(text)); row.Entries[i].Text != "" {
			end = i + 1
		}
	}
	row.Entries = row.Entries[:end]
	if separator == '\t' && slices.ContainsFunc(row.Entries, Entry.severalNumbers) {
		return l.split(' ')
	}
	return row
}

// severalNumbers reports whether an entry is numbers parted by blanks, as where a hand mixed them with tabs.
func (e Entry) severalNumbers() bool {
	return strings.Contains(e.Text, " ") &&
		!slices.ContainsFunc(strings.Fields(e.Text), func(text string) bool { return !newEntry(text).IsNumber() })
}
