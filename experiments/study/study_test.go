package study

import (
	"fmt"
	"testing"

	"esrepro/experiments/model"
)

func TestAnUndeclaredQuantityIsAnError(t *testing.T) {
	c := Cell{Declared: []Quantity{{Name: "variance_k"}}}
	if r := c.Row("variance_7"); model.Exists(r.Exact) {
		t.Errorf("got %+v", r)
	}
	defer func() {
		if recover() == nil {
			t.Error("a misspelt quantity was read as missing")
		}
	}()
	c.Row("varience_1")
}

func TestRowsMergeTheRoutesInDeclaredOrder(t *testing.T) {
	s := &Study{Quantities: []Quantity{{Name: "mean_omega"}, {Name: "mean_i"}, {Name: "covariance_i_j"}}}
	c := Cell{
		Simulated: model.Result{Quantities: []model.Quantity{{Name: "covariance_1_12", Value: 1, Error: 0.1}, model.Missing("mean_2", "too slow")}},
		Exact: model.Result{Quantities: []model.Quantity{{Name: "mean_x", Value: 4}, {Name: "mean_2", Value: 2},
			{Name: "covariance_1_12", Value: 1.6, Error: 0.01}, {Name: "mean_omega", Value: 3}}},
	}
	rows := s.Rows(c)
	const want = "[{mean_omega NaN NaN 3 0 } {mean_2 NaN NaN 2 0 too slow} {covariance_1_12 1 0.1 1.6 0.01 } {mean_x NaN NaN 4 0 }]"
	if got := fmt.Sprint(rows); got != want {
		t.Fatalf("got %s", got)
	}
	if rows[1].Disagrees() || !rows[2].Disagrees() || (Row{Estimate: 1, Stderr: 0.1, Exact: 1.49}).Disagrees() {
		t.Error("only a gap of over 5 standard errors is a disagreement")
	}
}
