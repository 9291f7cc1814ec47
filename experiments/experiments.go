// Package experiments lists the studies and the claims. It and the packages below it are pure
// computation: they know nothing of files, TOML, workers or drawing.
package experiments

import (
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/es"
	"esrepro/experiments/hessian"
	"esrepro/experiments/papers/chotard2014"
	"esrepro/experiments/papers/followup"
	"esrepro/experiments/papers/shir2016"
	"esrepro/experiments/study"
)

// Studies are all the studies that a config may name.
var Studies = slices.Concat[[]*study.Study](es.Studies, hessian.Studies)

// Parts are the parts of the report, with their claims in order.
var Parts = []claim.Part{chotard2014.Part, shir2016.Part, followup.Part}
