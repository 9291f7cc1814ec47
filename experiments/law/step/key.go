package step

import (
	"esrepro/experiments/param"
)

// Key declares `steps`. Equal laws resolve to one spelling.
var Key = param.Key{
	Name: "steps", Symbol: "steps", Help: "law of a random step",
	Type:    param.Variant{Tag: "law", Forms: []param.Form{normalForm, studentForm, joinedForm}},
	Default: standardNormal, SeedsAtDefault: true,
}

// New returns the law that a resolved value of Key describes: a Normal, a Student or a Joined.
// These are comparable. It is cheap, since tables are built on first use and shared.
func New(t param.Table) Law {
	switch t.Text("law") {
	case studentForm.Name:
		return Student{t.Float("nu")}
	case joinedForm.Name:
		return newJoined(t)
	default:
		c := t.Matrix("covariance")
		return Normal{c[0][0], c[0][1], c[1][1]}
	}
}
