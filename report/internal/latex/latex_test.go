package latex

import (
	"flag"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"esrepro/report/internal/fixture"
	"esrepro/report/internal/table"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		`\input{x} 5% $_$`: `\textbackslash{}input\{x\} 5\% \$\_\$`,
		"λ ≠ 10⁻³":         `\ensuremath{\lambda} \ensuremath{\ne} 10\ensuremath{{}^{-3}}`,
		"c₁₂ᵀ":             `c\ensuremath{{}_{12}}\ensuremath{{}^{T}}`,
		"Holeňa, Ĉ, θ̂":    `Hole\v{n}a, \^{C}, \ensuremath{\hat{\theta}}`,
		"[a]--b\n½ 𝒢 中":    `{[}a]-{}-b 1/2 G {[}U+4E2D]`,
	} {
		if got := Text(text); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestTextIsPrintableASCII(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		got := Text(rapid.String().Draw(t, "text"))
		if strings.ContainsFunc(got, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsControl(r) }) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestCellsHaveNamesOfTheirOwn(t *testing.T) {
	e := fixture.Experiment(t, "e", "law = ['plain', { name = 'heavy', nu = 3 }]\na = ['pi', 1.0000001, 1.0000002]\nb = [1e-7, 1e20]\nsamples = 0")
	got := string(Numbers(e, table.Results(e)))
	for _, want := range []string{
		`\es@cell{e}{law=plain, a=3.14159, b=1e-07}`,
		`\es@cell{e}{law=(name=heavy,nu=3), a=1.0000002, b=1e+20}`,
		`\es@row{regime}{calm}{}{}{}`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in\n%s", want, got)
		}
	}
}

func TestHalvesKeepTheExponent(t *testing.T) {
	if estimate, stderr := halves("(-1.23 ± 0.04)e-07"); estimate != "-1.23e-07" || stderr != "0.04e-07" {
		t.Errorf("got %s and %s", estimate, stderr)
	}
}
