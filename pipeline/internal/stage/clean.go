package stage

import (
	"context"
	"maps"
	"math"
	"os"
	"slices"

	"esrepro/experiments/exhibit"
	"esrepro/pipeline/internal/cache"
	"esrepro/pipeline/internal/console"
	"esrepro/pipeline/internal/journal"
	"esrepro/pipeline/internal/results"
)

// Clean removes the cache entries that the config has asked for and no longer uses. Only with
// --force does it remove any other.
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
	roles := r.engine.Journal.Roles()
	uses, err := r.uses(ctx, roles)
	if err != nil {
		return err
	}
	if err := r.prune(ctx, roles, uses); err != nil {
		return err
	}
	maps.DeleteFunc(roles, func(name cache.Name, _ journal.Role) bool {
		_, shared := r.engine.Journal.Others[name.Shelf()]
		return !shared && !slices.Contains(uses[name.Shelf()].Results, name)
	})
	return r.engine.Journal.Replace(roles)
}

// uses returns what the config needs of each shelf: its cells, and the further cells of its last runs.
// Without --effort that is at effort 1, at that of the folder's results, and at that of any later run.
func (r *run) uses(ctx context.Context, roles map[cache.Name]journal.Role) (map[cache.Shelf]cache.Use, error) {
	recorded, err := r.planAsRecorded(r.folder.Record, nil)
	if err != nil {
		return nil, err
	}
	uses := map[cache.Shelf]cache.Use{}
	keep := func(name cache.Name) {
		extent, err := r.engine.Cache.ReadExtent(name)
		if err != nil {
			extent.Chunks = math.MaxInt // an unfinished estimate may need them all
		}
		use := uses[name.Shelf()]
		uses[name.Shelf()] = cache.Use{Results: append(use.Results, name), Chunks: max(use.Chunks, extent.Chunks)}
	}
	definite, unsolved, err := r.definiteIfCached(ctx, slices.Concat(r.all, recorded.all))
	if err != nil {
		return nil, err
	}
	names, err := r.engine.Entries(definite)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		keep(name)
	}
	planned := maps.Clone(uses)
	for name, role := range roles {
		_, current := planned[name.Shelf()]
		// While a key is still to be found, any planned entry may turn out to be a cell.
		if role == journal.Further || role == journal.Planned && (current && r.Effort == 0 || unsolved != nil) {
			keep(name)
		}
	}
	return uses, nil
}

func (r *run) prune(ctx context.Context, roles map[cache.Name]journal.Role, uses map[cache.Shelf]cache.Use) error {
	own := map[cache.Shelf]bool{}
	for name := range roles {
		own[name.Shelf()] = true
	}
	spared := map[string]bool{} // the configs that have entries which this one does not use
	freed, err := r.engine.Cache.Prune(ctx, func(shelf cache.Shelf) cache.Use {
		use, used := uses[shelf]
		other, shared := r.engine.Journal.Others[shelf]
		if use.All = !r.Force && (shared || !own[shelf]); use.All && !used {
			spared[r.describeConfig(other)] = true
		}
		return use
	})
	r.Console.Printf("clean: removed %s (%.1f MB) from %s",
		exhibit.Count(freed.Records, "record"), float64(freed.Bytes)/1e6, r.engine.Cache.Dir)
	if len(spared) > 0 {
		r.Console.Printf("clean: kept the work of %s, which only --force removes",
			console.Some(slices.Sorted(maps.Keys(spared))))
	}
	return err
}
