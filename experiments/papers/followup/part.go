// Package followup holds the statements that go past the two papers.
package followup

import (
	_ "embed"

	"esrepro/experiments/claim"
)

//go:embed claims.toml
var claims string

// Part holds the claims, in the order of the report.
var Part = claim.Part{TOML: claims}
