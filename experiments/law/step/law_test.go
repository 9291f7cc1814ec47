package step

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"

	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// laws returns the laws of the first release: every family at mild and extreme parameters, with the marginals in turn.
func laws() []Law {
	all := []Law{Standard, Normal{4, -1.6, 1}, Normal{1e-12, 0.5, 1e12}, Student{0.5}, Student{3}, Student{1000}}
	margin := func(i int) marginal.Marginal {
		forms := marginal.Type.Forms[:6]
		return marginal.New(marginal.Named(forms[i%len(forms)].Name).With("nu", param.Number(3)))
	}
	for _, f := range copula.Families[:6] {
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

func TestTransformAllocatesNothing(t *testing.T) {
	const n = 301
	u, v, x, y := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	s := stream()
	s.Tails(u)
	s.Tails(v)
	for _, law := range laws() {
		if allocations := testing.AllocsPerRun(5, func() { law.Transform(u, v, x, y) }); allocations > 0 {
			t.Errorf("%v allocates %v times", law, allocations)
		}
	}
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
	if got, want := fmt.Sprintf("%x", h.Sum(nil)[:8]), "25adb87fa3ab23b7"; got != want {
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
