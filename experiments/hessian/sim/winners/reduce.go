package winners

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/hessian/internal/histogram"
	"esrepro/experiments/model"
	"esrepro/experiments/num/estimate"
)

// leastGenerations returns how many it takes for the standard errors of some variances to mean
// something. A mean of N squares that falls short understates its error too: the chance of missing
// by 5 standard errors is about 5/N². This keeps it under 1% for all of them together.
func leastGenerations(variances int) int64 {
	return int64(max(100, math.Ceil(math.Sqrt(500*float64(variances)))))
}

// Reduce implements model.Simulator.
func (s *simulator) Reduce(total model.Stats, samples int64) model.Result {
	t := s.newTally()
	t.stats.Add(total)
	r := model.Result{Quantities: t.quantities(float64(samples))}
	if s.chunking.First == 0 {
		reason := "not simulated: " + obstacle(preferred(s.cell), s.cell).Error()
		for i, q := range r.Quantities {
			r.Quantities[i] = model.Missing(q.Name, reason)
		}
		return r
	}
	bins := s.bins()
	r.Curves = []model.Curve{estimate.Histogram("omega", bins.Centres(), total["histogram"], float64(samples), bins.Width)}
	if s.Densities && s.Lambda >= 2 {
		r.Curves = append(r.Curves, histogram.Scaled("scaled", r.Curves[0], histogram.Scale(t.law(), s.Lambda)))
	}
	if s.Eigenvectors {
		r.Quantities = append(r.Quantities, t.spectrum(float64(samples)).eigenvectors(t.problem)...)
	}
	if s.commutes() {
		norm, chi2 := t.commutator(samples)
		r.Quantities = append(r.Quantities, chi2, score(chi2.Value, float64(Freedom(t.Landscape))), t.spectrum(float64(samples)).turn(t.problem))
		r.Curves = append(r.Curves, estimate.BySize("commutator", total["commutator"], s.chunking.First, samples, norm))
	}
	if least := leastGenerations(len(t.Spaces)); samples < least {
		for i := range r.Quantities {
			q := &r.Quantities[i]
			q.Error, q.Note = model.None, fmt.Sprintf("a standard error takes %d samples", least)
		}
	}
	return r
}

func (t *tally) quantities(generations float64) (all []model.Quantity) {
	add := func(name string, anchor, gain, value, stderr float64) {
		all = append(all, model.Quantity{Name: name, Value: anchor + value/gain, Error: stderr / gain})
	}
	squared := t.gain * t.gain
	value, stderr := t.omega.estimate(generations)
	add("mean_omega", t.anchorValue, squared, value, stderr)
	for index, s := range t.Spaces {
		product, mean := t.space(index)
		value, stderr := product.estimate(mean, mean, generations)
		for k := s.From; k < s.To; k++ {
			add("variance_"+strconv.Itoa(k+1), 0, squared*float64(s.Multiplicity()), value, stderr)
		}
	}
	if t.parent == nil && !t.Isotropic() {
		all = append(all, t.learnedCondition(generations))
	}
	if t.user.sums == nil {
		return all
	}
	for i, anchor := range t.FromEigen(t.anchor) {
		value, stderr := t.user.mean(i).estimate(generations)
		add("mean_"+strconv.Itoa(i+1), anchor, t.gain, value, stderr)
	}
	for i := range t.N() {
		for j := i; j < t.N(); j++ {
			value, stderr := t.user.covariance(i, j, generations)
			add("covariance_"+strconv.Itoa(i+1)+"_"+strconv.Itoa(j+1), 0, squared, value, stderr)
		}
	}
	return all
}

// learnedCondition returns the ratio of the variances in the flattest and the steepest eigenspace, by the delta method.
func (t *tally) learnedCondition(generations float64) model.Quantity {
	last := len(t.Spaces) - 1
	a, _ := t.space(0)
	b, _ := t.space(last)
	relative := func(xy, x, y float64) float64 {
		return scatter(xy, x, y, generations) / (x / generations) / (y / generations)
	}
	variance := relative(a[1], a[0], a[0]) + relative(b[1], b[0], b[0]) - 2*relative(t.extremes[0], a[0], b[0])
	ratio := a[0] / b[0] * float64(t.Spaces[last].Multiplicity()) / float64(t.Spaces[0].Multiplicity())
	return model.Quantity{Name: "learned_condition", Value: ratio, Error: ratio * math.Sqrt(max(variance, 0))}
}

// Covariance returns the covariance matrix of order n in a result, or nil if it has none.
func Covariance(r model.Result, n int) *mat.SymDense {
	c := mat.NewSymDense(n, nil)
	var i, j int
	for _, q := range r.Quantities {
		if strings.HasPrefix(q.Name, "covariance_") && model.Exists(q.Value) {
			c.SetSym(i, j, q.Value)
			if j++; j == n {
				i, j = i+1, i+1
			}
		}
	}
	if i < n {
		return nil
	}
	return c
}
