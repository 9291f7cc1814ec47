// Package es declares the studies of the ES under a linear constraint. The packages under sim
// simulate them, and those under exact compute their exact values.
package es

import "esrepro/experiments/study"

// Studies are the studies of the ES.
var Studies = []*study.Study{Chain, Copula, Density, Generation, Path, Relaxation, Replicates, Adaptive}
