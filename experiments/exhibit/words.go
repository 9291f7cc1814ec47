package exhibit

import (
	"strconv"
	"strings"
)

// List joins items as a sentence does: "a, b and c".
func List(items []string) string {
	if n := len(items); n > 1 {
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
	return strings.Join(items, "")
}

// Count returns a number with a noun whose plural is regular: "1 cell", "2 cells".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Shorten cuts a text to at most n characters, the last of which is then an ellipsis.
func Shorten(s string, n int) string {
	var count, end int
	for i := range s {
		if count++; count == n {
			end = i
		} else if count > n {
			return s[:end] + "…"
		}
	}
	return s
}

// Spread returns at most n evenly spaced items, from the first to the last.
func Spread[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	picked := make([]T, n)
	for i := range picked {
		picked[i] = items[(i*(len(items)-1)+(n-1)/2)/max(n-1, 1)]
	}
	return picked
}

// Letter names panel i of a figure: "(a)", and after "(z)" a number.
func Letter(i int) string {
	if i > 'z'-'a' {
		return "(" + strconv.Itoa(i+1) + ")"
	}
	return "(" + string(rune('a'+i)) + ")"
}

// Sentence ends a text with a full stop, if it has no mark of its own.
func Sentence(text string) string {
	if text = strings.TrimSpace(text); text != "" && strings.TrimRight(text, ".?!:") == text {
		return text + "."
	}
	return text
}
