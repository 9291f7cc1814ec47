package config

import (
	"slices"
	"strings"

	"esrepro/experiments/claim"
	"esrepro/experiments/study"
)

// A Catalogue is what a config may name.
type Catalogue struct {
	Studies []*study.Study
	Parts   []claim.Part
}

// Claims returns every claim, in the order of the report.
func (c Catalogue) Claims() []*claim.Claim {
	var claims []*claim.Claim
	for _, part := range c.Parts {
		claims = append(claims, part.Claims...)
	}
	return claims
}

// Claim returns the claim with an id in any letter case, or nil.
func (c Catalogue) Claim(id string) *claim.Claim {
	for _, cl := range c.Claims() {
		if strings.EqualFold(cl.ID, id) {
			return cl
		}
	}
	return nil
}

// ClaimsOn returns the ids of the claims that a study's experiments may list.
func (c Catalogue) ClaimsOn(s *study.Study) []string {
	var ids []string
	for _, cl := range c.Claims() {
		if cl.Studies == nil || slices.Contains(cl.Studies, s.Name) {
			ids = append(ids, cl.ID)
		}
	}
	return ids
}
