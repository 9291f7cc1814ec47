package es

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"esrepro/experiments/es/adaptation"
	"esrepro/experiments/es/burnin"
	exactadaptive "esrepro/experiments/es/exact/adaptive"
	"esrepro/experiments/es/internal/onestep"
	"esrepro/experiments/es/regime"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/copula"
	"esrepro/experiments/law/marginal"
	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

func init() {
	for _, s := range []*study.Study{Chain, Path, Relaxation, Replicates} {
		s.Facts = slices.Concat(lawFacts, chainFacts)
	}
	Adaptive.Facts = slices.Concat(lawFacts, chainFacts[:1], adaptiveFacts)
	Generation.Facts = append(slices.Clip(lawFacts), constantCopula)
	Density.Facts, Copula.Facts = lawFacts, copulaFacts
}

// fact declares a fact about what read makes of a cell. A NaN or an Unknown answer is no value.
func fact[T any, V float64 | bool | marginal.Truth](
	read func(param.Table) T,
	name, symbol, help string,
	of func(T) V,
) study.Fact {
	return study.Fact{Name: name, Symbol: symbol, Help: help, Value: func(p param.Table) param.Value {
		switch v := any(of(read(p))).(type) {
		case bool:
			return param.Bool(v)
		case marginal.Truth:
			if v != marginal.Unknown {
				return param.Bool(v == marginal.Yes)
			}
		case float64:
			if !math.IsNaN(v) {
				return param.Number(v)
			}
		}
		return nil
	}}
}

func stepsOf(p param.Table) param.Table { return p.Table("steps") }

func lawOf(p param.Table) step.Law { return step.New(stepsOf(p)) }

func shapeOf(p param.Table) step.Shape { return lawOf(p).Shape() }

var lawFacts = []study.Fact{
	fact(shapeOf, "positive_density", "", "the step's density is continuous and strictly positive",
		func(s step.Shape) marginal.Truth { return min(s.Positive, s.Continuous) }),
	fact(shapeOf, "step_mean_1", "E M₁", "the mean of a random step's first coordinate",
		func(s step.Shape) float64 { return s.X.Mean }),
	fact(shapeOf, "step_mean_2", "E M₂", "that of its second", func(s step.Shape) float64 { return s.Y.Mean }),
	fact(shapeOf, "step_width", "", "the scale of its first coordinate", func(s step.Shape) float64 { return s.X.Scale }),
	fact(shapeOf, "c11", "C₁₁", "the variance of its first coordinate",
		func(s step.Shape) float64 { return s.X.Variance }),
	fact(shapeOf, "c22", "C₂₂", "that of its second", func(s step.Shape) float64 { return s.Y.Variance }),
	fact(lawOf, "c12", "C₁₂", "their covariance", step.Covariance),
	fact(lawOf, "tau", "Kendall's τ", "their rank correlation", step.KendallTau),
	fact(stepsOf, "precision_11", "(C⁻¹)₁₁", "for normal steps, from the whole covariance", precision(0)),
	fact(stepsOf, "precision_22", "(C⁻¹)₂₂", "likewise", precision(1)),
	fact(lawOf, "centred_normal", "", "the steps are normal with mean 0", func(law step.Law) bool {
		_, ok := step.AsNormal(law)
		return ok
	}),
	fact(shapeOf, "elliptical", "", "they have a covariance, and are isotropic once whitened", func(s step.Shape) bool {
		return s.Elliptical && s.X.Centre == 0 && s.Y.Centre == 0 && s.X.Variance < math.Inf(1)
	}),
	fact(lawOf, "joined", "", "they join two marginals by a copula", func(law step.Law) bool {
		_, ok := step.AsJoined(law)
		return ok
	}),
	fact(lawOf, "equal_marginals", "", "they join two equal ones", func(law step.Law) bool {
		j, ok := step.AsJoined(law)
		return ok && j.X == j.Y
	}),
}

