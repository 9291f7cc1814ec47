package config

import (
	"bytes"
	"fmt"
)

// The TOML decoder spends time and memory on the whole path of every key and bracket. No valid
// key is near maxKeyPath bytes long.
const (
	maxKeyPath = 128
	maxEntries = 400_000 // each counted once for every level of its nesting
)

// An extent measures the path from the top of the document to some point in it.
type extent struct{ depth, bytes int }

// checkShape refuses a document that would cost too much to decode. Syntax is the decoder's
// business, and it stops at the first error, so only valid text needs to be measured rightly.
func checkShape(text []byte) error {
	type bracket struct {
		extent
		table bool
	}
	var (
		open    = []bracket{{table: true}} // the first stands for the last [header]
		here    extent
		inKey   = true
		header  bool
		entries int
	)
	for i := 0; i < len(text); i++ {
		inner := open[len(open)-1]
		switch c := text[i]; {
		case c == ' ' || c == '\t' || c == '\r':
		case c == '#':
			for i+1 < len(text) && text[i+1] != '\n' {
				i++
			}
		case c == '"' || c == '\'':
			n := stringLength(text[i:])
			if i += n - 1; inKey {
				here.bytes += n
			}
		case c == '\n' && len(open) == 1, c == ',':
			here, inKey, header = inner.extent, inner.table, false
		case c == '[' && inKey:
			here, header = extent{}, true
		case c == ']' && header:
			if inKey {
				here.depth++
				entries += here.depth
			}
			open[0].extent, inKey = here, false
		case c == '[' || c == '{':
			if !inner.table { // else its key has been counted
				here.depth++
				entries += here.depth
			}
			open, inKey = append(open, bracket{here, c == '{'}), c == '{'
		case c == ']' || c == '}':
			open, inKey = open[:max(1, len(open)-1)], false
		case inKey && (c == '.' || c == '='):
			here.depth++
			entries += here.depth
			inKey = c == '.'
		case inKey && c != '\n':
			here.bytes++
		}

		var problem string
		switch {
		case here.depth > MaxNesting || len(open) > MaxNesting+1:
			problem = fmt.Sprintf("tables, lists and dotted keys nest deeper than the limit of %d", MaxNesting)
		case here.bytes > maxKeyPath:
			problem = fmt.Sprintf("expected a key of at most %d bytes, with those of its tables, and then =", maxKeyPath)
		case entries > maxEntries:
			problem = fmt.Sprintf("the file has more keys, tables and lists than the limit of %d, counted at each level of nesting", maxEntries)
		default:
			continue
		}
		return fmt.Errorf("line %d: %s", 1+bytes.Count(text[:i], []byte("\n")), problem)
	}
	return nil
}

// stringLength returns the length of the TOML string at the start of text, with its quotes.
func stringLength(text []byte) int {
	quote, end := text[0], text[:1]
	if bytes.HasPrefix(text, []byte{quote, quote, quote}) {
		end = text[:3]
	}
	for i := len(end); i < len(text); i++ {
		switch {
		case text[i] == '\\' && quote == '"':
			i++
		case text[i] == '\n' && len(end) == 1:
			return i
		case bytes.HasPrefix(text[i:], end):
			for i += len(end); len(end) == 3 && i < len(text) && text[i] == quote; {
				i++ // a multi-line string may end in quotes of its own
			}
			return i
		}
	}
	return len(text)
}
