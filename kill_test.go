package main

import (
	"bufio"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"esrepro/internal/foldertest"
)

const small = `[[experiment]]
name    = "winners"
study   = "hessian.winners"
hessian = "H-1"
lambda  = [5, 10, 20]
samples = 2e4
figure  = { quantity = "mean_omega", width = 3, height = 2 }
`

// Each stage's first message, and so the start of the stretch up to the next. The last is followed by the commit.
var milestones = []string{"", "generate:", "simulate:", "aggregate:", "plot:", "render:"}

// follow runs a report, and calls reached at each milestone until it returns false. It then kills the run.
func follow(t *testing.T, dir string, reached func(milestone int) bool) {
	t.Helper()
	cmd := command(t, dir, "report")
	stderr, err := cmd.StderrPipe()
	check(t, err)
	check(t, cmd.Start())
	lines := bufio.NewScanner(stderr)
	for next := 0; reached(next); {
		for next++; lines.Scan(); {
			if next < len(milestones) && strings.HasPrefix(lines.Text(), milestones[next]) {
				break
			}
		}
	}
	_ = cmd.Process.Kill() // the run may have finished first
	_ = cmd.Wait()
}

// Half of the runs start in an empty folder, and half on the results of a lower effort.
func TestAKillAtAnyMomentCostsNoFinishedWork(t *testing.T) {
	t.Parallel()
	whole, earlier := workspace(t, small), workspace(t, small)
	var times []time.Time
	follow(t, whole, func(milestone int) bool {
		times = append(times, time.Now())
		return milestone < len(milestones)
	})
	run(t, earlier, "report", "--effort", "0.2")
	results := func(dir string) string { return filepath.Join(dir, "results") }
	files := func(dir string) map[string]string {
		files, err := foldertest.Files(results(dir))
		check(t, err)
		return files
	}
	before, after := files(earlier), files(whole)

	random := rand.New(rand.NewPCG(1, 2))
	for kill := range 50 {
		dir, stretch, update := workspace(t, small), kill%len(milestones), kill/len(milestones)%2 == 1
		if update {
			check(t, os.CopyFS(results(dir), os.DirFS(results(earlier))))
		}
		follow(t, dir, func(milestone int) bool {
			if milestone == stretch {
				time.Sleep(time.Duration(random.Float64() * float64(times[stretch+1].Sub(times[stretch]))))
			}
			return milestone < stretch
		})
		if update {
			left := files(dir)
			for path := range before {
				if !strings.HasPrefix(path, "cache/") && left[path] != before[path] && left[path] != after[path] {
					t.Errorf("kill %d left %s neither old nor new", kill, path)
				}
			}
		}
		finished := chunks(t, dir)
		run(t, dir, "report")
		check(t, foldertest.Same(results(dir), results(whole)))
		for seal, count := range chunks(t, dir) {
			if delete(finished, seal); count > 1 {
				t.Errorf("after kill %d, chunk %s was computed again", kill, seal)
			}
		}
		if len(finished) > 0 {
			t.Errorf("after kill %d, chunks were lost: %v", kill, finished)
		}
	}
}

// chunks counts the chunks of a cache by their last rows.
func chunks(t *testing.T, dir string) map[string]int {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "results", "cache", "*", "*", "*.csv"))
	check(t, err)
	counts := map[string]int{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		check(t, err)
		for _, seal := range regexp.MustCompile(`(?m)^sha256:.*(,\d+|-chunk\d+\.csv)\n`).FindAllString(string(text), -1) {
			counts[seal]++
		}
	}
	return counts
}
