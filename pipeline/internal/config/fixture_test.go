package config

import (
	"context"
	"math"
	"strings"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

var (
	positive = param.Real{Max: math.Inf(1), OpenMin: true}
	nu       = param.Key{Name: "nu", Symbol: "ν", Type: positive}
	marginal = param.Variant{Tag: "law", Forms: []param.Form{
		{Name: "normal"}, {Name: "laplace"}, {Name: "student", Keys: []param.Key{nu}},
	}}
	identity = param.NewMatrix([][]float64{{1, 0}, {0, 1}})
	steps    = param.Variant{Tag: "law", Forms: []param.Form{
		{Name: "normal", Keys: []param.Key{{Name: "covariance", Symbol: "C", Type: param.Matrix{MaxOrder: 2}, Default: identity}}},
		{Name: "cauchy"},
		{Name: "student", Keys: []param.Key{nu}},
		{Name: "copula", Keys: []param.Key{
			{Name: "family", Type: param.Choice{"clayton", "frank"}},
			{Name: "parameter", Symbol: "p", Type: anyNumber},
			{Name: "marginals", Type: param.List{Of: marginal, MaxLen: 2}},
		}, Resolve: func(t param.Table) (param.Table, error) {
			if t.Text("family") == "clayton" && t.Float("parameter") <= 0 {
				return nil, param.Errorf("parameter", "must be positive for clayton")
			}
			return t, nil
		}},
	}}
	hessian = param.Variant{Shorthand: "name", Forms: []param.Form{
		{Name: "name", Keys: []param.Key{{Name: "name", Type: param.Choice{"H-1", "H-2"}}}},
		{Name: "eigenvalues", Keys: []param.Key{{Name: "eigenvalues", Type: param.Vector{Entries: positive, MaxLen: 2000}}}},
		{Name: "matrix", Keys: []param.Key{{Name: "matrix", Symbol: "H", Type: param.Matrix{MaxOrder: 2000}}}},
		{Name: "file", Keys: []param.Key{{Name: "file", Type: param.MatrixFile{MaxOrder: 2000}}},
			Resolve: func(t param.Table) (param.Table, error) {
				return param.Table{{Name: "matrix", Value: t.Get("file")}}, nil
			}},
		{Name: "family", Keys: []param.Key{
			{Name: "family", Type: param.Choice{"ellipse", "cigar"}},
			{Name: "n", Type: param.Integer{Min: 1, Max: 2000}},
			{Name: "rotation", Type: param.Choice{"none", "hadamard"}, Default: param.Text("none")},
		}},
	}}
	lambda = param.Key{Name: "lambda", Symbol: "λ", Type: param.Integer{Min: 1, Max: 1e90}}

	chain = &study.Study{
		Name: "es.chain",
		Keys: []param.Key{
			{Name: "steps", Type: steps, Default: param.Table{{Name: "law", Value: param.Text("normal")}, {Name: "covariance", Value: identity}}},
			lambda,
			{Name: "theta", Symbol: "θ", Type: param.Real{Max: math.Pi / 2, OpenMin: true, OpenMax: true, Angle: true}},
			{Name: "sigma", Symbol: "σ", Type: positive, Default: param.Number(1)},
		},
		Simulator:  func(param.Table) (model.Simulator, error) { return nil, nil },
		Quantities: []study.Quantity{{Name: "rate", Main: true}, {Name: "variance_k"}},
		Curves:     []study.Curve{{Name: "delta"}},
		Figure:     exhibit.View{X: "theta", XScale: "log", XLabel: "angle", Quantity: []string{"rate"}, YLim: []float64{0, 1}, Series: "lambda"},
	}
	winners = &study.Study{
		Name: "hessian.winners",
		Keys: []param.Key{
			{Name: "hessian", Type: hessian},
			lambda,
			{Name: "mu", Symbol: "μ", Type: param.Integer{Min: 1, Max: 1e9}, Default: param.Number(1)},
			{Name: "full", Type: param.Flag{}, Absent: "true for small n"},
		},
		Resolve: func(t param.Table) (param.Table, error) {
			if t.Float("mu") > t.Float("lambda") {
				return nil, param.Errorf("mu", "must be at most lambda")
			}
			return t, nil
		},
		Exact: func(context.Context, param.Table) (model.Result, error) { return model.Result{}, nil },
	}
	catalogue = Catalogue{
		Studies: []*study.Study{chain, winners},
		Parts: []claim.Part{{Claims: []*claim.Claim{
			{ID: "es.lemma3", Studies: []string{"es.chain"}},
			{ID: "hessian.commute", Studies: []string{"hessian.winners"}},
		}}},
	}
)

// The heads of experiments, to which tests add keys.
const (
	chainHead   = "[[experiment]]\nname = 'a'\nstudy = 'es.chain'\n"
	plainChain  = chainHead + "lambda = 5\ntheta = 1\n"
	winnersHead = "[[experiment]]\nname = 'b'\nstudy = 'hessian.winners'\n"
)

// first returns the first experiment of a valid config.
func first(t testing.TB, text string) *study.Experiment {
	t.Helper()
	c, err := Parse("x.toml", []byte(text), catalogue)
	if err != nil {
		t.Fatal(err)
	}
	return c.Experiments[0]
}

// labels returns the labels of the cells, parted by " | ".
func labels(e *study.Experiment) string {
	var all []string
	for _, c := range e.Cells {
		all = append(all, c.Label())
	}
	return strings.Join(all, " | ")
}
