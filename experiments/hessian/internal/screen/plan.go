package screen

import (
	"math"

	"esrepro/experiments/num/vector"
)

// A pair is two coordinates that are drawn together in polar form, as x and y of vector.Polar.
// With n odd, the last pair's x is no coordinate, and its small is 0.
type pair struct{ small, large float64 }

// A plan says which random bytes the screen looks at. It affects the speed, never the law.
type plan struct {
	pairs []pair        // by descending eigenvalue
	terms []vector.Term // for the first pairs, in units of scale
	scale float64
	// radii and angles give the pair that each row of a tile belongs to.
	radii, angles []row
}

type row struct{ pair, offset int }

func (p *plan) rows() int { return len(p.radii) + len(p.angles) }

// Costs, roughly in cycles.
const (
	radiusCost = 0.28 // to screen one radius
	angleCost  = 0.3  // to screen one angle
	pairCost   = 9    // to finish one pair
	scanCost   = 0.15 // to look at one key again
	visitCost  = 40   // to find a candidate and to admit it
)

func newPlan(eigenvalues []float64, lambda, mu int) *plan {
	n := len(eigenvalues)
	p := &plan{scale: eigenvalues[n-1]}
	relative := make([]float64, n) // descending from 1
	for i := range relative {
		relative[i] = eigenvalues[n-1-i] / p.scale
	}
	for i := n - 1; i >= 0; i -= 2 {
		p.pairs = append(p.pairs, pair{large: eigenvalues[i]})
		if i > 0 {
			p.pairs[len(p.pairs)-1].small = eigenvalues[i-1]
		}
	}

	// A typical winner has J = omega. About λ·exp(−rate) candidates pass a screen on the first k
	// pairs, where rate is the Chernoff exponent of their sum at omega.
	population, finish := float64(lambda), float64(visitCost+pairCost*len(p.pairs))+scanCost*float64(min(lambda, vector.KeyIndex+1))
	s := tilt(relative, func(_, rate float64) bool { return rate > math.Log(population/float64(mu)) })
	omega, _ := chernoff(relative, s)
	screened, least := 0, math.Inf(1)
	for k := len(p.pairs); k > 0; k -= 1 + k/6 {
		head := relative[:min(2*k, n)]
		_, rate := chernoff(head, tilt(head, func(mean, _ float64) bool { return mean < omega }))
		if cost := population * (radiusCost*float64(k) + finish*math.Exp(-rate)); cost < least {
			screened, least = k, cost
		}
	}

	for i, pr := range p.pairs[:screened] {
		small, large := pr.small/p.scale, pr.large/p.scale
		term := vector.NewTerm(2*small, 0)
		// Without the angle, the number of candidates that pass grows by this factor.
		if factor := math.Sqrt((1 + 2*s*large) / (1 + 2*s*small)); factor > 3 || (factor-1)*2*float64(mu)*finish > angleCost*population {
			term = vector.NewTerm(2*small, 2*(large-small))
		}
		p.terms = append(p.terms, term)
		p.radii = append(p.radii, row{i, p.rows() * vector.Lanes})
		if term.Angled() {
			p.angles = append(p.angles, row{i, p.rows() * vector.Lanes})
		}
	}
	return p
}

// chernoff returns the mean of J under the weight exp(−sJ), and the rate in P(J ≤ mean) ≤ exp(−rate).
func chernoff(eigenvalues []float64, s float64) (mean, rate float64) {
	for _, d := range eigenvalues {
		mean += d / (1 + 2*s*d)
		rate += math.Log1p(2*s*d) / 2
	}
	return mean, rate - s*mean
}

// tilt returns, within 2%, the least s that is far enough.
func tilt(eigenvalues []float64, far func(mean, rate float64) bool) float64 {
	low, high := 1e-4, 1e20
	for high > 1.02*low {
		if s := math.Sqrt(low * high); far(chernoff(eigenvalues, s)) {
			high = s
		} else {
			low = s
		}
	}
	return high
}
