package derive_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"esrepro/experiments/model"
	"esrepro/pipeline/studytest"
)

var (
	leaves = strings.Fields("level square cube never a n noise noise.by positive power_k power_i weight_k power_2 k i " +
		"samples seed 0 2 -1 inf 'centred' g h_k h_1")
	// Each # stands for a formula.
	shapes = []string{
		"(#) + (#)", "(#)*(#)", "(#)/(#)", "(#)^(#)", "(#) < (#)", "(#) == (#)", "(#) and (#)", "not (#)", "if(#, #, #)",
		"log(#)", "floor(#)", "max(#, #)", "gamma(#)", "exact(#)", "stderr(#)", "exists(#)", "at(#, a = #)", "at(#, k = #)",
		"at(#, noise = {law = 'shifted', by = #})", "at(#, noise = [#])", "at(#, experiment = 'base')", "at(#, seed = #)",
		"max(#, over = a)", "sum(#, over = k)", "argmin(#, over = k, where = #)", "crossing(#, over = a, where = #)",
		"previous(#, over = k)", "next(#, over = a)", "slope(#, #, over = a)", "last(#, over = [i, k])", "all(#, over = noise)",
	}
)

func randomFormula(t *rapid.T, depth int) string {
	if depth == 0 || rapid.IntRange(0, 4).Draw(t, "leaf") == 0 {
		return rapid.SampledFrom(leaves).Draw(t, "name")
	}
	text := rapid.SampledFrom(shapes).Draw(t, "shape")
	for strings.Contains(text, "#") {
		text = strings.Replace(text, "#", randomFormula(t, depth-1), 1)
	}
	return text
}

// Any formula is refused or gives rows, in which an exact value comes with its error.
func TestAnyFormulaEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		keys := "a = [0, 1, 2]\nnoise = ['centred', { law = 'shifted', by = 1 }]\nsamples = 400\n" +
			"derived.g = 'level - 1'\nderived.h_k = 'power_k - level'\n"
		name := rapid.SampledFrom([]string{"f", "f_k"}).Draw(t, "derived")
		experiments, err := studytest.Config(fmt.Sprintf("%s%sderived.%s = %q%s", head, keys, name, randomFormula(t, 3), base), draws)
		if err != nil {
			return
		}
		if err := studytest.Evaluate(t.Context(), studytest.Calculator{}, experiments[0]); err != nil {
			t.Fatal(err)
		}
		for _, c := range experiments[0].Cells {
			for _, r := range draws.Rows(c) {
				if model.Exists(r.Exact) && !(r.ExactError >= 0) && r.Note == "" {
					t.Errorf("%s: %+v", c.Label(), r)
				}
			}
		}
	})
}
