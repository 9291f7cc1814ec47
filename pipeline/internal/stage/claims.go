package stage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"esrepro/experiments/agreement"
	"esrepro/experiments/claim"
	"esrepro/experiments/study"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/parallel"
	"esrepro/pipeline/internal/summary"
)

// claims returns the claims that the config lists or states, in the order of the report.
func (p *Project) claims() []*claim.Claim {
	return slices.DeleteFunc(p.Catalogue.Claims(), func(c *claim.Claim) bool {
		lists := func(e *study.Experiment) bool { return slices.Contains(e.Claims, c.ID) }
		return !c.Own && !slices.ContainsFunc(p.Experiments, lists)
	})
}

// judge tests the claims on experiments that have their results, and compares the routes.
func (p *Project) judge(
	ctx context.Context, calculator study.Calculator, experiments []*study.Experiment,
) ([]claim.Tested, agreement.Result, error) {
	data := claim.Data{Experiments: experiments, Calculator: calculator}
	claims := p.claims()
	tested := make([]claim.Tested, len(claims))
	err := parallel.Each(ctx, p.Jobs, len(claims), func(ctx context.Context, i int) error {
		return parallel.Guard("claim "+claims[i].ID, func() (err error) {
			tested[i], err = claims[i].Test(ctx, data)
			return err
		})
	})
	return tested, claim.Review(experiments, tested), err
}

// putClaims stages the verdicts and each claim's comparisons, and returns their paths.
func (r *run) putClaims() (paths []string, err error) {
	for _, c := range r.report.Claims {
		if table := summary.Comparisons(c); table.Rows != nil {
			paths = append(paths, summary.ClaimPath(c.ID))
			if err := r.folder.Put(summary.ClaimPath(c.ID), table.Bytes()); err != nil {
				return nil, err
			}
		}
	}
	return append(paths, summary.ClaimsPath), r.folder.Put(summary.ClaimsPath, summary.Claims(r.report.Claims).Bytes())
}

// disagreementNote starts each note on a disagreement. The notes of a stage are kept with its files,
// so a run that is up to date fails as the first one did.
const disagreementNote = "disagreement: "

func disagreements(routes agreement.Result) (notes []string) {
	for i, d := range routes.Disagreements {
		if i == shownDifferences {
			return append(notes, fmt.Sprintf("%sand %d more", disagreementNote, len(routes.Disagreements)-i))
		}
		notes = append(notes, disagreementNote+d.String())
	}
	return notes
}

// failOnDisagreement returns the error with which a run ends, once its files are written, if its routes disagree.
func failOnDisagreement(notes []string) error {
	if !slices.ContainsFunc(notes, func(note string) bool { return strings.HasPrefix(note, disagreementNote) }) {
		return nil
	}
	return errors.New("simulation and exact values disagree beyond chance, so one of them or its error is wrong. " +
		"The files are written, and the claims that rest on those cells are inconclusive")
}

// closing sums up the verdicts.
func (r *run) closing() []string {
	var lines, counts []string
	if outdated := r.report.Outdated; len(outdated) > 0 {
		lines = append(lines, fmt.Sprintf("not up to date, and left out of the claims and the report until a run without names: %s. "+
			"Any summaries and figures of theirs stay.", console.Some(outdated)))
	}
	tested := slices.DeleteFunc(slices.Clone(r.report.Claims), func(c claim.Tested) bool { return len(c.Experiments) == 0 })
	for _, verdict := range []claim.Verdict{claim.Supported, claim.Refuted, claim.Inconclusive} {
		var ids []string
		for _, c := range tested {
			if c.Verdict == verdict {
				ids = append(ids, c.ID)
			}
		}
		counts = append(counts, fmt.Sprintf("%d %s", len(ids), verdict))
		if ids != nil && verdict != claim.Supported {
			lines = append(lines, fmt.Sprintf("%s: %s", verdict, strings.Join(ids, ", ")))
		}
	}
	if untested := len(r.report.Claims) - len(tested); untested > 0 {
		counts = append(counts, fmt.Sprintf("%d without an experiment that is up to date", untested))
	}
	if len(r.report.Claims) > 0 {
		lines = append(lines, "claims: "+strings.Join(counts, ", "))
	}
	return lines
}
