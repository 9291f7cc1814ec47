package step

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// laws returns the elliptical laws, and every family at mild and extreme parameters, with the marginals in turn.
func laws() []Law {
	all := []Law{Standard, Normal{4, -1.6, 1}, Normal{1e-12, 0.5, 1e12}, Student{0.5}, Student{3}, Student{1000}}
	margin := func(i int) marginal.Marginal {
		forms := marginal.Type.Forms
		return marginal.New(marginal.Named(forms[i%len(forms)].Name).With("nu", param.Number(3)))
	}
	for _, f := range copula.Families {
		for _, p := range []float64{-120, -1, -0.25, 0.7, 2, 50, 120, 500} {
			table := param.Table{}.With("family", param.Text(f.Name)).With("parameter", param.Number(p))
			if _, err := copula.Resolve(table); err == nil {
				all = append(all, Joined{f.Member(p), margin(len(all)), margin(len(all) + len(all)/6)})
			}
		}
	}
	return all
}

func each(t *testing.T, test func(*testing.T, Law)) {
	t.Helper()
	for _, law := range laws() {
		t.Run(law.String(), func(t *testing.T) {
			t.Parallel()
			test(t, law)
		})
	}
}

func stream() *random.Stream { return random.New(random.NewSeed(1, "step", 0)) }

func transform(law Law, u, v float64) (x, y float64) {
	var out [2]float64
	law.Transform([]float64{u}, []float64{v}, out[:1], out[1:])
	return out[0], out[1]
}

// secondAndTau returns P(Y ≤ y) and Kendall's τ.
func secondAndTau(law Law) (second func(y float64) float64, tau float64) {
	switch l := law.(type) {
	case Joined:
		return func(y float64) float64 { return probability(l.Y, y).Below }, l.Copula.KendallTau()
	case Normal:
		return distuv.Normal{Sigma: math.Sqrt(l.C22)}.CDF, 2 / math.Pi * math.Asin(l.C12/math.Sqrt(l.C11*l.C22))
	default:
		return distuv.StudentsT{Sigma: 1, Nu: law.(Student).Nu}.CDF, 0
	}
}

func uniform(t *testing.T, what string, counts []float64, n int) {
	t.Helper()
	var chi2 float64
	expected := float64(n) / float64(len(counts))
	for _, c := range counts {
		chi2 += (c - expected) * (c - expected) / expected
	}
	if p := (distuv.ChiSquared{K: float64(len(counts) - 1)}).Survival(chi2); p < 1e-6 {
		t.Errorf("%s is not uniform: p = %v", what, p)
	}
}

func TestSamplesFollowTheCDFs(t *testing.T) {
	each(t, func(t *testing.T, law Law) {
		const n, bins = 20000, 8
		x, y := make([]float64, n), make([]float64, n)
		law.Sample(stream(), x, y)
		second, tau := secondAndTau(law)
		joint, margin, concordance := make([]float64, bins*bins), make([]float64, bins), 0.0
		for i := range x {
			_, u, _ := law.First(x[i])
			joint[bins*int(bins*u)+int(bins*law.Conditional(x[i], y[i]))]++
			margin[int(bins*second(y[i]))]++
			concordance += math.Copysign(1, (x[i]-x[i^1])*(y[i]-y[i^1])) / n
		}
		uniform(t, "Rosenblatt's transform", joint, n)
		uniform(t, "the second margin", margin, n)
		if math.Abs(concordance-tau) > 5*math.Sqrt((1-tau*tau)*2/n) {
			t.Errorf("τ = %v, want %v", concordance, tau)
		}
	})
}

func TestDensityIntegratesToTheConditional(t *testing.T) {
	each(t, func(t *testing.T, law Law) {
		for _, u := range []float64{-0.001, -0.3, 0.2} {
			x, from := transform(law, u, -0.25)
			_, to := transform(law, u, 0.35)
			first, below, above := law.First(x)
			var mass float64
			for _, side := range [][2]float64{{min(from, 0), min(to, 0)}, {max(from, 0), max(to, 0)}} { // kinks are at 0
				mass += quad.Fixed(func(y float64) float64 { return law.Density(x, y) }, side[0], side[1], 200, nil, 0) / first
			}
			if !(math.Abs(mass-0.4) < 1e-9 && math.Abs(law.Conditional(x, from)-0.25) < 1e-10 &&
				math.Abs(min(below, above)/u) < 1+1e-11 && math.Abs(min(below, above)/u) > 1-1e-11) {
				t.Errorf("u = %v: mass %v, conditional %v, tails %v and %v", u, mass, law.Conditional(x, from), below, above)
			}
		}
	})
}

