package report

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"testing"

	"esrepro/experiments/agreement"
	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/formula"
	"esrepro/experiments/study"
	"esrepro/report/internal/fixture"
)

const hostile = `=A | <script>alert(1)</script> $x$ 100% \input{x} & 中文 é`

// example has a claim of each kind, on experiments that they share, and an experiment that none lists.
func example(t testing.TB) *Report {
	paper := claim.Part{Title: "A paper", Short: "the paper", Citation: "Author, *Title*.", Intro: "On *rates* $r_1$.", Caveat: "Our copy is poor."}
	r := &Report{Effort: 1, Parts: []claim.Part{paper}, Experiments: []*study.Experiment{
		fixture.Experiment(t, "grid", "a = [1, 2, 3]\nb = [1, 2, 3, 4, 5]"),
		fixture.Experiment(t, "second", "a = [1, 2]\nsamples = 0"),
		fixture.Experiment(t, "own", fmt.Sprintf("title = %q", hostile)),
	}}
	r.Routes = agreement.Of(r.Experiments)
	add := func(c claim.Claim, holds string, experiments ...int) {
		c.Title, c.Statement, c.Formula = cmp.Or(c.Title, "Title of "+c.ID), cmp.Or(c.Statement, "λ < θ."), `r = \alpha\beta`
		c.Tests, _ = claim.Test{What: "the rate"}.Sides(formula.MustParse(holds))
		for _, i := range experiments {
			r.Experiments[i].Claims = append(r.Experiments[i].Claims, c.ID)
		}
		tested, err := c.Test(t.Context(), claim.Data{Experiments: r.Experiments})
		if err != nil {
			t.Fatal(err)
		}
		if r.Claims = append(r.Claims, tested); !c.Own {
			r.Parts[0].Claims = append(r.Parts[0].Claims, &c)
		}
	}
	failure := claim.Failure{Kind: claim.Misprint, Meaning: "Nothing rests on it.", Correction: "Take 16.", Corrected: "p.mended"}
	add(claim.Claim{ID: "p.holds", Source: claim.Printed, Failure: failure}, "rate > 0", 0, 1)
	add(claim.Claim{ID: "p.fails", Source: claim.Proof, Failure: failure}, "rate < 14", 0)
	add(claim.Claim{ID: "p.mended", Source: claim.Corrected}, "rate < 16", 0)
	add(claim.Claim{ID: "p.guess", Source: claim.FollowUp}, "rate < 2", 0)
	add(claim.Claim{ID: "p.stale", Source: claim.Printed}, "rate > 0")
	add(claim.Claim{ID: "mine", Source: claim.Conjecture, Own: true, Title: hostile, Statement: "- " + hostile}, "cost > 1", 1)
	return r
}

// documents returns the files of a report by path. One small picture stands for every figure.
func documents(t testing.TB, r *Report) map[string]string {
	t.Helper()
	if err := r.Build(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	png, err := Figure{Figure: exhibit.Figure{Width: 1, Height: 1}}.Draw("png")
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{"claims.csv": "id\n"}
	for _, f := range r.Figures() {
		texts[f.Path+".png"] = string(png)
	}
	for _, c := range r.Claims {
		texts[claimFile(c)+".csv"] = "quantity\n"
	}
	for _, e := range r.Experiments {
		texts[summaryPath(e.Name)], texts[publishedPath(e.Name)] = "quantity,estimate,stderr,exact,exact_error,samples,note\n", "quantity\n"
	}
	files, err := r.Documents(func(path string) ([]byte, error) {
		if texts[path] == "" {
			return nil, fs.ErrNotExist
		}
		return []byte(texts[path]), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		texts[f.Path] = string(f.Data)
	}
	return texts
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%.6000s", want, text)
		}
	}
}

func lacks(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, word := range unwanted {
		if strings.Contains(text, word) {
			t.Errorf("%q is in\n%.6000s", word, text)
		}
	}
}

