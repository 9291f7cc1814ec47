package stage

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"esrepro/experiments/exhibit"
	"esrepro/pipeline/internal/fingerprint"
	"esrepro/pipeline/internal/parallel"
	"esrepro/report"
)

// plot draws the figures whose content, or the code that draws them, has changed, and says what they leave out.
func (r *run) plot(ctx context.Context) ([]string, error) {
	return r.step(Plot, func() (paths, notes []string, err error) {
		figures, err := r.figures(ctx)
		if err != nil {
			return nil, nil, err
		}
		code, err := r.Code.Of(fingerprint.PackageOf(report.Figure.Draw))
		if err != nil {
			return nil, nil, err
		}
		build, formats := fingerprint.ThisBuild(), r.formats()
		code = fingerprint.Sum(code, build.Go, fmt.Sprint(build.Libraries))
		for _, f := range figures {
			for _, format := range formats {
				paths = append(paths, f.Path+"."+format)
			}
		}
		advance, stop := r.Console.Progress("plot", float64(len(figures)))
		var drawn atomic.Int64
		omitted := make([][]string, len(figures))
		err = parallel.Each(ctx, r.Jobs, len(figures), func(ctx context.Context, i int) (err error) {
			defer advance(1)
			omitted[i], err = r.plotFigure(ctx, figures[i], code, &drawn)
			return err
		})
		stop()
		if err != nil {
			return nil, nil, err
		}
		for i, f := range figures {
			if len(omitted[i]) > 0 {
				notes = append(notes, fmt.Sprintf("note: %s leaves out %s", f.Path, strings.Join(omitted[i], "; ")))
			}
		}
		r.Console.Printf("plot: drew %d of %s", drawn.Load(), exhibit.Count(len(paths), "file"))
		return paths, notes, nil
	})
}

// plotFigure brings the files of a figure up to date, counts those that it draws, and returns what they leave out.
func (r *run) plotFigure(
	ctx context.Context, f report.Figure, code string, drawn *atomic.Int64,
) (omitted []string, err error) {
	texts := append([]string{code, f.Content()}, f.Omitted...)
	for _, e := range r.current {
		if slices.Contains(f.Experiments, e.Name) {
			texts = append(texts, fmt.Sprint(r.engine.Sources[e.Study.Name]))
		}
	}
	recipe := fingerprint.Sum(texts...)
	refined := sync.OnceValues(func() (report.Figure, error) { return f.Refined(ctx) })
	// A figure asks for the cells of its curves even if it is not redrawn, so that `clean` keeps them. One that rests
	// on summaries alone, as in a fresh clone, does not: they would all have to be computed.
	if !slices.ContainsFunc(f.Experiments, func(name string) bool { return r.stored[name] }) {
		_, err = refined()
	}
	for _, format := range r.formats() {
		if path := f.Path + "." + format; err == nil {
			omitted, err = r.folder.Do(path, recipe, func() ([]string, []string, error) {
				figure, err := refined()
				if drawn.Add(1); err == nil {
					err = r.draw(figure, format, path)
				}
				return []string{path}, figure.Omitted, err
			})
		}
	}
	return omitted, err
}

func (r *run) draw(figure report.Figure, format, path string) error {
	return parallel.Guard(path, func() error {
		data, err := figure.Draw(format)
		if err != nil {
			return err
		}
		return r.folder.Put(path, data)
	})
}

func (r *run) figures(ctx context.Context) ([]report.Figure, error) {
	if err := r.load(ctx); err != nil {
		return nil, err
	}
	if r.report.Figures() == nil {
		build := func() error { return r.report.Build(ctx, r.calculator) }
		if err := parallel.Guard("the figures and tables", build); err != nil {
			return nil, err
		}
	}
	return r.report.Figures(), nil
}

func (r *run) render(ctx context.Context) ([]string, error) {
	return r.step(Render, func() (paths, _ []string, err error) {
		if _, err := r.figures(ctx); err != nil {
			return nil, nil, err
		}
		files, err := parallel.Get(ctx, func() ([]report.File, error) { return r.report.Documents(r.folder.Read) })
		if err != nil {
			return nil, nil, err
		}
		for _, file := range files {
			if err := r.folder.Put(file.Path, file.Data); err != nil {
				return nil, nil, err
			}
			paths = append(paths, file.Path)
		}
		r.Console.Printf("render: %s", exhibit.Count(len(files), "file"))
		return paths, nil, nil
	})
}
