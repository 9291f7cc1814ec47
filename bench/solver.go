package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// angles is the length of a sweep. Ours includes the start of the process, which the baseline's leaves out.
const angles = 100

// peerAccuracy is what the baseline promises, where its own two solves agree better.
const peerAccuracy = 1e-8

const threeQuantities = "quantities = ['rate', 'mean_delta', 'draws_per_child']\n"

// A sweep is what one run over the angles took and found.
type sweep struct {
	cpu           time.Duration
	rates, errors []float64
}

// solver sets exact values of the chain beside peer_solver.py. PYTHON names a Python with NumPy, SciPy and Numba.
func (b *bench) solver() error {
	python := cmp.Or(os.Getenv("PYTHON"), "python3")
	if exec.Command(python, "-c", "import numpy, scipy, numba").Run() != nil {
		fmt.Printf("Skipped: %s lacks numpy, scipy or numba. Set PYTHON to one that has them.\n", python)
		return nil
	}
	var thetas []string
	for i := range angles {
		thetas = append(thetas, fmt.Sprint(0.1+1.3*float64(i)/(angles-1)))
	}
	header("A cell", "esrepro", "peer_solver.py", "Ratio")
	for _, c := range []struct{ label, steps, peer, lambda string }{
		{"normal, λ = 7", "'normal'", "normal", "7"},
		{"normal, λ = 12", "'normal'", "normal", "12"},
		{"normal, λ = 30", "'normal'", "normal", "30"},
		{"Clayton(2), λ = 7", "{ law = 'copula', family = 'clayton', parameter = 2 }", "clayton", "7"},
	} {
		keys := fmt.Sprintf("steps = %s\nlambda = %s\ntheta = [%s]\n", c.steps, c.lambda, strings.Join(thetas, ", "))
		best, err := fastest(
			func() (sweep, error) { return peerSweep(python, append([]string{c.peer, c.lambda}, thetas...)) },
			func() (sweep, error) { return b.ourSweep(keys + threeQuantities) },
			func() (sweep, error) { return b.ourSweep(keys) })
		if err != nil {
			return err
		}
		for i, what := range []string{"three quantities", "the whole cell"} {
			for j, rate := range best[0].rates {
				if ours := best[i+1].rates[j]; !(math.Abs(ours-rate) <= best[0].errors[j]+best[i+1].errors[j]) {
					return fmt.Errorf("%s, θ = %s: the baseline finds %v and esrepro %v", c.label, thetas[j], rate, ours)
				}
			}
			row(c.label+", "+what, float64(best[i+1].cpu)/angles, float64(best[0].cpu)/angles)
		}
	}
	return nil
}

// fastest returns the best run of each sweep. They take turns, so that noise hits all alike.
func fastest(sweeps ...func() (sweep, error)) ([]sweep, error) {
	best := make([]sweep, len(sweeps))
	for run := range runs {
		for i, f := range sweeps {
			s, err := f()
			if err != nil {
				return nil, err
			}
			if run == 0 || s.cpu < best[i].cpu {
				best[i] = s
			}
		}
	}
	return best, nil
}

func (b *bench) ourSweep(keys string) (sweep, error) {
	u, err := b.aggregateConfig("study = 'es.chain'\nsamples = 0\n"+keys, 1, true)
	if err != nil {
		return sweep{}, err
	}
	rows, err := readCSV(filepath.Join(b.dir, "results", "summary", "bench.csv"))
	if err != nil {
		return sweep{}, err
	}
	s := sweep{cpu: u.cpu}
	for _, row := range rows[1:] {
		if row[slices.Index(rows[0], "quantity")] == "rate" {
			rate, err := strconv.ParseFloat(row[slices.Index(rows[0], "exact")], 64)
			bound, boundErr := strconv.ParseFloat(row[slices.Index(rows[0], "exact_error")], 64)
			if err := errors.Join(err, boundErr); err != nil {
				return s, err
			}
			s.rates, s.errors = append(s.rates, rate), append(s.errors, bound)
		}
	}
	return s, nil
}

// peerSweep runs the baseline with the kernels that OpenBLAS picks itself, since older ones would slow it.
func peerSweep(python string, args []string) (sweep, error) {
	cmd := exec.Command(python, append([]string{"bench/peer/peer_solver.py"}, args...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") })
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return sweep{}, fmt.Errorf("peer_solver.py: %w", err)
	}
	var result struct {
		Seconds float64 `json:"cpu_seconds"`
		Cells   []struct{ Rate, Change float64 }
	}
	err = json.Unmarshal(out, &result)
	s := sweep{cpu: time.Duration(result.Seconds * float64(time.Second))}
	for _, cell := range result.Cells {
		s.rates, s.errors = append(s.rates, cell.Rate), append(s.errors, max(3*cell.Change, peerAccuracy))
	}
	return s, err
}
