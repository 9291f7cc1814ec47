package step

import (
	"cmp"
	"math"

	"esrepro/experiments/internal/memo"
	"esrepro/experiments/law/internal/inverse"
	"esrepro/experiments/law/internal/primitive"
	"esrepro/experiments/law/internal/survey"
	"esrepro/experiments/law/internal/symbolic"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
)

// A written law has its joint density as a formula. Each route integrates that for itself, over y and then over x.
type written struct {
	name    string
	plane   *survey.Plane
	density symbolic.Scaled
	first   *primitive.Primitive
	shape   Shape
	rays    rays
	tabulated
}

var formulaForm = param.Form{
	Name: "formula", Help: "any bounded density h(x, y), up to a constant factor",
	Keys: []param.Key{{
		Name: "density", Symbol: "h", Help: "a formula in x and y", Type: param.Formula{Variables: []string{"x", "y"}},
	}},
	Resolve: func(t param.Table) (param.Table, error) {
		_, t, err := readFormula(t)
		return t, err
	},
}

// A place is an x, or the u of one, under some law.
type place struct {
	law *written
	at  float64
}

// A line takes some 15 KB. Each route keeps its own.
var (
	writtenLaws = memo.Table[string, memo.Outcome[*written]]{Size: 64}
	sections    = memo.Table[place, *writtenSection]{Size: 8192}
	columns     = memo.Table[place, *inverse.Line]{Size: 4096}
)

// readFormula returns the law in a table, and the table's one spelling.
func readFormula(t param.Table) (*written, param.Table, error) {
	f, t, err := symbolic.Read(t.Without(unitVariance.Name), "density", []string{"x", "y"}, nil)
	if err != nil {
		return nil, nil, err
	}
	law, err := memo.Try(&writtenLaws, t.Canonical(), func() (*written, error) { return newWritten(f) })
	if err != nil {
		return nil, nil, param.Errorf("density", "the formula %v", err)
	}
	return law, t, nil
}

// The depth is below the tails that the rays reach, and a Cauchy law falls to it within the reach.
var planeLimits = survey.Limits{Reach: 0x1p100, Depth: 1e-24, Boxes: 200_000}

// The depths of a section: for its mass and moments, and for its tails.
const shallow, deep = 1e-19, 1e-30

func newWritten(f symbolic.Formula) (*written, error) {
	const accurate = 1e-9
	plane, fault := survey.OfPlane(f.Program, planeLimits)
	if fault != nil {
		return nil, fault
	}
	w := &written{name: "h ∝ " + f.Name, plane: plane}
	given := map[float64][2]float64{} // the mean and the variance of Y
	w.first = primitive.New(func(x float64) float64 {
		if fault != nil {
			return 0
		}
		var s *writtenSection
		s, fault = w.integrate(x, shallow)
		given[x] = s.moments()
		return s.mass
	}, plane.Panels, primitive.OfIntegral)
	if fault == nil && !(w.first.Error < accurate*w.first.Total) {
		fault = &survey.Fault{Problem: "loses too many digits to rounding, or is too rough to integrate"}
	}
	if fault = cmp.Or(fault, plane.Check(w.between)); fault != nil {
		return nil, fault
	}
	w.density = f.Times(-plane.LogScale - math.Log(w.first.Total))
	w.describe(given)
	return w, nil
}

// between returns the mass between two values of x, before it is normalised.
func (w *written) between(lo, hi float64) float64 {
	from, _ := w.first.CDF(lo)
	to, _ := w.first.CDF(hi)
	return (to - from) * w.first.Total
}

// sample sets up the sampler's own integrals.
func (w *written) sample() {
	line := func(x, depth float64) (l *inverse.Line, logScale float64) {
		if s, _ := w.plane.Section(x, depth); s != nil {
			return inverse.NewLine(s.Formula.Along, s.Panels), s.LogScale
		}
		return &inverse.Line{}, 0
	}
	first := inverse.NewLine(func(x float64) float64 {
		l, logScale := line(x, shallow)
		return scaled(l.Mass, logScale-w.plane.LogScale)
	}, w.plane.Panels)
	w.tabulated = tabulate(w.shape, first.Quantile, func(u float64) func(v float64) float64 {
		column := columns.Get(place{w, u}, func() *inverse.Line {
			l, _ := line(first.Quantile(u), deep)
			return l
		})
		if column.Mass == 0 { // at a tip of the support, which x reaches only by rounding
			return func(float64) float64 { return w.shape.Y.Centre }
		}
		return column.Quantile
	})
}

// scaled returns mass·exp(logFactor).
func scaled(mass, logFactor float64) float64 { return math.Exp(math.Log(mass) + logFactor) }

func (w *written) String() string { return w.name }

func (w *written) Sample(s *random.Stream, x, y []float64) { invert(w, s, x, y) }

func (w *written) Density(x, y float64) float64 { return w.density.At(x, y) }

func (w *written) First(x float64) (density, below, above float64) {
	below, above = w.first.CDF(x)
	return w.first.Density(x), below, above
}

func (w *written) Conditional(x, y float64) float64 { return w.section(x).Below(y) }

func (w *written) Given(x float64) Section { return w.section(x) }

func (w *written) Shape() Shape { return w.shape }
