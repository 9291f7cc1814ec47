package stage

import (
	"context"
	"fmt"
	"sync/atomic"

	"esrepro/experiments/exhibit"
	"esrepro/pipeline/internal/fingerprint"
	"esrepro/pipeline/internal/parallel"
	"esrepro/report"
)

// plot draws the figures whose description, or the code that draws them, has changed.
func (r *run) plot(ctx context.Context) ([]string, error) {
	return r.step(Plot, func() (paths, _ []string, err error) {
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
		advance, stop := r.Console.Progress("plot", float64(len(figures)*len(formats)))
		var drawn atomic.Int64
		paths = make([]string, len(figures)*len(formats))
		err = parallel.Each(ctx, r.Jobs, len(paths), func(_ context.Context, i int) error {
			defer advance(1)
			figure, format := figures[i/len(formats)], formats[i%len(formats)]
			paths[i] = figure.Path + "." + format
			recipe := fingerprint.Sum(code, fmt.Sprintf("%#v", figure))
			_, err := r.folder.Do(paths[i], recipe, func() ([]string, []string, error) {
				drawn.Add(1)
				return paths[i : i+1], nil, r.draw(figure, format, paths[i])
			})
			return err
		})
		stop()
		if err != nil {
			return nil, nil, err
		}
		r.Console.Printf("plot: drew %d of %s", drawn.Load(), exhibit.Count(len(paths), "file"))
		return paths, nil, nil
	})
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
		if err := parallel.Guard("the figures and tables", func() error { return r.report.Build(ctx, r.calculator) }); err != nil {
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
