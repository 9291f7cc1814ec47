package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"esrepro/experiments"
	"esrepro/experiments/model"
	"esrepro/experiments/num/random"
	"esrepro/experiments/param"
	"esrepro/experiments/study"
	"esrepro/internal/foldertest"
	"esrepro/pipeline/cli"
)

// releasedDraws are the first 32 bits of chunk 1's stream in the first release, for testdata/streams.toml.
var releasedDraws = map[string]uint32{
	"chain":      4003830128,
	"student":    2333593072,
	"covariance": 3583514499,
	"joined":     2232977789,
	"generation": 1433568191,
	"path":       1961712943,
	"relaxation": 1704907487,
	"replicates": 1917120515,
	"adaptive":   383800158,
	"copula":     573281114,
	"density":    1426854471,
	"winners":    2954949896,
	"rotated":    949995192,
	"cdf":        2039911923,
	"recovery":   840518142,
}

// probe is a simulator whose estimate is the start of chunk 1's stream. So the test holds whatever
// becomes of a study's burn-in, chunk sizes and arithmetic.
type probe struct{}

func (probe) Chunking() model.Chunking { return model.Chunking{First: 1, Cap: 1 << 30} }

func (probe) Simulate(_ context.Context, c model.Chunk) (model.Stats, error) {
	return model.Stats{fmt.Sprint(c.Index): {float64(random.New(c.Seed).Uint64() >> 32)}}, nil
}

func (probe) Reduce(total model.Stats, _ int64) model.Result {
	return model.Result{Quantities: []model.Quantity{{Name: "draw", Value: total["1"][0]}}}
}

func TestTheReleasedRandomStreamsStay(t *testing.T) {
	t.Parallel()
	var probed []*study.Study
	for _, s := range experiments.Studies {
		s := *s
		s.Simulator, s.Exact = func(param.Table) (model.Simulator, error) { return probe{}, nil }, nil
		probed = append(probed, &s)
	}
	dir := t.TempDir()
	var messages strings.Builder
	program := cli.Program{Catalogue: cli.Catalogue{Studies: probed}}
	if program.Run([]string{"aggregate", "-c", "testdata/streams.toml", "-o", dir}, &messages, &messages) != 0 {
		t.Fatal(messages.String())
	}
	for name, draw := range releasedDraws {
		summary, err := os.ReadFile(filepath.Join(dir, "summary", name+".csv"))
		check(t, err)
		if !strings.Contains(string(summary), fmt.Sprintf("\ndraw,%g,", float64(draw))) {
			t.Errorf("%s no longer draws %d:\n%s", name, draw, summary)
		}
	}
}

func TestAReleasedFolderOpensWhole(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/released")))
	released, err := foldertest.Files(dir)
	check(t, err)
	says := func(command string, words ...string) {
		t.Helper()
		output := run(t, dir, strings.Fields(command)...)
		for _, w := range words {
			if !strings.Contains(output, w) {
				t.Errorf("%s does not say %q:\n%s", command, w, output)
			}
		}
	}
	unchanged := func(pattern string) {
		t.Helper()
		now, err := foldertest.Files(dir)
		check(t, err)
		for path, text := range released {
			if strings.Contains(path, pattern) && now[path] != text {
				t.Errorf("%s has changed", path)
			}
		}
	}
	const estimate = "0.2244166943" // of mean_omega, by the released sampler

	says("status", "generate: up to date", "winners: 1 of 1 cell: changed code")
	says("explain hessian.commute", "supported", estimate)
	says("verify cdf", "verified 1 experiment")
	says("clean", "removed 0 records")
	unchanged("")
	says("report cdf", "not up to date")
	unchanged("winners")
	says("report", "1 supported")
	says("explain winners", "up to date", estimate)
	says("clean", "removed 0 records")
	unchanged("results/cache/hessian.")
	says("verify", "verified 2 experiments and 1 verdict")
	for path := range released {
		if _, err := os.Stat(filepath.Join(dir, path)); err != nil {
			t.Errorf("%s is lost", path)
		}
	}
}
