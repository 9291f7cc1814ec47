package main

import (
	"fmt"
	"math"
)

// setting returns the lines of a step law and an angle.
func (d draw) setting() string {
	theta := d.rarely(d.between(0.05, 1.5), d.pick(d.log(1e-3, 0.05), math.Pi/2-d.log(0.02, 0.07)))
	return fmt.Sprintf("steps = %s\ntheta = %v\n", d.steps(), theta)
}

// strategy returns λ, which rarely reaches a limit, and in every second draw another strategy than the paper's.
func (d draw) strategy(limit float64) string {
	lambda := d.rarely(d.whole(2, 30), d.whole(30, limit))
	lines := fmt.Sprintln("lambda =", lambda)
	if d.IntN(2) == 0 {
		return lines
	}
	lines += fmt.Sprintf("handling = %q\n", d.word("resample", "project", "reflect", "truncate"))
	mu := d.whole(1, min(lambda-1, 20))
	return lines + d.word("", "elitist = true\n", fmt.Sprintf("mu = %v\nweights = %q\n", mu, d.word("equal", "equal", "log")))
}

func (d draw) adaptation() string {
	return "adaptation = " + d.word(
		fmt.Sprintf("{ rule = 'csa', cumulation = %v, damping = %v }\ndimension = %v\n", d.pick(1, d.log(0.05, 1)), d.log(0.3, 100), d.whole(2, 30)),
		fmt.Sprintf("{ rule = 'self', tau = %v }\n", d.log(0.02, 1)),
	) + d.word("", "", "constrained = false\n")
}

func (d draw) steps() string {
	switch d.IntN(12) {
	case 0, 1:
		return d.normal()
	case 2, 3:
		return fmt.Sprintf("{ law = 'student', nu = %v, covariance = %s }", d.nu(), d.covariance())
	case 4:
		weight := d.between(0.02, 0.98)
		return fmt.Sprintf("{ law = 'mixture', weights = [%v, %v], components = [%s, %s] }", weight, 1-weight, d.normal(), d.normal())
	case 5:
		return fmt.Sprintf("{ law = 'formula', density = 'exp(-(x/%v)^2/2 - (y/%[1]v - %v*sin(x/%[1]v))^2/2)' }", d.unit, d.between(0, 2))
	case 6:
		return fmt.Sprintf("{ law = 'copula', %s, parameter = %v, marginals = [%s, %s] }",
			d.word("family = 'gaussian'", fmt.Sprint("family = 'student', nu = ", d.log(2, 30))), d.between(-0.95, 0.95), d.marginal(), d.marginal())
	}
	return fmt.Sprintf("{ law = 'copula', %s, rotation = %v, marginals = [%s, %s] }", d.copula(), d.pick(0, 0, 0, 90, 180, 270), d.marginal(), d.marginal())
}

func (d draw) nu() float64 { return d.rarely(d.log(2.5, 30), d.log(0.5, 1e3)) }

func (d draw) normal() string {
	shift := d.unit * d.pick(0, 0, 0.5)
	return fmt.Sprintf("{ law = 'normal', mean = [%v, %v], covariance = %s }", shift*d.between(-1, 1), shift*d.between(-1, 1), d.covariance())
}

func (d draw) covariance() string {
	a, b := d.unit*d.rarely(d.log(0.5, 2), d.log(0.01, 100)), d.unit*d.log(0.5, 2)
	return fmt.Sprintf("[[%v, %v], [%[2]v, %v]]", a*a, a*b*d.pick(0, d.between(-0.8, 0.8), d.between(-0.99, 0.99)), b*b)
}

func (d draw) marginal() string {
	law := d.word("'normal'", "'normal'", "'normal'", "'laplace'", "'logistic'", "'uniform'", "'left-heavy'", d.word("'cauchy'", "'laplace'"),
		fmt.Sprint("'student', nu = ", d.nu()), fmt.Sprintf("'formula', density = 'exp(-abs(x)^%.2f)'", d.between(0.8, 4)))
	return fmt.Sprintf("{ law = %s, location = %v, scale = %v }", law, d.unit*d.rarely(0, d.between(-0.5, 0.5)), d.unit*d.pick(1, d.log(0.3, 3)))
}

func (d draw) copula() string {
	family := func(name string, parameter float64) string {
		return fmt.Sprintf("family = %q, parameter = %v", name, parameter)
	}
	strength := d.rarely(d.log(0.1, 5), d.log(5, 500))
	return d.word("family = 'independence'", family("clayton", d.rarely(strength, d.between(-0.9, 0))), family("gumbel", 1+strength),
		family("frank", strength*d.pick(-1, 1)), family("joe", 1+strength), family("amh", d.between(-1, 0.99)))
}
