package copula

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"pgregory.net/rapid"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/param"
)

func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "1000")
}

func near(a, b, tolerance float64) bool { return scalar.EqualWithinAbsOrRel(a, b, 1e-80, tolerance) }

func quantile(c Copula, u, v float64) float64 {
	w := []float64{v}
	c.Quantiles(w, []float64{u}, w)
	return w[0]
}

func TestIndependentValues(t *testing.T) {
	var file struct {
		Cases []struct {
			Family         string
			Parameter, Tau float64
			Points         []struct{ U, V, CDF, Conditional, Density, Quantile float64 }
		}
	}
	data, err := os.ReadFile("testdata/values.json")
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range file.Cases {
		c := Find(want.Family).Member(want.Parameter)
		if math.Abs(c.KendallTau()-want.Tau) > 1e-13 {
			t.Errorf("%v: τ = %v, want %v", c, c.KendallTau(), want.Tau)
		}
		for _, p := range want.Points {
			u, v := FromTail(p.U), FromTail(p.V)
			cdf, conditional, density, w := c.CDF(u, v), c.Conditional(u, v), c.Density(u, v), quantile(c, p.U, p.V)
			if !near(cdf, p.CDF, 1e-12) || !near(conditional, p.Conditional, 1e-11) ||
				!near(density, p.Density, 1e-11) || !near(w, p.Quantile, 2e-13) {
				t.Errorf("%v: got %v, %v, %v, %v; want %+v", c, cdf, conditional, density, w, p)
			}
		}
	}
}

// closedForms are the Archimedean families.
var closedForms = slices.DeleteFunc(slices.Clone(Families), func(f Family) bool { return f.Generator == "" })

// anyCopula favours the ends of each range, and parameters next to independence.
var anyCopula = rapid.Custom(func(t *rapid.T) Copula {
	f := rapid.SampledFrom(closedForms).Draw(t, "family")
	from := rapid.SampledFrom([]float64{f.Range.Min, f.Neutral, f.Range.Max}).Draw(t, "from")
	p := from + rapid.SampledFrom([]float64{-1, 1}).Draw(t, "side")*math.Exp2(rapid.Float64Range(-50, 9).Draw(t, "offset"))
	if !f.admits(p) {
		p = 2*from - p
	}
	if !f.admits(p) {
		p = f.Neutral
	}
	return f.Member(p)
})

var anyTail = rapid.Custom(func(t *rapid.T) float64 {
	return rapid.SampledFrom([]float64{-1, 1}).Draw(t, "side") * math.Exp2(-rapid.Float64Range(1, 64).Draw(t, "depth"))
})

// logit orders signed tails, and measures their distance in relative terms.
func logit(t float64) float64 {
	u := FromTail(t)
	return math.Log(u.Below / u.Above)
}

func TestQuantilesInvertTheConditional(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, u, v := anyCopula.Draw(t, "copula"), anyTail.Draw(t, "u"), anyTail.Draw(t, "v")
		w := quantile(c, u, v)
		if !(math.Abs(w) > 0 && math.Abs(w) < 0.5+1e-12) {
			t.Fatalf("%v: quantile %v", c, w)
		}
		below := c.Conditional(FromTail(u), FromLogit(logit(w)-1e-11))
		above := c.Conditional(FromTail(u), FromLogit(logit(w)+1e-11))
		if want := FromTail(v).Below; !(below <= want*(1+1e-10) && want*(1-1e-10) <= above) {
			t.Fatalf("%v: the conditional CDF around %v is %v to %v, want %v", c, w, below, above, want)
		}
	})
}

func TestQuantilesAreMonotone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, fixed := anyCopula.Draw(t, "copula"), anyTail.Draw(t, "fixed")
		a, b := anyTail.Draw(t, "a"), anyTail.Draw(t, "b")
		if logit(a) > logit(b) {
			a, b = b, a
		}
		inV := logit(quantile(c, fixed, b)) - logit(quantile(c, fixed, a))
		inU := logit(quantile(c, b, fixed)) - logit(quantile(c, a, fixed))
		if !(inV > -1e-12 && math.Copysign(1, c.Parameter)*inU > -1e-12) {
			t.Fatalf("%v: the quantile's logit changes by %v with v and by %v with u", c, inV, inU)
		}
	})
}

