package es

import (
	"slices"

	"esrepro/experiments/law/step"
	"esrepro/experiments/param"
)

// DefineLaw lets a config name a law of one's own, as steps = name, in every study of the ES. Call it before
// any config is read. It panics on the name of a built-in form.
func DefineLaw(name, help string, law step.Law) {
	step.Define(name, help, law)
	for _, s := range Studies {
		if i := slices.IndexFunc(s.Keys, func(k param.Key) bool { return k.Name == step.Key.Name }); i >= 0 {
			s.Keys[i] = step.Key
		}
	}
}
