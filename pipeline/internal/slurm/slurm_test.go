package slurm

import (
	"flag"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/execute"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestPackKeepsEachUnitOnceAndBalancesCost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var units []execute.Unit
		for range rapid.IntRange(0, 30).Draw(t, "exact") {
			units = append(units, execute.Unit{Seed: uint64(len(units)), Chunk: execute.Exact, Cost: 30})
		}
		largest := 30.0
		for _, c := range rapid.SliceOfN(rapid.Float64Range(1, 200), 1, 300).Draw(t, "costs") {
			units, largest = append(units, execute.Unit{Seed: uint64(len(units)), Cost: c}), math.Max(largest, c)
		}
		n := rapid.IntRange(1, len(units)).Draw(t, "tasks")
		tasks := pack(units, n)
		all := slices.Concat(tasks...)
		slices.SortFunc(all, func(a, b execute.Unit) int { return int(a.Seed) - int(b.Seed) })
		if len(tasks) > n || !slices.Equal(all, units) {
			t.Fatalf("got %v", tasks)
		}
		for _, task := range tasks {
			if len(task) == 0 || execute.Cost(task) > execute.Cost(units)/float64(n)+largest+1e-6 {
				t.Fatalf("a task costs %g of %g", execute.Cost(task), execute.Cost(units))
			}
		}
	})
}

func TestTaskCount(t *testing.T) {
	for _, c := range []struct {
		slurm         config.Slurm
		seconds, want int
	}{
		{config.Slurm{}, 1, 1},
		{config.Slurm{}, 3000, 100},
		{config.Slurm{CPUs: 4}, 3000, 25},
		{config.Slurm{}, 100_000, defaultTasks},
		{config.Slurm{Tasks: 7}, 10, 7},
		{config.Slurm{Tasks: 7}, 3, 3},
	} {
		if got := taskCount(c.slurm, slices.Repeat([]execute.Unit{{Cost: 1e9}}, c.seconds)); got != c.want {
			t.Errorf("%+v for %d s: got %d, want %d", c.slurm, c.seconds, got, c.want)
		}
	}
}

func TestTheSlurmTableReachesSbatch(t *testing.T) {
	s := config.Slurm{Partition: "p", Account: "a", Time: "1:00", Memory: "4G", CPUs: 8, Options: []string{"--qos=low"}}
	got := strings.Join(sbatchArgs("j", 3, s), " ")
	if !strings.HasPrefix(got, "--partition=p --account=a --time=1:00 --mem=4G --cpus-per-task=8 --qos=low ") || !strings.Contains(got, " --array=0-2 ") {
		t.Errorf("got %s", got)
	}
}

func TestTheQueueIsAskedRarely(t *testing.T) {
	calls := 0
	for waited := minQueuePause; waited < time.Minute; waited += queuePause(waited) {
		calls++
	}
	if calls > 8 {
		t.Errorf("%d calls in the first minute", calls)
	}
}

func TestQueue(t *testing.T) {
	q := parseQueue("CLUSTER: x\na|7|PENDING|Priority\na|7|PENDING|Priority\na|7|RUNNING|None\nb|8|TIMEOUT|TimeLimit\nb|8|COMPLETED|None\nc|9|NEW_STATE|None\n")
	for j, want := range map[job]bool{"a": true, "b": false, "c": true, "forgotten": false} {
		if q.active(j) != want {
			t.Errorf("%s: active is not %v", j, want)
		}
	}
	if got := q.String() + q.endings() + q.id("b"); got != "1 new_state, 2 pending (Priority), 1 running (TIMEOUT)8" {
		t.Errorf("got %s", got)
	}
}

func BenchmarkPack100000Chunks(b *testing.B) {
	units := slices.Repeat([]execute.Unit{{Cost: 2e8}}, 100_000)
	for b.Loop() {
		pack(units, taskCount(config.Slurm{}, units))
	}
}
