package copula

import (
	"math"

	"esrepro/experiments/num/vector"
)

// A row is the nodes of one quadrature rule. A scalar exp or log is several times dearer than its share of a row's.
type row vector.Block

// A rowGenerator has the methods of a generator for a whole row. It may take 1e-300 for less.
type rowGenerator interface {
	logInverses(below, above row) row
	rowLogSlopes(s row) (first, second row)
}

func (x row) exp() row   { vector.Exp(x[:], x[:]); return x }
func (x row) expm1() row { vector.Expm1(x[:], x[:]); return x }
func (x row) log() row   { vector.Log(x[:], x[:]); return x }
func (x row) log1p() row { vector.Log1p(x[:], x[:]); return x }

// linear returns a·x + b.
func (x row) linear(a, b float64) row {
	for i := range x {
		x[i] = a*x[i] + b
	}
	return x
}

// plus returns x + a·y.
func (x row) plus(a float64, y row) row {
	vector.AddScaled(x[:], a, y[:])
	return x
}

func (x row) logAddExp(y row) row {
	var gap row
	for i := range x {
		if gap[i] = -math.Abs(x[i] - y[i]); x[i] < y[i] {
			x[i] = y[i]
		}
	}
	return x.plus(1, gap.exp().log1p())
}

func (x row) log1mExp() row {
	vector.ExpTails(x[:], x[:])
	vector.Scale(x[:], -1, x[:])
	vector.LogTails(x[:], x[:])
	return x
}

func (x row) logAbsExpm1() row {
	var fall row
	for i := range x {
		if fall[i] = -math.Abs(x[i]); x[i] < 0 {
			x[i] = 0
		}
	}
	return x.plus(1, fall.log1mExp())
}

func (x row) cloglog() row { return x.unlessNegligible(x.log1mExp().linear(-1, 0).log()) }

// unlessNegligible returns y, but x itself where that is negligible.
func (x row) unlessNegligible(y row) row {
	for i := range x {
		if x[i] < negligible {
			y[i] = x[i]
		}
	}
	return y
}

// logProbabilities returns ln below, with the digits of above near 1.
func logProbabilities(below, above row) row {
	for i := range below {
		if below[i] = -below[i]; above[i] <= 0.5 {
			below[i] = above[i]
		}
	}
	vector.LogTails(below[:], below[:])
	return below
}

// A pointRow is a row of Points.
type pointRow struct{ logInverse, logSlope row }

// set makes the points of at most a row of probabilities. A short row repeats its last.
func (r *pointRow) set(g rowGenerator, all []Probability, flip bool) {
	var below, above row
	for i := range below {
		p := flipped(all[min(i, len(all)-1)], flip).inside()
		below[i], above[i] = p.Below, p.Above
	}
	r.logInverse = g.logInverses(below, above)
	r.logSlope, _ = g.rowLogSlopes(r.logInverse)
}

// rowDensities is the exponential of archimedean.logDensity for a row.
func rowDensities(g rowGenerator, u, v *pointRow) row {
	_, second := g.rowLogSlopes(v.logInverse.logAddExp(u.logInverse))
	density := second.plus(-1, u.logSlope).plus(-1, v.logSlope).exp()
	for i := range second {
		if math.IsInf(second[i], -1) {
			density[i] = 0
		}
	}
	return density
}

func (c clayton) logInverses(below, above row) row {
	return logProbabilities(below, above).linear(-c.p, 0).logAbsExpm1()
}

func (c clayton) rowLogSlopes(s row) (first, second row) {
	var base row
	if c.p > 0 {
		base = s.logAddExp(row{})
	} else {
		base = s.log1mExp()
	}
	first = base.linear(-(1+c.p)/c.p, -c.logP)
	second = first.linear(1, c.logRatio).plus(-1, base)
	for i := range s {
		if c.p < 0 && s[i] >= 0 { // ψ has reached 0
			first[i], second[i] = math.Inf(-1), math.Inf(-1)
		}
	}
	return first, second
}

func (g gumbel) logInverses(below, above row) row {
	return logProbabilities(below, above).linear(-1, 0).log().linear(g.p, 0)
}

func (g gumbel) rowLogSlopes(s row) (first, second row) {
	root := s.linear(1/g.p, 0).exp()
	first = s.linear(-(g.p-1)/g.p, -g.logP).plus(-1, root)
	return first, first.plus(1, root.linear(1/g.p, (g.p-1)/g.p).log()).plus(-1, s)
}

func (j joe) logInverses(below, above row) row {
	return logProbabilities(above, below).linear(j.p, 0).cloglog()
}

func (j joe) rowLogSlopes(s row) (first, second row) {
	t := s.exp()
	base := s.unlessNegligible(t.linear(-1, 0).log1mExp())
	first = base.linear(-(j.p-1)/j.p, -j.logP).plus(-1, t)
	return first, first.plus(-1, base).plus(1, base.exp().linear(1/j.p, (j.p-1)/j.p).log())
}

func (f frank) logInverses(below, above row) row {
	fall := below.linear(-f.p, 0)
	logR := fall.logAbsExpm1().linear(1, -f.logMass)
	logRest := above.linear(-f.p, 0).logAbsExpm1().plus(1, fall).linear(1, -f.logMass)
	for i := range logR { // so that neither form leaves its domain where the other serves
		logR[i], logRest[i] = min(logR[i], -0.5), min(logRest[i], -0.5)
	}
	low, s := logR.linear(-1, 0).log(), logRest.cloglog()
	for i := range s {
		if logR[i] < -math.Ln2 {
			s[i] = low[i]
		}
	}
	return s
}

func (f frank) rowLogSlopes(s row) (first, second row) {
	logZ := s.exp().linear(-1, f.logMass)
	var logRest row
	if f.p < 0 {
		logRest = logZ.logAddExp(row{})
	} else {
		logRest = logZ.log1mExp()
	}
	first = logZ.plus(-1, logRest).linear(1, -f.logP)
	return first, first.plus(-1, logRest)
}

func (a amh) logInverses(below, above row) row {
	for i := range above {
		above[i] *= (1 - a.p) / below[i]
	}
	return above.log1p().log()
}

func (a amh) rowLogSlopes(s row) (first, second row) {
	fall := s.exp().linear(-1, 0)
	decay, rest := fall.exp(), fall.expm1().linear(-1, 0)
	logMinus, logPlus := rest.plus(1-a.p, decay).log(), rest.plus(1+a.p, decay).log()
	first = fall.linear(1, math.Log(1-a.p)).plus(-2, logMinus)
	return first, first.plus(1, logPlus).plus(-1, logMinus)
}
