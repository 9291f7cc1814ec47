// Package param declares the keys of a study and holds their values. Validation, `esrepro list`
// and the key reference in the manual all come from these declarations.
package param

import (
	"fmt"
	"math"
	"slices"
)

// A Key declares one parameter. It is required unless it has a Default or says what Absent means.
type Key struct {
	Name    string
	Symbol  string // as on an axis: "λ"
	Help    string // one line
	Type    Type
	Default Value  // in its resolved form
	Absent  string // describes a default that depends on other keys, which a Resolve function applies

	// Titles name some values of a Choice for readers, each with a place for its parameter: "Clayton(p)".
	Titles map[string]string
	// Phrase is a format that makes words of a label that does not show the key: "%s steps".
	Phrase string
	// Quiet says that the key picks a method or further output, and no other problem. Labels name it only if it is swept.
	Quiet bool
	// SeedsAtDefault keeps the key in a cell's Identity at its Default too, as results format 1 did.
	// A new key leaves it false.
	SeedsAtDefault bool
}

// A Type is a Real, Integer, Flag, Choice, Vector, Matrix, MatrixFile, DataFile, Columns, Formula, List or Variant.
type Type interface{ isType() }

// Real is a finite Number in a range. An infinite bound is no bound.
type Real struct {
	Min, Max         float64
	OpenMin, OpenMax bool
	Angle            bool // in radians, so that a value in degrees can be recognised
}

// Integer is a whole Number from Min to Max.
type Integer struct{ Min, Max float64 }

// Flag is a Bool.
type Flag struct{}

// Choice is one of some Texts.
type Choice []string

// Vector is an Array of 1 to MaxLen entries, or a Text that is one of Names.
type Vector struct {
	Entries Real
	MaxLen  int
	Names   Choice // of the usual vectors, if there are any
}

// Matrix is a square Array of order 1 to MaxOrder.
type Matrix struct{ MaxOrder int }

// MatrixFile is a Matrix given by the name of a file.
type MatrixFile Matrix

// Formula is a Text in the language of package formula, in its one spelling. Within a Form, each name
// that it reads, other than its Variables, is a further key of the form: a number, which may sweep.
type Formula struct{ Variables []string }

// List is a Tuple of 2 to MaxLen values of one type.
type List struct {
	Of     Type
	MaxLen int
}

// Variant is a Table in one of several forms.
//
// With a Tag, that key holds the form's name: { law = "student", nu = 3 }, and the bare name
// "normal" is short for { law = "normal" }. Without one, a form is recognised by the key that
// bears its name, { eigenvalues = [1, 2] }, and a bare text is short for the Shorthand form:
// "H-1" for { name = "H-1" }.
type Variant struct {
	Tag       string
	Shorthand string
	Forms     []Form
	// Label, if set, names a resolved value for a reader: "Clayton(2), normal × Laplace".
	Label func(Table) string
}

// A Form is one shape of a Variant.
type Form struct {
	Name  string
	Title string // as in Key.Titles; may be empty
	Help  string
	Keys  []Key // without the tag
	// Resolve, if set, is called once for each distinct value, however many cells share it.
	Resolve Resolver
}

// Reading returns the form with a key for each of the names, which its formulas read, that has none yet.
func (f Form) Reading(names ...string) Form {
	f.Keys = slices.Clone(f.Keys)
	for _, name := range names {
		if !slices.ContainsFunc(f.Keys, func(k Key) bool { return k.Name == name }) {
			f.Keys = append(f.Keys, Key{
				Name: name, Symbol: name, Help: "a parameter of the formula",
				Type: Real{Min: math.Inf(-1), Max: math.Inf(1)}, Absent: "none",
			})
		}
	}
	return f
}

// For returns the form with a key for each parameter of a formula in one of its values.
func (f Form) For(t Table) Form {
	var names []string
	for _, field := range t {
		if _, number := field.Value.(Number); number {
			names = append(names, field.Name)
		}
	}
	return f.Reading(names...)
}

// A Resolver takes a table whose keys are each valid, with defaults filled in. It checks what
// spans several keys, and returns the one spelling that all equal tables share.
type Resolver func(Table) (Table, error)

// An Error blames one key of the table given to a Resolver.
type Error struct{ Key, Problem string }

func (e *Error) Error() string { return e.Key + ": " + e.Problem }

// Errorf returns an *Error.
func Errorf(key, format string, args ...any) error {
	return &Error{key, fmt.Sprintf(format, args...)}
}

func (Real) isType()       {}
func (Integer) isType()    {}
func (Flag) isType()       {}
func (Choice) isType()     {}
func (Vector) isType()     {}
func (Matrix) isType()     {}
func (MatrixFile) isType() {}
func (Formula) isType()    {}
func (List) isType()       {}
func (Variant) isType()    {}
