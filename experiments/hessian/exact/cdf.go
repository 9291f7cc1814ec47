package exact

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mathext"

	"esrepro/experiments/hessian/landscape"
	"esrepro/experiments/hessian/quadform"
	"esrepro/experiments/internal/memo"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// gammaDistances are most of a cell's work, and the same all along a sweep of ψ.
var gammaDistances = memo.Table[string, model.Quantity]{Size: 1024}

// CDF is the exact route of hessian.cdf.
func CDF(ctx context.Context, cell param.Table) (model.Result, error) {
	b, keys := newBasin(cell), param.Decode[landscape.CDF](cell)
	psi, lambda := keys.Psi, float64(keys.Lambda)
	quantities := b.distribution(psi)
	if lambda > 1 {
		quantities = append(quantities, b.winnerCDF(psi, lambda))
	}
	if b.parent != nil {
		for _, name := range []string{"gamma_cdf", "gamma_pdf", "gamma_distance", "eq6_printed", "eq6_corrected"} {
			quantities = append(quantities, model.Missing(name, "the paper gives it only at the optimum"))
		}
		return model.Result{Quantities: quantities}, nil
	}
	quantities = append(quantities, b.gammaFit(psi)...)
	distance := gammaDistances.Get(cell.Without("psi", "lambda").Canonical(), b.gammaDistance)
	quantities = append(quantities, distance, printedEq6.at(b, psi), correctedEq6.at(b, psi))
	if b.Isotropic() && b.N()%2 == 0 {
		quantities = append(quantities, b.eq16("eq16_printed", 1, psi, lambda), b.eq16("eq16_corrected", 0.5, psi, lambda))
	}
	return model.Result{Quantities: quantities}, ctx.Err()
}

func (b basin) distribution(psi float64) []model.Quantity {
	if psi == 0 {
		logFactor := -b.law.LogVolume()
		for _, t := range b.law.Terms {
			logFactor -= t.Offset / 2
		}
		return []model.Quantity{
			{Name: "cdf"}, model.Missing("log_cdf", "F is 0"),
			densityAtZero("pdf", b.law.Shape(), logFactor, 0x1p-48*(1+math.Abs(logFactor))+b.error),
		}
	}
	p := b.law.At(psi)
	cdfError, pdfError := p.Error, p.Error
	if b.error > 0 && p.LogPDF > minLog { // an error in the eigenvalues acts as one in ψ
		cdfError += b.error * p.Slope() * math.Exp(p.LogSurvival)
		pdfError += b.error * (p.Slope() + 1)
	}
	cdfError = 0x1p-52 + cdfError*math.Exp(min(0, -p.Logit())) // above the median, 1 − F has the relative error
	return []model.Quantity{
		fromLog("cdf", p.LogCDF, cdfError),
		{Name: "log_cdf", Value: p.LogCDF, Error: cdfError},
		fromLog("pdf", p.LogPDF, pdfError),
	}
}

// GammaParameters returns Υ and η of Eq. 8.
func GammaParameters(law *quadform.Law) (upsilon, eta float64) {
	fit := law.GammaFit()
	return fit.Shape() / fit.Mean(), fit.Shape()
}

// gammaFit returns Eqs 7 and 9.
func (b basin) gammaFit(psi float64) []model.Quantity {
	upsilon, eta := GammaParameters(b.law)
	rounding := 0x1p-48*float64(b.N()) + b.error // of Υ and η
	if psi == 0 {
		return []model.Quantity{{Name: "gamma_cdf"}, densityAtZero("gamma_pdf", eta, math.Log(upsilon), rounding)}
	}
	logGamma, _ := math.Lgamma(eta)
	x, power := upsilon*psi, eta*math.Log(upsilon*psi)
	cdf := mathext.GammaIncReg(eta, x)
	err := 0x1p-48*(8+math.Abs(logGamma)+math.Abs(math.Log(psi))) + rounding*(1+math.Abs(x-eta)+eta*math.Abs(math.Log(x/eta)))
	return []model.Quantity{
		fromLog("gamma_cdf", math.Log(cdf), 0x1p-51+err*min(1, 1/cdf-1)),
		fromLog("gamma_pdf", power-x-logGamma-math.Log(psi), err),
	}
}

// densityAtZero returns the limit of a density whose CDF starts as exp(logFactor)·ψ^shape.
func densityAtZero(name string, shape, logFactor, err float64) model.Quantity {
	switch {
	case math.Abs(shape-1) < 1e-14:
		return fromLog(name, logFactor, err)
	case shape < 1:
		return model.Missing(name, "is infinite")
	}
	return model.Quantity{Name: name}
}

// minLog is the logarithm of the least value that is reported.
const minLog = -300 * math.Ln10

// fromLog returns a quantity from its logarithm and relative error, unless it underflows.
func fromLog(name string, logValue, err float64) model.Quantity {
	if logValue < minLog {
		return model.Missing(name, "is below 1e-300")
	}
	return relative(name, math.Exp(logValue), err)
}
