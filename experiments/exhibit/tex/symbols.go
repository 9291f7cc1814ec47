package tex

import (
	"strings"
	"unicode/utf8"
)

// pairs reads a list of characters, each followed by its names. The first name is plain LaTeX's.
func pairs(list string) (characters map[string]string, names map[rune]string) {
	characters, names = map[string]string{}, map[rune]string{}
	for pair := range strings.FieldsSeq(list) {
		r, size := utf8.DecodeRuneInString(pair)
		all := strings.Split(pair[size+1:], `\`)
		for _, name := range all {
			characters[name] = string(r)
		}
		names[r] = `\` + all[0]
	}
	return characters, names
}

var (
	symbols, symbolNames = pairs(`α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta
		ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi π\pi ρ\rho ϱ\varrho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi
		χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ℓ\ell
		±\pm ∓\mp ×\times ⋅\cdot ÷\div ∗\ast ⋆\star ∘\circ ∪\cup ∩\cap ∧\wedge ∨\vee ⊗\otimes
		≤\le\leq\leqslant ≥\ge\geq\geqslant ≠\ne\neq ≈\approx ≃\simeq ≡\equiv ∼\sim ≪\ll ≫\gg ∝\propto ∣\mid
		→\to\rightarrow ←\gets\leftarrow ↔\leftrightarrow ⇒\Rightarrow ⇔\Leftrightarrow ↦\mapsto ↑\uparrow ↓\downarrow
		∈\in ∉\notin ⊂\subset ⊆\subseteq ⊥\perp ∞\infty √\surd ∑\sum ∏\prod ∫\int ∂\partial ∇\nabla ∀\forall ∃\exists
		∅\emptyset ⊤\top ′\prime †\dagger …\ldots\dots ⋯\cdots ‖\|\Vert\lVert\rVert |\vert\lvert\rvert
		⟨\langle ⟩\rangle ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil {\{\lbrace }\}\rbrace %\% #\# &\& _\_`)
	accents, accentNames = pairs("\u0301\\acute \u0302\\hat\\widehat \u0303\\tilde\\widetilde \u0304\\bar " +
		"\u0305\\overline \u0307\\dot \u0308\\ddot \u20d7\\vec")
	spaces = map[string]string{",": "\u2009", ":": "\u2009", ";": " ", " ": " ", "quad": "\u2003",
		"qquad": "\u2003\u2003"}
	faces = map[string]Face{
		"mathit": Italic, "mathrm": Upright, "mathsf": Upright, "mathbf": Bold, "boldsymbol": Bold, "bm": Bold,
		"mathcal": Script, "mathbb": Blackboard,
	}
	functions = strings.Fields("arccos arcsin arctan arg cos cosh cot det dim exp inf lim ln log max min Pr sin sinh sup tan tanh")
	// ignored commands change only sizes and spaces.
	ignored = strings.Fields("left right big Big bigl bigr Bigl Bigr displaystyle textstyle limits !")
)

// The symbols that have space around them.
const (
	Operators = "+−±∓×⋅÷∗⋆∘∪∩∧∨⊗"
	Relations = "=<>:≤≥≠≈≃≡∼≪≫∝∣→←↔⇒⇔↦∈∉⊂⊆⊥"
)

// Command returns plain LaTeX's command for a symbol or a combining accent in a formula, or "".
func Command(r rune) string { return symbolNames[r] + accentNames[r] }
