package stage

import (
	"context"
	"os"

	"esrepro/experiments/exhibit"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/results"
)

// Clean removes the cache entries that the config no longer uses. Without --effort it keeps those
// of effort 1 and those behind the results in the folder.
func (p *Project) Clean(ctx context.Context) error {
	if _, err := os.Stat(string(cache.In(p.Results))); err != nil {
		p.Console.Printf("clean: there is no cache in %s", p.Results)
		return nil
	}
	unlock, err := results.Lock(ctx, p.Results, false, p.Console)
	if err != nil {
		return err
	}
	defer unlock()
	r, err := p.open(nil, p.planRun)
	if err != nil {
		return err
	}
	if err := r.takeFolder(); err != nil {
		return err
	}
	recorded, err := p.planAsRecorded(r.folder.Record, nil)
	if err != nil {
		return err
	}
	files, size, err := r.engine.Prune(ctx, append(recorded.all, r.all...))
	p.Console.Printf("clean: removed %s (%.1f MB) from %s", exhibit.Count(files, "file"), float64(size)/1e6, r.engine.Cache)
	return err
}
