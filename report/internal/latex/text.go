// Package latex writes tables and macros for pdflatex. They are pure ASCII, and need no package
// but booktabs.
package latex

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"esrepro/experiments/exhibit/tex"
)

// pairs reads a list of characters, each followed by its command.
func pairs(list string) map[rune]string {
	m := map[rune]string{}
	for _, pair := range strings.Fields(list) {
		runes := []rune(pair)
		m[runes[0]] = string(runes[1:])
	}
	return m
}

var (
	// textSymbols include what is special after \\, and what would form a ligature.
	textSymbols = pairs(`\\textbackslash{} {\{ }\} $\$ &\& #\# %\% _\_ ~\textasciitilde{} ^\textasciicircum{}
		<\textless{} >\textgreater{} |\textbar{} "\texttt{"} [{[} *{*} ` + "`\\textasciigrave{}" + `
		–{--} —{---} ‘{\textquoteleft} ’' “{\textquotedblleft} ”{\textquotedblright} …\dots{} †\dag{} §\S{}
		ß\ss{} æ\ae{} Æ\AE{} œ\oe{} Œ\OE{} ø\o{} Ø\O{} ł\l{} Ł\L{} ı\i{} ⁄/`)
	// mathSymbols are those that package tex lacks, or that stand between words.
	mathSymbols = pairs(`οo ℝ\mathbf{R} −{-} ×{\times} ·{\cdot} ⋅{\cdot} ∑\Sigma ∏\Pi ′{}' ″{}'' °{}^\circ`)
	textAccents = pairs("\u0300` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308\" \u030ar \u030bH \u030cv \u0327c")
)

// Text returns LaTeX that shows a plain text. A character that TeX's fonts lack shows as its code
// point, [U+4E2D].
func Text(s string) string {
	var b strings.Builder
	for _, n := range tex.FromUnicode(s) {
		if n.Kind != tex.Word {
			b.WriteString(math(formula([]tex.Node{n})))
			continue
		}
		for runes := []rune(norm.NFD.String(n.Text)); len(runes) > 0; {
			n := 1
			for n < len(runes) && unicode.Is(unicode.Mn, runes[n]) {
				n++
			}
			b.WriteString(accented(runes[:n]))
			if runes = runes[n:]; strings.HasSuffix(b.String(), "-") && len(runes) > 0 && runes[0] == '-' {
				b.WriteString("{}")
			}
		}
	}
	return b.String()
}

// Label returns LaTeX for the text of an exhibit, which may have formulas. Words longer than some ems may break
// anywhere.
func Label(s string, longest float64) string {
	words := tex.Words(s)
	for i, word := range words {
		var pieces []string
		if ems(word) > longest {
			var characters norm.Iter // each with its accents
			for characters.InitString(norm.NFC, tex.Plain(word)); !characters.Done(); {
				pieces = append(pieces, Text(string(characters.Next())))
			}
			words[i] = strings.Join(pieces, `\allowbreak{}`)
			continue
		}
		spans, _ := tex.Parse(word)
		for _, span := range spans {
			if span.Math == nil {
				pieces = append(pieces, Text(span.Text))
			} else {
				pieces = append(pieces, math(formula(span.Math)))
			}
		}
		words[i] = strings.Join(pieces, "")
	}
	return strings.Join(words, " ")
}

func math(source string) string { return `\ensuremath{` + source + `}` }

// symbol returns the command for a character beyond ASCII that only formulas have, or "".
func symbol(r rune) string {
	if r < utf8.RuneSelf || unicode.Is(unicode.Mn, r) {
		return ""
	}
	return cmp.Or(mathSymbols[r], tex.Command(r))
}

// accented returns a character with its combining marks. Those that TeX cannot place are dropped.
func accented(runes []rune) string {
	base := runes[0]
	if len(runes) > 1 {
		if whole := []rune(norm.NFC.String(string(runes)))[0]; whole != base && symbol(whole) != "" { // ≠
			return math(symbol(whole))
		}
		if accent := textAccents[runes[1]]; base < unicode.MaxASCII && unicode.IsLetter(base) && accent != "" {
			return `\` + accent + "{" + string(base) + "}"
		}
	}
	switch {
	case textSymbols[base] != "":
		return textSymbols[base]
	case symbol(base) != "":
		return math(symbol(base))
	case unicode.IsSpace(base) || unicode.IsControl(base):
		return " "
	case base < unicode.MaxASCII:
		return string(base)
	}
	if plain := norm.NFKC.String(string(base)); plain != string(base) { // ½, ﬁ, 𝒢
		return Text(plain)
	}
	return fmt.Sprintf("{[}U+%04X]", base)
}
