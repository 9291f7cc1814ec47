package slurm

import (
	"cmp"
	"math"
	"time"

	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/execute"
)

// Unless [slurm] sets their number, tasks are long enough to be worth scheduling, and few enough
// for the usual limits on a user's jobs.
const (
	taskTime     = 30 * time.Second
	defaultTasks = 200
)

func taskCount(s config.Slurm, units []execute.Unit) int {
	worthwhile := math.Ceil(execute.Cost(units) / float64(taskTime) / float64(max(s.CPUs, 1)))
	return min(cmp.Or(s.Tasks, int(max(1, min(worthwhile, defaultTasks)))), len(units))
}

// pack shares units among at most n tasks of similar cost. Exact values, whose cost is a guess, are
// dealt in turn. Chunks then fill the tasks in order, so that few tasks build the tables of any one cell.
func pack(units []execute.Unit, n int) [][]execute.Unit {
	tasks := make([][]execute.Unit, n)
	var chunks []execute.Unit
	for i, u := range units {
		if u.Chunk == execute.Exact {
			turn := (i - len(chunks)) % n
			tasks[turn] = append(tasks[turn], u)
		} else {
			chunks = append(chunks, u)
		}
	}
	var packed [][]execute.Unit
	share, sofar := execute.Cost(units)/float64(n), 0.0
	for i, task := range tasks {
		sofar += execute.Cost(task)
		for len(chunks) > 0 && (i == n-1 || sofar+chunks[0].Cost/2 <= float64(i+1)*share) {
			task, sofar, chunks = append(task, chunks[0]), sofar+chunks[0].Cost, chunks[1:]
		}
		if task != nil {
			packed = append(packed, task)
		}
	}
	return packed
}
