package claim_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/formula"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

// powers gives x, x² and x³, as quantities and as a curve, and the root of x where that exists.
func powers(x, err float64) model.Result {
	root := model.Missing("root", "x is negative")
	if x >= 0 {
		root = model.Quantity{Name: "root", Value: math.Sqrt(x), Error: err}
	}
	r := model.Result{Quantities: []model.Quantity{root}, Curves: []model.Curve{{Name: "powers"}}}
	for k, c := 1.0, &r.Curves[0]; k <= 3; k++ {
		r.Quantities = append(
			r.Quantities,
			model.Quantity{Name: fmt.Sprint("power_", k), Value: math.Pow(x, k), Error: err},
		)
		c.X, c.Y, c.Error = append(c.X, k), append(c.Y, math.Pow(x, k)), append(c.Error, err)
	}
	return r
}

// A simulator reports the truth, with the standard error of its number of samples.
type simulator float64

func (simulator) Chunking() model.Chunking { return model.Chunking{First: 100, Cap: 100} }

func (simulator) Simulate(context.Context, model.Chunk) (model.Stats, error) { return nil, nil }

func (s simulator) Reduce(_ model.Stats, n int64) model.Result {
	return powers(float64(s), 1/math.Sqrt(float64(n)))
}

var toy = &study.Study{
	Name:       "toy",
	Keys:       []param.Key{{Name: "a", Symbol: "a", Type: param.Real{Min: -9, Max: 9}}},
	Simulator:  func(p param.Table) (model.Simulator, error) { return simulator(p.Float("a")), nil },
	Exact:      func(_ context.Context, p param.Table) (model.Result, error) { return powers(p.Float("a"), 1e-10), nil },
	Quantities: []study.Quantity{{Name: "root", Symbol: "root"}, {Name: "power_k", Symbol: "power"}},
	Curves:     []study.Curve{{Name: "powers"}},
}

func judge(t *testing.T, experiment, keys string, fault studytest.Fault) claim.Tested {
	t.Helper()
	text := studytest.Listing("mine", "toy", experiment) + "[[claim]]\nid = 'mine'\n" + keys
	return studytest.Judge(t, []*study.Study{toy}, nil, strings.ReplaceAll(text, ";", "\n"), fault)
}

func TestVerdicts(t *testing.T) {
	const (
		yes, no, open = claim.Supported, claim.Refuted, claim.Inconclusive
		both          = "a = [1, 4, 9]; samples = 1e4" // a standard error of 0.01
		noisy         = both + "; exact = false"
		signed        = "a = [-1, 4]; samples = 0"
	)
	for _, c := range []struct {
		experiment, claim string
		want              claim.Verdict
		says              string
	}{
		{both, "holds = 'root < 4'", yes, "all 3 comparisons. The closest call, given its errors: for a = 9"},
		{both, "holds = 'root < 1.5'", no, "For a = 9, the root is 3 (simulated: 3.000 ± 0.010), where the statement gives less than 1.5"},
		{both, "holds = 'root < 1.5'; where = 'a < 2'", yes, "exclude 2 of the 3 cells"},
		{both, "holds = 'root < 1.5'; where = 'a > 9'", open, "No cell meets"},
		{both, "holds = '0 < root < 2.5'", no, "1 of 6"},
		{both, "holds = 'root < 3.01'", yes, ""},
		{noisy, "holds = 'root < 3.01'", open, "About 400000 samples"},
		{both, "holds = 'root < 2.99'", open, "takes both routes"},
		{both, "holds = 'exact(root) < 2.99'", no, ""},
		{both, "holds = 'root <= 3'", yes, ""},
		{noisy, "holds = 'root <= 3'", open, ""},
		{both, "holds = 'root < 3'", open, "the sides are equal as far as their exact values tell."},
		{noisy, "holds = 'root < root'", open, "too close to call."},
		{both, "holds = 'root < next(root, over = a)'", yes, "No test applies to 1 cell"},
		{both, "holds = 'd < 0'; derived.d = 'root - previous(root, over = a)'", no, "2 of 2"},
		{both, "holds = 'a < 9'", no, ""},
		{both, "holds = 'root^2 == a'", yes, ""},
		{both, "holds = 'root^2 - a == 0'", yes, ""},
		{both, "holds = 'root == 1.2 * sqrt(a)'; within = 0.2", yes, ""},
		{both, "holds = 'root == 1.2 * sqrt(a)'; within = 0.1", no, "give or take"},
		{noisy, "holds = 'root == sqrt(a)'; detects = 0.01", open, "too few samples"},
		{noisy, "holds = 'root == sqrt(a)'; detects = 0.01; scale = 10", yes, ""},
		{both, "holds = 'root < 1.5'; decisive = 'a > 9'", open, "counts only where a > 9"},
		{both, "holds = 'root < 1.5'; ours = true", no, "our own criterion"},
		{both, "holds = 'root < 1.5'; witness = 'At {cell}, twice it is {2 * root}.'", no, "At a = 9, twice it is 6."},
		{both, "holds = 'power_k < 100'; what = 'power {k}'", no, "power 3 is 729"},
		{both, "holds = 'power_k <= max(power_k, over = k) + 1'", yes, "all 9"},
		{both, "holds = 'max(root, over = a) > 2'; along = 'a'", yes, "For test,"},
		{both, "holds = 'root < 2.5'; along = 'a'", no, "1 of 3"},
		{both, "holds = 'half < 2'; derived = { half = 'root / 2' }", yes, ""},
		{both, "holds = 'root < at(root, a = 8)'", no, "2.8284"},
		{both, "agree = ['powers', 'power_k']; detects = 0.1", yes, "all 18"},
		{noisy, "agree = 'powers'", open, "exact values"},
		{signed, "holds = 'root < 3'", open, "x is negative"},
		{signed, "holds = 'root < 1'", no, ""},
		{signed, "holds = 'root < 3'; optional = true", yes, "No test applies to 1 cell"},
		{signed, "holds = 'a < 5'; where = 'root < 3'", yes, "cannot tell"},
		{signed, "holds = 'a < 5'; test = { holds = 'a > 0', where = 'a > 7', required = true }", open, "no cell lets us test"},
	} {
		if got := judge(t, c.experiment, c.claim, nil); got.Verdict != c.want ||
			!strings.Contains(got.Evidence, c.says) {
			t.Errorf("%s: got %s (%s), want %s (%s)", c.claim, got.Verdict, got.Evidence, c.want, c.says)
		}
	}
}

