//go:build slurm

package slurm_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	chain = `
[[experiment]]
name = "chain"
study = "es.chain"
lambda = [5, 10]
theta = 0.8
`
	small = chain + `samples = 2e4

[[experiment]]
name = "winners"
study = "hessian.winners"
hessian = { file = "h.csv" }
lambda = 20
samples = 1e4
`
	precise = chain + "precision = 1e-3\nsamples = 1e8\n"
	held    = "[slurm]\ntasks = 2\noptions = ['--hold']\n"
)

// endless keeps its tasks busy until the test ends them.
const endless = "[slurm]\ntasks = 2\n" + chain + "exact = false\nsamples = 1e10\n"

func TestSameBytesAsLocal(t *testing.T) {
	p := newProject(t, "[slurm]\npartition = 'local'\ntime = '5:00'\nmemory = '500M'\ncpus = 2\ntasks = 3\n"+small)
	p.env = []string{"SBATCH_WAIT=1", "SQUEUE_PARTITION=other", "SBATCH_ARRAY_INX=5-6"}
	p.start("report", "--executor", "slurm").finish(0).submitted(1)
	p.sameAsLocal()
	if p.glob("results/report.md") == nil {
		t.Error("there is no report")
	}
	p.await("the job's folder to go", func() bool { return p.glob("results/cache/slurm/*") == nil })

	p.env = []string{"PATH="} // with nothing missing, no Slurm is needed
	p.submit().finish(0).submitted(0)
}

func TestATaskFindsACellWhoseKeyWasSolved(t *testing.T) {
	p := newProject(t, strings.Replace(chain, "0.8", "{ solve = 'rate == 0.5', from = 0.1, to = 1.4 }", 1)+"samples = 2e4\n")
	p.submit().finish(0).submitted(1)
	p.sameAsLocal()
}

func TestPrecision(t *testing.T) {
	p := newProject(t, "[slurm]\ntasks = 2\n"+precise)
	p.submit().finish(0).job(2) // it takes several rounds
	p.sameAsLocal()
}

func TestThreeMergedShards(t *testing.T) {
	p := newProject(t, small+strings.Replace(precise, `"chain"`, `"precise"`, 1))
	for i, executor := range []string{"local", "slurm", "local"} {
		shard := fmt.Sprint("shard", i+1)
		p.start("simulate", "--shard", fmt.Sprint(i+1, "/3"), "-o", shard, "--executor", executor).finish(0)
		p.await("the job's folder to go", func() bool { return p.glob(shard+"/cache/slurm/*") == nil })
		p.must(exec.Command("cp", "-R", p.path(shard)+"/.", p.path("results")).Run())
	}
	p.submit().finish(0).submitted(0)
	p.sameAsLocal()
}

func TestMoreChunksAndTasksThanMaxArraySize(t *testing.T) {
	p := newProject(t, "[slurm]\ntasks = 5000\n"+chain+"samples = 1\nexact = false\nseed = { from = 1, to = 600, count = 600 }")
	p.submit().finish(0, "1200 chunks", fmt.Sprint("with ", maxArraySize, " tasks")).submitted(1)
	p.sameAsLocal()
}

func TestAKilledTaskIsResubmitted(t *testing.T) {
	p := newProject(t, "[slurm]\ntasks = 1\n"+chain+"exact = false\nsamples = 1e7\n")
	run := p.submit()
	id := run.job(1)
	p.await("a chunk", func() bool { return p.glob("results/cache/*/*/*chunks*.csv") != nil })
	p.slurm("scancel", "--signal=KILL", "--batch", id)
	run.finish(0, "attempt 2 of 3").submitted(2)
	p.sameAsLocal()
}

func TestAJobCancelledWhilePendingIsResubmitted(t *testing.T) {
	p := newProject(t, held+small)
	run := p.submit()
	p.slurm("scancel", run.job(1))
	p.slurm("scontrol", "release", run.job(2))
	run.finish(0, "CANCELLED").submitted(2)
	p.sameAsLocal()
}

func TestTasksThatKeepFailingAreReportedWithTheirLog(t *testing.T) {
	p := newProject(t, small)
	p.must(os.MkdirAll(p.path("results/cache"), 0o777))
	p.write("results/cache/es.chain", "a file where the study's folder belongs")
	p.start("report", "--executor", "slurm").finish(1, "after 3 attempts", "FAILED", "0.log ends:", "on 1 CPU", "not a directory").submitted(3)
	if partial := append(p.glob("results/summary/*"), p.glob("results/report.*")...); partial != nil {
		t.Errorf("it wrote %v", partial)
	}
}

func TestALaterRunPicksUpTheJob(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGKILL} {
		p := newProject(t, held+small)
		lost := p.submit()
		id := lost.job(1)
		p.must(lost.cmd.Process.Signal(signal))
		lost.finish(-1)

		run := p.submit()
		p.await("the pick-up", func() bool { return strings.Contains(run.messages(), "picking up job "+id) })
		p.slurm("scontrol", "release", id)
		run.finish(0).submitted(0)
		p.sameAsLocal()
	}
}

