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
var disruptive = regexp.MustCompile(`^(SQUEUE_\w+|SCANCEL_\w+|SBATCH_(WAIT|CLUSTERS|ERROR|DEBUG))=`)

// call runs one of Slurm's commands and returns its output. An error carries Slurm's own words.
func call(ctx context.Context, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), disruptive.MatchString)
	cmd.Cancel, cmd.WaitDelay = nil, 500*time.Millisecond // a request under way may finish
	var messages bytes.Buffer
	cmd.Stderr = &messages
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s failed: %s", name, cmp.Or(strings.TrimSpace(messages.String()), err.Error()))
	}
	return string(out), nil
}

// sbatch submits a job as an array, and returns its id.
func sbatch(ctx context.Context, j job, tasks int, s config.Slurm) (string, error) {
	out, err := call(ctx, "sbatch", sbatchArgs(j, tasks, s)...)
	id, _, _ := strings.Cut(strings.TrimSpace(out), ";") // a cluster's name may follow
	return id, err
}

func sbatchArgs(j job, tasks int, s config.Slurm) []string {
	args := []string{"--partition=" + s.Partition, "--account=" + s.Account, "--time=" + s.Time, "--mem=" + s.Memory}
	args = slices.DeleteFunc(args, func(arg string) bool { return strings.HasSuffix(arg, "=") })
	if s.CPUs > 0 {
		args = append(args, "--cpus-per-task="+strconv.Itoa(s.CPUs))
	}
	return slices.Concat(args, s.Options, []string{
		"--output=/dev/null", "--parsable", "--job-name=" + j.name(), "--array=0-" + strconv.Itoa(tasks-1),
		"--chdir=" + string(j), j.path(scriptFile), string(j),
	})
}

func scancel(ctx context.Context, j job) error {
	ctx, stop := context.WithTimeout(ctx, 5*time.Second)
	defer stop()
	_, err := call(ctx, "scancel", "--user="+strconv.Itoa(os.Getuid()), "--name="+j.name())
	return err
}

var arrayLimit = regexp.MustCompile(`(?:MaxArraySize *= *|max_array_tasks=)(\d+)`)

// maxArraySize returns the most tasks that the cluster takes in one array. If the cluster does not
// say, it is Slurm's default, and sbatch has the last word.
func maxArraySize(ctx context.Context) int {
	out, _ := call(ctx, "scontrol", "show", "config")
	var limits []int
	for _, match := range arrayLimit.FindAllStringSubmatch(out, -1) {
		limit, _ := strconv.Atoi(match[1])
		limits = append(limits, max(limit, 1))
	}
	if limits == nil {
		return 1001
	}
	return slices.Min(limits)
}
