// Package shir2016 holds the statements of the paper on learning the Hessian.
package shir2016

import (
	_ "embed"

	"esrepro/experiments/claim"
)

//go:embed claims.toml
var claims string

// Part holds the claims, in the order of the report.
var Part = claim.Part{TOML: claims}