func TestAFaultInOneRouteRefutesNothing(t *testing.T) {
	for _, routes := range []studytest.Routes{studytest.Simulated, studytest.Exact} {
		for _, keys := range []string{"holds = 'root < 3'", "holds = 'exact(root) < 3'", "holds = 'simulated(root) < 3'", "agree = 'root'"} {
			got := judge(t, "a = 4; samples = 1e4", keys, routes.Times("root", 2))
			if got.Verdict != claim.Inconclusive || !strings.Contains(got.Evidence, "routes disagree") {
				t.Errorf("%s: %s: %s", keys, got.Verdict, got.Evidence)
			}
		}
	}
}

func TestAFaultElsewhereRefutesNothing(t *testing.T) {
	const (
		exactOnly = "a = 4; samples = 0"
		other     = "[[experiment]]; name = 'other'; study = 'toy'; a = 9; samples = 1e4;"
	)
	fault := studytest.Exact.Times("root", 2)
	for keys, want := range map[string]claim.Verdict{
		"holds = 'root < 3';":                         claim.Inconclusive,
		"holds = 'root < 5';":                         claim.Supported,
		"holds = 'root(experiment = \"other\") > 5';": claim.Inconclusive,
	} {
		if got := judge(t, exactOnly, keys+other, fault); got.Verdict != want {
			t.Errorf("%s: %s: %s", keys, got.Verdict, got.Evidence)
		}
	}
}

func TestTheWitnessComesFirstAndItsNumbersAreKept(t *testing.T) {
	got := judge(t, "a = [1, 9, 4]; samples = 0", "holds = 'root < 1.5'; witness = '{10 * root}'", nil)
	if rows := got.Table(1).Rows; len(rows) != 1 || rows[0][3].Text != "3" || len(got.Comparisons) != 3 {
		t.Errorf("the table is %v", rows)
	}
	if v := got.Values; len(v) != 1 || v[0].Exact != 30 {
		t.Errorf("the values are %+v", v)
	}
}

func ExampleTest_Sides() {
	tests, _ := claim.Test{}.Sides(formula.MustParse("0 < rate <= 1"))
	for _, test := range tests {
		fmt.Println(test.Formula())
	}
	// Output:
	// 0 < rate
	// rate <= 1
}
