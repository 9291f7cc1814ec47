// Package chotard2014 holds the statements of the paper on the (1,λ)-ES under a linear constraint.
package chotard2014

import (
	_ "embed"

	"esrepro/experiments/claim"
)

//go:embed claims.toml
var claims string

// Part holds the claims, in the order of the report.
var Part = claim.Part{TOML: claims}