// precision returns diagonal entry k of the inverse of a normal law's covariance, of whatever order.
func precision(k int) func(steps param.Table) float64 {
	return func(steps param.Table) float64 {
		if steps.Text("law") != "normal" {
			return math.NaN()
		}
		rows := steps.Matrix("covariance")
		var factor mat.Cholesky
		factor.Factorize(mat.NewSymDense(len(rows), slices.Concat(rows...))) // validation has done so once
		unit := mat.NewVecDense(len(rows), nil)
		unit.SetVec(k, 1)
		_ = factor.SolveVecTo(unit, unit) // it only warns of a large condition number
		return unit.AtVec(k)
	}
}

func regimeOf(p param.Table) regime.Regime {
	return regime.For(lawOf(p), strategy.Of(p), p.Float("theta"))
}

var chainFacts = []study.Fact{
	fact(strategy.Of, "paper_algorithm", "", "one parent, resampling and no elitism", strategy.Strategy.IsPaper),
	fact(regimeOf, "condition_14", "", "E|g(M)| is finite",
		func(r regime.Regime) marginal.Truth { return r.Hypotheses.Mean }),
	fact(regimeOf, "condition_15", "", "far from the constraint, E g(M*) is positive and finite",
		func(r regime.Regime) marginal.Truth { return r.Hypotheses.Drift }),
	fact(regimeOf, "condition_16", "", "E exp(g(M)) is finite",
		func(r regime.Regime) marginal.Truth { return r.Hypotheses.Growth }),
	fact(regimeOf, "light_retreats", "", "E exp(−αg(M*)) is finite for some α > 0",
		func(r regime.Regime) marginal.Truth { return r.Hypotheses.Retreats }),
	fact(regimeOf, "has_stationary_law", "", "δ is known to have one", func(r regime.Regime) bool { return r.Stationary }),
	fact(regimeOf, "finite_rate", "", "the rate is known to be finite",
		func(r regime.Regime) bool { return r.Rate.Finite }),
	fact(regimeOf, "rate_tail_index", "", "of the terms that the rate averages",
		func(r regime.Regime) float64 { return r.Rate.Index }),
	fact(regimeOf, "delta_tail_index", "", "of those that E δ averages",
		func(r regime.Regime) float64 { return r.MeanDelta.Index }),
}

var adaptiveFacts = []study.Fact{
	fact(adaptation.NewSetting, "strength", "ε", "1/(2dN) for CSA or τ², where slow_limit applies",
		exactadaptive.Strength),
	fact(adaptation.NewSetting, "slowness", "", "roughly the change in ln σ while δ relaxes, where slow_limit applies",
		slowness),
	fact(adaptation.NewSetting, "free_noise", "", "the standard deviation of ln σ's step without the constraint",
		func(s adaptation.Setting) float64 { return math.Sqrt(s.Free().Variance) }),
}

// slowness returns ε times the relaxation time of δ and the selected step's squared length, far from the
// constraint. It is infinite where ε is not defined.
func slowness(s adaptation.Setting) float64 {
	strength := exactadaptive.Strength(s)
	if math.IsNaN(strength) {
		return math.Inf(1)
	}
	square := 2 + adaptation.CSA{Cumulation: 1, Damping: 0.25, Dimension: 2}.Free(s.Problem).Drift // with ε = 1
	return strength * max(1, burnin.NewFar(s.Problem).Relaxation(math.Inf(1))) * square
}

var constantCopula = fact(onestep.Read, "constant_copula", "", "C_δ is known not to depend on δ",
	onestep.Cell.ConstantCopula)

var copulaFacts = []study.Fact{
	fact(copula.New, "archimedean", "", "it has a generator, and no rotation", copula.Copula.Archimedean),
	fact(copula.New, "four_monotone", "", "that generator is 4-monotone", copula.Copula.Monotonicity),
	fact(copula.New, "strict_generator", "", "it never reaches 0",
		func(c copula.Copula) bool { return c.Archimedean() && c.Strict() }),
	fact(copula.New, "positive_density", "", "the density is strictly positive", copula.Copula.Strict),
}
