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
	planned, err := p.planAsRecorded(folder.Record, names)
	if err != nil {
		return err
	}
	if _, err := os.Stat(p.Results); err != nil {
		return fmt.Errorf("there are no results to verify: %w", err)
	}
	differences := p.audit(folder, len(names) == 0)
	chosen := slices.DeleteFunc(planned.chosen, func(e *study.Experiment) bool {
		path, _ := summary.Paths(e.Name)
		err := folder.Check(path)
		if errors.Is(err, cache.ErrMissing) {
			differences = append(differences, err.Error())
		}
		return errors.Is(err, cache.ErrMissing)
	})
	var verdicts int
	var more []string
	err = p.withTemporaryEngine(func(engine *schedule.Engine) error {
		verdicts, more, err = p.recompute(ctx, engine, folder, chosen)
		return err
	})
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
			if stage := maker(path); stage == Generate || stage == Render || strings.HasPrefix(path, "claims/") {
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

// recompute returns the number of verdicts that it has retested, and the differences from a folder.
func (p *Project) recompute(
	ctx context.Context, engine *schedule.Engine, folder *results.Folder, planned []*study.Experiment,
) (verdicts int, differences []string, err error) {
	calculator := engine.Calculator()
	fresh, err := p.definite(ctx, calculator, planned)
	if err != nil {
		return 0, nil, err
	}
	if err := engine.Ensure(ctx, fresh); err != nil { // which shows its progress
		return 0, nil, err
	}
	if err := p.evaluate(ctx, calculator, fresh); err != nil {
		return 0, nil, err
	}
	for i, e := range fresh {
		quantities, curves := summary.Paths(e.Name)
		found := compare(folder, quantities, summary.Quantities(e), e)
		found = append(found, compare(folder, curves, summary.Curves(e), e)...)
		found = append(found, compare(folder, summary.PublishedPath(e.Name), summary.Published(e), e)...)
		was := folder.Record.Experiments[e.Name].Inputs
		if len(found) > 0 && was != "" && was != inputs(engine, planned[i]) {
			differences = append(differences, "experiment "+e.Name+" is "+outdatedReason)
		}
		differences = append(differences, found...)
	}
	verdicts, more, err := p.compareClaims(ctx, calculator, folder, fresh)
	return verdicts, append(differences, more...), err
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
	differences := summary.Compare(stored, fresh, len(e.Columns()), false)
	if edited && len(differences) == 0 {
		differences = summary.Compare(stored, fresh, len(e.Columns()), true)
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
func (p *Project) compareClaims(
	ctx context.Context, calculator study.Calculator, folder *results.Folder, fresh []*study.Experiment,
) (count int, differences []string, err error) {
	table, _ := readTable(folder, summary.ClaimsPath) // audit has reported any fault
	stored, names := summary.Verdicts(table), namesOf(fresh)
	tested, _, err := p.judge(ctx, calculator, fresh)
	if err != nil {
		return 0, nil, err
	}
	for _, now := range tested {
		was := stored[now.ID]
		whole := len(now.Experiments) > 0 && slices.Equal(now.Experiments, was.Experiments)
		if !whole && len(names) < len(p.Experiments) {
			continue
		}
		if count++; now.Verdict != was.Verdict {
			differences = append(differences, fmt.Sprintf("%s: claim %s is %s, recomputed %s",
				folder.Path(summary.ClaimsPath), now.ID, cmp.Or(was.Verdict, "absent"), now.Verdict))
		}
	}
	return count, differences, nil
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
