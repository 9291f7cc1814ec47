package tex

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func Example() {
	fmt.Println(Plain(`the rate $c / \sqrt{2 \ln \lambda}$ at $\theta_{1} \le \frac{\pi}{8}$`))
	_, err := Parse(`$\input{secret}$`)
	fmt.Println(err)
	// Output:
	// the rate c/√(2 ln λ) at θ₁ ≤ π/8
	// \input is not among the commands that a label may use
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		`$-x^{-1} - y^*$`:                     "−x⁻¹ − y*",
		`$c_{\mu/\mu,\lambda}$`:               "c_(μ/μ, λ)",
		`$\hat\sigma^2 \text{ at rest}$`:      "σ\u0302² at rest",
		`$\left( \frac{a+b}{2} \right)$`:      "((a + b)/2)",
		`$\sqrt[3]{x}$, $f'$, $E_{\rm kin}$`:  "³√x, f′, Eₖᵢₙ",
		`$ \theta $ and $λ₁₂$`:                "θ and λ₁₂",
		`costs $5 or $6, \$7, $$ and a $`:     "costs $5 or $6, $7, $$ and a $",
		`$\def\x{y}$ stays, as does \theta_1`: `$\def\x{y}$ stays, as does \theta_1`,
	} {
		if got := Plain(text); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		`$x^$`: "argument is missing", `$\frac{a}{b$`: "a } is missing", `$a}$`: "a { is missing", `$\text x$`: "in braces",
		"$" + strings.Repeat("{", 900) + "$": "nested more than",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s gives %v", text, err)
		}
	}
}

func TestAnyTextSurvives(t *testing.T) {
	pieces := rapid.SampledFrom(append(strings.Fields(`$ $ \ { } ^ _ x 5 \frac \sqrt [ ] \hat \rm \text ² θ`), " ",
		"\u0302"))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		if got := Plain(Literal(text)); got != text {
			t.Fatalf("as a literal it reads %q", got)
		}
		words := Words(text)
		for i := range words {
			words[i] = Plain(words[i])
		}
		if got, want := strings.Fields(strings.Join(words, " ")), strings.Fields(Plain(text)); !slices.Equal(got,
			want) {
			t.Fatalf("word by word it reads %q, and whole %q", got, want)
		}
	})
}
