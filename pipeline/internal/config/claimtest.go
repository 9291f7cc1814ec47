package config

import (
	"slices"

	"esrepro/experiments/claim"
	"esrepro/experiments/formula"
	"esrepro/experiments/param"
)

// defaultDetects is the deviation that must have shown for an equality that allows none to be supported.
const defaultDetects = 0.05

var (
	// testKeys stand in a [[claim.test]] table or, for a single test, in the claim itself.
	testKeys = []string{
		"holds", "agree", "what", "within", "detects", "scale", "along", "decisive", "optional", "required", "noiseless",
		"ours", "witness",
	}
	share       = param.Real{Max: 1e6}
	testOptions = []param.Key{
		{Name: "within", Type: share, Default: param.Number(0)},
		{Name: "detects", Type: share, Default: param.Number(0)},
		{Name: "optional", Type: param.Flag{}, Default: param.Bool(false)},
		{Name: "required", Type: param.Flag{}, Default: param.Bool(false)},
		{Name: "noiseless", Type: param.Flag{}, Default: param.Bool(false)},
		{Name: "ours", Type: param.Flag{}, Default: param.Bool(false)},
	}
)

// tests reads the test in a claim's own keys, and those of its [[claim.test]] tables.
func (at place) tests(given table) (tests []claim.Test) {
	own := slices.DeleteFunc(slices.Clone(given), func(e entry) bool { return !slices.Contains(testKeys, e.name) })
	tables := at.key("test").tables(given.get("test"), "[[claim.test]]")
	if len(own) > 0 || tables == nil {
		tests = at.test(own)
	}
	for _, t := range tables {
		if keys, known := at.key("test").known(t, "a test", append([]string{"study", "where"}, testKeys...)); known {
			tests = append(tests, at.key("test").test(keys)...)
		}
	}
	return tests
}

// test reads one table, which gives a test for each of its comparisons.
func (at place) test(given table) (tests []claim.Test) {
	p, _ := at.options(testOptions, given)
	t := claim.Test{
		What:     at.key("what").text(given.get("what")),
		Where:    at.key("where").formulaList(given.get("where")),
		Scale:    at.key("scale").oneFormula(given.get("scale")),
		Decisive: at.key("decisive").oneFormula(given.get("decisive")),
		Within:   p.Float("within"), Detects: p.Float("detects"),
		Optional: p.Bool(
			"optional",
		), Required: p.Bool("required"), Noiseless: p.Bool("noiseless"), Ours: p.Bool("ours"),
	}
	if raw := given.get("study"); raw != nil {
		if s := at.key("study").study(raw); s != nil {
			t.Study = s.Name
		}
	}
	for _, key := range at.key("along").nameList(given.get("along")) {
		t.Along = append(t.Along, key.Name)
	}
	var err error
	if t.Witness, err = claim.ParseTemplate(at.key("witness").text(given.get("witness"))); err != nil {
		at.key("witness").blame(err)
	}

	if len(oneOrMore(given.get("holds")))+len(oneOrMore(given.get("agree"))) == 0 {
		at.key("holds").fail(`missing; give a comparison such as "rate > 0"`)
	}
	for _, n := range at.key("holds").formulaList(given.get("holds")) {
		more, err := t.Sides(n)
		if tests = append(tests, more...); err != nil {
			at.key("holds").blame(err)
		}
	}
	for _, t.Left = range at.key("agree").nameList(given.get("agree")) {
		t.Relation = claim.Agree
		tests = append(tests, t)
	}
	for i, t := range tests {
		if (t.Relation == claim.Equal || t.Relation == claim.Agree) && t.Within == 0 && given.get("detects") == nil {
			tests[i].Detects = defaultDetects
		}
	}
	return tests
}

// nameList reads a name, or a list of them.
func (at place) nameList(raw any) []*formula.Node {
	return slices.DeleteFunc(at.formulaList(raw), func(n *formula.Node) bool {
		if n.Kind != formula.Name {
			at.refuse(n.String(), "a name")
		}
		return n.Kind != formula.Name
	})
}
