//go:build goexperiment.simd && go1.27 && !amd64

package vector

func supported() bool { return true }

func leave() {}

func widePieces(*Pieces, []float64, []float64) int { return 0 }
