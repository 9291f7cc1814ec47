package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"esrepro/experiments/es"
	"esrepro/experiments/hessian"
	"esrepro/experiments/study"
)

// A family draws the cells of one study, as lines of TOML.
type family struct {
	study *study.Study
	share float64 // of all cells
	// keys describes a cell with its lengths multiplied by a unit. Cells that differ only in the unit
	// are one problem with other rounding and other meshes, so their exact values must agree.
	keys func(d draw) string
	// powers gives, for the quantities that this tests, the power of the unit by which each scales.
	powers map[string]float64
}

var families = []family{
	{es.Chain, 8, func(d draw) string { return d.setting() + d.strategy(1e6) },
		map[string]float64{"rate": 1, "mean_delta": 1, "draws_per_child": 0, "mean_m2": 1, "mean_square": 2, "drift_limit": 1, "mixing": 0}},
	{es.Adaptive, 2, func(d draw) string { return d.setting() + d.strategy(1e3) + d.adaptation() }, nil},
	{es.Relaxation, 1, func(d draw) string {
		return d.setting() + d.strategy(300) + fmt.Sprintf("start = %v\ngenerations = %v\n", d.unit*d.pick(0, d.log(0.1, 100)), d.whole(1, 100))
	}, map[string]float64{"mixing": 0}},
	{es.Generation, 1, func(d draw) string {
		return d.setting() + fmt.Sprintf("lambda = %v\ndelta = %v\n", d.whole(2, 300), d.unit*d.pick(0, d.log(1e-3, 1e3)))
	}, map[string]float64{"feasible_copula": 0}},
	{es.Density, 1, func(d draw) string { return "steps = " + d.steps() + "\n" }, nil},
	{es.Copula, 2, func(d draw) string {
		return fmt.Sprintf("%s\nu = %v\nv = %v\n", strings.ReplaceAll(d.copula(), ", ", "\n"), d.probability(), d.probability())
	}, nil},
	{es.Path, 0.5, func(d draw) string {
		return d.setting() + d.strategy(100) + fmt.Sprintln("dimension =", d.whole(2, 20))
	}, nil},
	{es.Replicates, 0.25, func(d draw) string { return d.setting() + d.strategy(30) + "generations = 256\n" }, nil},
	{hessian.Winners, 5, draw.winners, map[string]float64{"mean_omega": 1, "variance_k": 0, "inverse_deviation": 0, "covariance_i_j": 0}},
	{hessian.CDF, 2, func(d draw) string {
		h, n, mean := d.hessian(30)
		return h + d.parent(n, 1) + fmt.Sprintf("psi = %v\nlambda = %v\n", d.unit*mean*d.log(0.02, 5), d.whole(1, 10))
	}, map[string]float64{"cdf": 0, "pdf": -1, "winner_cdf": 0, "gamma_cdf": 0, "gamma_distance": 0, "eq6_corrected": 0, "eq16_printed": 0}},
	{hessian.Approximation, 1, func(d draw) string {
		h, _, _ := d.hessian(30)
		return h + fmt.Sprintln("lambda =", d.whole(2, d.pick(1e3, 1e90)))
	}, map[string]float64{
		"a_star": 1, "a_star_true": 1, "tail_index": 0, "gamma_tail_index": 0, "weibull_distance": 0, "lemma3_distance": 0,
		"mixed_k": 0, "mixed_mass": 0, "approximate_k": 0, "corrected_k": 0,
	}},
	{hessian.Population, 0.5, func(d draw) string {
		h, _, _ := d.hessian(10)
		return h + fmt.Sprintln("tolerance =", d.log(1e-4, 0.5))
	}, map[string]float64{"log10_lambda": 0, "log10_lambda_rule": 0}},
	{hessian.Recovery, 0.5, func(d draw) string {
		h, _, _ := d.hessian(2)
		return h + fmt.Sprintln("lambda =", d.whole(2, d.pick(100, 1e9)))
	}, nil},
}

// A draw is the random choices behind one cell.
type draw struct {
	*rand.Rand
	unit float64
}

func (d draw) between(lo, hi float64) float64 { return lo + (hi-lo)*d.Float64() }
func (d draw) log(lo, hi float64) float64     { return lo * math.Pow(hi/lo, d.Float64()) }
func (d draw) whole(lo, hi float64) float64   { return math.Floor(d.log(lo, hi+1)) }
func (d draw) pick(xs ...float64) float64     { return xs[d.IntN(len(xs))] }
func (d draw) word(words ...string) string    { return words[d.IntN(len(words))] }

// rarely returns an extreme value in one draw of five.
func (d draw) rarely(usual, extreme float64) float64 {
	return d.pick(usual, usual, usual, usual, extreme)
}

func (d draw) probability() float64 {
	return d.rarely(d.Float64(), d.pick(d.log(1e-9, 0.01), 1-d.log(1e-9, 0.01)))
}

// hessian returns the line of a Hessian whose eigenvalues span up to so many decades each way, with its order and trace.
func (d draw) hessian(decades float64) (line string, n int, trace float64) {
	n = int(d.rarely(d.whole(1, 8), d.whole(8, 64)))
	if d.IntN(4) == 0 {
		condition := d.log(1, min(1e12, math.Pow(10, decades)))
		return fmt.Sprintf("hessian = { matrix = [[%v, %v], [%[2]v, %v]] }\n", d.unit, d.unit*d.between(-0.99, 0.99)*math.Sqrt(condition), d.unit*condition), 2, 1 + condition
	}
	reach := math.Pow(10, d.rarely(d.between(0, 1.5), decades-1))
	var eigenvalues []string
	var value float64
	for i := range n {
		if i == 0 || d.IntN(3) > 0 { // or else a repeat
			value = d.log(1/reach, reach)
		}
		eigenvalues, trace = append(eigenvalues, fmt.Sprint(d.unit*value)), trace+value
	}
	return "hessian = { eigenvalues = [" + strings.Join(eigenvalues, ", ") + "] }\n", n, trace
}

// parent returns, in one draw of three, the line of a parent whose entries reach a distance.
func (d draw) parent(n int, distance float64) string {
	if d.IntN(3) > 0 {
		return ""
	}
	entries := make([]string, n)
	for i := range entries {
		entries[i] = fmt.Sprint(d.between(-distance, distance))
	}
	return "parent = [" + strings.Join(entries, ", ") + "]\n"
}

func (d draw) winners() string {
	h, n, _ := d.hessian(30)
	parent, sampler, lambda := d.parent(n, d.rarely(3, d.log(3, 1e6))), d.word("literal", "screened", "screened", "direct"), d.whole(1, 200)
	if sampler != "literal" {
		lambda = d.rarely(d.whole(1, 1e4), d.whole(1e4, d.pick(1e7, 1e90)))
	}
	if sampler == "direct" || lambda > 1e7 {
		parent = ""
	}
	return h + parent + fmt.Sprintf("sampler = %q\nlambda = %v\nmu = %v\n", sampler, lambda, d.pick(1, d.whole(1, min(lambda, 30))))
}
