package view

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"esrepro/experiments/derive"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/pipeline/studytest"
	"esrepro/report/internal/figure"
	"esrepro/report/internal/fixture"
)

// Whatever the config accepts is built, refined and drawn, and shows something or says why not.
func TestAnyDeclarationIsDrawn(t *testing.T) {
	sweeps := rapid.SampledFrom([]string{
		"", "a = [1, 2, 3]", "a = [0, 1e-300, 1e300]\nb = [1, 2]", "a = [1, 1.0000000000000002]\nn = [1, 4]",
		"a = [-1, 5]\nb = [1, 2, 4]\nlaw = ['plain', { name = 'heavy', nu = [3, 5] }]", "a = [1, 2]\nb = '2 * a'\nseed = [1, 2]",
	})
	choices := map[string][]string{
		"x": {"'a'", "'law'", "'law.nu'", "'cost'", "'k'", "'variance_k'", "'1/0'"}, "y": {"'b'", "'a'", "'law'"},
		"quantity": {"'rate'", "'variance_k'", "'regime'", "['cost', 'log(a)']", "'max(rate, over = a)'"},
		"curve":    {"'density'", "'draws'"}, "series": {"'b'", "'law'"}, "where": {"'a > 1'", "'false'"},
		"mark": {"'bars'", "'dots'", "'line'"}, "formula": {"'1/x'"}, "hline": {"'rate'"}, "contour": {"2"},
		"show": {"'published'", "'simulated'"}, "label": {"'l'", "['p', 'q']"},
	}
	axes := rapid.SampledFrom([]string{"", "panel = 'b'", "xscale = 'log'\nyscale = 'log'", "residuals = true", "xlim = [7, 8]"})
	rapid.Check(t, func(r *rapid.T) {
		layer := func(name string) (text string) {
			key := rapid.SampledFrom(slices.Sorted(maps.Keys(choices)))
			for _, key := range rapid.SliceOfNDistinct(key, 0, 3, rapid.ID).Draw(r, name) {
				text += key + " = " + rapid.SampledFrom(choices[key]).Draw(r, key) + "\n"
			}
			return text
		}
		keys := sweeps.Draw(r, "sweeps") + "\n[experiment.figure]\n" + layer("figure") + axes.Draw(r, "axes")
		if rapid.Bool().Draw(r, "layered") {
			keys += "\n[[experiment.figure.layer]]\n" + layer("layer")
		}
		if _, err := studytest.Read(fixture.Study, keys); err != nil {
			return
		}
		e := fixture.Experiment(t, "e", keys)
		v := derive.Evaluator{Calculator: studytest.Calculator{}, Experiments: []*study.Experiment{e}}
		built, err := Build(t.Context(), v, e.Figure)
		if err != nil {
			r.Fatalf("%s\n%v", keys, err)
		}
		f, err := built.Refined(t.Context())
		if err == nil {
			_, err = figure.Draw(f, "svg")
		}
		shows := slices.ContainsFunc(f.Panels, func(p exhibit.Panel) bool { return p.Series != nil || p.Heat != nil })
		if err != nil || !shows && f.Omitted == nil {
			r.Fatalf("%s\nis blank without a word (error: %v)", keys, err)
		}
	})
}
