package exact

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"esrepro/experiments/model"
)

// winnerCDF returns Eq. 17, 1 − (1 − F)^λ.
func (b basin) winnerCDF(psi, lambda float64) model.Quantity {
	if psi == 0 {
		return model.Quantity{Name: "winner_cdf"}
	}
	p := b.law.At(psi)
	value, cdf := -math.Expm1(lambda*p.LogSurvival), b.distribution(psi)[0]
	if !model.Exists(cdf.Value) {
		return model.Missing("winner_cdf", "F "+cdf.Note)
	}
	// Its derivative by F is λ(1 − F)^(λ − 1).
	return model.Quantity{Name: "winner_cdf", Value: value, Error: 0x1p-51*value + lambda*math.Pow(1-cdf.Value, lambda-1)*cdf.Error}
}

// eq16 returns 1 − exp(−λψ/2) (Σ (cψ)ʲ/j!)^λ, summed over j < n/2, for H = I and an even n; another
// multiple of I changes the unit of ψ. The paper prints c = 1, and the χ² law has c = ½.
func (b basin) eq16(name string, c, psi, lambda float64) model.Quantity {
	x := psi / b.Eigenvalues[0]
	logTerms := make([]float64, b.N()/2)
	for j := 1; j < len(logTerms); j++ {
		logTerms[j] = logTerms[j-1] + math.Log(c*x/float64(j))
	}
	logSum := floats.LogSumExp(logTerms)
	exponent := lambda * (logSum - x/2)
	if exponent > -minLog {
		return model.Missing(name, "is below −1e300")
	}
	rounding := 0x1p-50*lambda*(1+x+logSum)*float64(len(logTerms)) + b.error*lambda*x
	return model.Quantity{Name: name, Value: 0 - math.Expm1(exponent), Error: 0x1p-52 + math.Exp(exponent)*rounding}
}
