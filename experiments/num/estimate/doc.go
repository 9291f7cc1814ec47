// Package estimate turns draws into statistics that add over chunks, and those into estimates
// with standard errors.
package estimate