func TestFindingsAreComputed(t *testing.T) {
	r := example(t)
	contains(t, documents(t, r)["report.md"],
		"Author, *Title*. **2 statements tested: 1 supported and 1 refuted.** Of those [refuted](#findings), 1 is a misprint.",
		"Our copy is poor.", "**Witness.** For α = 3, β = 5, the rate is 15 (simulated: 15.010 ± 0.010)",
		"**It is a misprint.** Nothing rests on it.", "Take 16. [We tested that](claims/p.mended.md): **✓ supported**.",
		"its failure is no error of the authors", "| not tested", "with 18 cells.", "agree on the 75 distinct numbers and")

	r.Claims[1].Verdict = claim.Supported
	md := documents(t, r)["report.md"]
	contains(t, md, "**2 statements tested: 2 supported.**")
	lacks(t, md, "misprint", "Our copy is poor", "Witness.")
}

func TestAClaimsPageHasItsWitnessInTheTable(t *testing.T) {
	files := documents(t, example(t))
	page := files["claims/p.fails.md"]
	contains(t, page, "```math\nr = \\alpha\\beta\n```", "Verdict: **✗ refuted**.", "(../report.md#p.fails)", "esrepro report grid\nesrepro explain p.fails\n")
	if rows := regexp.MustCompile(`(?m)^\|.*`).FindAllString(page, -1); len(rows) < 3 || !strings.Contains(rows[2], "α = 3, β = 5") {
		t.Errorf("the witness is not the first row of\n%s", page)
	}
	lacks(t, files["claims/p.holds.md"], "misprint")
}

func TestAConfigWithoutOurClaimsHearsNothingOfPapers(t *testing.T) {
	r := example(t)
	r.Claims = r.Claims[len(r.Claims)-1:]
	r.Experiments[0].Claims, r.Experiments[1].Claims = nil, []string{"mine"}
	for path, text := range documents(t, r) {
		if strings.HasSuffix(path, ".md") {
			lacks(t, text, "paper", "author")
		}
	}
	r.Claims, r.Experiments[1].Claims = nil, nil
	lacks(t, documents(t, r)["report.md"], "paper", "verdict", "claim", "statement")
}

func TestSectionsArrangeTheArticle(t *testing.T) {
	r := example(t)
	r.Article = exhibit.Article{Title: "My $x^2$", Sections: []exhibit.Section{
		{Title: "Late", Claims: []string{"p.mended"}, AfterScorecard: true},
		{Title: "Early", Text: "One *star*.\n\n# Two", Show: []string{"own"}},
	}}
	md := documents(t, r)["report.md"]
	order := regexp.MustCompile(`(?s)My \$.x\^2.\$.*Findings.*Early\n\nOne \\\*star\\\*\.\n\n\\# Two.*figures/own.png.*Scorecard.*Late.*Title of p.mended.*How to check`)
	if !order.MatchString(md) || strings.Count(md, "figures/own.png") != 1 {
		t.Errorf("got\n%s", md)
	}
}

func TestPrintedNumbersAreCounted(t *testing.T) {
	r := example(t)
	e := r.Experiments[1]
	e.Published = &study.Published{Source: "Table 7"}
	e.Cells[0].Printed = []study.Printed{{Quantity: "rate", Text: "3.00", Value: 3, Unit: 0.01}}
	e.Cells[1].Printed = []study.Printed{{Quantity: "rate", Text: "6.01", Value: 6.01, Unit: 0.01}}
	md := regexp.MustCompile(` +`).ReplaceAllString(documents(t, r)["report.md"], " ")
	contains(t, md, "| [Table 7](tables/second.md) | 1 | 1 | 0 |", "| Table 7 | α = 2 | r | 6.01 | 6.0000 | last digit |")
}

func TestCaveatsAreStated(t *testing.T) {
	r := example(t)
	r.Effort, r.Outdated, r.Flags = 0.1, []string{"old"}, []string{"-c", "it's here.toml"}
	r.Efforts = map[string]float64{"second": 1}
	r.Experiments[0].Cells[14].Simulated.Quantities[1].Value = 9
	r.Routes = agreement.Of(r.Experiments)
	files := documents(t, r)
	contains(t, files["report.md"], "**at effort 0.1**", "but `second` **at effort 1**",
		"its verdicts:** `old`", `esrepro explain p.holds -c 'it'\''s here.toml' --effort 0.1`,
		"[disagree](#disagreements)", "| α = 3, β = 5 | cost   | 9.000 ± 0.010 |     8 |     1 | 100 |")
	contains(t, files["tables/second.md"], `esrepro report second -c 'it'\''s here.toml'`+"\n")
	contains(t, files["tables/grid.md"], "† 100.0")
	contains(t, files["tables/grid.tex"], `\dag{} 100.0`)
}

