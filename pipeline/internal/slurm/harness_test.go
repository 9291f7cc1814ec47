//go:build slurm

package slurm_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// maxArraySize is small, so that a test can pass it with few tasks.
const maxArraySize = 16

// patience ends a test that hangs, well before `go test` would panic and leave the cluster running.
var patience = time.Minute

var binary string

// TestMain builds esrepro, and runs the tests against a Slurm cluster of their own.
func TestMain(m *testing.M) {
	if err := withCluster(m); err != nil {
		log.Fatal(err)
	}
}

func withCluster(m *testing.M) error {
	dir, err := os.MkdirTemp("", "slurm")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.Chmod(dir, 0o755); err != nil { // munged wants its socket within reach of all
		return err
	}
	binary = filepath.Join(dir, "esrepro")
	os.Setenv("SLURM_CONF", filepath.Join(dir, "slurm.conf"))
	os.Setenv("SLURM_LOCAL_MAX_ARRAY", strconv.Itoa(maxArraySize))
	run := func(name string, args ...string) error {
		if out, err := exec.Command(name, args...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", name, err, out)
		}
		return nil
	}
	if err := run("go", "build", "-o", binary, "esrepro"); err != nil {
		return err
	}
	if err := run("bash", "testdata/slurm-local.sh", "start", dir); err != nil {
		return err
	}
	m.Run()
	return run("bash", "testdata/slurm-local.sh", "stop", dir)
}

// A project is a folder with a config and a copy of the binary, at an awkward path.
type project struct {
	testing.TB
	dir string
	env []string
}

func newProject(t testing.TB, config string) *project {
	p := &project{TB: t, dir: filepath.Join(t.TempDir(), `it's "100%j" $HOME; \é`)}
	p.must(os.Mkdir(p.dir, 0o777))
	program, err := os.ReadFile(binary)
	p.must(err)
	p.write("esrepro", string(program))
	p.write("experiments.toml", config)
	p.write("h.csv", "2,1\n1,3\n")
	return p
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

// write replaces a file as a build or an editor does.
func (p *project) write(name, text string) {
	p.must(os.WriteFile(p.path(name+".new"), []byte(text), 0o777))
	p.must(os.Rename(p.path(name+".new"), p.path(name)))
}

func (p *project) glob(pattern string) []string {
	names, err := fs.Glob(os.DirFS(p.dir), pattern)
	p.must(err)
	return names
}

// slurm runs one of Slurm's commands.
func (p *project) slurm(name string, args ...string) string {
	p.Helper()
	out, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		p.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return string(out)
}

func (p *project) await(what string, ready func() bool) {
	p.Helper()
	for deadline := time.Now().Add(patience); !ready(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("gave up waiting for %s", what)
		}
	}
}

// awaitEnd waits until a job has left the queue.
func (p *project) awaitEnd(id string) {
	p.await("the end of job "+id, func() bool { return p.slurm("squeue", "--noheader", "--jobs="+id) == "" })
}

// sameAsLocal compares the summaries and curves with those of a fresh local run.
func (p *project) sameAsLocal() {
	p.Helper()
	p.start("aggregate", "-o", "local").finish(0)
	read := func(results string) map[string]string {
		files := map[string]string{}
		for _, name := range append(p.glob(results+"/summary/*.csv"), p.glob(results+"/curves/*.csv")...) {
			data, err := os.ReadFile(p.path(name))
			p.must(err)
			files[strings.TrimPrefix(name, results)] = string(data)
		}
		return files
	}
	if got, want := read("results"), read("local"); len(want) == 0 || !maps.Equal(got, want) {
		p.Fatalf("got %.2000v\nwant %.2000v", got, want)
	}
}

// A process is a run of esrepro.
type process struct {
	*project
	cmd *exec.Cmd
	log string
}

func (p *project) start(args ...string) *process {
	log, err := os.CreateTemp(p.dir, "stderr")
	p.must(err)
	defer log.Close()
	ctx, stop := context.WithTimeout(p.Context(), patience)
	p.Cleanup(stop)
	cmd := exec.CommandContext(ctx, p.path("esrepro"), args...)
	cmd.Dir, cmd.Env, cmd.Stderr = p.dir, append(os.Environ(), p.env...), log
	p.must(cmd.Start())
	return &process{p, cmd, log.Name()}
}

func (p *project) submit() *process { return p.start("aggregate", "--executor", "slurm") }

func (p *process) messages() string {
	data, err := os.ReadFile(p.log)
	p.must(err)
	return string(data)
}

var submission = regexp.MustCompile(`submitted job (\d+)`)

// job waits for the process's n-th submission, and returns the job's id.
func (p *process) job(n int) string {
	p.Helper()
	var found [][]string
	p.await("a submission", func() bool {
		found = submission.FindAllStringSubmatch(p.messages(), -1)
		return len(found) >= n
	})
	return found[n-1][1]
}

// finish waits for the process, and checks its exit code and that its messages hold some words.
func (p *process) finish(code int, words ...string) *process {
	p.Helper()
	if err := p.cmd.Wait(); !errors.As(err, new(*exec.ExitError)) {
		p.must(err)
	}
	if got := p.cmd.ProcessState.ExitCode(); got != code {
		p.Fatalf("exit code %d, want %d:\n%s", got, code, p.messages())
	}
	for _, w := range words {
		if !strings.Contains(p.messages(), w) {
			p.Fatalf("no %q in:\n%s", w, p.messages())
		}
	}
	return p
}

func (p *process) submitted(want int) {
	p.Helper()
	if got := len(submission.FindAllString(p.messages(), -1)); got != want {
		p.Fatalf("%d submissions, want %d:\n%s", got, want, p.messages())
	}
}
