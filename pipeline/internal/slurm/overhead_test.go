//go:build slurm

package slurm_test

import (
	"fmt"
	"testing"
	"time"
)

// tiny returns a config of that many cells, each with one small chunk.
func tiny(cells int) string {
	return fmt.Sprintf("[[experiment]]\nname = 'tiny'\nstudy = 'hessian.winners'\nhessian = 'H-1'\nlambda = 2\nsamples = 1\n"+
		"exact = false\nfull_covariance = false\nseed = { from = 1, to = %d, count = %[1]d }\n", cells)
}

// BenchmarkTaskOverhead reports for how long a task with next to no work holds one of the
// cluster's four CPUs, from the submission to the end of the run.
func BenchmarkTaskOverhead(b *testing.B) {
	const cpus = 4
	var total time.Duration
	for b.Loop() {
		run := newProject(b, fmt.Sprintf("[slurm]\ntasks = %d\n%s", maxArraySize, tiny(maxArraySize))).submit()
		run.job(1)
		start := time.Now()
		run.finish(0).submitted(1)
		total += time.Since(start)
	}
	b.ReportMetric(total.Seconds()*cpus/float64(maxArraySize*b.N), "s/task")
}

// Benchmark100000Chunks reports the time before the submission, and that which a run takes to
// aggregate what the job has left.
func Benchmark100000Chunks(b *testing.B) {
	patience = 4 * time.Minute
	var before, after, cpu time.Duration
	for b.Loop() {
		p := newProject(b, "[slurm]\ntasks = 4\n"+tiny(100_000))
		start := time.Now()
		run := p.submit()
		id := run.job(1)
		before += time.Since(start)
		p.must(run.cmd.Process.Kill())
		run.finish(-1, "100000 chunks")
		p.awaitEnd(id)

		start = time.Now()
		run = p.submit().finish(0)
		after += time.Since(start)
		cpu += run.cmd.ProcessState.UserTime() + run.cmd.ProcessState.SystemTime()
		run.submitted(0)
	}
	b.ReportMetric(before.Seconds()/float64(b.N), "s/plan+pack")
	b.ReportMetric(after.Seconds()/float64(b.N), "s/aggregate")
	b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/aggregate")
}
