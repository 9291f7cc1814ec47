package chain_test

import (
	"context"
	"fmt"

	"esrepro/experiments/es/sim/chain"
	"esrepro/experiments/es/strategy"
	"esrepro/experiments/law/step"
	"esrepro/experiments/model"
)

func ExampleFor() {
	sim := chain.For(step.Standard, strategy.Paper(7), 0.3, 1)
	chunk := model.Chunk{Samples: sim.Chunking().Size(16)}
	stats, _ := sim.Simulate(context.Background(), chunk)
	fmt.Printf("%.2f\n", sim.Reduce(stats, chunk.Samples).Quantity("rate").Value)
	// Output: 0.23
}
