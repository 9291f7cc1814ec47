package main

import (
	"encoding/csv"
	"encoding/json"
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

// Each measurement is the best of some runs that take about this much CPU time.
const (
	runs   = 2
	target = time.Second
)

type bench struct{ dir string }

// A usage is what a whole process took.
type usage struct{ wall, cpu time.Duration }

func execute(name string, args ...string) (usage, []byte, error) {
	cmd, start := exec.Command(name, args...), time.Now()
	out, err := cmd.CombinedOutput()
	if err != nil {
		return usage{}, nil, fmt.Errorf("%s: %w\n%s", name, err, out)
	}
	return usage{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()}, out, nil
}

// aggregate is aggregateConfig without exact values.
func (b *bench) aggregate(keys string, jobs int, cold bool) (usage, error) {
	return b.aggregateConfig("exact = false\n"+keys, jobs, cold)
}

// aggregateConfig runs one experiment with the given keys, from an empty cache if cold.
func (b *bench) aggregateConfig(keys string, jobs int, cold bool) (usage, error) {
	config, results := filepath.Join(b.dir, "bench.toml"), filepath.Join(b.dir, "results")
	if err := os.WriteFile(config, []byte("[[experiment]]\nname = 'bench'\n"+keys), 0o666); err != nil {
		return usage{}, err
	}
	if cold {
		if err := os.RemoveAll(results); err != nil {
			return usage{}, err
		}
	}
	u, _, err := execute("bin/esrepro", "aggregate", "-c", config, "-o", results, "-j", strconv.Itoa(jobs))
	return u, err
}

func readCSV(path string) ([][]string, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return csv.NewReader(f).ReadAll()
}

// A reading is one run of a workload.
type reading struct {
	cpu                       time.Duration
	samples, estimate, stderr float64
}

func (r reading) nanoseconds() float64 { return float64(r.cpu) / r.samples }

// A workload runs about that many samples.
type workload func(samples int64) (reading, error)

// ours is one cell of esrepro. Its estimate is the sum of the quantities that start with a prefix.
func (b *bench) ours(keys, prefix string) workload {
	return func(samples int64) (reading, error) {
		u, err := b.aggregate(fmt.Sprintf("%s\nsamples = %d\n", keys, samples), 1, true)
		if err != nil {
			return reading{}, err
		}
		rows, err := readCSV(filepath.Join(b.dir, "results", "summary", "bench.csv"))
		if err != nil {
			return reading{}, err
		}
		r := reading{cpu: u.cpu}
		stderrs := map[float64]float64{} // the variances of an eigenspace repeat one estimate, so their errors add
		for _, row := range rows[1:] {
			number := func(column string) float64 {
				x, _ := strconv.ParseFloat(row[slices.Index(rows[0], column)], 64)
				return x
			}
			if strings.HasPrefix(row[slices.Index(rows[0], "quantity")], prefix) {
				r.samples, r.estimate = number("samples"), r.estimate+number("estimate")
				stderrs[number("estimate")] += number("stderr")
			}
		}
		for _, stderr := range stderrs {
			r.stderr = math.Hypot(r.stderr, stderr)
		}
		if r.samples == 0 {
			return r, fmt.Errorf("no samples of %s in\n%s", prefix, keys)
		}
		return r, nil
	}
}

// peers are the baseline with each of its normal generators.
func peers(args string) (both []workload) {
	for _, normals := range []string{"ziggurat", "boxmuller"} {
		both = append(both, func(samples int64) (reading, error) {
			u, out, err := execute("bin/peer", strings.Fields(fmt.Sprintf("%s --normals %s --count %d", args, normals, samples))...)
			if err != nil {
				return reading{}, err
			}
			var result struct{ Estimate float64 }
			err = json.Unmarshal(out, &result)
			return reading{cpu: u.cpu, samples: float64(samples), estimate: result.Estimate}, err
		})
	}
	return both
}

// race returns the best reading of each workload. They take turns, so that noise hits all alike.
func race(workloads ...workload) ([]reading, error) {
	best := make([]reading, len(workloads))
	for i, w := range workloads {
		for samples := int64(10); best[i].cpu < target/4; {
			var err error
			if best[i], err = w(samples); err != nil {
				return nil, err
			}
			samples = int64(best[i].samples * float64(target) / float64(best[i].cpu) / 2)
		}
	}
	for range runs {
		for i, w := range workloads {
			r, err := w(int64(float64(target)/best[i].nanoseconds()) + 1)
			if err != nil {
				return nil, err
			}
			if r.nanoseconds() < best[i].nanoseconds() {
				best[i] = r
			}
		}
	}
	return best, nil
}

// againstPeer returns the nanoseconds a sample takes us and the faster baseline. If both simulate
// the same thing, their estimates must agree within 5 standard errors.
func againstPeer(ours workload, args string, same bool) (us, peer float64, err error) {
	r, err := race(append(peers(args), ours)...)
	if err != nil {
		return 0, 0, err
	}
	for _, p := range r[:2] {
		// The baseline gives no error of its own, so ours is scaled to its count.
		stderr := r[2].stderr * math.Sqrt(1+r[2].samples/p.samples)
		if same && !(math.Abs(p.estimate-r[2].estimate) <= 5*stderr) {
			return 0, 0, fmt.Errorf("%.80s: the baseline finds %g and esrepro %g ± %g", args, p.estimate, r[2].estimate, stderr)
		}
	}
	return r[2].nanoseconds(), min(r[0].nanoseconds(), r[1].nanoseconds()), nil
}

func header(columns ...string) {
	fmt.Printf("| %s |\n|---|%s\n", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)-1))
}

// row prints two times and the second over the first.
func row(label string, us, them float64) {
	fmt.Printf("| %s | %s | %s | %s |\n", label, duration(us), duration(them), digits(them/us))
}

func duration(nanoseconds float64) string {
	for _, unit := range []string{" ns", " µs", " ms"} {
		if nanoseconds < 999.5 {
			return digits(nanoseconds) + unit
		}
		nanoseconds /= 1000
	}
	return digits(nanoseconds) + " s"
}

// digits returns x with at least three significant digits and no exponent.
func digits(x float64) string {
	return strconv.FormatFloat(x, 'f', max(0, 2-int(math.Floor(math.Log10(x)))), 64)
}
