// Package hessian declares the studies of how an ES learns a Hessian. The packages under sim
// simulate them, and package exact computes their exact values.
package hessian

import "esrepro/experiments/study"

// Studies are the studies of the Hessian.
var Studies = []*study.Study{Winners, CDF, Approximation, Population, Recovery, Log}