func TestTransformIsMonotone(t *testing.T) {
	left := []float64{-0x1p-64, -1e-12, -1e-6, -1.0 / 256, -0.1, -0.25, -0.49, -0.5}
	right := []float64{0.5, 0.49, 0.25, 0.1, 1.0 / 256, 1e-6, 1e-12, 0x1p-64}
	both := slices.Concat(left, right)
	rising := func(xs []float64) bool {
		for i, x := range xs[1:] {
			if math.IsInf(x, 0) || !(x >= xs[i] || scalar.EqualWithinAbsOrRel(x, xs[i], 1e-12, 1e-12)) {
				return false
			}
		}
		return true
	}
	each(t, func(t *testing.T, law Law) {
		x, y := make([]float64, len(both)), make([]float64, len(both))
		for _, tail := range both {
			fixed := slices.Repeat([]float64{tail}, len(both))
			if law.Transform(fixed, both, x, y); !rising(y) {
				t.Errorf("u = %v: y is %v", tail, y)
			}
			if law.Transform(both, fixed, x, y); !rising(x) {
				t.Errorf("x is %v", x)
			}
			for side := range slices.Chunk(y, len(left)) {
				if !rising(side) {
					if slices.Reverse(side); !rising(side) {
						t.Errorf("v = %v: y is %v", tail, side)
					}
				}
			}
		}
	})
}

func TestBatchesChangeNothing(t *testing.T) {
	for _, law := range laws() {
		const n = 301
		u, v, x, y := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
		s := stream()
		s.Tails(u)
		s.Tails(v)
		if allocations := testing.AllocsPerRun(50, func() { law.Transform(u, v, x, y) }); allocations > 0 {
			t.Errorf("%v allocates %v times", law, allocations)
		}
		for i := range u {
			if xi, yi := transform(law, u[i], v[i]); xi != x[i] || yi != y[i] {
				t.Fatalf("%v: step %d is (%v, %v) alone and (%v, %v) in a batch", law, i, xi, yi, x[i], y[i])
			}
		}
		if law.Transform(u, v, u, v); !slices.Equal(u, x) || !slices.Equal(v, y) {
			t.Errorf("%v differs in place", law)
		}
	}
}

func TestFarPointsGiveLimits(t *testing.T) {
	far := []float64{-1e20, -800, -38, 0, 38, 800, 1e20}
	each(t, func(t *testing.T, law Law) {
		for _, x := range far {
			for _, y := range far {
				if h, p := law.Density(x, y), law.Conditional(x, y); !(h >= 0 && h < 1e3 && p >= 0 && p <= 1) {
					t.Errorf("at (%v, %v): density %v, conditional %v", x, y, h, p)
				}
			}
		}
	})
}

// Step-size adaptation amplifies rounding, so these bits must not depend on the build.
func TestTransformHasFixedBits(t *testing.T) {
	const n = 4099
	u, v, steps, h := make([]float64, n), make([]float64, n), make([]float64, 2*n), sha256.New()
	for i := range u {
		u[i], v[i] = math.Ldexp(float64(2*i-n), -14-i%3*i%40), math.Ldexp(float64(n-2*i), -14-i%50)
	}
	for _, law := range laws() {
		law.Transform(u, v, steps[:n], steps[n:])
		if err := binary.Write(h, binary.LittleEndian, steps); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := fmt.Sprintf("%x", h.Sum(nil)[:8]), "253801dc85079e90"; got != want {
		t.Errorf("hash %s, want %s", got, want)
	}
}

func BenchmarkTransform(b *testing.B) {
	all := map[string]Law{"normal": Standard, "student": Student{3}}
	for family, p := range map[string]float64{"clayton": 2, "gumbel": 2, "frank": 5, "joe": 2, "amh": 0.5} {
		all[family] = Joined{copula.Find(family).Member(p), marginal.Normal{}, marginal.Normal{}}
	}
	const batch = 128
	var u, v [32 * batch]float64
	var x, y [batch]float64
	s := stream()
	s.Tails(u[:])
	s.Tails(v[:])
	for name, law := range all {
		b.Run(name, func(b *testing.B) {
			for at := 0; b.Loop(); at = (at + batch) % len(u) {
				law.Transform(u[at:at+batch], v[at:at+batch], x[:], y[:])
			}
		})
	}
}
