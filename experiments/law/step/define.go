package step

import (
	"fmt"
	"slices"

	"esrepro/experiments/param"
)

// defined holds the laws that a program has added, by their names in a config.
var defined = map[string]Law{}

// Define adds a law to Key, so that a config can name it. A study keeps the Key that it was declared with, so
// programs call es.DefineLaw instead. It panics on the name of a built-in form, and must not run beside anything else.
func Define(name, help string, law Law) {
	forms := Key.Type.(param.Variant).Forms
	if defined[name] != nil {
		defined[name] = law
		return
	}
	if slices.ContainsFunc(forms, func(f param.Form) bool { return f.Name == name }) {
		panic(fmt.Sprintf("step: there is a law named %q already", name))
	}
	defined[name] = law
	asGiven := func(t param.Table) (param.Table, error) { return t, nil }
	own := variant([]param.Form{{Name: name, Help: help, Resolve: asGiven}})
	own.Forms = slices.Concat(forms, own.Forms)
	Key.Type = own
}
