package latex

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"esrepro/experiments/exhibit"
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
		`\es@word{regime}{calm}`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in\n%s", want, got)
		}
	}
}

func TestFormulasAreWrittenAnew(t *testing.T) {
	for text, want := range map[string]string{
		`$\sqrt{2\lambda}$ 5%`: `\ensuremath{\sqrt{2\lambda}} 5\%`,
		`$x^a^b_c$`:            `\ensuremath{x^{a}{}^{b}_{c}}`,
		`$\input{x}$`:          `\$\textbackslash{}input\{x\}\$`,
		`$\text{\input x}%#&$`: `\ensuremath{\textrm{\textbackslash{}input x}\% \# \&}`,
		`$^^5cinput$`:          `\ensuremath{{}^{{}^{5}}cinput}`,
		`$5 or $6`:             `\$5 or \$6`,
	} {
		if got := Label(text, 100); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPartsFitANarrowLineAndLoseNoColumn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{"λ", "−1.2345 ± 0.0012", strings.Repeat("long words ", 9),
			strings.Repeat("W", 60)})
		var columns []column
		for i := range rapid.IntRange(1, 12).Draw(t, "columns") {
			entry := text.Draw(t, "entry")
			columns = append(columns, newColumn("", fmt.Sprint(i, text.Draw(t, "header")),
				[]exhibit.Entry{{Text: entry}}, entry[0] == 0xe2))
		}
		var headers string
		for _, part := range narrowed(columns, rapid.IntRange(1, len(columns)).Draw(t, "stub")) {
			if total(part) > narrowLine {
				t.Fatalf("a part is %g ems wide", total(part))
			}
			for _, c := range part {
				headers += c.header
			}
		}
		for _, c := range columns {
			if !strings.Contains(headers, c.header) {
				t.Fatalf("%s is lost", c.header)
			}
		}
	})
}
