// Package latex writes tables and macros for pdflatex. They are pure ASCII, and need no package
// but booktabs.
package latex

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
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
	mathSymbols = pairs(`α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda
		μ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega
		Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ℓ\ell ℝ\mathbf{R}
		−{-} ±\pm ∓\mp ×{\times} ·{\cdot} ⋅{\cdot} ÷\div ≤\le ≥\ge ≠\ne ≈\approx ≡\equiv ∼\sim ≪\ll ≫\gg ∝\propto
		→\to ←\gets ↔\leftrightarrow ⇒\Rightarrow ⇔\Leftrightarrow ↦\mapsto ↑\uparrow ↓\downarrow ∞\infty √\surd
		∑\Sigma ∏\Pi ∫\int ∂\partial ∇\nabla ∈\in ∉\notin ⊂\subset ∪\cup ∩\cap ∀\forall ∃\exists ∅\emptyset
		‖\| ∣\mid ⟨\langle ⟩\rangle ⊥\perp ⊤\top ∘\circ ′{}' ″{}'' °{}^\circ`)
	textAccents = pairs("\u0300` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308\" \u030ar \u030bH \u030cv \u0327c")
	mathAccents = pairs("\u0301acute \u0302hat \u0303tilde \u0304bar \u0305bar \u0307dot")
	// These are raised and lowered forms of what they decompose to.
	superscripts, subscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀᵃᵇᶜᵈᵉᵍʰʲᵏˡᵐᵖʳˢᵗᵘᵛˣʸ", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"
)

// Text returns LaTeX that shows a plain text. A character that TeX's fonts lack shows as its code
// point, [U+4E2D].
func Text(s string) string {
	var b strings.Builder
	for runes := []rune(norm.NFD.String(s)); len(runes) > 0; {
		n := 1
		if script := scriptOf(runes[0]); script != "" {
			for n < len(runes) && scriptOf(runes[n]) == script {
				n++
			}
			b.WriteString(math("{}" + script + "{" + strings.ReplaceAll(norm.NFKC.String(string(runes[:n])), "−", "-") + "}"))
		} else {
			for n < len(runes) && unicode.Is(unicode.Mn, runes[n]) {
				n++
			}
			b.WriteString(accented(runes[:n]))
		}
		if runes = runes[n:]; strings.HasSuffix(b.String(), "-") && len(runes) > 0 && runes[0] == '-' {
			b.WriteString("{}")
		}
	}
	return b.String()
}

func scriptOf(r rune) string {
	switch {
	case r <= unicode.MaxASCII:
		return ""
	case strings.ContainsRune(superscripts, r):
		return "^"
	case strings.ContainsRune(subscripts, r):
		return "_"
	}
	return ""
}

func math(tex string) string { return `\ensuremath{` + tex + `}` }

// accented returns a character with its combining marks. Those that TeX cannot place are dropped.
func accented(runes []rune) string {
	base := runes[0]
	if len(runes) > 1 {
		if whole := []rune(norm.NFC.String(string(runes)))[0]; whole != base && mathSymbols[whole] != "" { // ≠
			return math(mathSymbols[whole])
		}
		if symbol, accent := mathSymbols[base], mathAccents[runes[1]]; symbol != "" && accent != "" {
			return math(`\` + accent + "{" + symbol + "}")
		}
		if accent := textAccents[runes[1]]; base < unicode.MaxASCII && unicode.IsLetter(base) && accent != "" {
			return `\` + accent + "{" + string(base) + "}"
		}
	}
	switch {
	case textSymbols[base] != "":
		return textSymbols[base]
	case mathSymbols[base] != "":
		return math(mathSymbols[base])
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
