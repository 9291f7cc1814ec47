//go:build !(goexperiment.simd && go1.27)

package vector

// Without package simd, the plain loops do all the work and no twin is ever called.
const wide = false

// Path names the loops in use.
func Path() string { return "plain" }

func wideBits(*Xoshiro, []uint64)                                    {}
func wideMul([]float64, []float64, []float64)                        {}
func wideScale([]float64, float64, []float64)                        {}
func wideAddMoments([]float64, []float64, []float64)                 {}
func wideCombine([]float64, float64, []float64, float64, []float64)  {}
func wideSum(*partial, []float64)                                    {}
func wideDot(*partial, []float64, []float64)                         {}
func wideGram(*gramTile, [][]float64, [][]float64, int)              {}
func wideLog([]float64, []float64, form) bool                        { return false }
func wideExp([]float64, []float64, form)                             {}
func widePolar([]float64, []float64, []uint64, []uint64)             {}
func wideAddSquares([]float64, float64, []float64, float64, float64) {}
func wideSpots([]uint64, []uint64, []float64, int)                   {}
func wideBest([]Child, []uint64, []uint64, []uint64, []uint64, int)  {}
func wideColumns([]float64, []Child, uint64)                         {}

func wideRetract(_, _, _, _ []float64, _, _, _ float64) {}
func wideShorten(_, _, _, _, _ []float64)               {}
func wideSortKeys([]uint64, []float64, uint64, uint64)  {}
func wideExchange([]uint64, int, []Comparator)          {}

func wideCis(_, _, _ []float64)                             {}
func wideNormAndArg(_, _ []float64)                         {}
func wideTurn(_, _, _ []float64, _ float64, _, _ []float64) {}

func wideLogUniforms([]float64, []uint64)              {}
func wideWindow(_, _ []float64, _, _, _, _, _ float64) {}

func wideLeaders(_, _, _ []uint64, _ int)                 {}
func wideChallenge(_, _, _, _, _ []uint64, _ int)         {}
func wideTailsIn(_ []float64, _, _ []uint64, _, _ uint64) {}
func wideRamp([]uint64, []float64, *[2]LogRamp)           {}

func widePieces(*Pieces, []float64, []float64) int { return 0 }
