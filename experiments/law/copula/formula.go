package copula

import (
	"fmt"
	"math"
	"sync"

	"esrepro/experiments/internal/memo"
	"esrepro/experiments/law/internal/inverse"
	"esrepro/experiments/law/internal/primitive"
	"esrepro/experiments/law/internal/survey"
	"esrepro/experiments/law/internal/symbolic"
	"esrepro/experiments/param"
)

// A written generator is a formula. Its ψ(t) is the probability that S > ln t, where S has the density
// −tψ′(t). Taken so, by each route for itself, ψ keeps its digits near 0 and near 1, which the formula may not.
type written struct {
	name string
	// slopes[k] is (−1)ᵏ times the derivative of order k ≥ 1, in s = ln t.
	slopes [5]*symbolic.Program
	line   *survey.Line
	cdf    *primitive.Primitive
	limits ends
	own    func() *inverse.Line // the sampler's integral
}

var formulaFamily = Family{Name: "formula", Title: "formula"}

var writtenGenerators = memo.Table[string, memo.Outcome[*written]]{Size: 256}

// readFormula returns the generator in a table, and the table without the parameters that it does not read.
func readFormula(t param.Table) (*written, param.Table, error) {
	f, t, err := symbolic.Read(t, "generator", []string{"t"}, []string{"rotation", "u", "v"})
	if err != nil {
		return nil, nil, err
	}
	identity := t.Without("rotation", "u", "v", "marginals", "law", "unit_variance").Canonical()
	g, err := memo.Try(&writtenGenerators, identity, func() (*written, error) { return newWritten(f) })
	if err != nil {
		return nil, nil, param.Errorf("generator", "%v", err)
	}
	return g, t, nil
}

// In s = ln t, the reach is that of ψ = 1e-40 for Clayton's 10⁴.
var generatorLimits = survey.Limits{Reach: 0x1p22, Depth: 1e-40, Boxes: 150_000, Graded: true}

func newWritten(f symbolic.Formula) (*written, error) {
	// ψ(0) may miss 1 by the rounding of a constant, and is then scaled to it.
	const rounded, accurate = 1e-6, 1e-9
	start := f.OfLog(1, 0).Value(-generatorLimits.Reach, 0).Float()
	if !(math.Abs(start-1) < rounded) {
		return nil, fmt.Errorf("not a generator: ψ(0) must be 1, but in floating point it is %.10g", atZero(f, start))
	}
	g, p := &written{name: "ψ = " + f.Name}, f.Program
	for k := 1; k < len(g.slopes); k++ {
		var err error
		if p, err = p.Derivative(); err != nil {
			return nil, err
		}
		g.slopes[k] = p.OfLog(float64(1-k%2*2)/start, 0)
		if k > 1 {
			continue
		}
		var fault *survey.Fault
		if g.line, fault = survey.OfLine(p.OfLog(-1/start, 1), generatorLimits); fault != nil {
			return nil, notAGenerator(fault)
		}
	}
	g.cdf = primitive.New(g.line.Formula.Along, g.line.Panels, primitive.OfFormula)
	switch fall := g.cdf.Total * math.Exp(g.line.LogScale); {
	case g.cdf.Total != 0 && (!(g.cdf.Error < accurate*g.cdf.Total) || g.line.Cancels() != nil):
		return nil, fmt.Errorf("its derivative %s", survey.Cancels)
	case !(math.Abs(fall-1) < accurate):
		return nil, fmt.Errorf("not a generator: ψ must fall from 1 to 0 without a jump, but falls by %.10g", fall)
	}
	g.limits = g.measure()
	if err := g.checkConvex(); err != nil {
		return nil, err
	}
	g.own = sync.OnceValue(func() *inverse.Line { return inverse.NewLine(g.line.Formula.Along, g.line.Panels) })
	return g, nil
}

// atZero returns ψ(0) if that is infinite, which its value just beside 0 would not show.
func atZero(f symbolic.Formula, beside float64) float64 {
	if value := f.Value(0, 0).Float(); math.IsInf(value, 0) {
		return value
	}
	return beside
}

// notAGenerator words a fault of the density −tψ′(t).
func notAGenerator(f *survey.Fault) error {
	const hint = "if it reaches 0, write it with max(…, 0)"
	t := math.Exp(f.At[0])
	switch f.Problem {
	case survey.Negative:
		return fmt.Errorf("not a generator: ψ must not rise, but does at t = %.6g; %s", t, hint)
	case survey.Undefined:
		return fmt.Errorf("ψ has no real value at t = %.6g; %s", t, hint)
	case survey.Diverges, survey.TooFine:
		return fmt.Errorf("not a generator: ψ must fall from 1 to 0, and does not, or too slowly to be followed")
	}
	return fmt.Errorf("its derivative %s at t = %.6g", f.Problem, t)
}

func (g *written) logInverse(u Probability) float64 {
	return g.cdf.Locate(g.line.Formula.Along, u.Above, u.Below)
}

func (g *written) psi(s float64) float64 {
	_, above := g.cdf.CDF(s)
	return above
}

func (g *written) logSlopes(s float64) (first, second float64) {
	return g.slopes[1].Log(s), g.slopes[2].Log(s)
}

func (g *written) ends() ends { return g.limits }

// kendallTau is 1 − 4∫tψ′² dt.
func (g *written) kendallTau() float64 {
	return 1 - 4*math.Exp(g.line.LogScale)*g.cdf.Mean(g.line.Formula.Along)
}

// column returns the sampler's quantile function of V given u. With t = ψ⁻¹(u), it solves
// ln ψ′(t) − ln ψ′(t + r) = −ln v for ln r, and returns ψ(r).
func (g *written) column(u float64) func(v float64) float64 {
	const slack = 100 // in ln r, beyond the panels
	own, panels := g.own(), g.line.Panels
	lo, hi := panels[0][0]-slack, panels[len(panels)-1][1]+slack
	s := own.Quantile(-u)
	slope, bend := g.logSlopes(s)
	return func(v float64) float64 {
		target := math.Log(-FromTail(v).log())
		start := target + slope - bend
		if !(start > lo && start < hi) {
			start = s
		}
		return -own.TailAt(inverse.Solve(lo, hi, start, func(r float64) (value, derivative float64) {
			first, second := g.logSlopes(logAddExp(s, r))
			fall := slope - first
			if fall < 1e-5 { // the difference has lost its digits, and the midpoint rule has ten
				first, second = g.logSlopes(logAddExp(s, r-math.Ln2))
				fall = math.Exp(r + second - first)
			}
			return math.Log(fall) - target, math.Exp(r+second-first) / fall
		}))
	}
}
