package slurm

import (
	"bytes"
	"crypto/rand"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/execute"
)

// A job is the absolute path of a job's folder, CACHE/slurm/NAME.
type job string

// The files of a job. Those of a task are named by its index and a suffix.
const (
	binaryFile  = "esrepro"
	scriptFile  = "task.sh"
	configFile  = "config.gob"
	entriesFile = "entries.txt" // the cache entries that the job writes
	unitsSuffix = ".units"      // removed by the task when it has finished
	logSuffix   = ".log"
)

// script takes the job's folder as its argument, so no path is ever quoted into it. It opens the
// log itself, since Slurm would take a % or a backslash in the path for a pattern.
const script = `#!/bin/sh
task=${SLURM_ARRAY_TASK_ID:-0}
exec "$1/` + binaryFile + `" task "$1" "$task" >>"$1/$task` + logSuffix + `" 2>&1
`

var jobName = regexp.MustCompile(`^esrepro-[a-z2-7]{12}$`)

func newJob(dir cache.Dir) (job, error) {
	path, err := filepath.Abs(filepath.Join(dir.Path("slurm"), "esrepro-"+strings.ToLower(rand.Text()[:12])))
	return job(path), err
}

// jobsIn returns the jobs that have a folder in a cache.
func jobsIn(dir cache.Dir) (jobs []job) {
	folders, _ := os.ReadDir(dir.Path("slurm")) // there is none before the first job
	for _, f := range folders {
		if path, err := filepath.Abs(filepath.Join(dir.Path("slurm"), f.Name())); err == nil && jobName.MatchString(f.Name()) {
			jobs = append(jobs, job(path))
		}
	}
	return jobs
}

func (j job) name() string            { return filepath.Base(string(j)) }
func (j job) path(file string) string { return filepath.Join(string(j), file) }
func (j job) cache() cache.Dir        { return cache.Dir(filepath.Dir(filepath.Dir(string(j)))) }

// remove does what it can: a later run removes what is left.
func (j job) remove() { os.RemoveAll(string(j)) }

// abandoned reports whether a folder that has no job in the queue is too old to be about to get one.
func (j job) abandoned() bool {
	info, err := os.Stat(string(j))
	return err == nil && time.Since(info.ModTime()) > time.Hour
}

func (j job) write(binary io.ReaderAt, frozen config.Frozen, tasks [][]execute.Unit, entries []cache.Name) error {
	if err := os.MkdirAll(string(j), 0o777); err != nil {
		return err
	}
	program, err := io.ReadAll(io.NewSectionReader(binary, 0, math.MaxInt64))
	if err != nil {
		return err
	}
	for i, units := range tasks {
		if err := j.store(strconv.Itoa(i)+unitsSuffix, units); err != nil {
			return err
		}
	}
	var list []byte
	for _, name := range entries {
		list = append(append(list, name...), '\n')
	}
	return errors.Join(
		os.WriteFile(j.path(binaryFile), program, 0o777),
		os.WriteFile(j.path(scriptFile), []byte(script), 0o777),
		os.WriteFile(j.path(entriesFile), list, 0o666),
		j.store(configFile, frozen),
	)
}

func (j job) store(file string, value any) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(value); err != nil {
		return err
	}
	return os.WriteFile(j.path(file), data.Bytes(), 0o666)
}

func (j job) load(file string, value any) error {
	data, err := os.ReadFile(j.path(file))
	if err != nil {
		return err
	}
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(value); err != nil {
		return fmt.Errorf("%s: %w", j.path(file), err)
	}
	return nil
}

// entries returns the cache entries that the job writes. Their names cover the code, so the job of
// a binary that computes differently has none in common with this one.
func (j job) entries() map[cache.Name]bool {
	list, _ := os.ReadFile(j.path(entriesFile)) // a job that has just finished has removed it
	entries := map[cache.Name]bool{}
	for name := range strings.FieldsSeq(string(list)) {
		entries[cache.Name(name)] = true
	}
	return entries
}

// unfinished returns the indices of the tasks that have not finished.
func (j job) unfinished() (tasks []string, err error) {
	files, err := os.ReadDir(string(j))
	for _, f := range files {
		if task, ok := strings.CutSuffix(f.Name(), unitsSuffix); ok {
			tasks = append(tasks, task)
		}
	}
	return tasks, err
}

// report names the tasks that have not finished, and quotes the end of the first log among them.
func (j job) report() string {
	const quoted = 20
	tasks, _ := j.unfinished()
	for _, task := range tasks {
		log, _ := os.ReadFile(j.path(task + logSuffix))
		if text := strings.TrimSpace(string(log)); text != "" {
			lines := strings.Split(text, "\n")
			return fmt.Sprintf("Unfinished tasks: %s. The log %s ends:\n  %s",
				console.Some(tasks), j.path(task+logSuffix), strings.Join(lines[max(0, len(lines)-quoted):], "\n  "))
		}
	}
	return fmt.Sprintf("No task left a log in %s: they were cancelled before they started, or the nodes cannot write to that folder.", j)
}
