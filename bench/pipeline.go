package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

func cells(count int, samples float64) string {
	return fmt.Sprintf("study = 'hessian.winners'\nhessian = 'H-1'\nlambda = 10\nsamples = %g\nseed = { from = 1, to = %d, count = %[2]d }\n", samples, count)
}

// wall returns the least elapsed time of some runs.
func (b *bench) wall(keys string, jobs int, cold bool) (float64, error) {
	least := time.Duration(math.MaxInt64)
	for range runs {
		u, err := b.aggregate(keys, jobs, cold)
		if err != nil {
			return 0, err
		}
		least = min(least, u.wall)
	}
	return float64(least), nil
}

func (b *bench) scaling() error {
	header("Case", "-j 2", "-j 1", "Ratio")
	for _, c := range [][2]string{{"one large cell", h2.keys("screened") + "samples = 1e7"}, {"2,000 small cells", cells(2000, 2e4)}} {
		two, err := b.wall(c[1], 2, true)
		if err != nil {
			return err
		}
		one, err := b.wall(c[1], 1, true)
		if err != nil {
			return err
		}
		row(c[0], two, one)
	}
	return nil
}

// differing is that many cells with no work to speak of, each with its own parameters.
func differing(count int) string {
	return fmt.Sprintf("study = 'hessian.cdf'\nhessian = 'H-1'\nsamples = 1\n"+
		"psi = { from = 1, to = 2, count = %d }\n", count)
}

// ownLambda is 2,000 small cells that can share no table.
const ownLambda = "study = 'hessian.winners'\nhessian = 'H-1'\nsamples = 1000\n" +
	"lambda = { from = 10, to = 2009, count = 2000 }\n"

// snakefile is a workflow of 2,000 jobs that do no work.
const snakefile = `rule all:
    input: expand("out/{i}.csv", i=range(2000))

rule cell:
    output: "out/{i}.csv"
    shell: "echo 1 > {output}"
`

func (b *bench) pipeline() error {
	states := [2]string{"cold", "up to date"}
	var small, large [2]float64
	for _, c := range []struct {
		count int
		times *[2]float64
	}{{2000, &small}, {20000, &large}} {
		for i := range states {
			var err error
			if c.times[i], err = b.wall(differing(c.count), 1, i == 0); err != nil {
				return err
			}
		}
	}
	header("Case", "2,000 cells", "20,000 cells", "Ratio")
	for i, state := range states {
		row(state, small[i], large[i])
	}

	snakemake, err := exec.LookPath("snakemake")
	if err != nil {
		fmt.Println("\nSnakemake is not on the PATH, so it was not timed.")
		return nil
	}
	working, err := b.wall(ownLambda, 1, true)
	if err != nil {
		return err
	}
	path := filepath.Join(b.dir, "Snakefile")
	if err := os.WriteFile(path, []byte(snakefile), 0o666); err != nil {
		return err
	}
	fmt.Println()
	header("2,000 cells or jobs", "esrepro", "Snakemake", "Ratio")
	for i, state := range states {
		// The greedy scheduler is its fastest here: the default one solves an integer program at each step.
		u, _, err := execute(snakemake, "--snakefile", path, "--directory", b.dir,
			"--cores", "1", "--scheduler", "greedy", "--quiet")
		if err != nil {
			return err
		}
		if row(state, small[i], float64(u.wall)); i == 0 {
			row("cold, and each simulates 1,000 winners at its own λ", working, float64(u.wall))
		}
	}
	return nil
}
