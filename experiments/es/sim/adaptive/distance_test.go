package adaptive

import (
	"math"
	"testing"

	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/es/selection"
	"esrepro/experiments/law/step"
	"esrepro/experiments/num/random"
)

func TestDistanceComesBackFromPastOverflow(t *testing.T) {
	d := distances{[]float64{3}, []float64{0}}
	for _, growth := range []float64{-500, -500, -2000, 1500, 1000, 500} {
		d.move(0, d.delta[0]*math.Exp(-growth), 0, growth)
	}
	if math.Abs(d.delta[0]-3) > 1e-9 || d.beyond[0] != 0 {
		t.Errorf("δ = 3 came back as %+v", d)
	}
}

func TestScanFindsTheBestFeasibleChild(t *testing.T) {
	s := newSelf(adaptation.Self{Tau: 1}, selection.NewProblem(step.Standard, 3, 0.5), random.New(random.Seed{}), distances{})
	for _, delta := range []float64{0, 0.3, 5, farthest} {
		for s.draw(); s.used < batch; {
			from := s.used
			top, left := s.scan(delta, 3)
			best, feasible := -1, 0
			for i := from; i < s.used; i++ {
				if s.g[i] <= delta {
					if feasible++; best < 0 || s.f[i] > s.f[best] {
						best = i
					}
				}
			}
			if feasible != 3-left || left > 0 && s.used < batch || (top == 0) != (best < 0) || best >= 0 && int(top%batch) != best {
				t.Fatalf("δ = %v, children %d to %d: got child %d with %d left, want child %d", delta, from, s.used, top%batch, left, best)
			}
		}
	}
}
