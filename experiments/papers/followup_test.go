package papers_test

import "testing"

const sigmaRate = "log_sigma_rate"

func TestAdaptation(t *testing.T) {
	t.Parallel()
	const free, slow = "beyond.unconstrained", "beyond.slow-adaptation"
	for _, rule := range []string{"{ rule = 'csa', cumulation = 0.3, damping = 1 }", "{ rule = 'self', tau = 1 }"} {
		try(t, "es.adaptive", "constrained = false; lambda = 5; theta = 1; samples = 2e5; adaptation = "+rule,
			trial{free, nil, yes, ""}, trial{free, simulated.Times(sigmaRate, 1.05), open, disagree})
	}
	const keys = "lambda = 5; theta = 0.3;"
	try(t, "es.adaptive", keys+"samples = 4e5; adaptation = { rule = 'csa', cumulation = 1, damping = 25 }",
		trial{slow, nil, yes, ""}, trial{slow, simulated.Times(sigmaRate, 1.15), no, ""})
	try(
		t,
		"es.adaptive",
		keys+"samples = 1; adaptation = { rule = 'csa', cumulation = 1, damping = 1 }",
		trial{slow, nil, open, outside},
	)
}

func TestCollapse(t *testing.T) {
	t.Parallel()
	const id = "beyond.collapse"
	try(t, "es.adaptive", "lambda = [5, 10]; theta = [0.2, 0.35, 0.6, 0.9, 1.2]; exact = false;"+
		"adaptation = { rule = 'csa', cumulation = 1, damping = 1 }",
		trial{id, nil, yes, ""}, trial{id, where("theta", 0.2, simulated.Times(sigmaRate, -1)), no, ""})
	const collapsing = "adaptation = { rule = 'self', tau = 0.3 }; steps = { law = 'copula', family = 'clayton', parameter = 1 };" +
		"lambda = 3; exact = false; samples = 2e5;"
	try(t, "es.adaptive", collapsing+"theta = [0.8, 1.56]", trial{id, nil, no, "still collapses"})
	try(t, "es.adaptive", collapsing+"theta = [0.3, 0.8]", trial{id, nil, open, "counts only where"})
}

func TestStepLaws(t *testing.T) {
	t.Parallel()
	const laplace = "{ law = 'copula', family = 'independence', marginals = ['laplace', 'laplace'] }"
	const best = "steps = ['normal', " + laplace + "]; lambda = 10; sigma = 3; samples = 3e4;"
	try(t, "es.chain", best+"theta = [0.05, 0.8]", trial{"beyond.best-law", nil, yes, ""})
	try(t, "es.chain", best+"theta = [0.7, 0.8]", trial{"beyond.best-law", nil, no, ""})

	try(
		t,
		"es.chain",
		usual+"steps = { law = 'copula', family = ['frank', 'joe'], parameter = [2, 4] }; samples = 3e4; exact = false",
		trial{"beyond.dependence", nil, yes, ""},
		trial{"beyond.dependence", simulated.Plant("rate", func(rate float64) float64 { return 0.68 - rate }), no, ""},
	)

	const back = "beyond.backwards"
	try(t, "es.chain", clayton2+"lambda = 5; theta = [0.03, 0.08, 0.15, 0.25]; samples = 2e5; exact = false",
		trial{back, nil, yes, ""}, trial{back, simulated.Times("rate", -1), no, ""})
	try(t, "es.chain", clayton2+"lambda = 2; theta = [0.1, 0.25, 0.4]; samples = 0", trial{back, nil, yes, ""})
	try(
		t,
		"es.chain",
		clayton2+"lambda = 2; theta = [0.1, 0.25]; samples = 0",
		trial{back, nil, open, "counts only where"},
	)
}

func TestFinitePopulations(t *testing.T) {
	t.Parallel()
	const selection, landscapes, needed = "beyond.selection", "beyond.landscapes", "beyond.lambda-needed"
	try(
		t,
		"hessian.winners",
		"hessian = 'H-1'; lambda = 10; parent = [[0, 0, 0], [2, -1, 1]]; mu = [1, 3]; samples = 2e4",
		trial{selection, nil, yes, "exclude 1 of the 4"},
		trial{selection, simulated.Times("variance_2", 1.1), open, disagree},
		trial{selection, exact.Times("mean_1", 1.1), open, disagree},
		trial{selection, exact.Times("covariance_1_3", 1.5), open, ""},
	)
	try(
		t,
		"hessian.winners",
		"hessian = { family = 'ellipse', n = 4, condition = 10, rotation = ['hadamard', 'random'] };"+
			"lambda = [1, 10]; sampler = 'literal'; samples = 2e4",
		trial{landscapes, nil, yes, ""},
		trial{landscapes, simulated.Times("variance_4", 1.1), open, disagree},
		trial{landscapes, two.Times("learned_condition", 3), no, ""},
	)
	try(t, "hessian.population", "hessian = ['H-1', 'H-2', 'H-3']",
		trial{needed, nil, yes, ""}, trial{needed, exact.Times("log10_lambda", 1.02), no, ""})
}

func TestRecovery(t *testing.T) {
	t.Parallel()
	const id = "beyond.recovery"
	try(t, "hessian.recovery", "hessian = 'H-2'; lambda = 20; samples = 1e6",
		trial{id, nil, yes, ""}, trial{id, simulated.Plus("recovery_error", 0.1), no, ""}) // as if it only inverted C
	try(
		t,
		"hessian.recovery",
		"hessian = ['H-1', { family = 'discus', n = 6, condition = 1e6 }]; lambda = 3; samples = 1",
		trial{id, nil, open, ""},
	)
}
