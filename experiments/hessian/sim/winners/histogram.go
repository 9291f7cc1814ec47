package winners

import (
	"math"

	"esrepro/experiments/hessian/quadform"
	"esrepro/experiments/model"
)

// bins are equal intervals of ω: bin k starts at (first + k)·width.
type bins struct {
	first, width float64
	count        int
}

// newBins returns 20 to 40 bins of a round width that hold about 99.7% of the winners.
// F only places the bins: no count depends on it.
func newBins(p *problem) bins {
	law, mu := quadform.New(p.Eigenvalues, p.parent), float64(p.mu)
	lo := atHazard(law, 1e-3*mu/p.lambda).Psi
	hi := atHazard(law, min((mu+5*math.Sqrt(mu))/(p.lambda-mu+1), 6)).Psi
	width := math.Pow10(int(math.Ceil(math.Log10((hi - lo) / 39))))
	for _, parts := range []float64{5, 4, 2} {
		if hi-lo < 39*width/parts {
			width /= parts
			break
		}
	}
	first := math.Floor(lo / width)
	return bins{first, width, int(hi/width-first) + 1}
}

// add counts the values that lie in a bin.
func (b bins) add(counts, omega []float64) {
	perWidth := 1 / b.width
	for _, value := range omega {
		if k := value*perWidth - b.first; k >= 0 && k < float64(len(counts)) {
			counts[int(k)]++
		}
	}
}

// density returns the histogram of one winner from each of some generations.
func (b bins) density(counts []float64, generations float64) model.Curve {
	c := model.Curve{Name: "omega"}
	for k, count := range counts {
		share := count / generations
		c.X = append(c.X, (b.first+float64(k)+0.5)*b.width)
		c.Y = append(c.Y, share/b.width)
		// An empty or full bin is as uncertain as one that differs by a single winner.
		c.Error = append(c.Error, math.Sqrt(max(count*(1-share), 1))/generations/b.width)
	}
	return c
}
