// Package square places the square over which both routes of es.copula average the density.
package square

// Side is the side of the square over which local_density averages.
const Side = 0.1

// Span returns the extent of that square in one coordinate: around u, but clear of 0 and 1, where
// the density may be infinite.
func Span(u float64) (from, to float64) {
	const margin = 0.01
	from = min(max(u-Side/2, margin), 1-margin-Side)
	return from, from + Side
}
