package config

import (
	"strings"
	"testing"
)

func TestArgumentsGiveTheCellsOfTheirTOML(t *testing.T) {
	const student = "lambda = 5\ntheta = 1\nsteps = { law = 'student', nu = 3 }"
	for args, keys := range map[string]string{
		"lambda=2,3 theta=pi/8": "lambda = [2, 3]\ntheta = 'pi/8'",
		"Lambda=[2,2^2] theta=[.5,min(1,2)] steps=[normal,'cauchy']":     "lambda = [2, 4]\ntheta = [0.5, 1]\nsteps = ['normal', 'cauchy']",
		"lambda=5 theta=1 steps={law=student,nu=3}":                      student,
		"lambda=5 theta=1 steps=student steps.nu=3":                      student,
		"lambda=5 theta=1 steps=law=student steps=nu=3":                  student, // as a shell expands the braces
		"lambda=5 theta=1 steps.law=student steps.nu=lambda-2":           student,
		"lambda=2,3,4 theta={from=1,to=1,count=1} where=lambda!=3":       "lambda = [2, 4]\ntheta = 1",
		"lambda=2,3 theta=1 where=lambda==3":                             "lambda = 3\ntheta = 1",
		"lambda=5 theta=1 steps.covariance=[[2,0],[0,1/2]]":              "lambda = 5\ntheta = 1\nsteps = { law = 'normal', covariance = [[2, 0], [0, 0.5]] }",
		"theta=1 cases=[{lambda=2,sigma=3},{lambda=[4,5]}] steps=cauchy": "theta = 1\nsteps = 'cauchy'\nlambda = [2, 4, 5]\nsigma = 'if(lambda == 2, 3, 1)'",
	} {
		c, err := FromArgs("ES.chain", strings.Fields(args), catalogue)
		if err != nil {
			t.Errorf("%s: %v", args, err)
		} else if got, want := params(c.Experiments[0].Cells), params(first(t, chainHead+keys).Cells); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}

func TestFaultyArguments(t *testing.T) {
	for args, want := range map[string]string{
		"lambda":                           "expected KEY=VALUE",
		"lambda=":                          "expected KEY=VALUE",
		"claims=es.lemma3":                 "it takes a config",
		"lambda=2 lambda=3":                "given twice",
		"lambda=[2, 3]":                    "brackets do not match",
		"lamda=2 theta=1":                  `did you mean "lambda"`,
		"lambda=2 theta=1 steps={student}": "expected KEY=VALUE in a table",
		"lambda=2 lambda.x=1":              "no such key",
		"lambda=" + strings.Repeat("[", 99) + strings.Repeat("]", 99): "nests deeper",
	} {
		if _, err := FromArgs("es.chain", strings.Fields(args), catalogue); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: want %q, got %v", args, want, err)
		}
	}
}
