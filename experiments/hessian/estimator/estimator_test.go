package estimator

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

var (
	hessian = mat.NewDense(3, 3, []float64{5, 2, -1, 2, 3, 0.5, -1, 0.5, 1})
	optimum = []float64{1, -2, 30}
	// factor is the L of the candidates' covariance LLᵀ.
	factor   = mat.NewDense(3, 3, []float64{1, 0, 0, 0.5, 0.8, 0, 0, -0.4, 1.5})
	sampling = Sampling{Selection{Lambda: 8, Mu: 2}, 0.3, symmetric(congruent(identity(3), factor.T()))}
)

// draw runs the sampling literally. A row is a winner and its exact value.
func draw(random *rand.Rand, generations int) (rows [][]float64) {
	for range generations {
		candidates := make([][]float64, int(sampling.Lambda))
		for i := range candidates {
			z := []float64{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}
			x := transformed(scaled(sampling.Sigma, factor), z, make([]float64, 3))
			value := floats.Dot(x, transformed(hessian, x, make([]float64, 3)))
			candidates[i] = append(floats.AddTo(x, x, optimum), value)
		}
		slices.SortFunc(candidates, func(a, b []float64) int { return cmp.Compare(a[3], b[3]) })
		rows = append(rows, candidates[:int(sampling.Mu)]...)
	}
	return rows
}

func survey(t *testing.T, rows [][]float64) *Survey {
	t.Helper()
	return surveyOf(t, rows, 3, int(sampling.Mu))
}

func surveyOf(t *testing.T, rows [][]float64, n, mu int) *Survey {
	t.Helper()
	s, err := NewSurvey(func(yield func([]float64, error) bool) {
		for i := 0; i < len(rows) && yield(rows[i], nil); {
			i++
		}
	}, n, mu)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// scores collects errors in units of their standard errors.
type scores map[string][]float64

func (s scores) add(e Estimate, found Point, truth *mat.Dense) {
	add := func(name string, got, want, stderr []float64) {
		for i := range got {
			s[name] = append(s[name], (got[i]-want[i])/stderr[i])
		}
	}
	values, stderr := e.Eigenvalues()
	add("entries", e.H.RawMatrix().Data, truth.RawMatrix().Data, e.Stderr().RawMatrix().Data)
	add("eigenvalues", values, factorize(truth).Values(nil), stderr)
	add("optimum", found.X, optimum, found.Stderr)
}

// check allows for 4 standard errors of a spread, were there only 100 independent scores.
func (s scores) check(t *testing.T) {
	t.Helper()
	for name, z := range s {
		if spread := floats.Norm(z, 2) / math.Sqrt(float64(len(z))); !(math.Abs(spread-1) < 0.28) {
			t.Errorf("the z of the %s have the spread %.2f", name, spread)
		}
	}
}

func TestTheWinnersErrorsAreTheirScatter(t *testing.T) {
	t.Parallel()
	random, z, truth := rand.New(rand.NewPCG(1, 1)), scores{}, scaled(1/mat.Trace(hessian), hessian)
	var ours, plain float64
	for range 50 {
		found, err := survey(t, draw(random, 800)).Winners(t.Context(), sampling)
		if err != nil {
			t.Fatal(err)
		}
		z.add(found.Estimate, found.Optimum, truth)
		ours, plain = ours+mat.Norm(difference(found.H, truth), 2), plain+mat.Norm(difference(found.Inverse, truth), 2)
	}
	if z.check(t); ours > plain/2 {
		t.Errorf("the error is %g of that of C⁻¹", ours/plain)
	}
}

func TestTheValuesErrorsAreTheirScatter(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		generations, logs int
		noise             func(value float64) float64
	}{
		"constant noise":       {100, 50, func(float64) float64 { return 0.01 }},
		"proportional noise":   {100, 50, func(value float64) float64 { return 0.05 * value }},
		"more than the sample": {2 * sampleSize, 1, func(float64) float64 { return 0.01 }},
	} {
		t.Run(name, func(t *testing.T) {
			random, z := rand.New(rand.NewPCG(2, 2)), scores{}
			rows := draw(random, c.generations)
			for range c.logs {
				noisy := changed(rows, func(_ float64, row []float64) { row[3] += 7 + c.noise(row[3])*random.NormFloat64() })
				found, err := survey(t, noisy).Values(t.Context(), false)
				if err != nil {
					t.Fatal(err)
				}
				if z.add(found.Estimate, found.Optimum, hessian); c.logs == 1 {
					checkAgainstAllRows(t, found, noisy, c.noise(0))
				}
			}
			if c.logs > 1 {
				z.check(t)
			}
		})
	}
}

