package winners

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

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
	r.Curves = []model.Curve{s.bins().density(total["histogram"], float64(samples))}
	if t.eigen.sums != nil {
		norm, chi2 := t.commutator(samples)
		r.Quantities = append(r.Quantities, chi2)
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
