package stage

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"esrepro/experiments/exhibit"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/parallel"
	"esrepro/pipeline/internal/results"
	"esrepro/pipeline/internal/schedule"
	"esrepro/pipeline/internal/summary"
)

// shownDifferences bounds the lines that one file or experiment gets in a message.
const shownDifferences = 10

// Verify recomputes the experiments named, or else all, in a temporary cache, and writes each way
// in which the results folder differs. It fails if there is any.
func (p *Project) Verify(ctx context.Context, out io.Writer, names []string) error {
	folder, err := results.Open(p.Results)
	if err != nil {
		return err
	}
	all, err := p.asRecorded(folder)
	if err != nil {
		return err
	}
	chosen, err := p.named(all, names)
	if err != nil {
		return err
	}
	if _, err := os.Stat(p.Results); err != nil {
		return fmt.Errorf("there are no results to verify: %w", err)
	}
	differences := p.audit(folder, len(names) == 0)
	chosen = slices.DeleteFunc(chosen, func(e *study.Experiment) bool {
		path, _ := summary.Paths(e.Name)
		err := folder.Check(path)
		if errors.Is(err, cache.ErrMissing) {
			differences = append(differences, err.Error())
		}
		return errors.Is(err, cache.ErrMissing)
	})
	engine, err := p.recompute(ctx, chosen)
	if err != nil {
		return err
	}
	for _, e := range chosen {
		quantities, curves := summary.Paths(e.Name)
		found := append(compare(folder, quantities, summary.Quantities(e), e), compare(folder, curves, summary.Curves(e), e)...)
		if was := folder.Record.Experiments[e.Name].Inputs; len(found) > 0 && was != "" && was != inputs(engine, e) {
			differences = append(differences, "experiment "+e.Name+" is "+outdatedReason)
		}
		differences = append(differences, found...)
	}
	verdicts, more, err := p.compareClaims(ctx, folder, chosen)
	if err != nil {
		return err
	}
	if differences = append(differences, more...); len(differences) > 0 {
		fmt.Fprintln(out, strings.Join(differences, "\n"))
		return fmt.Errorf("the results in %s differ from what %s gives", p.Results, p.configName())
	}
	fmt.Fprintf(out, "verified %s and %s in %s\n", exhibit.Count(len(chosen), "experiment"), exhibit.Count(verdicts, "verdict"), p.Results)
	return nil
}

// audit returns the faults that show without computing: in the record and the claims and, for the
// whole folder, in the plan and the documents, and results that the config does not give.
func (p *Project) audit(folder *results.Folder, whole bool) (faults []string) {
	if folder.RecordFault != nil {
		faults = append(faults, folder.RecordFault.Error())
	}
	paths := []string{summary.ClaimsPath}
	if whole {
		for _, name := range p.strays(folder) {
			faults = append(faults, fmt.Sprintf("%s has results of experiment %s, which %s lacks", p.Results, name, p.configName()))
		}
		for _, path := range slices.Sorted(maps.Keys(folder.Record.Files)) {
			if stage := maker(path); stage == Generate || stage == Render {
				paths = append(paths, path)
			}
		}
	}
	for _, path := range paths {
		if err := folder.Check(path); err != nil {
			faults = append(faults, err.Error())
		}
	}
	return faults
}

// recompute fills in the results of some experiments, by an engine whose cache is gone afterwards.
func (p *Project) recompute(ctx context.Context, experiments []*study.Experiment) (*schedule.Engine, error) {
	dir, err := os.MkdirTemp("", "esrepro-verify-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	engine, err := p.engine(cache.Dir(dir))
	if err != nil {
		return nil, err
	}
	if err := engine.Ensure(ctx, experiments); err != nil {
		return nil, err
	}
	return engine, engine.Load(ctx, experiments...)
}

// compare describes how a file differs from a fresh table. A file that is as esrepro wrote it may
// differ by rounding. One that is not may not differ at all, so that one edited digit shows.
func compare(folder *results.Folder, path string, fresh summary.Table, e *study.Experiment) []string {
	data, err := folder.Read(path)
	if bytes.Equal(data, fresh.Bytes()) || errors.Is(err, fs.ErrNotExist) && len(fresh.Rows) == 0 {
		return nil
	}
	stored, err := readTable(folder, path)
	if err != nil {
		return []string{err.Error()}
	}
	edited := folder.Check(path) != nil
	differences := summary.Compare(stored, fresh, len(e.Swept), false)
	if edited && len(differences) == 0 {
		differences = summary.Compare(stored, fresh, len(e.Swept), true)
	}
	if n := len(differences); n > shownDifferences {
		differences = append(differences[:shownDifferences], "and "+exhibit.Count(n-shownDifferences, "more difference"))
	}
	if edited {
		differences = append(differences, "does not have the checksum that "+results.RecordPath+" records")
	}
	for i := range differences {
		differences[i] = folder.Path(path) + ": " + differences[i]
	}
	return differences
}

// compareClaims retests each stored verdict whose experiments have all been recomputed.
func (p *Project) compareClaims(ctx context.Context, folder *results.Folder, fresh []*study.Experiment) (int, []string, error) {
	table, _ := readTable(folder, summary.ClaimsPath) // audit has reported any fault
	stored, claims := summary.Verdicts(table), p.claims()
	differences, retested := make([]string, len(claims)), make([]bool, len(claims))
	err := parallel.Each(ctx, p.Jobs, len(claims), func(_ context.Context, i int) error {
		c, was := claims[i], stored[claims[i].ID]
		used := slices.DeleteFunc(slices.Clone(fresh), func(e *study.Experiment) bool { return !slices.Contains(was.Experiments, e.Name) })
		if len(fresh) == len(p.Experiments) {
			used = fresh
		} else if len(used) < max(len(was.Experiments), 1) {
			return nil
		}
		now, err := test(c, used)
		if retested[i] = true; now.Verdict != was.Verdict {
			differences[i] = fmt.Sprintf("%s: claim %s is %s, recomputed %s",
				folder.Path(summary.ClaimsPath), c.ID, cmp.Or(was.Verdict, "absent"), now.Verdict)
		}
		return err
	})
	if err != nil {
		return 0, nil, err
	}
	count := len(slices.DeleteFunc(retested, func(done bool) bool { return !done }))
	return count, slices.DeleteFunc(differences, func(d string) bool { return d == "" }), nil
}

func readTable(folder *results.Folder, path string) (summary.Table, error) {
	data, err := folder.Read(path)
	if err != nil {
		return summary.Table{}, cmp.Or(folder.Check(path), err)
	}
	table, err := summary.Parse(data)
	if err != nil {
		return table, fmt.Errorf("%s: %w", folder.Path(path), err)
	}
	return table, nil
}
