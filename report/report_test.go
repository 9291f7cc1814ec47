package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"esrepro/experiments/agreement"
	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/report/internal/fixture"
)

const hostile = `=A | <script>alert(1)</script> $x$ 100% \input{x} & 中文 é`

// example has a claim of each kind, on experiments that they share, and one that none lists.
func example(t testing.TB) *Report {
	r := &Report{Effort: 1, Parts: []claim.Part{{Title: "A paper", Short: "the paper", Intro: "On *rates* $r_1$."}}, Experiments: []*study.Experiment{
		fixture.Experiment(t, "grid", "a = [1, 2, 3]\nb = [1, 2, 3, 4, 5]"),
		fixture.Experiment(t, "second", "a = [1, 2]\nsamples = 0"),
		fixture.Experiment(t, "own", fmt.Sprintf("title = %q", hostile)),
	}}
	add := func(id string, source claim.Source, f claim.Finding, experiments ...string) {
		c := &claim.Claim{ID: id, Source: source, Title: "Title of " + id, Statement: "λ < θ.", Formula: `r = \alpha\beta`, Tolerance: "1%"}
		f.Evidence = "Evidence of 1e-09 for " + id + "."
		r.Parts[0].Claims = append(r.Parts[0].Claims, c)
		r.Claims = append(r.Claims, claim.Tested{Claim: c, Finding: f, Experiments: experiments})
	}
	tables := []exhibit.Table{{Caption: "Gaps", Header: []string{"α=0.05", "|gap|"}, Rows: [][]exhibit.Entry{{exhibit.Text("[a]"), exhibit.Number(-2e-9)}}}}
	add("p.holds", claim.Printed, claim.Finding{Verdict: claim.Supported}, "grid", "second")
	add("p.fails", claim.Proof, claim.Finding{Verdict: claim.Refuted, Tables: tables}, "grid")
	add("p.guess", claim.Reconstructed, claim.Finding{Verdict: claim.Refuted, Figure: &exhibit.Figure{Caption: "Its own."}}, "grid")
	add("p.stale", claim.Corrected, claim.Finding{Verdict: claim.Inconclusive})
	r.Routes = agreement.Of(r.Experiments)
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
	pngs, texts := map[string][]byte{}, map[string]string{}
	for _, f := range r.Figures() {
		pngs[f.Path], texts[f.Path+".png"] = png, string(png)
	}
	files, err := r.Documents(pngs)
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

func TestFindingsAreComputed(t *testing.T) {
	r := example(t)
	contains(t, documents(t, r)["report.md"],
		"Of 2 original statements, 1 is supported and 1 is refuted. The one corrected statement is inconclusive. The one reconstructed statement is refuted.",
		"as worded in the paper:\n\n- [Title of p.fails](#p.fails)\n\n", // and not the reconstruction
		"with 18 cells, run at effort 1.", "agree on the 75 distinct numbers and",
		"proves no theorem", "no error of the authors")

	r.Claims[1].Verdict = claim.Supported
	md := documents(t, r)["report.md"]
	if contains(t, md, "Both original statements are supported."); strings.Contains(md, "Refuted as worded") {
		t.Error("nothing counts against the paper, yet the report says so")
	}
}

func TestAClaimsSection(t *testing.T) {
	files := documents(t, example(t))
	contains(t, files["report.md"], "```math\nr = \\alpha\\beta\n```", "**✗ refuted** — Evidence of 10⁻⁹ for p.fails.", "*Tolerance:* 1%",
		"esrepro report grid second\nesrepro explain p.holds\n", "See [Figure 1](#figure-1).")
	contains(t, files["tables/claims/p.fails.md"], "| α=0.05 | \\|gap\\| |\n|:-------|--------:|\n| \\[a\\]  | −2×10⁻⁹ |")
}

func TestCaveatsAreStated(t *testing.T) {
	r := example(t)
	r.Effort, r.Outdated, r.Flags = 0.1, []string{"old"}, []string{"-c", "it's here.toml"}
	r.Efforts = map[string]float64{"second": 1}
	r.Experiments[0].Cells[14].Simulated.Quantities[1].Value = 9
	r.Routes = agreement.Of(r.Experiments)
	files := documents(t, r)
	contains(t, files["report.md"], "**at effort 0.1**", "but `second` **at effort 1**", `esrepro report second -c 'it'\''s here.toml'`+"\n",
		"its verdicts:** `old`", `esrepro explain own -c 'it'\''s here.toml' --effort 0.1`,
		"[disagree](#disagreements)", "| α = 3, β = 5 | cost   | 9.000 ± 0.010 |     8 |     1 | 100 |")
	contains(t, files["tables/grid.md"], "† 100.0")
	contains(t, files["tables/grid.tex"], `\dag{} 100.0`)
}

func TestEachFigureShowsOnceAndEveryLinkLeadsSomewhere(t *testing.T) {
	for _, r := range []*Report{example(t), {Experiments: example(t).Experiments}, {Outdated: []string{"old"}}} {
		files := documents(t, r)
		md, page := files["report.md"], files["report.html"]
		images := regexp.MustCompile(`!\[.*?\]\((.*?)\.png\)`).FindAllStringSubmatch(md, -1)
		for _, f := range r.Figures() {
			if !slices.ContainsFunc(images, func(m []string) bool { return m[1] == f.Path }) {
				t.Errorf("%s is not shown", f.Path)
			}
		}
		if n := len(r.Figures()); len(images) != n || strings.Count(page, `<img src="data:image/png;base64,`) != n {
			t.Errorf("%d figures are shown as %v", n, images)
		}
		for _, m := range regexp.MustCompile(`<a [^>]*href="(.*?)"`).FindAllStringSubmatch(page, -1) {
			id, local := strings.CutPrefix(m[1], "#")
			if local && strings.Count(page, `<a id="`+id+`"`) != 1 || !local && files[m[1]] == "" && !strings.HasPrefix(m[1], "summary/") {
				t.Errorf("%s leads nowhere", m[1])
			}
		}
	}
}

func TestATitleStaysText(t *testing.T) {
	files := documents(t, example(t))
	for path, text := range files {
		for _, markup := range []string{"<script>alert", "$x$", `\input{x}`} {
			escaped := strings.ReplaceAll(text, `\\input`, "")
			if strings.Contains(escaped, markup) && (markup[0] == '<' || path != "report.html") {
				t.Errorf("%s holds %s", path, markup)
			}
		}
	}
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
