package sheet

import (
	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
)

// RouteName returns the word for a study's numbers by a route. Estimates from a user's data are not simulated.
func RouteName(s *study.Study, route exhibit.Route) string {
	if s.FromData && route == exhibit.Simulated {
		return "estimated"
	}
	return string(route)
}
