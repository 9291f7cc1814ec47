package es_test

import (
	"testing"

	"esrepro/experiments/es"
	"esrepro/pipeline/studytest"
)

// BenchmarkLaws sets a generation under each kind of tabulated law beside one under Clayton's closed form.
func BenchmarkLaws(b *testing.B) {
	const quartic, secant = "{ law = 'formula', density = 'exp(-(x/1.2)^4)' }", "{ law = 'formula', density = '1/cosh(x)' }"
	for _, c := range [][2]string{
		{"clayton", copulaOf("'clayton', parameter = 2", "'normal'", "'normal'")},
		{"marginals", copulaOf("'independence'", quartic, secant)},
		{"generator", copulaOf("'formula', generator = 'exp(0.5*(1 - sqrt(1 + t)))'", "'normal'", "'normal'")},
		{"joint", "steps = { law = 'formula', density = 'exp(-x^2/2 - (y - sin(x))^2/2)' }\n"},
		{"mixture", "steps = { law = 'mixture', components = ['normal', { law = 'normal', correlation = 0.5, mean = [1, 0] }] }\n"},
	} {
		b.Run(c[0], func(b *testing.B) { studytest.Benchmark(b, es.Chain, c[1]+"lambda = 5\ntheta = 0.5") })
	}
}
