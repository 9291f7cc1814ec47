package chotard2014

import (
	"fmt"
	"math"
	"testing"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
)

func copulaAt(t *testing.T, family, parameter, more string) []study.Cell {
	t.Helper()
	return studytest.Cells(t, es.Copula, fmt.Sprintf("family = %s\nparameter = %s\n%s", family, parameter, more))
}

// shifted returns the cells with a fault planted in one simulated or exact quantity.
func shifted(cells []study.Cell, exact bool, name string, by float64) (faulty []study.Cell) {
	for _, c := range cells {
		route := &c.Simulated
		if exact {
			route = &c.Exact
		}
		q := route.Quantity(name)
		q.Value += by
		route.Quantities = append([]model.Quantity{q}, route.Quantities...)
		faulty = append(faulty, c)
	}
	return faulty
}

func TestCopulaWitnesses(t *testing.T) {
	t.Parallel()
	c := copulaAt(t, "'clayton'", "[2, -0.25, -0.5]", "u = 0.3\nv = 0.6\nsamples = 0")
	for _, v := range []struct{ got, want, tolerance float64 }{
		{c[0].Row("density").Exact, 0.862512, 1e-6},
		{printedDensity.at(c[0]), -0.116379, 1e-6},
		{c[0].Row("cdf").Exact, 1 / math.Sqrt(1/0.09+1/0.36-1), c[0].Row("cdf").ExactError},
		{c[0].Row("empty_area").Exact, 0, 0},
		{c[1].Row("empty_area").Exact, 1.0 / 70, c[1].Row("empty_area").ExactError},
		{c[2].Row("empty_area").Exact, 1.0 / 6, c[2].Row("empty_area").ExactError},
	} {
		if !(math.Abs(v.got-v.want) <= v.tolerance) {
			t.Errorf("got %v, want %v ± %v", v.got, v.want, v.tolerance)
		}
	}
}

func TestCopulaRoutesAgreeAtExtremes(t *testing.T) {
	t.Parallel()
	for family, parameters := range map[string]string{
		"'independence'": "0", "'clayton'": "[-0.999, -0.001, 1e-12, 1000]", "'gumbel'": "[1, 63, 1000]",
		"'frank'": "[-600, 38, 600]", "'joe'": "[1.01, 1000]", "'amh'": "[-1, 0.999999]",
	} {
		cells := copulaAt(t, family, parameters, "u = [0, 1e-300, 0.002, 0.7]\nv = [0.002, 0.68, 1]\nsamples = 4000")
		for _, c := range cells {
			for _, row := range es.Copula.Rows(c) {
				if row.Disagrees() || row.Stderr == 0 || row.Note == "" && !(model.Exists(row.Exact) && model.Exists(row.ExactError)) {
					t.Errorf("%s: %+v", copulaPoint(c), row)
				}
			}
		}
		for _, c := range []*claim.Claim{eq22, eq24Corrected, prop6Density, prop6MonotoneCorrected} {
			if f := c.Check(cells); f.Verdict == claim.Refuted {
				t.Errorf("%s: %s", c.ID, f.Evidence)
			}
		}
	}
}

func TestCopulaErrorBarsCover(t *testing.T) {
	t.Parallel()
	cells := copulaAt(t, "'joe'", "2", "u = 0.3\nv = 0.6\nsamples = 1\nseed = { from = 1, to = 400, count = 400 }")
	for _, name := range []string{"cdf", "kendall_tau", "local_density", "asymmetry"} {
		var covered float64
		for _, c := range cells {
			if row := c.Row(name); math.Abs(row.Estimate-row.Exact) < 1.96*row.Stderr {
				covered++
			}
		}
		if share := covered / float64(len(cells)); share < 0.91 || share > 0.985 {
			t.Errorf("%s: coverage %v", name, share)
		}
	}
}

func TestCopulaClaims(t *testing.T) {
	t.Parallel()
	const point = "u = 0.3\nv = 0.6\n"
	cells := copulaAt(t, "['clayton', 'gumbel']", "2", point)
	few := copulaAt(t, "'clayton'", "2", point+"samples = 1")
	for _, c := range []*claim.Claim{eq22, eq24Corrected, prop6Density} {
		verdictIs(t, c, cells, claim.Supported)
		verdictIs(t, c, few, claim.Inconclusive)
		verdictIs(t, c, shifted(shifted(cells, false, "asymmetry", 0.015), false, "local_density", 0.15), claim.Refuted)
	}

	verdictIs(t, eq24, cells, claim.Refuted)
	printed := printedDensity.mean(cells[0], 49) - cells[0].Row("local_density").Estimate
	verdictIs(t, eq24, shifted(cells[:1], false, "local_density", printed), claim.Supported)

	hollow := copulaAt(t, "'clayton'", "-0.25", point)
	verdictIs(t, prop6Monotone, cells, claim.Supported)
	verdictIs(t, prop6Monotone, hollow, claim.Refuted)
	verdictIs(t, prop6Monotone, copulaAt(t, "'clayton'", "[-0.5, -0.001]", point), claim.Inconclusive)
	verdictIs(t, prop6MonotoneCorrected, append(hollow, cells...), claim.Supported)
	verdictIs(t, prop6MonotoneCorrected, shifted(cells, true, "empty_area", 1e-6), claim.Refuted)
}
