package main

import (
	"fmt"
	"math"
	"strings"
)

// A shape is a Hessian with a population.
type shape struct {
	name        string // a value of `hessian`, if it starts with "H-"
	eigenvalues []float64
	lambda      float64
}

func spectrum(n int, eigenvalue func(t float64) float64) []float64 {
	d := make([]float64, n)
	for i := range d {
		d[i] = eigenvalue(float64(i) / float64(n-1))
	}
	return d
}

func ellipse(n int, condition float64) []float64 {
	return spectrum(n, func(t float64) float64 { return 1 + (condition-1)*t })
}

func stepped(n int, condition float64, round func(float64) float64) []float64 {
	return spectrum(n, func(t float64) float64 { return 1 + (condition-1)*round(t) })
}

func geometric(n int, condition float64) []float64 {
	return spectrum(n, func(t float64) float64 { return math.Pow(condition, t) })
}

var (
	h1 = shape{"H-1", []float64{0.5550141389, 1.1348366543, 1.4314695504}, 100}
	h2 = shape{"H-2", ellipse(10, 5.5), 1000}
	h3 = shape{"H-3", spectrum(30, func(t float64) float64 { return 1 + math.Floor(2.99*t) }), 1000}
)

func (s shape) at(lambda float64) shape { return shape{s.name, s.eigenvalues, lambda} }

func (s shape) String() string {
	return fmt.Sprintf("%s, n = %d, λ = %g", s.name, len(s.eigenvalues), s.lambda)
}

func (s shape) list() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(s.eigenvalues), "[]"), " ", ",")
}

func (s shape) peer() string {
	return fmt.Sprintf("winners --eigenvalues %s --lambda %.0f", s.list(), s.lambda)
}

func (s shape) keys(sampler string) string {
	hessian := "{ eigenvalues = [" + s.list() + "] }"
	if strings.HasPrefix(s.name, "H-") {
		hessian = "'" + s.name + "'"
	}
	return fmt.Sprintf("study = 'hessian.winners'\nhessian = %s\nlambda = %g\nsampler = '%s'\nfull_covariance = true\n",
		hessian, s.lambda, sampler)
}

func (b *bench) winners() error {
	return b.sample("screened", h1, h2, h3, shape{"ellipse, κ = 10", ellipse(64, 10), 1000})
}

func (b *bench) shapes() error {
	return b.sample("screened",
		shape{"ellipse, κ = 3", ellipse(2, 3), 20},
		shape{"ellipse, κ = 1e6", ellipse(2, 1e6), 1e5},
		h1.at(20), h1.at(1e5),
		shape{"cigar, κ = 100", stepped(7, 100, math.Ceil), 20},
		shape{"cigar, κ = 1e6", stepped(51, 1e6, math.Ceil), 300},
		shape{"discus, κ = 1e6", stepped(10, 1e6, math.Floor), 20},
		shape{"discus, κ = 100", stepped(33, 100, math.Floor), 1e4},
		shape{"discus, κ = 1e6", stepped(200, 1e6, math.Floor), 1000},
		shape{"geometric, κ = 1e6", geometric(15, 1e6), 100},
		shape{"geometric, κ = 1e6", geometric(200, 1e6), 1e5},
		shape{"geometric, κ = 1e6", geometric(200, 1e6), 20},
		shape{"ellipse, κ = 10", ellipse(199, 10), 20},
		shape{"sphere", ellipse(100, 1), 1e4})
}