func TestEveryFigureShowsAndEveryLinkLeadsSomewhere(t *testing.T) {
	plain := example(t)
	for _, e := range plain.Experiments {
		e.Claims = nil
	}
	for _, r := range []*Report{example(t), {Experiments: plain.Experiments}, {Outdated: []string{"old"}}} {
		files, shown := documents(t, r), map[string]bool{}
		for name, text := range files {
			if !strings.HasSuffix(name, ".md") {
				continue
			}
			for _, m := range regexp.MustCompile(`\]\(([^#)]*)#?([^)]*)\)`).FindAllStringSubmatch(text, -1) {
				target := name
				if m[1] != "" {
					target = path.Join(path.Dir(name), m[1])
				}
				if shown[target] = true; files[target] == "" || m[2] != "" && !strings.Contains(files[target], `<a id="`+m[2]+`">`) {
					t.Errorf("%s: %s leads nowhere", name, m[0])
				}
			}
		}
		page := files["report.html"]
		for _, f := range r.Figures() {
			if !shown[f.Path+".png"] || strings.Count(page, `data-path="`+f.Path+`.png" src=`) != 1 {
				t.Errorf("%s is not shown, or not embedded once", f.Path)
			}
		}
		for _, m := range regexp.MustCompile(`<a [^>]*href="(.*?)"`).FindAllStringSubmatch(page, -1) {
			if id, local := strings.CutPrefix(m[1], "#"); !local || strings.Count(page, ` id="`+id+`"`) != 1 {
				t.Errorf("%s leads nowhere, or to two places", m[1])
			}
		}
	}
}

func TestATitleStaysText(t *testing.T) {
	files := documents(t, example(t))
	for path, text := range files {
		for _, markup := range []string{"<script>alert", `\input{x}`} {
			escaped := strings.ReplaceAll(text, `\\input`, "")
			if strings.Contains(escaped, markup) && (markup[0] == '<' || path != "report.html") {
				t.Errorf("%s holds %s", path, markup)
			}
		}
	}
	lacks(t, files["tables/own.md"], "$x$", "$`x")
	contains(t, files["report.html"], `=A | &lt;script&gt;alert(1)&lt;/script&gt; $x$ 100% \input{x} &amp; 中文 é`)
}

func TestLargeExperimentsKeepTheDocumentsSmall(t *testing.T) {
	r := &Report{Experiments: []*study.Experiment{fixture.Experiment(t, "big", "n = 2000\nsamples = 0")}}
	files := documents(t, r)
	if len(files["report.md"]) > 5000 || strings.Contains(files["numbers.tex"], `\es@cell{big}`) {
		t.Errorf("report.md has %d bytes, and numbers.tex %d", len(files["report.md"]), len(files["numbers.tex"]))
	}
	contains(t, files["numbers/big.tex"], `\es@row{variance_2000}{}{0.001;`)
	contains(t, files["tables/big.md"], "variance_2000")
	contains(t, files["tables/big.tex"], "rate & 6", "These are 1 of the 2003 rows")
}

func TestDocumentsRepeat(t *testing.T) {
	first, second := documents(t, example(t)), documents(t, example(t))
	for path := range first {
		if first[path] != second[path] {
			t.Errorf("%s differs", path)
		}
	}
}

func BenchmarkDocuments(b *testing.B) {
	for _, cells := range []int{100, 1000, 100000} {
		b.Run(fmt.Sprint(10*cells, " rows"), func(b *testing.B) {
			keys := fmt.Sprintf("n = 7\na = { from = 1, to = 2, count = %d }\nb = { from = 1, to = 2, count = 10 }", cells/10)
			r := &Report{Experiments: []*study.Experiment{fixture.Experiment(b, "grid", keys)}}
			for b.Loop() {
				documents(b, r)
			}
		})
	}
}
