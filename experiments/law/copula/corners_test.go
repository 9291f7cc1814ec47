package copula

import (
	"math"
	"testing"
)

func TestDecayIsThatOfTheDensity(t *testing.T) {
	for _, c := range members() {
		for _, corner := range []Corner{{}, {LowU: true}, {LowV: true}, {LowU: true, LowV: true}} {
			for _, ray := range [][2]float64{{1, 1}, {1, 0.35}, {0.6, 1}} {
				logMass := func(depth float64) float64 {
					at := func(low bool, rate float64) Probability {
						if low {
							return FromLogit(-rate * depth)
						}
						return FromLogit(rate * depth)
					}
					return math.Log(c.Density(at(corner.LowU, ray[0]), at(corner.LowV, ray[1]))) - (ray[0]+ray[1])*depth
				}
				got, want := c.Decay(corner, ray[0], ray[1]), (logMass(40)-logMass(80))/40
				if empty := math.IsInf(
					logMass(80),
					-1,
				); empty != math.IsInf(got, 1) ||
					!empty && !near(got, want, 0.03) {
					t.Errorf("%v, %+v, along %v: %v, but the density gives %v", c, corner, ray, got, want)
				}
			}
		}
	}
}

// members returns each family at some moderate parameters, with the rotations in turn.
func members() (all []Copula) {
	for _, f := range Families {
		for _, p := range []float64{-1, -0.5, 0.5, 2} {
			if f.admits(p) && f.member != nil {
				c := f.build(spec{parameter: p, nu: 3})
				c.Rotation = 90 * (len(all) % 4)
				all = append(all, c)
			}
		}
	}
	return all
}
