//go:build !(goexperiment.simd && go1.27)

package vector

func wideAddRows(*Block, []float64, []Block)                                {}
func wideScatter([]Block, []int32, float64, []Block)                        {}
func wideScatterProducts([]Block, []int32, []float64, int, *Block, []Block) {}
func wideLagrange(*Block, *Block, *Block, *Block)                           {}
func wideAddCofactors([]Block, []Block, []float64, *Block, *Block)          {}
