// Package histogram places the bins of the winners' objective values, which both routes share.
package histogram

import (
	"math"

	"esrepro/experiments/hessian/quadform"
	"esrepro/experiments/model"
)

// Bins are equal intervals of ω: bin k starts at (first + k)·Width.
type Bins struct {
	first, Width float64
	Count        int
}

// New returns 20 to 40 bins of a round width that hold about 99.7% of the best μ of λ.
// F only places the bins: no count depends on it.
func New(law *quadform.Law, lambda, mu float64) Bins {
	const (
		most      = 39  // bins, before the ends are rounded outwards
		tolerance = 0.2 // of the ends, in the logit of F
	)
	mean := law.At(law.Mean())
	atHazard := func(hazard float64) float64 {
		return law.Seek(math.Log(math.Expm1(hazard)), tolerance/math.Sqrt(mu), mean).Psi
	}
	lo, hi := atHazard(1e-3*mu/lambda), atHazard(min((mu+5*math.Sqrt(mu))/(lambda-mu+1), 6))
	width := math.Pow10(int(math.Ceil(math.Log10((hi - lo) / most))))
	for _, parts := range []float64{5, 4, 2} {
		if hi-lo < most*width/parts {
			width /= parts
			break
		}
	}
	first := math.Floor(lo / width)
	return Bins{first, width, int(hi/width-first) + 1}
}

// Edge returns where bin k starts.
func (b Bins) Edge(k int) float64 { return (b.first + float64(k)) * b.Width }

// Centres returns the middle of each bin.
func (b Bins) Centres() []float64 {
	centres := make([]float64, b.Count)
	for k := range centres {
		centres[k] = (b.first + float64(k) + 0.5) * b.Width
	}
	return centres
}

// Add counts the values that lie in a bin.
func (b Bins) Add(counts, omega []float64) {
	perWidth := 1 / b.Width
	for _, value := range omega {
		if k := value*perWidth - b.first; k >= 0 && k < float64(len(counts)) {
			counts[int(k)]++
		}
	}
}

// Scale returns a* = F⁻¹(1/λ), the unit in which the paper draws ω, for λ ≥ 2.
func Scale(law *quadform.Law, lambda float64) float64 { return law.Level(-math.Log(lambda - 1)).Psi }

// Scaled returns, under another name, the density of ω/unit from that of ω.
func Scaled(name string, density model.Curve, unit float64) model.Curve {
	c := model.Curve{Name: name}
	for i, x := range density.X {
		c.X, c.Y = append(c.X, x/unit), append(c.Y, density.Y[i]*unit)
		if density.Error != nil {
			c.Error = append(c.Error, density.Error[i]*unit)
		}
	}
	return c
}
