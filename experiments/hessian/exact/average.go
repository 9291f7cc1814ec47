package exact

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/hessian/quadform"
)

// A node is one point of an integral over ψ.
type node struct {
	t, logWeight float64 // see stretch; the weight lacks a common factor
	point        quadform.Point
	mixture      quadform.Mixture // the law of x there, where the caller has a use for it
	values       []float64        // positive
}

// An average is a weighted mean of values over a line.
type average struct {
	nodes   []node
	weights []float64 // of the nodes; they sum to 1
	means   []float64
	logMass float64 // of the weight
	error   float64 // relative, for the mass and every mean
}

// stretch returns x(t) and its derivative. Our weights fall only like eˣ on the left, and this makes that
// fall doubly exponential in t (after Takahasi and Mori), which saves two thirds of the nodes.
func stretch(t float64) (x, slope float64) {
	const share, length = 0.2, 1.5 // the slope is 1 + share at 0, and its excess grows by e with each length
	rise := math.Expm1(-t / length)
	return t - share*length*rise, 1 + share*(1+rise)
}

// newAverage applies the trapezoid rule to a smooth bell-shaped weight whose peak lies near x = 0.
// It walks outwards until the integrands vanish, then halves the step until the results settle.
// Each call of atX comes with a neighbouring node, except the first.
func newAverage(ctx context.Context, step float64, atX func(x float64, near *node) node) (average, error) {
	at := func(t float64, near *node) node {
		x, slope := stretch(t)
		n := atX(x, near)
		n.t, n.logWeight = t, n.logWeight+math.Log(slope)
		return n
	}
	const (
		negligible = 36 // in ln weight
		settled    = 1e-11
	)
	nodes := append(make([]node, 0, 32), at(0, nil))
	for _, dt := range []float64{-step, step} {
		for last, peak := nodes[0], math.Inf(-1); last.logWeight > peak-negligible && ctx.Err() == nil; {
			peak = max(peak, last.logWeight)
			last = at(last.t+dt, &last)
			nodes = append(nodes, last)
		}
	}
	slices.SortFunc(nodes, func(a, b node) int { return cmp.Compare(a.t, b.t) })
	coarse := trapezoid(nodes, step)
	for halvings := 1; ; halvings++ {
		step /= 2
		nodes = append(make([]node, 0, 2*len(nodes)), coarse.nodes[0])
		for _, next := range coarse.nodes[1:] {
			if err := ctx.Err(); err != nil {
				return average{}, err
			}
			nodes = append(nodes, at(next.t-step, &next), next)
		}
		fine := trapezoid(nodes, step)
		change := math.Abs(fine.logMass - coarse.logMass)
		for k, mean := range fine.means {
			change = max(change, math.Abs(coarse.means[k]/mean-1))
		}
		if change <= settled+fine.error || halvings == 5 {
			fine.error += change
			return fine, ctx.Err()
		}
		coarse = fine
	}
}

// trapezoid sums evenly spaced nodes. The error it gives is that of their inversions alone.
func trapezoid(nodes []node, step float64) average {
	a := average{nodes: nodes, weights: make([]float64, len(nodes)), means: make([]float64, len(nodes[0].values))}
	for i, n := range nodes {
		a.weights[i] = n.logWeight
	}
	logSum := floats.LogSumExp(a.weights)
	for i, n := range nodes {
		a.weights[i] = math.Exp(n.logWeight - logSum)
		floats.AddScaled(a.means, a.weights[i], n.values)
		a.error += 4 * a.weights[i] * n.point.Error
	}
	a.logMass = logSum + math.Log(step)
	return a
}
