package marginal

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/integrate/quad"

	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// all returns every declared marginal on the whole line, over the whole range of ν.
func all() []Marginal {
	var ms []Marginal
	for _, d := range declarations {
		if d.Name == "uniform" || d.Name == "formula" { // the conformance suite of package step has them
			continue
		}
		if d.Keys == nil {
			ms = append(ms, New(Named(d.Name)))
			continue
		}
		for _, nu := range []float64{0.1, 0.5, 1.5, 3, 30, 101, 1e4} {
			ms = append(ms, New(Named(d.Name).With("nu", param.Number(nu))))
		}
	}
	return ms
}

func each(t *testing.T, test func(*testing.T, Marginal)) {
	t.Helper()
	for _, m := range all() {
		t.Run(m.String(), func(t *testing.T) {
			t.Parallel()
			test(t, m)
		})
	}
}

func near(a, b, tolerance float64) bool { return scalar.EqualWithinAbsOrRel(a, b, 1e-300, tolerance) }

// ascending returns signed tails in the order of their probabilities, from 2⁻⁶⁴ to 1 − 2⁻⁶⁴.
func ascending() []float64 {
	var left []float64
	for p := 0x1p-64; p < 0.5; p += min(p, 0.1) * 0.0371 {
		left = append(left, -p)
	}
	tails := append(slices.Clone(left), 0.5)
	for _, t := range slices.Backward(left) {
		tails = append(tails, -t)
	}
	return tails
}

func TestIndependentValues(t *testing.T) {
	var file struct {
		Cases []struct {
			Law              string
			X, Density, Tail float64
		}
	}
	data, err := os.ReadFile("testdata/values.json")
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		t.Fatal(err)
	}
	each(t, func(t *testing.T, m Marginal) {
		seen := 0
		for _, c := range file.Cases {
			if c.Law != m.String() {
				continue
			}
			seen++
			below, tail := m.CDF(c.X)
			if c.X < 0 {
				tail = below
			}
			if !near(m.Density(c.X), c.Density, 2e-13) || !near(tail, c.Tail, 1e-10) {
				t.Errorf("density %v and tail %v, want %+v", m.Density(c.X), tail, c)
			}
			if c.Tail < 0.5 {
				if x := m.Quantile(math.Copysign(c.Tail, c.X)); !scalar.EqualWithinAbsOrRel(x, c.X, 1e-14, 1e-12) {
					t.Errorf("quantile %v, want %+v", x, c)
				}
			}
		}
		if seen == 0 {
			t.Error("testdata has no values")
		}
	})
}

func TestTableInvertsTheCDF(t *testing.T) {
	each(t, func(t *testing.T, m Marginal) {
		tolerance := 2e-13
		if m.Shape().Left.Index < 0.5 {
			tolerance = 3e-10
		}
		tails := ascending()
		xs := slices.Clone(tails)
		m.Quantiles(xs, xs)
		if !slices.IsSorted(xs) {
			t.Error("quantiles do not increase")
		}
		for i, x := range xs {
			if want := m.Quantile(tails[i]); !scalar.EqualWithinAbsOrRel(x, want, tolerance, tolerance) {
				t.Fatalf("at %v the table has %v, want %v", tails[i], x, want)
			}
			below, above := m.CDF(x)
			if !near(min(below, above), math.Abs(tails[i]), 1e-10) || !near(below+above, 1, 1e-15) {
				t.Fatalf("quantile at %v is %v, with tails %v and %v", tails[i], x, below, above)
			}
		}
	})
}

func TestExtremesAreLimits(t *testing.T) {
	each(t, func(t *testing.T, m Marginal) {
		for _, sign := range []float64{-1, 1} {
			if x := sign * m.Quantile(sign*1e-280); !(x > 30 && x <= largest) {
				t.Errorf("farthest quantile is %v", x)
			}
			for _, x := range []float64{1e300, math.Inf(1)} {
				below, above := m.CDF(sign * x)
				if !(m.Density(sign*x) < 1e-300 && min(below, above) < 1e-29 && sign*(below-above) == 1) {
					t.Errorf("at %v: density %v, tails %v and %v", sign*x, m.Density(sign*x), below, above)
				}
			}
		}
	})
}

func TestShapeDescribesTheDensity(t *testing.T) {
	each(t, func(t *testing.T, m Marginal) {
		shape := m.Shape()
		for sign, tail := range map[float64]Tail{-1: shape.Left, 1: shape.Right} {
			near, far := sign*m.Quantile(sign*1e-20), sign*m.Quantile(sign*1e-25)
			want := map[float64]float64{math.Inf(1): math.Sqrt(1.25), 1: 1.25, 0: math.Pow(1e5, 1/tail.Index)}[tail.Rate]
			if math.Abs(far/near/want-1) > 0.01 && (!tail.Polynomial() || tail.Index < 10) {
				t.Errorf("quantiles grow by %v, but by %v in a tail %+v", far/near, want, tail)
			}
		}
		moment := func(k float64) (sum float64) { // by x = ±sinh z
			for _, sign := range []float64{-1, 1} {
				sum += quad.Fixed(func(z float64) float64 {
					x := sign * math.Sinh(z)
					return math.Pow(x, k) * m.Density(x) * math.Cosh(z)
				}, 0, 60, 600, nil, 0)
			}
			return sum
		}
		index := min(shape.Left.Index, shape.Right.Index)
		if math.IsNaN(shape.Mean) != (index <= 1) || math.Abs(moment(1)-shape.Mean) > 1e-9 {
			t.Errorf("mean %v, want %v", shape.Mean, moment(1))
		}
		want := math.Inf(1)
		if index > 2 {
			want = moment(2) - moment(1)*moment(1)
		}
		if !near(shape.Variance, want, 1e-9) {
			t.Errorf("variance %v, want %v", shape.Variance, want)
		}
	})
}

func BenchmarkQuantiles(b *testing.B) {
	var tails, xs [256]float64
	random.New(random.Seed{}).Tails(tails[:])
	for b.Loop() {
		Normal{}.Quantiles(xs[:], tails[:])
	}
}

func BenchmarkBuildTable(b *testing.B) {
	for _, m := range []Marginal{Normal{}, Student{3}} {
		b.Run(m.String(), func(b *testing.B) {
			for b.Loop() {
				symmetricTable(m)()
			}
		})
	}
}
