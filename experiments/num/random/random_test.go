package random

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// distance returns √n times the Kolmogorov distance of some probabilities from the uniform law.
func distance(p []float64) (d float64) {
	slices.Sort(p)
	n := float64(len(p))
	for i, x := range p {
		d = max(d, x-float64(i)/n, float64(i+1)/n-x)
	}
	return d * math.Sqrt(n)
}

func TestLaws(t *testing.T) {
	const n = 200_003
	s := New(NewSeed(1, "cell", 0))
	normals, tails, uniforms := make([]float64, n), make([]float64, n), make([]float64, n)
	s.Normals(normals)
	s.Tails(tails)
	for _, lag := range []int{1, 8, block} {
		if r := stat.Correlation(normals[lag:], normals[:n-lag], nil); math.Abs(r)*math.Sqrt(n) > 4.5 {
			t.Errorf("normals have correlation %g at lag %d", r, lag)
		}
	}
	for i := range n {
		normals[i], tails[i], uniforms[i] = distuv.UnitNormal.CDF(normals[i]), math.Mod(1-tails[i], 1), s.Uniform()
	}
	for name, p := range map[string][]float64{"Normals": normals, "Tails": tails, "Uniform": uniforms} {
		if d := distance(p); d > 2.2 { // exceeded with probability 1e-4
			t.Errorf("%s: KS statistic %.2f", name, d)
		}
	}
}

func TestNearbySeedsShareNothing(t *testing.T) {
	seen := map[uint64]bool{}
	for i := range 27 {
		words := make([]uint64, 1001)
		New(NewSeed(uint64(i%3), fmt.Sprint(i/3%3), i/9)).Bits(words)
		for _, w := range words {
			if seen[w] {
				t.Fatalf("stream %d repeats the word %x", i, w)
			}
			seen[w] = true
		}
	}
}

// The hash pins the draws themselves, for every build and architecture.
func TestDrawsNeverChange(t *testing.T) {
	s, draws := New(NewSeed(2014, "cell", 3)), make([]float64, 3000)
	s.Normals(draws[:2001])
	s.Tails(draws[2001:])
	h := sha256.New()
	if err := binary.Write(h, binary.LittleEndian, append(draws, s.Uniform(), s.Normal())); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintf("%.8x", h.Sum(nil)); got != "1df9579c4c54b775" {
		t.Errorf("the draws hash to %s", got)
	}
}
