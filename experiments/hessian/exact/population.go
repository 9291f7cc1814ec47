package exact

import (
	"context"
	"math"

	"esrepro/experiments/hessian/quadform"
	"esrepro/experiments/model"
	"esrepro/experiments/num/root"
	"esrepro/experiments/param"
)

// maxLogLambda is where the search for λ ends.
const maxLogLambda = 300 * math.Ln10

// Population is the exact route of hessian.population: the least λ at which the winners'
// covariance is within a tolerance of a multiple of H⁻¹.
func Population(ctx context.Context, cell param.Table) (model.Result, error) {
	b, tolerance := newBasin(cell), cell.Float("tolerance")
	rule := model.Quantity{Name: "log10_lambda_rule", Value: max(0, firstOrderLogLambda(b.law, tolerance)) / math.Ln10}
	rule.Error = (0x1p-48 + b.error) * (rule.Value + float64(b.N()))

	logLambda, logError, err := b.population(ctx, tolerance, rule.Value*math.Ln10)
	if err != nil {
		return model.Result{}, err
	}
	if logLambda >= maxLogLambda {
		const reason = "λ must exceed 1e300"
		return model.Result{Quantities: []model.Quantity{model.Missing("lambda_needed", reason), model.Missing("log10_lambda", reason), rule}}, nil
	}
	lambda := math.Ceil(math.Exp(logLambda))
	doubt := math.Ceil(math.Exp(logLambda+logError)) - math.Ceil(math.Exp(logLambda-logError))
	return model.Result{Quantities: []model.Quantity{
		{Name: "lambda_needed", Value: lambda, Error: doubt},
		{Name: "log10_lambda", Value: math.Log10(lambda), Error: doubt / lambda / math.Ln10},
		rule,
	}}, nil
}

// population solves inverse_deviation = tolerance for ln λ, by secant steps from a guess.
func (b basin) population(ctx context.Context, tolerance, guess float64) (logLambda, logError float64, err error) {
	margin := func(lambda float64) (value, noise float64) { // rises with λ, through 0
		w, cause := newWinners(ctx, b.law, lambda, 1)
		if err = cause; err != nil {
			return 0, 0
		}
		w.error += b.error
		d := coupling{winners: w}.inverseDeviation()
		return math.Log(tolerance / max(d.Value, 1e-16)), d.Error / tolerance
	}
	for _, lambda := range []float64{1, 2} {
		if value, _ := margin(lambda); value >= 0 {
			return math.Log(lambda - 0.5), 0, err // which rounds up to it
		}
	}
	const beyond = maxLogLambda + 1
	slope, lastX, lastValue := 1/b.law.Shape(), math.NaN(), math.NaN()
	// If the search stops short, logError says by how much.
	logLambda, _ = root.Newton(math.Ln2, beyond, min(max(guess, 1), maxLogLambda), func(x float64) (float64, float64, bool) {
		value, noise := margin(math.Exp(x))
		if secant := (value - lastValue) / (x - lastX); secant > 0 {
			slope = secant
		}
		lastX, lastValue, logError = x, value, 2*(math.Abs(value)+noise)/slope
		return value, slope, math.Abs(value) <= noise || value < 0 && x >= maxLogLambda
	})
	return logLambda, logError, err
}

// firstOrderLogLambda returns the ln λ at which the deviation's leading term equals the tolerance.
//
// Given a small ω, the winner is nearly uniform on its ellipsoid, tilted by exp(−‖y‖²/2). So
// nΔᵢcᵢ/tr(HC) − 1 ≈ −(E ω²/E ω)(1/Δᵢ − mean 1/Δ)/(n + 2), where ω is Weibull with scale (V/λ)^(2/n).
func firstOrderLogLambda(law *quadform.Law, tolerance float64) float64 {
	k := law.Shape()
	var mean, spread float64
	for _, t := range law.Terms {
		mean += t.Multiplicity / t.Eigenvalue / (2 * k)
	}
	for _, t := range law.Terms {
		spread = max(spread, math.Abs(1/t.Eigenvalue-mean))
	}
	return law.LogVolume() + k*math.Log(math.Gamma(1+2/k)/math.Gamma(1+1/k)*spread/(2*k+2)/tolerance)
}