func TestValuesStayInBounds(t *testing.T) {
	edge := rapid.OneOf(rapid.Map(anyTail, FromTail), rapid.SampledFrom([]Probability{At(0), At(1), At(1e-310), {1, 1e-310}}))
	rapid.Check(t, func(t *rapid.T) {
		c, u, v := anyCopula.Draw(t, "copula"), edge.Draw(t, "u"), edge.Draw(t, "v")
		cdf, conditional, density := c.CDF(u, v), c.Conditional(u, v), c.Density(u, v)
		if !(cdf >= max(u.Below-v.Above-1e-13, 0) && cdf <= min(u.Below, v.Below)) ||
			!(conditional >= 0 && conditional <= 1) || !(density >= 0 && density < math.MaxFloat64) {
			t.Fatalf("%v: CDF %v, conditional %v, density %v", c, cdf, conditional, density)
		}
		if tau := c.KendallTau(); !(math.Abs(tau) <= 1) {
			t.Fatalf("%v: τ = %v", c, tau)
		}
	})
}

func TestGeneratorAndTails(t *testing.T) {
	for _, f := range closedForms {
		for _, p := range []float64{-0.3, 0, 0.5, 3} {
			if !f.admits(p) {
				continue
			}
			const at, h = 0.4, 1e-6
			c := f.Member(p)
			psi, first, second := c.Generator(at)
			before, firstBefore, _ := c.Generator(at - h)
			after, firstAfter, _ := c.Generator(at + h)
			if !near(c.Inverse(At(psi)), at, 1e-13) || !near(first, (after-before)/(2*h), 1e-8) ||
				!near(second, (firstAfter-firstBefore)/(2*h), 1e-8) {
				t.Errorf("%v: ψ, ψ′, ψ″ = %v, %v, %v", c, psi, first, second)
			}
			if c.Strict() == (f.Name == "clayton" && p < 0) {
				t.Errorf("%v: strict = %v", c, c.Strict())
			}
		}
	}
}

func TestStrictWhereTheGeneratorUnderflows(t *testing.T) {
	if c := Find("clayton").Member(1e-4); !c.Strict() {
		t.Errorf("%v is not strict", c)
	}
}

func TestFourMonotoneBoundsAreSharp(t *testing.T) {
	for _, f := range closedForms {
		for _, p := range []float64{f.FourMonotone - 0.01, f.FourMonotone + 0.01, 0.9, 4} {
			if !f.admits(p) {
				continue
			}
			c, holds := f.Member(p), true
			second := func(t float64) float64 {
				_, _, second := c.Generator(t)
				return second
			}
			for at := 0.002; at < 10; at *= 1.1 {
				before, here, after := second(0.9*at), second(at), second(1.1*at)
				holds = holds && after <= here && before+after >= 2*here
			}
			if marginal.Known(holds) != c.Monotonicity() {
				t.Errorf("%v: ψ″ is non-increasing and convex: %v", c, holds)
			}
		}
	}
}

func TestFloorBoundsTheSupport(t *testing.T) {
	c, u := Find("clayton").Member(-0.25), At(1.0/16)
	floor := c.Floor(u).Below // u^¼ + v^¼ = 1
	if !near(floor, 1.0/16, 1e-14) || c.Density(u, At(0.999*floor)) != 0 || c.Density(u, At(1.001*floor)) == 0 {
		t.Errorf("floor %v", floor)
	}
}

func TestResolve(t *testing.T) {
	for _, c := range []struct {
		family    string
		parameter param.Value
		want      string
	}{
		{"clayton", param.Number(2), `family = "clayton", parameter = 2`},
		{"frank", param.Number(0), `{ family = "independence" }`},
		{"gumbel", param.Number(1), `{ family = "independence" }`},
		{"independence", param.Number(3), `{ family = "independence" }`},
		{"joe", nil, "needs one, in [1, 1000]"},
		{"clayton", param.Number(-1), "range (-1, 1000]"},
		{"amh", param.Number(1), "range [-1, 1)"},
	} {
		table := param.Table{}.With("family", param.Text(c.family))
		if c.parameter != nil {
			table = table.With("parameter", c.parameter)
		}
		resolved, err := Resolve(table)
		got := resolved.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%v gives %s, want %s", table, got, c.want)
		}
	}
}
