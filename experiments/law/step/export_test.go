package step

import "esrepro/experiments/law/marginal"

// Released gives the conformance suite the laws of the first release.
var Released = laws

// FoundTails returns the tails of a law as they are found from its Transform alone.
func FoundTails(law Law) interface {
	Tail(a, b, rivals float64) marginal.Tail
} {
	return newRays(law, law.Shape(), deepRays)
}
