//go:build tools

package report

import (
	"os/exec"
	"strings"
	"testing"

	"esrepro/report/internal/fixture"
	"esrepro/report/internal/latex"
)

func written(t *testing.T, r *Report) (dir string) {
	dir = t.TempDir()
	for path, text := range documents(t, r) {
		fixture.Write(t, dir, path, []byte(text))
	}
	return dir
}

// compile returns the text of a LaTeX document that loads numbers.tex, or else TeX's complaint.
func compile(t *testing.T, dir, body string) (string, error) {
	return compileIn(t, dir, "article", body)
}

func compileIn(t *testing.T, dir, class, body string) (string, error) {
	fixture.Write(t, dir, "test.tex", []byte(noExpansion+`\documentclass{`+class+`}\usepackage{booktabs}\title{T}\input{numbers}\begin{document}`+body+`\end{document}`))
	cmd := exec.CommandContext(t.Context(), "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "test")
	cmd.Dir = dir
	if log, err := cmd.Output(); err != nil {
		return strings.ReplaceAll(string(log), "\n", ""), err
	}
	return pdfText(t, dir, "test.pdf"), nil
}

func pdfText(t *testing.T, dir, name string) string {
	return strings.Join(strings.Fields(string(fixture.Run(t, dir, "pdftotext", "-layout", name, "-"))), " ")
}

func TestTablesAndMacrosCompile(t *testing.T) {
	t.Parallel()
	var every []rune
	for _, block := range [][2]rune{{0, 0x3ff}, {0x1d00, 0x1dbf}, {0x2000, 0x22ff}, {0x27e8, 0x27e9}, {0x2c7c, 0x2c7c}} {
		for r := block[0]; r <= block[1]; r++ {
			every = append(every, 'x', r, ' ')
		}
	}
	text, err := compile(t, written(t, example(t)), `\input{tables/own} \input{tables/grid} \input{tables/claims/p.fails}
		\def\size{3} A \esresult{grid}{a = 2, b=\size}{variance_2} B $\esexact{own}{}{rate}$ C \esstderr{own}{}{rate}
		D \esestimate{own}{}{cost} E \esresult{second}{a=1}{cost} F \esverdict{p.fails} G \eseffort\par\sloppy `+latex.Text(string(every)))
	if err != nil {
		t.Fatal(text)
	}
	contains(t, text, "A 1.010 ± 0.010 B 6 C 0.010 D 5.010 E 4 F refuted G 1", `<script>alert(1)</script> $x$ 100% \input{x} & [U+4E2D]`)
}

func TestMacrosRoundCalculateAndHead(t *testing.T) {
	t.Parallel()
	r := example(t)
	r.Experiments = append(r.Experiments, fixture.Experiment(t, "angles", "a = ['pi/8', -3e-7]\nb = [1000, 2]"))
	dir := written(t, r)
	const cell = `{angles}{a = pi/8, b=1e3}{rate}`
	for _, class := range []string{"article", "acmart"} {
		text, err := compileIn(t, dir, class, `\tableofcontents\section{Gain \esexact[3]`+cell+` or \esresult{angles}{a=-3e-7,b=2}{rate}}
			A \esexact[2]`+cell+` B \esresult[6]`+cell+` C \fpeval{round(8 * \esexact`+cell+` / \esvalue{own}{}{rate}, 4)}
			D \esexact[2]{angles}{a=-3e-7, b=2}{rate} E \fpeval{\esexact{angles}{a=-3e-7, b=2}{rate}^2 * 1e12} F \esvalue[2]`+cell+`
			G \MakeUppercase{\esresult{own}{}{regime}} H`)
		if err != nil {
			t.Fatal(text)
		}
		contains(t, text, "393 ", "A 3.9×102 B 392.709 ± 0.010 C 523.5988 D −6.0×10−7 E 0.36 F 390 G CALM H")
	}
}

func TestACellsKeysMayComeInAnyOrder(t *testing.T) {
	t.Parallel()
	r := example(t)
	r.Experiments = append(r.Experiments,
		fixture.Experiment(t, "laws", "law = ['plain', { name = 'heavy', nu = 3 }]\na = ['pi/8', 2]\nb = [3, 5]"))
	text, err := compile(t, written(t, r), `A \esexact[3]{laws}{b=5, a=pi/8, law=plain}{rate}
		B \esexact[3]{laws}{a = 2, law = (name = heavy, nu = 3), b = 1 + 2,}{rate}
		C \esexact[3]{laws}{law=(name=heavy,nu=3), a=2, b=3}{rate} D`)
	if err != nil {
		t.Fatal(text)
	}
	contains(t, text, "A 1.96 B 6.00 C 6.00 D")
}

func TestAMissingResultStopsLaTeX(t *testing.T) {
	t.Parallel()
	dir := written(t, example(t))
	for body, want := range map[string]string{
		`\esresult{grid}{a=9, b=1}{rate}`:      "There is no result grid/a=9, b=1/rate",
		`\esresult{grid}{c=1, a=2, b=3}{rate}`: "There is no result grid/c=1, a=2, b=3/rate",
		`\esresult{grid}{b=3}{rate}`:           "There is no result grid/b=3/rate",
		`\esresult{own}{a=2}{rate}`:            "There is no result own/a=2/rate",
		`\esestimate{second}{a=1}{rate}`:       "There is no estimate for second/a=1/rate",
		`\esverdict{p.unknown}`:                "There is no result p.unknown",
	} {
		if log, err := compile(t, dir, body); err == nil || !strings.Contains(log, want) {
			t.Errorf("%s gives %v:\n%s", body, err, log)
		}
	}
}