func (b *bench) direct() error {
	if err := b.sample("direct", h1.at(1e6), h2.at(1e6), h3.at(1e6)); err != nil {
		return err
	}
	fmt.Println()
	header("Hessian", "λ = 1e3", "λ = 1e12", "Ratio")
	for _, s := range []shape{h1, h2, h3} {
		if err := compare(s.name, b.ours(s.at(1e3).keys("direct"), "mean_omega"), b.ours(s.at(1e12).keys("direct"), "mean_omega")); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) sample(sampler string, shapes ...shape) error {
	header("Case", "esrepro", "C", "Ratio")
	product := 1.0
	for _, s := range shapes {
		us, peer, err := againstPeer(b.ours(s.keys(sampler), "variance_"), s.peer(), true)
		if err != nil {
			return err
		}
		row(s.String(), us, peer)
		product *= peer / us
	}
	fmt.Printf("| Geometric mean | | | %s |\n", digits(math.Pow(product, 1/float64(len(shapes)))))
	return nil
}

func compare(label string, first, second workload) error {
	r, err := race(first, second)
	if err == nil {
		row(label, r[0].nanoseconds(), r[1].nanoseconds())
	}
	return err
}

const clayton = "{ law = 'copula', family = 'clayton', parameter = 2 }"

func chainKeys(study, steps string, lambda int, theta float64) string {
	return fmt.Sprintf("study = '%s'\nsteps = %s\nlambda = %d\ntheta = %g\n", study, steps, lambda, theta)
}

func chainPeer(law string, lambda int, theta float64) string {
	return fmt.Sprintf("chain --law %s --lambda %d --theta %g", law, lambda, theta)
}

func (b *bench) chain() error {
	header("Case", "esrepro", "C", "Ratio")
	for _, law := range [][2]string{{"normal", "'normal'"}, {"clayton", clayton}} {
		for _, c := range []struct {
			lambda int
			theta  float64
		}{{5, 0.1}, {5, 0.785}, {5, 1.4}, {5, 1.55}, {10, 0.785}, {20, 1.2}, {100, 0.1}, {100, 1.4}} {
			us, peer, err := againstPeer(b.ours(chainKeys("es.chain", law[1], c.lambda, c.theta), "rate"), chainPeer(law[0], c.lambda, c.theta), true)
			if err != nil {
				return err
			}
			row(fmt.Sprintf("%s, λ = %d, θ = %g", law[0], c.lambda, c.theta), us, peer)
		}
	}
	return nil
}

func (b *bench) laws() error {
	header("Law, at λ = 5 and θ = 0.785", "Time", "Clayton", "Ratio")
	for _, law := range [][2]string{
		{"Student(3)", "law = 'student', nu = 3"},
		{"Gumbel(2)", "law = 'copula', family = 'gumbel', parameter = 2"},
		{"Joe(2)", "law = 'copula', family = 'joe', parameter = 2"},
		{"Frank(−5), logistic", "law = 'copula', family = 'frank', parameter = -5, marginals = ['logistic', 'logistic']"},
		{"AMH(0.7), Laplace × Student(5)", "law = 'copula', family = 'amh', parameter = 0.7, marginals = ['laplace', { law = 'student', nu = 5 }]"},
		{"independent Cauchy × normal", "law = 'copula', family = 'independence', marginals = ['cauchy', 'normal']"},
	} {
		if err := compare(law[0], b.ours(chainKeys("es.chain", "{ "+law[1]+" }", 5, 0.785), "rate"), b.ours(chainKeys("es.chain", clayton, 5, 0.785), "rate")); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) variants() error {
	adaptive := func(lambda int, keys string) workload {
		return b.ours(chainKeys("es.adaptive", "'normal'", lambda, 0.785)+keys, "log_sigma_rate")
	}
	const csa, self = "adaptation = { rule = 'csa', cumulation = 0.3, damping = 1 }\n", "adaptation = { rule = 'self', tau = 0.3 }\n"
	winners := func(s shape, more string) workload { return b.ours(s.keys("screened")+more, "mean_omega") }
	header("Case", "Plain case", "Time", "Ratio")
	if err := compare("csa, λ = 10", b.ours(chainKeys("es.chain", "'normal'", 10, 0.785), "rate"), adaptive(10, csa)); err != nil {
		return err
	}
	for _, s := range []shape{h1, h2} {
		for _, mu := range []string{"3", "5"} {
			if err := compare(s.String()+", μ = "+mu, winners(s, ""), winners(s, "mu = "+mu)); err != nil {
				return err
			}
		}
	}
	fmt.Println()
	header("Case", "esrepro", "C on the plain case", "Ratio")
	for _, c := range []struct {
		label string
		ours  workload
		peer  string
	}{
		{"self, λ = 5", adaptive(5, self), chainPeer("normal", 5, 0.785)},
		{"self, λ = 10", adaptive(10, self), chainPeer("normal", 10, 0.785)},
		{"self, λ = 50", adaptive(50, self), chainPeer("normal", 50, 0.785)},
		{"self, λ = 10, μ = 3", adaptive(10, self+"mu = 3"), chainPeer("normal", 10, 0.785)},
		{h1.String() + ", parent", winners(h1, "parent = [1, -0.5, 2]"), h1.peer()},
		{h2.String() + ", parent", winners(h2, "parent = ["+strings.Repeat("0.5, ", 10)+"]"), h2.peer()},
	} {
		us, peer, err := againstPeer(c.ours, c.peer, false)
		if err != nil {
			return err
		}
		row(c.label, us, peer)
	}
	return nil
}
