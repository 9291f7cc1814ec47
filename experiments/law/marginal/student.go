package marginal

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mathext"

	"esrepro/experiments/internal/memo"
	"esrepro/experiments/law/internal/inverse"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// Student is Student's t law, with a density proportional to (1 + x²/ν)^(−(ν+1)/2).
type Student struct{ Nu float64 }

// Nu declares the degrees of freedom. Below its range steps overflow, and above it the CDF loses digits.
var Nu = param.Key{Name: "nu", Symbol: "ν", Help: "degrees of freedom", Type: param.Real{Min: 0.1, Max: 1e4}}

var student = declaration{
	param.Form{
		Name: "student", Title: "t(ν)", Help: "Student's t, not rescaled", Keys: []param.Key{Nu},
		Resolve: func(t param.Table) (param.Table, error) {
			if t.Float("nu") == 1 {
				return t.Without("nu").With("law", param.Text("cauchy")), nil
			}
			return t, nil
		},
	},
	func(t param.Table) Marginal { return Student{t.Float("nu")} },
}

func (s Student) String() string { return fmt.Sprintf("t(%.6g)", s.Nu) }

// Density implements Marginal.
func (s Student) Density(x float64) float64 { return s.peak() * s.fall(x, s.Nu+1) }

// peak returns the density at 0, Γ((ν+1)/2)/(Γ(ν/2)√(νπ)). Where Γ overflows, it takes the asymptotic series of
// the ratio.
func (s Student) peak() float64 {
	if z := 2 / s.Nu; s.Nu > 300 {
		return (1 + z*(-1.0/8+z*(1.0/128+z*(5.0/1024+z*(-21.0/32768-z*399/262144))))) / (math.Sqrt2 * math.SqrtPi)
	}
	return math.Gamma((s.Nu+1)/2) / math.Gamma(s.Nu/2) / math.Sqrt(s.Nu*math.Pi)
}

// fall returns (1 + x²/ν)^(−power/2).
func (s Student) fall(x, power float64) float64 {
	if x = math.Abs(x); x > 1e100 {
		return math.Pow(x/math.Sqrt(s.Nu), -power)
	}
	return math.Exp(-power / 2 * math.Log1p(x*x/s.Nu))
}

// logPeak is the sampler's log density at 0, by Stirling's series at the first ν + 2k of at least 30.
func (s Student) logPeak() float64 {
	nu, above, below := s.Nu, 1.0, 1.0
	for ; nu < 30; nu += 2 {
		above, below = above*nu, below*(nu+1)
	}
	z, series := 1/(nu*nu), 0.0
	for _, c := range [...]float64{31.0 / 36, -17.0 / 112, 1.0 / 20, -1.0 / 24, 1.0 / 4} {
		series = float64(series*z) + c
	}
	return vector.LogOf(above/below*math.Sqrt(nu/s.Nu)) - logRootTwoPi - series/nu
}

func (s Student) logDecay(x float64) float64 {
	if x = math.Abs(x); x > 1e100 {
		return float64(-(s.Nu + 1) * (vector.LogOf(x) - vector.LogOf(math.Sqrt(s.Nu))))
	}
	return float64(-(s.Nu + 1) / 2 * vector.Log1pOf(x*x/s.Nu))
}

// CDF implements Marginal.
func (s Student) CDF(x float64) (below, above float64) {
	size := math.Abs(x)
	if !(size < seriesReach && s.Nu >= 1) {
		return mirror(x, s.tail(size))
	}
	series, ok := studentSeries.Find(s.Nu)
	if !ok {
		series = studentSeries.Get(s.Nu, func() *tailSeries { return newTailSeries(1/s.Nu, s.tail, s.Density) })
	}
	return mirror(x, series.at(size))
}

var studentSeries = memo.Table[float64, *tailSeries]{Size: 256}

// tail returns P(X > x) for x ≥ 0.
func (s Student) tail(x float64) float64 {
	switch square := x * x; {
	case square < min(s.Nu, 3):
		return (1 - mathext.RegIncBeta(0.5, s.Nu/2, square/(s.Nu+square))) / 2
	case square < 1e200:
		return mathext.RegIncBeta(s.Nu/2, 0.5, s.Nu/(s.Nu+square)) / 2
	default:
		return s.peak() * s.fall(x, s.Nu) / math.Sqrt(s.Nu)
	}
}

func (s Student) bell() bell {
	peak := s.logPeak()
	return bell{1 / s.Nu, func(x float64) float64 { return peak + s.logDecay(x) }}
}

// Quantile implements Marginal.
func (s Student) Quantile(t float64) float64 { return s.bell().quantile(t) }

// TailAt inverts Quantile, and like it shares no numerics with CDF.
func (s Student) TailAt(x float64) float64 { return s.bell().tailAt(x) }

// Quantiles implements Marginal.
func (s Student) Quantiles(dst, t []float64) { s.table().Quantiles(dst, t) }

var studentTables = memo.Table[float64, *inverse.Curve]{Size: 256}

func (s Student) table() *inverse.Curve {
	if t, ok := studentTables.Find(s.Nu); ok {
		return t
	}
	return studentTables.Get(s.Nu, func() *inverse.Curve { return inverse.Symmetric(s.Quantile) })
}

// Shape implements Marginal.
func (s Student) Shape() Shape {
	shape := standard(s, Tail{Index: s.Nu}, math.Inf(1))
	if s.Nu <= 1 {
		shape.Mean = math.NaN()
	}
	if s.Nu > 2 {
		shape.Variance = s.Nu / (s.Nu - 2)
	}
	return shape
}
