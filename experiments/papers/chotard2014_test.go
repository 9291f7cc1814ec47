package papers_test

import "testing"

func TestLemmas1And2(t *testing.T) {
	t.Parallel()
	const keys = "lambda = 3; theta = 'pi/4'; delta = 0.5; steps = { law = 'normal', covariance = [[2, 1], [1, 2]] };"
	try(t, "es.generation", keys,
		trial{"es.lemma1 es.lemma2", nil, yes, ""},
		trial{"es.lemma1 es.lemma2", simulated.Times("selected_y", 1.1), open, disagree},
		trial{"es.lemma2", simulated.Times("finite_selected_y", 1.1), no, ""})
	try(t, "es.generation", keys+"samples = 1", trial{"es.lemma1 es.lemma2", nil, open, few})
	try(
		t,
		"es.generation",
		"steps = { law = 'student', nu = 3 }; lambda = 2; theta = 0.4; delta = 0; samples = 1; exact = false",
		trial{"es.lemma2", nil, open, outside},
	)
}

func TestProposition1(t *testing.T) {
	t.Parallel()
	trials := []trial{
		{"es.prop1", nil, yes, ""},
		{"es.prop1", simulated.Plus("residual", 1e-9), no, "our own criterion"},
	}
	for _, contrast := range []string{"level", "spread", "history", "time", "position"} {
		trials = append(trials, trial{"es.prop1", simulated.Plus("contrast_"+contrast, 0.06), no, contrast})
	}
	try(
		t,
		"es.path",
		usual+"sigma = 0.1; dimension = 3; samples = 6e4; steps = ['normal', { law = 'student', nu = 0.1 }]",
		trials...)
	try(t, "es.path", usual+"samples = 100", trial{"es.prop1", nil, open, few})
}

func TestProposition2(t *testing.T) {
	t.Parallel()
	const (
		ergodic, printed, corrected = "es.prop2.ergodic ", "es.prop2.geometric ", "es.prop2.geometric.corrected "
		heavy                       = "steps = { law = 'copula', family = 'independence', marginals = ['normal', 'left-heavy'] };"
		steep                       = "steps = { law = 'copula', family = 'independence', marginals = ['left-heavy', 'normal'] };"
	)
	stuck := func(share float64) float64 { return 0.1 + 0.9*share } // a tenth of the chains never come back
	try(t, "es.relaxation", usual+"start = [0, 10]; generations = 50; samples = 2e4",
		trial{ergodic + printed + corrected, nil, yes, ""},
		trial{ergodic, two.Plant("tail", stuck), no, ""},
		trial{ergodic + corrected, simulated.Plant("tail", stuck), open, disagree},
		trial{printed + corrected, exact.Plus("gap_slowing", 10), no, ""})
	try(t, "es.relaxation", usual+"samples = 1", trial{ergodic + corrected, nil, open, ""})
	try(t, "es.relaxation", usual+"start = 20; generations = 5; samples = 1e4",
		trial{ergodic, nil, open, "No test applies"}, trial{corrected, nil, yes, ""})
	for study, keys := range map[string]string{"es.relaxation": "generations = 200; samples = 2e4", "es.chain": "samples = 2e5"} {
		try(
			t,
			study,
			usual+heavy+keys,
			trial{ergodic, nil, yes, ""},
			trial{printed, nil, no, "power of d"},
			trial{corrected, nil, open, outside},
		)
	}
	try(t, "es.chain", usual+steep+"samples = 2e4", trial{printed, nil, open, "cannot be compared"})
}

func TestPositiveRates(t *testing.T) {
	t.Parallel()
	const signs = "es.prop3.sign es.prop3.sign.proof es.prop4 "
	try(t, "es.chain", "lambda = 5; theta = [0.3, 1]; sigma = 2",
		trial{signs + "es.prop3.rate", nil, yes, ""},
		trial{signs, two.Plus("rate", -0.5), no, ""},
		trial{signs + "es.prop3.rate", simulated.Plus("rate", -0.5), open, disagree},
		trial{signs + "es.prop3.rate", exact.Plus("rate", -0.5), open, disagree})
	try(
		t,
		"es.chain",
		"lambda = 2; theta = 0.001; samples = 1; exact = false",
		trial{signs + "es.prop3.rate", nil, open, ""},
	)
	try(
		t,
		"es.chain",
		clayton2+"lambda = 2; theta = [0.1, 0.25, 0.4]",
		trial{
			"es.prop3.sign.proof",
			nil,
			no,
			"goes backwards",
		},
		trial{"es.prop3.sign", nil, yes, ""},
		trial{"es.prop4", nil, open, outside},
	)
}

func TestOnlyThePapersAlgorithmAndLawsCount(t *testing.T) {
	t.Parallel()
	const all = "es.prop2.ergodic es.prop2.geometric es.prop3.rate es.prop3.sign es.lemma3 es.prop4 es.prop5"
	for _, key := range []string{"mu = 2", "handling = 'project'", "elitist = true"} {
		try(t, "es.chain", usual+"samples = 1; exact = false;"+key, trial{all, nil, open, outside})
	}
	try(t, "es.chain", usual+"samples = 1; exact = false; steps = { law = 'normal', mean = [-2, 0] }",
		trial{"es.lemma3 es.prop4 es.prop5", nil, open, outside})
	try(t, "es.chain", "lambda = 20; theta = 0.1; samples = 1; exact = false;"+
		"steps = { law = 'copula', family = 'frank', parameter = -3, marginals = ['normal', { law = 'student', nu = 5 }] }",
		trial{"es.prop3.rate", nil, open, "condition_16"})
}

