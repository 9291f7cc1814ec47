package main

import (
	"fmt"
	"strings"
)

// strategies sets each strategy beside the plain chain in C, and a large λ beside a small one.
func (b *bench) strategies() error {
	const theta = 0.785
	header("Case", "esrepro", "C on the plain chain", "Ratio")
	for _, law := range [][2]string{{"normal", "'normal'"}, {"clayton", clayton}} {
		for _, c := range []struct {
			lambda int
			keys   string
		}{
			{10, "handling = 'project'"}, {10, "handling = 'reflect'"}, {10, "handling = 'truncate'"},
			{10, "elitist = true"}, {10, "mu = 3"}, {10, "mu = 3\nhandling = 'project'"},
			{100, "handling = 'project'"}, {100, "mu = 25\nweights = 'log'"}, {100, "mu = 50"},
		} {
			ours := b.ours(chainKeys("es.chain", law[1], c.lambda, theta)+c.keys, "rate")
			us, peer, err := againstPeer(ours, chainPeer(law[0], c.lambda, theta), false)
			if err != nil {
				return err
			}
			row(fmt.Sprintf("%s, λ = %d, %s", law[0], c.lambda, strings.ReplaceAll(c.keys, "\n", ", ")), us, peer)
		}
	}
	fmt.Println()
	header("Case", "λ = 100", "λ = 1e5", "Ratio")
	for _, law := range [][2]string{{"normal", "'normal'"}, {"clayton", clayton}} {
		for _, theta := range []float64{0.1, theta} {
			at := func(lambda int) workload { return b.ours(chainKeys("es.chain", law[1], lambda, theta), "rate") }
			if err := compare(fmt.Sprintf("%s, θ = %g", law[0], theta), at(100), at(1e5)); err != nil {
				return err
			}
		}
		for _, handling := range []string{"project", "reflect", "truncate"} {
			at := func(lambda int) workload {
				return b.ours(chainKeys("es.chain", law[1], lambda, theta)+"handling = '"+handling+"'", "rate")
			}
			if err := compare(law[0]+", "+handling, at(100), at(1e5)); err != nil {
				return err
			}
		}
	}
	return nil
}
