//go:build tools

package report

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"esrepro/experiments/exhibit"
	"esrepro/report/internal/fixture"
	"esrepro/report/internal/latex"
	"esrepro/report/internal/table"
)

// fits fails unless a document's log is free of lines that are too wide.
func fits(t *testing.T, what string, log []byte) {
	t.Helper()
	if wide := regexp.MustCompile(`Overfull \\[hv]box.*\n.*`).FindAll(log, 5); wide != nil {
		t.Errorf("in %s, something is too wide:\n%s", what, bytes.Join(wide, []byte("\n")))
	}
}

func TestTheExamplePaperCompiles(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	fixture.Run(t, "..", "go", "run", ".", "report", "-c", "docs/paper/experiments.toml", "-o",
		filepath.Join(dir, "results"), "--format", "pdf")
	paper, err := os.ReadFile("../docs/paper/paper.tex")
	if err != nil {
		t.Fatal(err)
	}
	fixture.Write(t, dir, "paper.tex", paper)
	fixture.Run(t, dir, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper")
	fits(t, "the paper", fixture.Run(t, dir, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper"))
	text := strings.Join(strings.Fields(string(fixture.Run(t, dir, "pdftotext", "paper.pdf", "-"))), " ")
	if contains(t, text, "0.6868381", "rate is supported"); strings.Contains(text, "??") {
		t.Errorf("a reference is missing:\n%s", text)
	}
}

// noExpansion lets acmart run without its own fonts, on the wider Computer Modern.
const noExpansion = `\PassOptionsToPackage{expansion=false}{microtype}`

// fitsJournals inputs some tables in each of the classes that authors use.
func fitsJournals(t *testing.T, paths []string) {
	var body strings.Builder
	for _, path := range paths {
		fmt.Fprintf(&body, "\\input{%s}\n", filepath.ToSlash(path))
	}
	for _, class := range []string{"{article}", "{llncs}", "{IEEEtran}", "[sigconf]{acmart}"} {
		dir := t.TempDir()
		fixture.Write(t, dir, "test.tex",
			fmt.Appendf(nil, noExpansion+`\documentclass%s\usepackage{booktabs}\title{T}\begin{document}%s\end{document}`, class, &body))
		fits(t, class, fixture.Run(t, dir, "pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode",
			"test"))
	}
}

func TestEveryCommittedTableFits(t *testing.T) {
	t.Parallel()
	folder, err := filepath.Abs(*committed)
	own, _ := filepath.Glob(filepath.Join(folder, "tables/*.tex"))
	ofClaims, _ := filepath.Glob(filepath.Join(folder, "tables/claims/*.tex"))
	if err != nil || len(own) == 0 || len(ofClaims) == 0 {
		t.Fatalf("%s lacks tables (error: %v)", folder, err)
	}
	fitsJournals(t, append(own, ofClaims...))
}

func TestAwkwardTablesFit(t *testing.T) {
	t.Parallel()
	texts := []string{
		strings.Repeat("W", 50), strings.Repeat("@% wide words ", 6), `$\input{x}$ \\ & #`, strings.Repeat("中文",
			4), "[a] *",
		`$\frac{\hat\sigma_1^2}{\sqrt[3]{\mathbb{E} \mathcal{N} + \text{a\b}}} \le a+b+c+d+e+f+g+h+i+j+k$`, `$x^a^b_c_d'' {}^^5c \bar{\bar{x}}^2$`,
	}
	var tables []table.Table
	for stub := range 4 {
		wide := exhibit.Table{Caption: strings.Join(texts, " "), Stub: 2 * stub}
		for i := range 12 {
			wide.Header, wide.Groups = append(wide.Header, texts[(i+stub)%len(texts)]), append(wide.Groups,
				texts[i/3+stub])
		}
		for row := range 3 {
			entries := slices.Repeat([]exhibit.Entry{exhibit.Estimate(-1.234567891e-107, 3e-116)}, 12)
			for i := range 6 {
				entries[i] = exhibit.Text(texts[(i+row)%len(texts)])
			}
			wide.Rows = append(wide.Rows, entries)
		}
		tables = append(tables, table.From(wide, 10))
	}
	dir := t.TempDir()
	fixture.Write(t, dir, "awkward.tex", latex.Tables(tables...))
	fitsJournals(t, []string{filepath.Join(dir, "awkward.tex")})
}
