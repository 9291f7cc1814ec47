// Package quadform is the generalized χ² law: that of ψ = Σ Δᵢxᵢ² for x ~ N(p, I).
//
// With rᵢ = 1/(1 + 2Δᵢs), its Laplace transform is L(s) = Π √rᵢ exp(−pᵢ²Δᵢs rᵢ). Inverting that
// along a contour through the saddle point keeps relative accuracy in both tails.
package quadform

import "math"

// A Term is the share of ψ that one eigenspace contributes.
type Term struct {
	Eigenvalue   float64 // Δ
	Multiplicity float64 // m
	Offset       float64 // δ, the sum of p's squared coordinates in the eigenspace
}

// A Law is a generalized χ² law. It is safe for concurrent use.
type Law struct {
	Terms []Term // one for each distinct eigenvalue, in order of first appearance
	Index []int  // the Term of each coordinate

	shape, largest, mean, deviation, logVolume float64
}

// New returns the law for some positive eigenvalues, in any order, and a parent p in their
// eigenbasis. A nil parent is the origin.
func New(eigenvalues, parent []float64) *Law {
	l := &Law{Index: make([]int, len(eigenvalues))}
	seen := map[float64]int{}
	for i, delta := range eigenvalues {
		k, ok := seen[delta]
		if !ok {
			k, seen[delta] = len(l.Terms), len(l.Terms)
			l.Terms = append(l.Terms, Term{Eigenvalue: delta})
		}
		l.Index[i] = k
		l.Terms[k].Multiplicity++
		if parent != nil {
			l.Terms[k].Offset += parent[i] * parent[i]
		}
	}
	return l.summarized()
}

// GammaFit returns the gamma law that has the same mean and variance (Eqs 7–8): a multiple of a χ²
// on a fractional number of degrees of freedom. It has no coordinates.
func (l *Law) GammaFit() *Law {
	ratio := l.mean / l.deviation
	fit := &Law{Terms: []Term{{Eigenvalue: l.deviation / ratio / 2, Multiplicity: 2 * ratio * ratio}}}
	return fit.summarized()
}

func (l *Law) summarized() *Law {
	for _, t := range l.Terms {
		l.shape += t.Multiplicity / 2
		l.largest = max(l.largest, t.Eigenvalue)
		l.mean += t.Eigenvalue * (t.Multiplicity + t.Offset)
		l.deviation = math.Hypot(l.deviation, t.Eigenvalue*math.Sqrt(2*t.Multiplicity+4*t.Offset))
		l.logVolume += t.Multiplicity / 2 * math.Log(2*t.Eigenvalue)
	}
	logGamma, _ := math.Lgamma(l.shape + 1)
	l.logVolume += logGamma
	return l
}

// Shape returns n/2, the power of ψ with which F vanishes at 0.
func (l *Law) Shape() float64 { return l.shape }

// LogVolume returns ln V, where V = Γ(n/2 + 1) Π √(2Δᵢ). Always F(ψ) ≤ ψ^(n/2)/V, and at the
// optimum the two agree as ψ → 0.
func (l *Law) LogVolume() float64 { return l.logVolume }

// Mean returns the mean of ψ.
func (l *Law) Mean() float64 { return l.mean }

// CDF returns F(ψ).
func (l *Law) CDF(psi float64) float64 { return l.Values(psi).CDF() }

// LogCDF returns ln F(ψ), which does not underflow.
func (l *Law) LogCDF(psi float64) float64 { return l.Values(psi).LogCDF }

// PDF returns f(ψ), or 0 for ψ ≤ 0.
func (l *Law) PDF(psi float64) float64 { return l.Values(psi).PDF() }

// A Point is the law at one ψ. One inversion gives all of it.
type Point struct {
	Psi         float64
	LogCDF      float64 // ln F
	LogSurvival float64 // ln(1 − F); −∞ in place of values below −2000
	LogPDF      float64 // ln f
	// Error bounds the relative errors of F, 1 − F and f.
	Error float64

	contour contour
}

// CDF returns F(ψ).
func (p Point) CDF() float64 { return math.Exp(p.LogCDF) }

// PDF returns f(ψ).
func (p Point) PDF() float64 { return math.Exp(p.LogPDF) }

// Logit returns ln(F/(1 − F)), a level that resolves both tails.
func (p Point) Logit() float64 { return p.LogCDF - p.LogSurvival }

// Slope returns the derivative of Logit by ln ψ.
func (p Point) Slope() float64 {
	return math.Exp(p.LogPDF + math.Log(p.Psi) - p.LogCDF - p.LogSurvival)
}

// At evaluates the law at ψ.
func (l *Law) At(psi float64) Point { return l.at(psi, contour{}) }

// Values is At for a caller that needs only the fields of the Point, and no law of x. It allocates nothing.
func (l *Law) Values(psi float64) Point {
	var nodes, weights [usualNodes]complex128
	p := l.at(psi, contour{nodes: nodes[:0], weights: weights[:0]})
	return Point{Psi: p.Psi, LogCDF: p.LogCDF, LogSurvival: p.LogSurvival, LogPDF: p.LogPDF, Error: p.Error}
}

func (l *Law) at(psi float64, spare contour) Point {
	never := math.Inf(-1)
	switch {
	case psi <= 0:
		return Point{Psi: psi, LogCDF: never, LogPDF: never}
	case psi > l.ceiling(-2000):
		return Point{Psi: psi, LogSurvival: never, LogPDF: never}
	}
	c := l.contour(psi, spare)
	var tail, density float64
	for k, w := range c.weights {
		tail += real(over(w, c.nodes[k]))
		density += real(w)
	}
	near := c.logScale + math.Log(math.Abs(tail))
	far := math.Log1p(-math.Exp(near))
	if c.upper() {
		near, far = far, near
	}
	return Point{psi, near, far, c.logScale + math.Log(density) - math.Log(psi), c.error, c}
}

// ceiling returns a ψ with ln(1 − F) ≤ logSurvival, by the bound of Laurent and Massart.
func (l *Law) ceiling(logSurvival float64) float64 {
	return l.mean + l.deviation*math.Sqrt(-2*logSurvival) - 2*l.largest*logSurvival
}

// floor returns ln ψ for a ψ with ln F ≤ logCDF.
func (l *Law) floor(logCDF float64) float64 { return (logCDF + l.logVolume) / l.Shape() }
