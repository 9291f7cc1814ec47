package chotard2014

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/marginal"
	"esrepro/pipeline/studytest"
)

// anySteps returns the key `steps`, drawn over its whole range.
func anySteps(r *rand.Rand) string {
	decades := func(from, to float64) float64 { return math.Pow(10, from+(to-from)*r.Float64()) }
	margin := func() string {
		if form := marginal.Type.Forms[r.IntN(len(marginal.Type.Forms))]; form.Keys == nil {
			return "'" + form.Name + "'"
		}
		return fmt.Sprintf("{ law = 'student', nu = %v }", decades(-1, 4))
	}
	switch r.IntN(5) {
	case 0:
		a, b, rho := decades(-15, 15), decades(-15, 15), math.Tanh(3*r.NormFloat64())*0.999999
		return fmt.Sprintf("steps = { law = 'normal', covariance = [[%v, %v], [%[2]v, %v]] }\n", a*a, rho*a*b, b*b)
	case 1:
		return fmt.Sprintf("steps = { law = 'student', nu = %v }\n", decades(-1, 4))
	default:
		f := copula.Families[r.IntN(len(copula.Families))]
		end := []float64{f.Range.Min, f.Range.Max}[r.IntN(2)]
		return fmt.Sprintf("steps = { law = 'copula', family = '%s', parameter = %v, marginals = [%s, %s] }\n",
			f.Name, f.Neutral+(end-f.Neutral)*decades(-3, 0), margin(), margin())
	}
}

func TestAnyLawMeetsItsDensities(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 2))
	for range 12 {
		steps := anySteps(r) + "samples = 1\n"
		theta := []float64{1e-9, 0.01, 0.7, 1.5, math.Pi/2 - 1e-9}[r.IntN(5)]
		keys := fmt.Sprintf("%slambda = %d\ntheta = %v\ndelta = %v", steps, 2+r.IntN(30), theta, []float64{0, 1e-9, 1, 1e30}[r.IntN(4)])
		cells := studytest.Cells(t, es.Generation, keys)
		mass, row := floats.Sum(cells[0].Exact.Curve("selected_blocks").Y), cells[0].Row("feasible_copula")
		if f := lemma1.Check(cells); f.Verdict == claim.Refuted || !(math.Abs(mass-1) < 1e-6) || row.Disagrees() || !(row.ExactError < 1e-4) {
			t.Errorf("%s\nmass %v, %+v; %s", keys, mass, row, f.Evidence)
		}
		cells = studytest.Cells(t, es.Density, steps)
		if f, row := prop6Density.Check(cells), cells[0].Row("mass"); f.Verdict == claim.Refuted || row.Disagrees() {
			t.Errorf("%s%+v; %s", steps, row, f.Evidence)
		}
	}
}
