package exact

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// given is the parameters of a reference case.
type given struct {
	Hessian         json.RawMessage
	Lambda, Mu, Psi float64
	Parent          []float64
}

func (g given) cell(t *testing.T) param.Table {
	t.Helper()
	var name string
	var form struct{ Eigenvalues []float64 }
	if json.Unmarshal(g.Hessian, &name) != nil {
		if err := json.Unmarshal(g.Hessian, &form); err != nil {
			t.Fatal(err)
		}
	}
	cell := diagonal(form.Eigenvalues, g.Parent, g.Lambda, max(g.Mu, 1)).With("psi", param.Number(g.Psi))
	if name != "" {
		return cell.With("hessian", named(name))
	}
	return cell
}

func named(name string) param.Table { return param.Table{{Name: "name", Value: param.Text(name)}} }

// diagonal returns a resolved cell.
func diagonal(eigenvalues, parent []float64, lambda, mu float64) param.Table {
	cell := param.Table{
		{Name: "hessian", Value: param.Table{{Name: "eigenvalues", Value: param.NewVector(eigenvalues...)}}},
		{Name: "lambda", Value: param.Number(lambda)},
		{Name: "mu", Value: param.Number(mu)},
		{Name: "full_covariance", Value: param.Bool(true)},
	}
	if parent != nil {
		return cell.With("parent", param.NewVector(parent...))
	}
	return cell
}

func cases[Case any](t *testing.T, name string) []Case {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Cases []Case }
	if err := json.Unmarshal(text, &file); err != nil || len(file.Cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	return file.Cases
}

// tester is a *testing.T or a *rapid.T.
type tester interface {
	Helper()
	Errorf(format string, args ...any)
	Fatal(args ...any)
}

// near checks that a quantity lies within its own error bound and a slack of a value.
func near(t tester, about any, q model.Quantity, want, slack float64) {
	t.Helper()
	if !(math.Abs(q.Value-want) <= q.Error+slack) {
		t.Errorf("%v: %s = %.15g ± %.2g, want %.15g ± %.2g %s", about, q.Name, q.Value, q.Error, want, slack, q.Note)
	}
}

// matches checks a quantity against a reference with a relative error, and that its bound is tight.
func matches(t tester, about any, q model.Quantity, want, err float64) {
	t.Helper()
	near(t, about, q, want, err*math.Abs(want))
	if q.Error > 1e-10*math.Abs(want) {
		t.Errorf("%v: %s = %g has the loose error bound %g", about, q.Name, q.Value, q.Error)
	}
}

func TestWinnersMatchReference(t *testing.T) {
	t.Parallel()
	for _, c := range cases[struct {
		Given given
		Exact struct {
			MeanOmega      float64 `json:"mean_omega"`
			Variance, Mean []float64
			Covariance     [][]float64
		}
		Error float64
	}](t, "winners") {
		cell := c.Given.cell(t)
		r, err := Winners(t.Context(), cell)
		if err != nil {
			t.Fatal(err)
		}
		matches(t, cell, r.Quantity("mean_omega"), c.Exact.MeanOmega, c.Error)
		for k, want := range c.Exact.Variance {
			matches(t, cell, r.Quantity(fmt.Sprint("variance_", k+1)), want, c.Error)
		}
		for i, want := range c.Exact.Mean {
			near(t, cell, r.Quantity(fmt.Sprint("mean_", i+1)), want, c.Error*c.Exact.Mean[0])
		}
		for i, row := range c.Exact.Covariance {
			for j := i; j < len(row); j++ {
				near(t, cell, r.Quantity(fmt.Sprintf("covariance_%d_%d", i+1, j+1)), row[j], c.Error*c.Exact.Covariance[0][0])
			}
		}
	}
}

func BenchmarkWinners(b *testing.B) {
	run := func(name string, cell param.Table) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Winners(b.Context(), cell); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	for _, name := range []string{"H-1", "H-2", "H-3", "H-4"} {
		run(name, diagonal(nil, nil, 20, 1).With("hessian", named(name)).With("full_covariance", param.Bool(name != "H-4")))
	}
	spectrum := make([]float64, 1000)
	for i := range spectrum {
		spectrum[i] = math.Pow(1e6, float64(i)/999)
	}
	large := diagonal(spectrum, nil, 1e6, 1).With("full_covariance", param.Bool(false))
	run("n=1000", large)
	run("n=1000,parent", large.With("parent", param.NewVector(spectrum...)))
}

func TestCDFMatchesReference(t *testing.T) {
	t.Parallel()
	for _, c := range cases[struct {
		Given given
		Exact struct{ CDF, PDF float64 }
	}](t, "cdf") {
		cell := c.Given.cell(t)
		r, err := CDF(t.Context(), cell)
		if err != nil {
			t.Fatal(err)
		}
		// The references are good to their last digit, so this also tests the error bounds.
		matches(t, cell, r.Quantity("cdf"), c.Exact.CDF, 0)
		matches(t, cell, r.Quantity("pdf"), c.Exact.PDF, 0)
		if c.Given.Parent == nil && c.Exact.CDF > 1e-10 {
			near(t, cell, r.Quantity("eq6_corrected"), c.Exact.CDF, 0)
		}
	}
}

func TestApproximationMatchesReference(t *testing.T) {
	t.Parallel()
	for _, c := range cases[struct {
		Given                 given
		Upsilon, Eta, Mass    float64
		AStar                 float64 `json:"a_star"`
		Normalised, Corrected []float64
	}](t, "approximation") {
		cell := c.Given.cell(t)
		r, err := Approximation(t.Context(), cell)
		if err != nil {
			t.Fatal(err)
		}
		matches(t, cell, r.Quantity("upsilon"), c.Upsilon, 1e-14)
		matches(t, cell, r.Quantity("eta"), c.Eta, 1e-14)
		matches(t, cell, r.Quantity("a_star"), c.AStar, 1e-9)
		near(t, cell, r.Quantity("mass"), c.Mass, 1e-9*c.Mass)
		spaces := landscape.Of(cell).Spaces
		want := 13 + 4*len(spaces)
		if len(spaces) == 1 {
			want++ // eq31
		}
		if len(r.Quantities) != want {
			t.Errorf("%v has %d quantities, want %d", cell, len(r.Quantities), want)
		}
		for _, s := range spaces {
			k := s.From
			matches(t, cell, r.Quantity(fmt.Sprint("approximate_", k+1)), c.Normalised[k], 1e-9)
			matches(t, cell, r.Quantity(fmt.Sprint("corrected_", k+1)), c.Corrected[k], 1e-9)
		}
	}
}