func TestAQueuedJobOutlivesItsSources(t *testing.T) {
	p := newProject(t, held+small)
	lost := p.submit()
	id := lost.job(1)
	p.must(lost.cmd.Process.Kill())
	lost.finish(-1)

	sources := []string{"esrepro", "experiments.toml", "h.csv"}
	for _, name := range sources {
		p.must(os.Rename(p.path(name), p.path(name+".old")))
		p.write(name, "changed")
	}
	p.slurm("scontrol", "release", id)
	p.awaitEnd(id)
	for _, name := range sources {
		p.must(os.Rename(p.path(name+".old"), p.path(name)))
	}
	if left := p.glob("results/cache/slurm/*"); left != nil {
		t.Errorf("the job left %v", left)
	}
	p.submit().finish(0).submitted(0)
	p.sameAsLocal()
}

func TestAResubmissionOutlivesARebuild(t *testing.T) {
	p := newProject(t, held+small)
	run := p.submit()
	id := run.job(1)
	p.write("esrepro", "changed")
	p.write("h.csv", "changed")
	p.slurm("scancel", id)
	p.slurm("scontrol", "release", run.job(2))
	run.finish(0).submitted(2)
}

func TestCtrlCCancelsTheJob(t *testing.T) {
	p := newProject(t, endless)
	run := p.submit()
	id := run.job(1)
	p.await("a task", func() bool { return p.glob("results/cache/slurm/*/*.log") != nil })
	p.must(run.cmd.Process.Signal(os.Interrupt))
	run.finish(1, "cancelled job", "resume")
	p.awaitEnd(id)
}

// wrap puts a script before one of Slurm's commands. In it, `real` runs that command.
func (p *project) wrap(name, script string) {
	path, err := exec.LookPath(name)
	p.must(err)
	p.write(name, "#!/bin/sh\nreal() { "+path+" \"$@\"; }\n"+script+"\n")
	p.env = []string{"PATH=" + p.dir + string(filepath.ListSeparator) + os.Getenv("PATH")}
}

func TestASilentControllerLosesNoJob(t *testing.T) {
	p := newProject(t, held+small)
	p.wrap("squeue", `[ -e up ] && { real "$@"; exit; }; echo 'Unable to contact slurm controller' >&2; exit 1`)
	outage := func(run *process) {
		p.await("a failure", func() bool { return strings.Contains(run.messages(), "trying again") })
	}
	lost := p.submit()
	id := lost.job(1)
	outage(lost)
	p.must(lost.cmd.Process.Kill())
	lost.finish(-1)

	run := p.submit()
	outage(run)
	p.write("up", "")
	p.await("the pick-up", func() bool { return strings.Contains(run.messages(), "picking up job "+id) })
	p.slurm("scontrol", "release", id)
	run.finish(0).submitted(0)
}

func TestAJobWhoseSubmissionTimedOutIsKept(t *testing.T) {
	p := newProject(t, small)
	p.wrap("sbatch", `real "$@" >/dev/null
echo 'sbatch: error: Batch job submission failed: Socket timed out on send/recv operation' >&2; exit 1`)
	p.submit().finish(0, "but the job was accepted").submitted(1)
	p.sameAsLocal()
}

func TestAThrottleAnOptionWithABlankAndAWarning(t *testing.T) {
	p := newProject(t, "[slurm]\ntasks = 3\nconcurrent = 2\n"+
		"options = ['--hold', '--comment hello you', '-N 2', '-n 1']\n"+small)
	run := p.submit()
	id := run.job(1)
	job := p.slurm("scontrol", "show", "job", id)
	if !strings.Contains(job, "ArrayTaskThrottle=2") || !strings.Contains(job, "Comment=hello you") {
		t.Errorf("got %s", job)
	}
	p.slurm("scontrol", "release", id)
	run.finish(0, "can't run 1 processes on 2 nodes").submitted(1)
}

func TestAClusterWithoutArrays(t *testing.T) {
	p := newProject(t, "[slurm]\ntasks = 3\n"+small)
	p.wrap("scontrol", "echo 'MaxArraySize            = 0'")
	p.wrap("sbatch", `case "$*" in *--array*) exit 1;; esac; real "$@"`)
	p.submit().finish(0, "no job arrays", "with 1 task").submitted(1)
	p.sameAsLocal()
}

func TestALimitOnSubmittedJobsGetsAHint(t *testing.T) {
	p := newProject(t, "[slurm]\ntasks = 3\n"+small)
	p.wrap("sbatch", "echo 'sbatch: error: AssocMaxSubmitJobLimit' >&2; exit 1")
	p.submit().finish(1, "AssocMaxSubmitJobLimit", "a lower `tasks`")
}

func TestARejectedSubmissionShowsSlurmsMessage(t *testing.T) {
	p := newProject(t, "[slurm]\npartition = 'nowhere'\n"+small)
	p.submit().finish(1, "invalid partition specified: nowhere")
	if left := p.glob("results/cache/slurm/*"); left != nil {
		t.Errorf("it left %v", left)
	}
}

func TestAMissingSbatch(t *testing.T) {
	p := newProject(t, small)
	p.env = []string{"PATH="}
	p.submit().finish(1, `"sbatch"`, "not found")
}
