// Package spelling finds the name that a user meant.
package spelling

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxWord bounds the search: no name is nearly so many bytes long.
const maxWord = 128

// Suggest returns ` (did you mean "NAME"?)` if one name alone is closest to the word, and close, or else "".
func Suggest(word string, names []string) string {
	if len(word) > maxWord {
		return ""
	}
	word = strings.ToLower(word)
	best, least := "", min(len(word), 2+len(word)/4)
	for _, name := range names {
		lower := strings.ToLower(name)
		d := levenshtein.ComputeDistance(word, lower)
		if len(word) >= 3 && (strings.HasPrefix(lower, word) || strings.HasSuffix(lower, "."+word)) {
			d = 1
		}
		if d < least {
			best, least = name, d
		} else if d == least {
			best = ""
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %q?)", best)
}