// checkAgainstAllRows compares H₁₁ and its error with those of ordinary least squares under a known noise.
func checkAgainstAllRows(t *testing.T, found FromValues, rows [][]float64, noise float64) {
	t.Helper()
	const first = 4 // the column of x₁²
	design, values := mat.NewDense(len(rows), terms(3), nil), mat.NewVecDense(len(rows), nil)
	for i, row := range rows {
		design.SetRow(i, monomials(nil, transformed(identity(3), row, optimum), 1))
		values.SetVec(i, row[3])
	}
	var inverse mat.Dense
	var coefficients mat.VecDense
	inverse.Mul(design.T(), design)
	if err := inverse.Inverse(&inverse); err != nil {
		t.Fatal(err)
	}
	coefficients.MulVec(design.T(), values)
	want, stderr := mat.Dot(inverse.RowView(first), &coefficients), noise*math.Sqrt(inverse.At(first, first))
	if got, said := found.H.At(0, 0), found.Stderr().At(0, 0); math.Abs(got-want) > 1e-3*stderr ||
		math.Abs(said/stderr-1) > 0.2 {
		t.Errorf("H₁₁ is %v ± %v, want %v ± %v", got, said, want, stderr)
	}
}

// changed returns copies of some rows, each changed by a function of its time, from 0 to 1.
func changed(rows [][]float64, change func(time float64, row []float64)) [][]float64 {
	copies := make([][]float64, len(rows))
	for i, row := range rows {
		copies[i] = slices.Clone(row)
		change(float64(i)/float64(len(rows)), copies[i])
	}
	return copies
}

func stretch(row []float64, by float64) {
	for i, centre := range optimum {
		row[i] = centre + by*(row[i]-centre)
	}
}

