package step

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/law/marginal"
	"esrepro/experiments/num/random"
	"esrepro/experiments/num/vector"
	"esrepro/experiments/param"
)

// Normal is N(0, C).
type Normal struct{ C11, C12, C22 float64 }

// Standard is N(0, I).
var Standard = Normal{C11: 1, C22: 1}

var (
	identity       = param.NewMatrix([][]float64{{1, 0}, {0, 1}})
	standardNormal = param.Table{{Name: "law", Value: param.Text("normal")}, {Name: "covariance", Value: identity}}

	normalForm = param.Form{
		Name: "normal", Help: "N(0, covariance)",
		Keys: []param.Key{{
			Name: "covariance", Symbol: "C", Help: "symmetric and positive definite; its leading 2×2 block decides",
			Type: param.Matrix{MaxOrder: 2000}, Default: identity, SeedsAtDefault: true,
		}},
		Resolve: resolveNormal,
	}
)

// resolveNormal checks the whole covariance. It drops the coordinates past the second, unless they
// are correlated with the first two: then they enter the C⁻¹ of Lemma 3.
func resolveNormal(t param.Table) (param.Table, error) {
	const key, least, most, rounding = "covariance", 1e-30, 1e30, 1e-12
	c := t.Matrix(key)
	if len(c) < 2 {
		return nil, param.Errorf(key, "must be at least 2×2")
	}
	for i, row := range c {
		if row[i] < least || row[i] > most {
			return nil, param.Errorf(key, "the variance in row %d is %v, but must be from %v to %v", i+1, row[i], least, most)
		}
		for j := range i {
			if math.Abs(row[j]-c[j][i]) > rounding*math.Sqrt(row[i]*c[j][j]) {
				return nil, param.Errorf(key, "must be symmetric, but entry (%d, %d) is %v and entry (%d, %d) is %v",
					j+1, i+1, c[j][i], i+1, j+1, row[j])
			}
		}
	}
	_, _, residual := Normal{c[0][0], c[0][1], c[1][1]}.Regression()
	var factor mat.Cholesky
	if !(residual*residual > rounding*c[1][1]) || !factor.Factorize(mat.NewSymDense(len(c), slices.Concat(c...))) {
		return nil, param.Errorf(key, "must be positive definite")
	}
	if slices.ContainsFunc(c[2:], func(row []float64) bool { return row[0] != 0 || row[1] != 0 }) {
		return t, nil
	}
	return t.With(key, param.NewMatrix([][]float64{{c[0][0], c[0][1]}, {c[0][1], c[1][1]}})), nil
}

func (n Normal) String() string {
	if n == Standard {
		return "normal"
	}
	return fmt.Sprintf("normal, C = [[%.6g, %.6g], [%.6g, %.6g]]", n.C11, n.C12, n.C12, n.C22)
}

// Regression returns the standard deviation of X, the slope of E[Y | X = x], and the standard
// deviation of Y given X.
func (n Normal) Regression() (spread, slope, residual float64) {
	slope = n.C12 / n.C11
	return math.Sqrt(n.C11), slope, math.Sqrt(n.C22 - float64(slope*n.C12))
}

// Transform implements Law.
func (n Normal) Transform(u, v, x, y []float64) {
	marginal.Normal{}.Quantiles(x, u)
	marginal.Normal{}.Quantiles(y, v)
	n.correlate(x[:len(u)], y)
}

// Sample implements Law.
func (n Normal) Sample(s *random.Stream, x, y []float64) {
	s.Normals(x)
	s.Normals(y)
	n.correlate(x, y)
}

// correlate gives standard normal steps the covariance C.
func (n Normal) correlate(x, y []float64) {
	if n == Standard {
		return
	}
	spread, slope, residual := n.Regression()
	y = y[:len(x)]
	for i := range x {
		x[i] *= spread
		y[i] = float64(slope*x[i]) + float64(residual*y[i])
	}
}

// Density implements Law.
func (n Normal) Density(x, y float64) float64 {
	spread, slope, residual := n.Regression()
	a, b := x/spread, (y-slope*x)/residual
	return math.Exp(-(a*a+b*b)/2) / (2 * math.Pi * spread * residual)
}

// First implements Law.
func (n Normal) First(x float64) (density, below, above float64) {
	spread := math.Sqrt(n.C11)
	below, above = marginal.Normal{}.CDF(x / spread)
	return marginal.Normal{}.Density(x/spread) / spread, below, above
}

// Conditional implements Law.
func (n Normal) Conditional(x, y float64) float64 {
	_, slope, residual := n.Regression()
	below, _ := marginal.Normal{}.CDF((y - slope*x) / residual)
	return below
}

// Bounds implements Law.
func (n Normal) Bounds(u0, u1 float64, v, lo, hi []float64) { atEnds(n, u0, u1, v, lo, hi) }

// Given implements Law.
func (n Normal) Given(x float64) Section {
	spread, slope, residual := n.Regression()
	return normalSection{slope * x, residual, marginal.Normal{}.Density(x/spread) / (spread * residual)}
}

// A normalSection has the mean and the deviation of Y given x, and h₁(x) over that deviation.
type normalSection struct{ mean, deviation, factor float64 }

func (s normalSection) Densities(dst, y []float64) {
	dst = dst[:len(y)]
	for i := range y {
		dst[i] = (y[i] - s.mean) / s.deviation
	}
	marginal.Normal{}.Densities(dst, dst)
	vector.Scale(dst, s.factor, dst)
}

func (s normalSection) Below(y float64) float64 {
	below, _ := marginal.Normal{}.CDF((y - s.mean) / s.deviation)
	return below
}

func (normalSection) Kinks() []float64 { return nil }

// Shape implements Law.
func (n Normal) Shape() Shape { return n.elliptical(marginal.Normal{}.Shape(), 40) }

// elliptical returns the shape of a spherical law with that margin, given the scale matrix C.
func (n Normal) elliptical(margin marginal.Shape, cost int) Shape {
	x, y := math.Sqrt(n.C11), math.Sqrt(n.C22)
	return Shape{
		X: margin.Affine(0, x), Y: margin.Affine(0, y), Correlation: n.C12 / x / y, Elliptical: true,
		Linear: true, Slope: n.C12 / n.C11, Positive: marginal.Yes, Continuous: marginal.Yes, Cost: cost,
	}
}

// Tail implements Law.
func (Normal) Tail(_, _, _ float64) marginal.Tail { return marginal.Light }

// AsNormal returns a law as N(0, C), if it has that form.
func AsNormal(law Law) (Normal, bool) {
	n, ok := law.(Normal)
	return n, ok
}
