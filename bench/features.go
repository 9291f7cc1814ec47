package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// A feature gives the arguments of a command at some multiple of its usual size. It may write files.
type feature struct {
	label string
	args  func(size int) ([]string, error)
}

// features times each through its command, at its usual size and at ten times that.
func (b *bench) features() error {
	header("CPU time", "Usual", "Ten times", "Ratio")
	for _, f := range b.allFeatures() {
		var times [2]float64
		for i, size := range []int{1, 10} {
			args, err := f.args(size)
			if err != nil {
				return err
			}
			u, _, err := execute("bin/esrepro", append(args, "-j", "1")...)
			if err != nil {
				return fmt.Errorf("%s: %w", f.label, err)
			}
			times[i] = float64(u.cpu)
		}
		row(f.label, times[0], times[1])
	}
	return nil
}

func (b *bench) allFeatures() []feature {
	const chain, cdf = "study = 'es.chain'\n", "study = 'hessian.cdf'\nhessian = 'H-1'\n"
	law := func(label, steps string) feature {
		return eval(label+", 2 cells", "lambda=5 theta=# steps="+steps)
	}
	return []feature{
		b.report("Derived quantities, 30 cells", 10, chain+"lambda = [4, 8, 16]\ntheta = #\nsamples = 0\n"+
			"derived.gain = 'rate / rate(lambda = 2)'\nderived.power = 'loglog_slope(mean_delta, over = theta)'"),
		b.report("A claim on 300 cells", 300, cdf+"psi = #\nsamples = 1e3\nclaims = ['a.bound']\n"+
			"[[claim]]\nid = 'a.bound'\nstatement = 'A CDF is at most 1.'\nholds = 'cdf <= 1'"),
		b.report("A figure of 2 exact lines", 2, chain+"steps = { law = 'normal', correlation = # }\nlambda = 5\n"+
			"theta = [0.2, 0.4, 0.6, 0.8, 1]\nsamples = 1e4\nfigure = { x = 'theta', series = 'steps.correlation' }"),
		b.report("A heat map of 48 cells, with a contour", 8, chain+"lambda = [2, 3, 4, 5, 6, 7]\ntheta = #\nsamples = 0\n"+
			"figure = { x = 'theta', y = 'lambda', quantity = 'rate', contour = 0.3 }"),
		eval("2 roots", "lambda=2 samples=0 steps={law=copula,family=clayton,parameter=#} theta={solve=rate,from=0.01,to=1}"),
		eval("2 optima", "lambda=3 samples=0 theta=# steps={law=copula,family=frank,parameter={maximize=rate,from=-10,to=-0.1}}"),
		{"`check` of 35 printed numbers", b.check},
		law("A marginal by formula", "{law=copula,family=clayton,parameter=2,marginals=[uniform,{law=formula,density='exp(-abs(x)^1.5)'}]}"),
		law("A generator by formula", "{law=copula,family=formula,generator='exp(0.5*(1-sqrt(1+t)))'}"),
		law("A joint density", "{law=formula,density='exp(-x^2/2-(y-sin(x))^2/2)'}"),
		law("A disc", "{law=formula,density='if(x^2+y^2<1,1,0)'}"),
		law("A mixture", "{law=mixture,weights=[0.8,0.2],components=[normal,{law=normal,covariance=[[4,0],[0,4]]}]}"),
		law("A Student copula", "{law=copula,family=student,nu=4,parameter=0.5}"),
		law("Clayton(−0.8)", "{law=copula,family=clayton,parameter=-0.8}"),
		eval("Truncation, 2 cells", "lambda=10 theta=# handling=truncate"),
		eval("μ = 3, 2 cells", "lambda=10 theta=# mu=3"),
		eval("μ = 3 with Student steps, 2 cells", "lambda=10 theta=# mu=3 steps={law=student,nu=5}"),
		{"`recover` from 1e5 rows at n = 10", b.recover},
	}
}

// swept puts a sweep of so many values, from 0.2 to 0.9, in the place of the #.
func swept(text string, count int) string {
	return strings.Replace(text, "#", fmt.Sprintf("{from=0.2,to=0.9,count=%d}", count), 1)
}

func eval(label, keys string) feature {
	return feature{label, func(size int) ([]string, error) {
		return strings.Fields("eval es.chain " + swept(keys, 2*size)), nil
	}}
}

func (b *bench) report(label string, count int, keys string) feature {
	return feature{label, func(size int) ([]string, error) {
		results := filepath.Join(b.dir, "features")
		if err := os.RemoveAll(results); err != nil {
			return nil, err
		}
		config, err := b.write("features.toml", "[[experiment]]\nname = 'bench'\n"+swept(keys, count*size))
		return []string{"report", "-c", config, "-o", results}, err
	}}
}

func (b *bench) write(name, text string) (path string, err error) {
	path = filepath.Join(b.dir, name)
	return path, os.WriteFile(path, []byte(text), 0o666)
}

// check has a table of the unconstrained drift at λ = 2, which is cos θ/√π.
func (b *bench) check(size int) ([]string, error) {
	var table strings.Builder
	table.WriteString("theta,drift_limit\n")
	for i := range 35 * size {
		theta := float64(1+i) / float64(25*size)
		fmt.Fprintf(&table, "%v,%.4f\n", theta, math.Cos(theta)/math.SqrtPi)
	}
	path, err := b.write("printed.csv", table.String())
	return []string{"check", path, "es.chain", "lambda=2", "samples=0"}, err
}

// recover has the winners of 5 on an ellipse.
func (b *bench) recover(size int) ([]string, error) {
	const lambda = 5
	var table strings.Builder
	eigenvalues, normals := ellipse(10, 5), rand.New(rand.NewPCG(1, 2))
	for range 100_000 * size {
		var best, x [10]float64
		least := math.Inf(1)
		for range lambda {
			var value float64
			for i, delta := range eigenvalues {
				x[i] = normals.NormFloat64()
				value += delta * x[i] * x[i]
			}
			if value < least {
				best, least = x, value
			}
		}
		fmt.Fprintln(&table, strings.Trim(fmt.Sprintf("%.6g", best), "[]"))
	}
	path, err := b.write("winners.txt", table.String())
	return []string{"recover", path, "--lambda", fmt.Sprint(lambda)}, err
}