func TestEachBrokenAssumptionIsRefused(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 3))
	rows := draw(random, 2000)
	for name, c := range map[string]struct {
		byValues bool
		want     Cause
		change   func(time float64, row []float64)
	}{
		"drift":          {false, Unsteady, func(time float64, row []float64) { row[0] += 0.1 * time }},
		"shrinking":      {false, Unsteady, func(time float64, row []float64) { stretch(row, 1.1-0.2*time) }},
		"a wider σ":      {false, Contradicted, func(_ float64, row []float64) { stretch(row, 1.1) }},
		"a far wider σ":  {false, Contradicted, func(_ float64, row []float64) { stretch(row, 10) }},
		"skew":           {false, Contradicted, func(_ float64, row []float64) { row[0] += 0.2 * row[3] }},
		"a fixed column": {false, TooFew, func(_ float64, row []float64) { row[0] = 0.1 }},
		"a sum column":   {true, TooFew, func(_ float64, row []float64) { row[0] = row[1] + row[2] }},
		"a norm":         {true, NotQuadratic, func(_ float64, row []float64) { row[3] = math.Sqrt(row[3]) }},
		"a cubic term":   {true, NotQuadratic, func(_ float64, row []float64) { row[3] += 2 * (row[0] - 1) * row[3] }},
		"a moving level": {true, NotQuadratic, func(time float64, row []float64) { row[3] += 0.1 * time }},
		"a plane":        {true, TooFew, func(_ float64, row []float64) { row[3] = row[0] + 0.01*random.NormFloat64() }},
		"one value":      {true, TooFew, func(_ float64, row []float64) { row[3] = 2 }},
	} {
		s := survey(t, changed(rows, c.change))
		var err error
		if c.byValues {
			_, err = s.Values(t.Context(), false)
		} else {
			_, err = s.Winners(t.Context(), sampling)
		}
		if cause, refused := Refused(err); !refused || cause != c.want {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// In many dimensions the rows lie on a shell, where a quadratic fits a power of J well, with another H.
func TestAMildTransformationIsRefused(t *testing.T) {
	t.Parallel()
	const n = 8
	for power, refused := range map[float64]bool{0.9: true, 1: false, 1.1: true} {
		random := rand.New(rand.NewPCG(5, 5))
		rows := make([][]float64, 400)
		for i := range rows {
			x := make([]float64, n)
			for k := range x {
				x[k] = random.NormFloat64()
			}
			rows[i] = append(x, math.Pow(floats.Dot(x, x), power)+0.05*random.NormFloat64())
		}
		if _, err := surveyOf(t, rows, n, 1).Values(t.Context(), false); (err != nil) != refused {
			t.Errorf("J^%g: got %v", power, err)
		}
	}
}

// The noise here is Gaussian and its size is known, so the coverage is that of the rule alone.
func TestIntervalsCoverEqualAndCloseEigenvalues(t *testing.T) {
	t.Parallel()
	const trials, least = 400, 0.92 // 0.95, less 3 standard errors
	random := rand.New(rand.NewPCG(6, 6))
	for _, truth := range [][]float64{{0, 0}, {0, 1}, {0, 0, 99}, {0, 0, 0, 0, 4}, {0, 0, 0, 0, 5, 5, 5, 5}, {0, 50, 99}} {
		n, covered := len(truth), make([]float64, len(truth))
		var e Estimate
		for i := range n {
			for j := range i + 1 {
				d := mat.NewDense(n, n, nil)
				d.Set(i, j, 1)
				d.Set(j, i, 1)
				if i == j {
					d.Set(i, i, math.Sqrt2)
				}
				e.deviations = append(e.deviations, slices.Repeat([]*mat.Dense{scaled(0.25, d)}, 16)...)
			}
		}
		for range trials {
			e.H = mat.DenseCopyOf(mat.NewDiagDense(n, truth))
			for _, d := range e.deviations {
				floats.AddScaled(e.H.RawMatrix().Data, random.NormFloat64(), d.RawMatrix().Data)
			}
			values, stderr := e.Eigenvalues()
			for k := range n {
				if math.Abs(values[k]-truth[k]) < z95*stderr[k] {
					covered[k] += 1.0 / trials
				}
			}
		}
		if floats.Min(covered) < least {
			t.Errorf("the intervals of %v cover %.3f", truth, covered)
		}
	}
}

// A flat eigenvalue of 1e-3 takes a few percent off the variance of its direction. 400 rows cannot tell that from none.
func TestADirectionThatLooksFlatKeepsAnError(t *testing.T) {
	t.Parallel()
	const generations, lambda, flat = 400, 4, 1e-3
	random := rand.New(rand.NewPCG(7, 7))
	rows, spread := make([][]float64, generations), 0.0
	for i := range rows {
		least := math.Inf(1)
		for range lambda {
			x, y := random.NormFloat64(), random.NormFloat64()
			if value := x*x + flat*y*y; value < least {
				rows[i], least = []float64{x, y}, value
			}
		}
		spread += rows[i][1] * rows[i][1] / generations
	}
	rows = changed(rows, func(_ float64, row []float64) { row[1] /= math.Sqrt(spread) })
	found, err := surveyOf(t, rows, 2, 1).Winners(t.Context(), Sampling{Selection{lambda, 1}, 1, nil})
	if err != nil {
		t.Fatal(err)
	}
	if values, stderr := found.Eigenvalues(); math.Abs(values[0]-flat) > z95*stderr[0] || stderr[0] > 20*flat {
		t.Errorf("got %g ± %g", values[0], stderr[0])
	}
}

func TestRoutesThatDifferAreRefused(t *testing.T) {
	t.Parallel()
	rows := draw(rand.New(rand.NewPCG(4, 4)), 2000)
	for extra, refused := range map[float64]bool{0: false, 3: true} {
		s := survey(t, changed(rows, func(_ float64, row []float64) { row[3] += extra * (row[0] - 1) * (row[0] - 1) }))
		winners, _ := s.Winners(t.Context(), sampling)
		values, _ := s.Values(t.Context(), false)
		if _, z, err := Compare(winners.Estimate, values.Estimate); (err != nil) != refused {
			t.Errorf("with %v added to H₁₁, z is %v: %v", extra, z, err)
		}
	}
}
