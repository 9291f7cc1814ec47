package claim

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/agreement"
	"esrepro/experiments/exhibit"
	"esrepro/experiments/model"
	"esrepro/experiments/study"
)

// verdict judges the comparisons. A claim is refuted if one fails, and supported if all hold.
func (t *trial) verdict(ctx context.Context) (Finding, error) {
	all, z := t.comparisons, agreement.Threshold(len(t.comparisons))
	count := map[Outcome]int{}
	for i := range all {
		all[i].judge(z)
		count[all[i].Outcome]++
	}
	slices.SortStableFunc(all, func(a, b Comparison) int {
		return cmp.Or(
			slices.Index(byWeight, a.Outcome)-slices.Index(byWeight, b.Outcome),
			cmp.Compare(b.Margin, a.Margin),
		)
	})
	f := Finding{Verdict: Inconclusive, Comparisons: all, Values: t.values}

	var err error
	total := exhibit.Count(len(all), "comparison")
	switch {
	case t.cells == 0:
		f.Evidence = "No experiment that is up to date lists this claim."
	case t.met == nil:
		f.Evidence = "No cell meets the hypotheses."
	case len(all) == 0:
		f.Evidence = "There is nothing to compare."
	case count[Fails] > 0:
		f.Verdict = Refuted
		err = t.witness(ctx, &f)
		f.Evidence = fmt.Sprintf("%s It is contradicted in %d of %s.", f.Witness, count[Fails], total)
	case count[Holds] < len(all):
		f.Witness = all[0].sentence()
		f.Evidence = fmt.Sprintf("It is left open in %d of %s. %s", len(all)-count[Holds], total, f.Witness)
	case t.lacksRequired() != nil:
		f.Evidence = fmt.Sprintf(
			"Nothing contradicts it, but no cell lets us test that %s.",
			t.lacksRequired().Formula(),
		)
	case len(all) == 1:
		f.Verdict, f.Witness = Supported, all[0].sentence()
		f.Evidence = f.Witness
	default:
		f.Verdict, f.Witness = Supported, all[0].sentence()
		f.Evidence = fmt.Sprintf("It holds in all %s. The closest call, given its errors: f%s", total, strings.TrimPrefix(f.Witness, "F"))
	}
	f.Evidence = strings.Join(append([]string{f.Evidence}, t.leftOut()...), " ")
	return f, err
}

// lacksRequired returns a required test if none of those has a comparison.
func (t *trial) lacksRequired() *Test {
	i := slices.IndexFunc(t.Tests, func(test Test) bool { return test.Required })
	if i < 0 || slices.ContainsFunc(t.comparisons, func(c Comparison) bool { return c.Test.Required }) {
		return nil
	}
	return &t.Tests[i]
}

// witness words the first comparison: by its test's template if all of that one's numbers exist.
func (t *trial) witness(ctx context.Context, f *Finding) error {
	c := f.Comparisons[0]
	f.Witness = c.sentence()
	var values []Value
	for _, n := range c.Test.Witness.formulas() {
		rows, err := t.Rows(ctx, c.experiment, c.index.put(n))
		if err != nil || !model.Exists(best(rows[c.position])) {
			return err
		}
		values = append(values, valueOf(c.experiment, c.position, n.String(), rows[c.position]))
	}
	if c.Test.Witness != nil {
		f.Witness, f.Values = c.Test.Witness.fill(c, values), append(values, f.Values...)
	}
	return nil
}

// leftOut accounts for every cell and point that has no comparison.
func (t *trial) leftOut() (sentences []string) {
	var excluded int
	for _, group := range study.GroupBy(t.outside, func(x exclusion) string { return fmt.Sprint(x.hypothesis, x.unknown) }) {
		switch x, cells := group[0], exhibit.Count(len(group), "cell"); {
		case x.unknown:
			sentences = append(
				sentences,
				fmt.Sprintf("For %s we cannot tell whether “%s” holds%s.", cells, x.hypothesis, because(x.why)),
			)
		case t.met == nil:
			sentences = append(sentences, fmt.Sprintf("“%s” is false in %s.", x.hypothesis, cells))
		default:
			excluded += len(group)
		}
	}
	if excluded > 0 {
		sentences = append(sentences, fmt.Sprintf("The hypotheses exclude %d of the %d cells.", excluded, t.cells))
	}
	if t.idle != nil {
		sentences = append(sentences, fmt.Sprintf("No test applies to %s within the hypotheses, such as %s.",
			exhibit.Count(len(t.idle), "cell"), t.idle[0].Label()))
	}
	if t.barless > 0 {
		sentences = append(
			sentences,
			fmt.Sprintf("Too few samples reach %s for an error bar.", exhibit.Count(t.barless, "curve point")),
		)
	}
	return sentences
}

func because(note string) string {
	if note == "" {
		return ""
	}
	return " (" + note + ")"
}
