package shir2016

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/claim"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// trendTolerance states the rule of trend.verdict for the report.
const trendTolerance = "Over the last three or more decades of λ, an error converges if it falls with at least half the " +
	"order λ^(−min(2/n, 1)), or into the quadrature error. It stalls if it falls with under a tenth of that order while " +
	"exceeding ten times the size of the first-order terms, μ/λ + ω(1 + ‖parent‖²)/(nΔ₁) for a typical ω. " +
	"In between, λ is too small to tell."

// A trend is an exact error that a claim says vanishes as λ grows, on one problem.
type trend struct {
	name        string
	points      []trendPoint // by ascending λ
	first, last trendPoint   // three or more decades apart
}

type trendPoint struct {
	study.Cell
	lambda, value, doubt float64
}

// A measure returns a cell's error, with its sign, and a bound on the quadrature error in that.
type measure func(study.Cell) (value, doubt float64)

func exactly(quantity string) measure {
	return func(c study.Cell) (float64, float64) {
		r := c.Row(quantity)
		return r.Exact, r.ExactError
	}
}

// trends returns the trend of each problem whose cells span three decades of λ.
func trends(cells []study.Cell, of measure) (all []trend) {
	for _, group := range Groups(cells, "lambda") {
		t := trend{name: Name(group[0])}
		for _, c := range group {
			if value, doubt := of(c); model.Exists(value) {
				t.points = append(t.points, trendPoint{c, c.Params.Float("lambda"), denoised(value), doubt})
			}
		}
		whole, ok := t.over(t.points)
		if !ok {
			continue
		}
		// Once the error has vanished, the decades before that say more.
		visible, ok := t.over(slices.DeleteFunc(slices.Clone(t.points), trendPoint.vanished))
		if ok && whole.verdict() == claim.Supported && visible.verdict() == claim.Supported {
			whole = visible
		}
		all = append(all, whole)
	}
	return all
}

// over returns the trend over the last three or more decades of some points, if they span as many.
func (t trend) over(points []trendPoint) (trend, bool) {
	for _, t.first = range slices.Backward(points) {
		if t.last = points[len(points)-1]; t.last.lambda >= 999*t.first.lambda {
			return t, true
		}
	}
	return t, false
}

// order returns the p for which the error falls like λ^(−p).
func (t trend) order() float64 {
	if t.last.vanished() {
		return model.None
	}
	return math.Log(math.Abs(t.first.value/t.last.value)) / math.Log(t.last.lambda/t.first.lambda)
}

func (t trend) dimension() float64 { return float64(landscape.Dimension(t.last.Params)) }

func (p trendPoint) vanished() bool { return math.Abs(p.value) <= Beyond(p.doubt) }

func (t trend) verdict() claim.Verdict {
	expected := min(2/t.dimension(), 1)
	switch {
	case t.last.vanished() && t.last.doubt < 1e-8, t.order() >= expected/2:
		return claim.Supported
	case t.order() < expected/10 && math.Abs(t.last.value) > 10*t.last.firstOrder():
		return claim.Refuted
	}
	return claim.Inconclusive
}

// firstOrder returns the size of the terms that the limit λ → ∞ neglects.
func (p trendPoint) firstOrder() float64 {
	omega := p.Row("mean_omega").Exact
	if !model.Exists(omega) {
		omega = p.Row("a_star_true").Exact
	}
	l, parent := landscape.Of(p.Params), p.Params.Vector("parent")
	return max(p.Params.Float("mu"), 1)/p.lambda + omega*(1+floats.Dot(parent, parent))/(float64(l.N())*l.Eigenvalues[0])
}

func (t trend) String() string {
	return fmt.Sprintf("on %s it goes from %v at λ = %v to %v at λ = %v", t.name,
		exhibit.Digits(t.first.value, 3), exhibit.Digits(t.first.lambda, 3), exhibit.Digits(t.last.value, 3), exhibit.Digits(t.last.lambda, 3))
}

func noTrend() claim.Finding {
	return Undecided("No problem that meets the hypotheses has exact values over three decades of λ. " +
		"It takes a sweep such as lambda = [1e3, 1e6, 1e9, 1e12], for which samples = 0 will do.")
}

// judgeTrends returns the verdict on whether a named error vanishes in all trends.
func judgeTrends(subject string, all []trend) claim.Finding {
	if all == nil {
		return noTrend()
	}
	find := func(v claim.Verdict) int {
		return slices.IndexFunc(all, func(t trend) bool { return t.verdict() == v })
	}
	if i := find(claim.Refuted); i >= 0 {
		return claim.Finding{Verdict: claim.Refuted, Evidence: fmt.Sprintf("The %s stalls: %v.", subject, all[i])}
	}
	if i := find(claim.Inconclusive); i >= 0 {
		return Undecided("It takes a larger λ to tell whether the %s vanishes: %v.", subject, all[i])
	}
	worst := slices.MaxFunc(all, func(a, b trend) int { return cmp.Compare(math.Abs(a.last.value), math.Abs(b.last.value)) })
	return claim.Finding{Verdict: claim.Supported, Evidence: fmt.Sprintf(
		"On %s, the exact %s falls as convergence to 0 requires. Furthest from the limit: %v.", exhibit.Count(len(all), "problem"), subject, worst)}
}

// limitFinding judges and tabulates some trends.
func limitFinding(subject string, all []trend) claim.Finding {
	f := judgeTrends(subject, all)
	if all != nil {
		f.Tables = []exhibit.Table{trendTable(subject, all)}
	}
	return f
}
