package derive_test

import (
	"context"
	"math"
	"strconv"

	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

var anyNumber = param.Real{Min: -100, Max: 100}

// draws is a study of X ~ N(a·n + shift, 1). Its mean and its mean square are correlated estimates.
var draws = &study.Study{
	Name: "draws",
	Keys: []param.Key{
		{Name: "a", Type: anyNumber},
		{Name: "n", Type: param.Integer{Min: 1, Max: 1000}, Default: param.Number(1)},
		{Name: "noise", Default: param.Table{{Name: "law", Value: param.Text("centred")}}, Type: param.Variant{
			Tag: "law", Forms: []param.Form{{Name: "centred"}, {Name: "shifted", Keys: []param.Key{{Name: "by", Type: anyNumber}}}},
		}},
	},
	Simulator: func(p param.Table) (model.Simulator, error) { return sampler(centre(p)), nil },
	Exact:     exact,
	Quantities: []study.Quantity{
		{Name: "level", Main: true}, {Name: "square"}, {Name: "cube"}, {Name: "power_k"}, {Name: "never"},
	},
	Facts: []study.Fact{
		{Name: "positive", Value: func(p param.Table) param.Value { return param.Bool(centre(p) > 0) }},
		{Name: "weight_k", Value: func(param.Table) param.Value { return param.NewVector(10, 20, 30) }},
	},
}

// twice is a study that shares a key with draws.
var twice = &study.Study{
	Name: "twice", Keys: draws.Keys[:1], Quantities: []study.Quantity{{Name: "double"}},
	Exact: func(_ context.Context, p param.Table) (model.Result, error) {
		return model.Result{Quantities: []model.Quantity{{Name: "double", Value: 2 * p.Float("a")}}}, nil
	},
}

func centre(p param.Table) float64 {
	shift, _ := p.Table("noise").Get("by").(param.Number)
	return p.Float("a")*p.Float("n") + float64(shift)
}

// exactError is the error that exact states, and nearly has.
const exactError = 1e-10

func exact(_ context.Context, p param.Table) (r model.Result, _ error) {
	m := centre(p)
	add := func(name string, x float64) {
		r.Quantities = append(r.Quantities, model.Quantity{Name: name, Value: x + 0.9*exactError*math.Sin(1e9*m), Error: exactError})
	}
	add("level", m)
	add("square", m*m+1)
	add("cube", m*m*m+3*m)
	for k := 1; k <= 3; k++ {
		add("power_"+strconv.Itoa(k), math.Pow(m, float64(k)))
	}
	r.Quantities = append(r.Quantities, model.Missing("never", "it diverges"))
	return r, nil
}

type sampler float64

func (sampler) Chunking() model.Chunking { return model.Chunking{First: 400, Cap: 1e5} }

func (m sampler) Simulate(_ context.Context, chunk model.Chunk) (model.Stats, error) {
	stream, sums := random.New(chunk.Seed), make([]float64, 3)
	for range chunk.Samples {
		x := float64(m) + stream.Normal()
		sums[0], sums[1], sums[2] = sums[0]+x, sums[1]+x*x, sums[2]+x*x*x*x
	}
	return model.Stats{"sums": sums}, nil
}

func (sampler) Reduce(total model.Stats, samples int64) model.Result {
	n, s := float64(samples), total["sums"]
	mean := func(name string, sum, squares float64) model.Quantity {
		return model.Quantity{Name: name, Value: sum / n, Error: math.Sqrt((squares/n - sum*sum/n/n) / (n - 1))}
	}
	return model.Result{Quantities: []model.Quantity{mean("level", s[0], s[1]), mean("square", s[1], s[2])}}
}
