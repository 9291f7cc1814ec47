package study

import "context"

// A Calculator computes the further cells that a formula, a check or a figure needs. The pipeline's
// caches them, runs them in parallel, and stops when the context ends. It is safe for concurrent use.
type Calculator interface {
	// Compute fills in the results of the experiments' cells. The experiments need not be in the config.
	Compute(ctx context.Context, experiments ...*Experiment) error
}
