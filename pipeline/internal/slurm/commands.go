package slurm

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"esrepro/pipeline/internal/config"
)

func findCommands() error {
	for _, name := range []string{"sbatch", "squeue", "scancel"} {
		if _, err := exec.LookPath(name); err != nil {
			return fmt.Errorf("--executor slurm needs Slurm's commands: %w", err)
		}
	}
	return nil
}

// disruptive matches the environment variables that would hide a job or block its submission.
// Those by which a site sets an account, a partition and the like stay.
var disruptive = regexp.MustCompile(
	`^(SQUEUE_\w+|SCANCEL_\w+|SBATCH_(WAIT|CLUSTERS|ERROR|DEBUG|ARRAY_INX)|SLURM_ARRAY_\w+)=`)

// call runs one of Slurm's commands and returns its output. An error carries Slurm's own words.
func call(ctx context.Context, name string, args ...string) (output, warnings string, err error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), disruptive.MatchString)
	cmd.Cancel, cmd.WaitDelay = nil, 500*time.Millisecond // a request under way may finish
	var messages bytes.Buffer
	cmd.Stderr = &messages
	out, err := cmd.Output()
	if warnings = strings.TrimSpace(messages.String()); err != nil {
		return "", "", fmt.Errorf("%s failed: %s", name, cmp.Or(warnings, err.Error()))
	}
	return string(out), warnings, nil
}

// sbatch submits a job.
func sbatch(ctx context.Context, args []string) (id, warnings string, err error) {
	out, warnings, err := call(ctx, "sbatch", args...)
	id, _, _ = strings.Cut(strings.TrimSpace(out), ";") // a cluster's name may follow
	return id, warnings, err
}

// sbatchArgs asks for an array of some tasks or, with 0, for a plain job.
func sbatchArgs(j job, tasks int, s config.Slurm) []string {
	args := []string{"--partition=" + s.Partition, "--account=" + s.Account, "--time=" + s.Time, "--mem=" + s.Memory}
	args = slices.DeleteFunc(args, func(arg string) bool { return strings.HasSuffix(arg, "=") })
	if s.CPUs > 0 {
		args = append(args, "--cpus-per-task="+strconv.Itoa(s.CPUs))
	}
	// An option of the user's that lacks its value takes --output for it, and nothing that matters.
	args = slices.Concat(args, s.Options, []string{"--output=/dev/null", "--parsable", "--job-name=" + j.name()})
	switch array := "--array=0-" + strconv.Itoa(tasks-1); {
	case tasks > 0 && s.Concurrent > 0:
		args = append(args, array+"%"+strconv.Itoa(s.Concurrent))
	case tasks > 0:
		args = append(args, array)
	}
	return append(args, "--chdir="+string(j), j.path(scriptFile), string(j))
}

func scancel(ctx context.Context, j job) error {
	ctx, stop := context.WithTimeout(ctx, 5*time.Second)
	defer stop()
	_, _, err := call(ctx, "scancel", "--user="+strconv.Itoa(os.Getuid()), "--name="+j.name())
	return err
}

var arrayLimit = regexp.MustCompile(`(?:MaxArraySize *= *|max_array_tasks=)(\d+)`)

// maxArraySize returns the most tasks that the cluster takes in one array, which may be 0. If the cluster does not
// say, it is Slurm's default, and sbatch has the last word.
func maxArraySize(ctx context.Context) int {
	out, _, _ := call(ctx, "scontrol", "show", "config")
	var limits []int
	for _, match := range arrayLimit.FindAllStringSubmatch(out, -1) {
		limit, _ := strconv.Atoi(match[1])
		limits = append(limits, limit)
	}
	if limits == nil {
		return 1001
	}
	return slices.Min(limits)
}
