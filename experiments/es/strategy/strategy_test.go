package strategy_test

import (
	"fmt"
	"strings"
	"testing"

	"esrepro/experiments/es/strategy"
	"esrepro/experiments/param"
)

func cell(lambda, mu float64, weights param.Value, elitist bool) param.Table {
	return param.Table{}.With("lambda", param.Number(lambda)).With("handling", param.Text("project")).
		With("mu", param.Number(mu)).With("weights", weights).With("elitist", param.Bool(elitist))
}

func ExampleOf() {
	for _, p := range []param.Table{
		cell(10, 3, param.Text("log"), false),
		cell(10, 3, param.NewVector(2, 2, 0), false),
		cell(1, 1, param.Text("equal"), true),
	} {
		s := strategy.Of(p)
		fmt.Printf("%v %.4f\n", s, s.Weights)
	}
	// Output:
	// (3/3w,10)-ES, project [0.6370 0.2846 0.0784]
	// (2/2,10)-ES, project [0.5000 0.5000]
	// (1+1)-ES, project [1.0000]
}

func TestACombinationWithoutMeaningIsRefused(t *testing.T) {
	equal := param.Text("equal")
	for want, p := range map[string]param.Table{
		"elitist: needs mu = 1":        cell(5, 2, equal, true),
		"lambda: must be at least 2":   cell(1, 1, equal, false),
		"mu: must be below lambda = 5": cell(5, 5, equal, false),
		"weights: needs one entry":     cell(5, 2, param.NewVector(3, 2, 1), false),
		"weights: cannot all be 0":     cell(5, 2, param.NewVector(0, 0), false),
	} {
		if _, err := strategy.Resolve(p); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%v gives %v, want %s", p, err, want)
		}
	}
}
