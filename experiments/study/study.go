// Package study describes a study, and an experiment: a study's cells with their results.
package study

import (
	"context"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/param"
)

// A Study ties a set of keys to the two routes that compute a cell.
//
// The cache fingerprints each route by the package that defines its function, with all that this
// package imports. So keep Simulator and Exact apart from figures and claims.
type Study struct {
	Name string
	Help string // one line; says what `samples` counts
	Keys []param.Key
	// Resolve, if set, is called for every cell, and so must be quick.
	Resolve param.Resolver

	// Simulator is nil for a study that has exact values only.
	Simulator func(param.Table) (model.Simulator, error)
	// Exact is nil for a study that has none. A value out of reach is a model.Missing, not an error.
	Exact func(context.Context, param.Table) (model.Result, error)
	// ExactOnly, if set, serves in place of Exact when only some quantities and no curves are wanted.
	// It suits a study where that saves much time, and may return more than it was asked for.
	ExactOnly func(ctx context.Context, p param.Table, quantities []string) (model.Result, error)
	// FromData says that Exact reads data, so that what it returns are estimates with standard errors.
	FromData bool
	Command  *Command // may be nil

	// Subject, if set, names what several keys pick together, such as "Joe(2)". A witness shows it in their place.
	Subject func(param.Table) (name string, keys []string)

	Quantities []Quantity // in the order of the summary's rows
	Facts      []Fact
	Curves     []Curve
	Figure     exhibit.View // what an experiment's `figure` table starts from
}

// Identity returns the text that names a cell of the study in the cache, and seeds its random streams.
func (s *Study) Identity(p param.Table) string { return param.Identity(s.Keys, p) }

// Family returns the name up to its first dot. Studies of one family are taken to share their numerics.
func (s *Study) Family() string {
	family, _, _ := strings.Cut(s.Name, ".")
	return family
}

// A Quantity declares a row of the summary. In its name, the suffixes _i, _j and _k stand for
// indices: "covariance_i_j" declares covariance_1_2.
type Quantity struct {
	Name   string
	Symbol string // as on an axis, in Unicode
	Help   string
	Main   bool // `precision` applies to it
}

// A Fact is something that a cell's parameters alone decide, such as whether its law is symmetric. Formulas and
// filters can name it. Its name may have indices as a Quantity's does.
type Fact struct {
	Name   string
	Symbol string // may be empty
	Help   string
	// Value returns a param.Number, which may be infinite, a param.Bool or a param.Text, or nil where the fact
	// is not known. For a name with one index it returns a vector, and with two a matrix. It must be quick.
	Value func(param.Table) param.Value
}

// A Curve declares a curve. Its name may have indices as a Quantity's does.
type Curve struct {
	Name           string
	Help           string
	XLabel, YLabel string
	Mark           exhibit.Mark // for the simulated points; exact ones are a line
	LogX, LogY     bool
	// Disjoint says that the points are bins of independent draws, so that no two are positively correlated.
	Disjoint bool
}

// Declares reports whether a declared name, such as "variance_k", covers a name, such as "variance_2".
func Declares(declared, name string) bool {
	for declared != name {
		d, n := strings.LastIndexByte(declared, '_'), strings.LastIndexByte(name, '_')
		if d < 0 || n < 0 {
			return false
		}
		letter, digits := declared[d+1:], name[n+1:]
		if letter != "i" && letter != "j" && letter != "k" || digits == "" || strings.Trim(digits, "0123456789") != "" {
			return false
		}
		declared, name = declared[:d], name[:n]
	}
	return true
}
