package marginal

import (
	"math"
	"sync"

	"esrepro/experiments/internal/memo"
	"esrepro/experiments/law/internal/inverse"
	"esrepro/experiments/law/internal/primitive"
	"esrepro/experiments/law/internal/survey"
	"esrepro/experiments/law/internal/symbolic"
	"esrepro/experiments/law/internal/wide"
	"esrepro/experiments/param"
)

// A written marginal has its density as a formula. Each route integrates that for itself.
type written struct {
	name    string
	density symbolic.Scaled
	cdf     *primitive.Primitive
	shape   Shape
	sampler func() writtenSampler
}

type writtenSampler struct {
	line  *inverse.Line
	table *inverse.Curve
}

var byFormula = declaration{
	param.Form{
		Name: "formula",
		Help: "any bounded density, up to a constant factor",
		Keys: []param.Key{
			{Name: "density", Symbol: "density", Help: "a formula in x", Type: param.Formula{Variables: []string{"x"}}},
		},
		Resolve: func(t param.Table) (param.Table, error) {
			_, t, err := readFormula(t)
			return t, err
		},
	},
	func(t param.Table) Marginal {
		m, _, _ := readFormula(t)
		return m
	},
}

var writtenLaws = memo.Table[string, memo.Outcome[*written]]{Size: 256}

// readFormula returns the marginal in a table, before its location and scale, and the table's one spelling.
func readFormula(t param.Table) (*written, param.Table, error) {
	f, t, err := symbolic.Read(t, "density", []string{"x"}, []string{"location", "scale"})
	if err != nil {
		return nil, nil, err
	}
	identity := t.Without("location", "scale").Canonical()
	law, err := memo.Try(&writtenLaws, identity, func() (*written, error) { return newWritten(f) })
	if err != nil {
		return nil, nil, param.Errorf("density", "the formula %v", err)
	}
	return law, t, nil
}

// The heaviest tail that a Student law may have, of index 0.1, holds 1e-15 beyond this reach.
var lineLimits = survey.Limits{Reach: 0x1p500, Depth: 1e-100, Boxes: 30_000, Graded: true}

func newWritten(f symbolic.Formula) (*written, error) {
	const accurate = 1e-9
	line, fault := survey.OfLine(f.Program, lineLimits)
	if fault != nil {
		return nil, fault
	}
	m := &written{name: "∝ " + f.Name, cdf: primitive.New(line.Formula.Along, line.Panels, primitive.OfFormula)}
	switch {
	case m.cdf.Total == 0:
		return nil, &survey.Fault{Problem: survey.Vanishes}
	case !(m.cdf.Error < accurate*m.cdf.Total):
		return nil, &survey.Fault{Problem: survey.Cancels}
	case line.Cancels() != nil:
		return nil, line.Cancels()
	}
	m.density = f.Times(-line.LogScale - math.Log(m.cdf.Total))
	m.shape = m.describe(line)
	m.sampler = sync.OnceValue(func() writtenSampler {
		own := inverse.NewLine(line.Formula.Along, line.Panels)
		return writtenSampler{own, inverse.NewCurve(m.shape.Scale, own.Quantile)}
	})
	return m, nil
}

func (m *written) describe(line *survey.Line) Shape {
	quartile := func(p float64) float64 { return m.cdf.Locate(line.Formula.Along, p, 1-p) }
	s := Bulk(quartile(0.25), quartile(0.5), quartile(0.75))
	s.Left, s.Right = tailOf(m.density.Program, -1), tailOf(m.density.Program, 1)
	s.Min, s.Max = line.Support()
	s.Kinks, s.Positive, s.Continuous = line.Kinks(), Decided(line.Positive()), Yes
	for _, kink := range s.Kinks {
		s.Continuous = min(s.Continuous, Known(!line.Jumps(kink)))
	}
	moment := func(k float64) float64 {
		power := func(x float64) float64 { return math.Pow((x-s.Centre)/s.Scale, k) }
		sum := m.cdf.Mean(power)
		lo, hi := m.cdf.Ends()
		for i, end := range []float64{lo, hi} { // what a power law holds beyond the panels
			sum += power(end) * (m.Density(end) * math.Abs(end)) / ([]Tail{s.Left, s.Right}[i].Index - k)
		}
		return sum
	}
	s.SetMoments(moment(1), moment(2))
	return s
}

// tailOf reads the tail on one side from −ln f at points so far out that only its leading term counts.
func tailOf(f *symbolic.Program, side float64) Tail {
	const (
		far, farther = 115.0, 230.0 // ln 1e50 and ln 1e100
		steep        = 1e12         // no power with an index worth the name has fallen so far there
		farthest     = 1e12         // a ln x at which a logarithmic factor changes no index
	)
	fall := func(logX float64) float64 { return -f.Envelope(wide.Exp(logX).Mul(wide.Of(side)), wide.Of(0)) }
	first, second := fall(far), fall(farther)
	if second > steep {
		switch rate := second / math.Exp(farther); {
		case second >= wide.Saturated/2 || rate > (1+1e-9)*first/math.Exp(far):
			return Light
		case rate > (1-1e-9)*first/math.Exp(far):
			return Tail{Index: math.Inf(1), Rate: Rounded(rate)}
		}
		return Tail{Index: math.Inf(1)}
	}
	nearSlope, slope := (second-first)/(farther-far), fall(farthest)/farthest
	switch {
	case math.Abs(slope/nearSlope-1) < 0.05:
		index := Rounded(slope - 1)
		return Tail{Index: index, Borderline: nearSlope-1 > index*(1+1e-7)}
	case slope > 2*nearSlope: // as for a lognormal law
		return Tail{Index: math.Inf(1)}
	}
	return Undecided
}

func (m *written) String() string { return "(" + m.name + ")" }

func (m *written) Density(x float64) float64 { return m.density.Along(x) }

func (m *written) CDF(x float64) (below, above float64) { return m.cdf.CDF(x) }

func (m *written) Quantile(t float64) float64 { return m.sampler().line.Quantile(t) }

func (m *written) Quantiles(dst, t []float64) { m.sampler().table.Quantiles(dst, t) }

func (m *written) Shape() Shape { return m.shape }
