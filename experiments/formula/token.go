package formula

import (
	"regexp"
	"strings"
)

// A token is a number, a name, a word with its quotes, or a sign. The last one of a formula is empty.
type token struct {
	text   string
	offset int
}

const (
	numberPattern = `(\d[\d_]*\.?[\d_]*|\.\d[\d_]*)([eE][+-]?\d+)?`
	namePattern   = `\pL[\pL\d_]*(\.[\pL\d_]+)*`
	wordPattern   = `"[^"]*"|'[^']*'`
	signPattern   = `\*\*|[<>=!]=|&&|\|\||[^\s\pZ]`
)

var (
	tokenPattern = regexp.MustCompile(numberPattern + `|` + namePattern + `|` + wordPattern + `|` + signPattern)
	isNumber     = regexp.MustCompile(`^` + numberPattern + `$`).MatchString
	isName       = regexp.MustCompile(`^` + namePattern + `$`).MatchString
)

// spellings are what other languages and typeset text have for our signs.
var spellings = map[string]string{
	"**": "^", "&&": "and", "||": "or", "π": "pi", "−": "-", "×": "*", "·": "*", "≤": "<=", "≥": ">=", "≠": "!=",
}

func tokenize(text string) []token {
	var tokens []token
	for _, span := range tokenPattern.FindAllStringIndex(text, -1) {
		t := token{text[span[0]:span[1]], span[0]}
		if !t.isWord() {
			t.text = strings.ToLower(t.text)
		}
		if ours, ok := spellings[t.text]; ok {
			t.text = ours
		}
		tokens = append(tokens, t)
	}
	return append(tokens, token{"", len(text)})
}

func (t token) isWord() bool { return len(t.text) > 1 && (t.text[0] == '"' || t.text[0] == '\'') }

func (t token) isKeyword() bool {
	return t.text == "and" || t.text == "or" || t.text == "not" || t.text == "in"
}

// IsName reports whether a formula would read some text as one name, and not as a constant or a keyword.
func IsName(text string) bool {
	n, err := Parse(text)
	return err == nil && n.Kind == Name && isName(text)
}
