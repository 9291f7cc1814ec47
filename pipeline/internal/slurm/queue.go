package slurm

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A queue is what Slurm knows of some jobs' tasks. It forgets those that ended some minutes ago.
type queue []taskState

type taskState struct{ name, id, state, reason string }

// finalStates are those that a task does not leave. Any other, known or not, is worth waiting for.
var finalStates = []string{
	"BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "REVOKED", "TIMEOUT",
}

func (t taskState) ended() bool { return slices.Contains(finalStates, t.state) }

// squeue asks by name. Asked by id, it would fail alike for a forgotten job and a controller that is down.
func squeue(ctx context.Context, jobs []job) (queue, error) {
	if len(jobs) == 0 {
		return nil, nil
	}
	names := make([]string, len(jobs))
	for i, j := range jobs {
		names[i] = j.name()
	}
	out, _, err := call(ctx, "squeue", "--me", "--all", "--array", "--states=all", "--noheader",
		"--name="+strings.Join(names, ","), "--format=%j|%F|%T|%r")
	return parseQueue(out), err
}

func parseQueue(out string) (q queue) {
	for line := range strings.Lines(out) {
		if f := strings.SplitN(strings.TrimSpace(line), "|", 4); len(f) == 4 {
			q = append(q, taskState{f[0], f[1], f[2], f[3]})
		}
	}
	return q
}

// active reports whether some task of a job is waiting or running.
func (q queue) active(j job) bool {
	name := j.name()
	return slices.ContainsFunc(q, func(t taskState) bool { return t.name == name && !t.ended() })
}

// id returns Slurm's number for a job that is in the queue.
func (q queue) id(j job) string {
	return q[slices.IndexFunc(q, func(t taskState) bool { return t.name == j.name() })].id
}

// String counts the unfinished tasks: "12 pending (Priority), 4 running".
func (q queue) String() string {
	counts := map[string]int{}
	for _, t := range q {
		switch {
		case t.state == "PENDING" && t.reason != "None":
			counts["pending ("+t.reason+")"]++
		case !t.ended():
			counts[strings.ToLower(t.state)]++
		}
	}
	var parts []string
	for _, state := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[state], " ", state))
	}
	return strings.Join(parts, ", ")
}

// endings names the ways in which tasks went wrong, if Slurm still knows: " (FAILED, TIMEOUT)".
func (q queue) endings() string {
	states := map[string]bool{}
	for _, t := range q {
		if t.ended() && t.state != "COMPLETED" {
			states[t.state] = true
		}
	}
	if len(states) == 0 {
		return ""
	}
	return " (" + strings.Join(slices.Sorted(maps.Keys(states)), ", ") + ")"
}