func TestLemma3(t *testing.T) {
	t.Parallel()
	const printed, corrected = "es.lemma3 ", "es.lemma3.corrected "
	try(t, "es.chain", usual+"steps = { law = 'normal', covariance = [[4, 0], [0, 1]] }",
		trial{printed, nil, no, "a rate of 1.9419, but the strategy's rate is 0.69742"},
		trial{corrected, nil, yes, ""},
		trial{corrected, two.Plus("rate", 0.1), no, ""},
		trial{corrected, two.Plus("mean_delta", 0.1), no, ""},
		trial{printed + corrected, exact.Times("rate", 1.05), open, disagree})
	try(
		t,
		"es.chain",
		usual+"exact = false; steps = { law = 'normal', covariance = [[1, 0.5, 0.3], [0.5, 2, 0], [0.3, 0, 1]] }",
		trial{printed, nil, no, ""},
		trial{corrected, nil, yes, ""},
	)
	try(t, "es.chain", usual+"steps = { law = 'normal', covariance = [[9, 0], [0, 9]] }",
		trial{printed + corrected, nil, yes, ""}, trial{printed, two.Plus("rate", 0.1), no, ""})
}

func TestProposition5(t *testing.T) {
	t.Parallel()
	const (
		printed, corrected = "es.prop5 ", "es.prop5.corrected "
		keys               = "steps = { law = 'normal', covariance = [[1, -0.8], [-0.8, 1]] }; lambda = 5;"
	)
	try(t, "es.chain", keys+"theta = [0.5, 1.2]",
		trial{printed, nil, no, "leaves the constraint for good"},
		trial{corrected, nil, yes, ""},
		trial{corrected, where("theta", 0.5, two.Plus("delta_rate", 0.4)), no, ""},
		trial{corrected, where("theta", 1.2, two.Plus("delta_rate", -0.5)), no, ""})
	try(t, "es.chain", keys+"theta = 0.5", trial{printed, nil, yes, ""})
	try(t, "es.chain", keys+"theta = 0.5; samples = 0", trial{printed + corrected, nil, open, "simulat"})
	// On the boundary δₜ/t tends to 0, although the chain is not ergodic. Just past it, no run sees the escape.
	for _, c := range []string{"[[1, -1], [-1, 2]]", "[[1, -1.000001], [-1.000001, 2]]"} {
		try(t, "es.chain", usual+"steps = { law = 'normal', covariance = "+c+" }", trial{printed, nil, open, ""})
	}
}

func TestCopulas(t *testing.T) {
	t.Parallel()
	const (
		point            = "u = 0.3; v = 0.6;"
		monotone, strict = "es.prop6.monotone ", "es.prop6.monotone.corrected "
	)
	try(t, "es.copula", point+"family = ['clayton', 'gumbel']; parameter = 2",
		trial{"es.eq22 es.eq24.corrected es.prop6.density " + monotone + strict, nil, yes, ""},
		trial{"es.eq24", nil, no, "formula gives -"},
		trial{"es.eq22", two.Plus("asymmetry", 0.015), no, ""},
		trial{"es.eq24.corrected", two.Plus("local_density", 0.15), no, ""},
		trial{"es.eq24 es.eq24.corrected es.prop6.density", simulated.Plus("local_density", 0.15), open, disagree},
		trial{strict, exact.Plus("empty_area", 1e-6), no, ""})
	try(
		t,
		"es.copula",
		point+"family = 'clayton'; parameter = 2; samples = 1",
		trial{"es.eq22 es.eq24.corrected es.prop6.density", nil, open, few},
	)
	try(
		t,
		"es.copula",
		point+"family = 'clayton'; parameter = -0.25",
		trial{monotone, nil, no, "1.4286%"},
		trial{strict, nil, open, outside},
	)
	try(t, "es.copula", point+"family = 'clayton'; parameter = [-0.5, -0.001]", trial{monotone, nil, open, ""})
	// Here the density and the printed formula are both next to 0, but the formula is negative.
	try(t, "es.copula", "family = 'clayton'; parameter = 4.486; u = 0.7801; v = 0.02804", trial{"es.eq24", nil, no, ""})

	const joined = "steps = { law = 'copula', marginals = ['left-heavy', 'laplace'], family = 'gumbel', parameter = 3 };"
	try(
		t,
		"es.density",
		joined,
		trial{"es.prop6.density", nil, yes, ""},
		trial{"es.prop6.density", exact.Times("strip_2", 1.1), open, disagree},
	)
	try(t, "es.density", joined+"samples = 1", trial{"es.prop6.density", nil, open, few})
}

func TestHeavyTails(t *testing.T) {
	t.Parallel()
	try(t, "es.replicates", usual+"samples = 2e6; steps = { law = 'student', nu = 1.5 }",
		trial{"es.tails", nil, yes, ""},
		trial{"es.tails", simulated.Plus("rate_decay", 0.4), no, ""},
		trial{"es.tails", simulated.Plus("rate_decay", -0.5), no, ""})
}
