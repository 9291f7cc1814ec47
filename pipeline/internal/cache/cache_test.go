package cache_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"esrepro/experiments/model"
	"esrepro/pipeline/internal/cache"
)

func init() { _ = flag.Set("rapid.seed", "1") }

var shelf = cache.SimulationShelf("study/0123456789abcdef0123456789abcdef", 1, "0123456789abcdef")

func check(t interface{ Fatal(...any) }, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func TestStatsRoundTrip(t *testing.T) {
	folder, n := t.TempDir(), 0
	rapid.Check(t, func(t *rapid.T) {
		n++
		dir := cache.Dir(filepath.Join(folder, strconv.Itoa(n)))
		store := cache.Open(dir)
		store.Apart = n%2 == 0
		stats := model.Stats(rapid.MapOf(rapid.StringMatching(`[a-zλ, "\n]{1,5}`), rapid.SliceOfN(rapid.Float64(), 1, 5)).Draw(t, "stats"))
		check(t, errors.Join(store.AddChunk(shelf, 0, stats), store.Close()))
		got, err := cache.Open(dir).Chunks(shelf).Sum(t.Context(), 1)
		if err != nil || !reflect.DeepEqual(got, stats) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func TestResultRoundTrip(t *testing.T) {
	dir, extent := cache.Open(cache.Dir(t.TempDir())), cache.Extent{Chunks: 3, Samples: 1<<62 + 1}
	result := func(overflow model.Quantity) model.Result {
		return model.Result{
			Quantities: []model.Quantity{{Name: "a", Value: 0.1, Error: 5e-324}, model.Missing("regime", `"x", or y`), overflow},
			Curves: []model.Curve{
				{Name: "bare", X: []float64{1, 2}, Y: []float64{3, model.None}},
				{Name: "empty"},
				{Name: "bars", X: []float64{1}, Y: []float64{2}, Error: []float64{model.None}},
			},
		}
	}
	check(t, dir.WriteResult(shelf.Values(""), result(model.Quantity{Name: "b", Value: math.Inf(1), Error: 1}), extent))
	got, gotExtent, err := dir.ReadResult(shelf.Values(""))
	check(t, err)
	if want := result(model.Missing("b", "not a finite number")); fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) || gotExtent != extent {
		t.Errorf("got %v with %v, want %v", got, gotExtent, want)
	}
}

// damaged returns a text cut short at each byte, and with each byte altered.
func damaged(whole []byte) (texts []string) {
	for i, b := range whole {
		texts = append(texts, string(whole[:i]), string(whole[:i])+string(b^1)+string(whole[i+1:]))
	}
	return texts
}

func TestAnyDamageToAResultIsAMiss(t *testing.T) {
	for _, apart := range []bool{false, true} {
		dir, name := cache.Dir(t.TempDir()), shelf.Values("")
		store := cache.Open(dir)
		if err := store.Check(name); !errors.Is(err, cache.ErrMissing) {
			t.Errorf("an absent entry gave %v", err)
		}
		store.Apart = apart
		check(t, store.WriteResult(name, model.Result{}, cache.Extent{}))
		paths, err := filepath.Glob(dir.Path("study/*/*"))
		check(t, err)
		whole, err := os.ReadFile(paths[0])
		check(t, err)
		isDamaged := func(name cache.Name, path, data string) {
			check(t, os.WriteFile(path, []byte(data), 0o666))
			if _, _, err := cache.Open(dir).ReadResult(name); !errors.Is(err, cache.ErrDamaged) {
				t.Errorf("%q gave %v", data, err)
			}
		}
		for _, text := range damaged(whole) {
			isDamaged(name, paths[0], text)
		}
		if apart {
			isDamaged(name, paths[0], string(whole)+"sum,3,1\n")
			isDamaged(shelf.Values("mean"), dir.Path(shelf.Values("mean")), string(whole))
		}
	}
}

func TestALargeResultStaysOutOfThePool(t *testing.T) {
	dir, name := cache.Dir(t.TempDir()), shelf.Values("")
	points := make([]float64, 10_000)
	check(t, cache.Open(dir).WriteResult(name, model.Result{Curves: []model.Curve{{X: points, Y: points}}}, cache.Extent{}))
	if paths, _ := filepath.Glob(dir.Path("study/*/*")); !slices.Equal(paths, []string{dir.Path(name)}) {
		t.Errorf("the cache holds %v", paths)
	}
	check(t, cache.Open(dir).Check(name))
}

func TestVersionsSeeAPooledResultOfOtherCode(t *testing.T) {
	store := cache.Open(cache.Dir(t.TempDir()))
	values := func(cell, code string) cache.Name { return cache.ExactShelf("study/"+cell, code).Values("") }
	check(t, store.WriteResult(values("a", "old"), model.Result{}, cache.Extent{}))
	for cell, want := range map[string]bool{"a": true, "b": false} {
		if this, other := store.Versions(values(cell, "new")); this || other != want {
			t.Errorf("cell %s has this version: %v, and another: %v", cell, this, other)
		}
	}
}

func files(t *testing.T, dir cache.Dir) []string {
	t.Helper()
	paths, err := filepath.Glob(dir.Path("study/*/*"))
	check(t, err)
	return paths
}

// fill stores chunks 0 to n−1 out of order. Chunk i holds 2^i, in a row of some length.
func fill(t *testing.T, n, length int, apart bool) cache.Dir {
	t.Helper()
	store := cache.Open(cache.Dir(t.TempDir()))
	store.Apart = apart
	for i := n - 1; i >= 0; i-- {
		check(t, store.AddChunk(shelf, i, model.Stats{"sum": slices.Repeat([]float64{float64(int(1) << i)}, length)}))
	}
	check(t, store.Close())
	return store.Dir
}

func TestDamageToChunksIsSeenAndSparesTheOthers(t *testing.T) {
	for _, apart := range []bool{false, true} {
		dir := fill(t, 3, 1, apart)
		path := files(t, dir)[0]
		whole, err := os.ReadFile(path)
		check(t, err)
		for _, text := range damaged(whole) {
			check(t, os.WriteFile(path, []byte(text), 0o666))
			chunks := cache.Open(dir).Chunks(shelf)
			if chunks.Check(t.Context(), 3) == nil || len(text) == len(whole) && !chunks.Has(t.Context(), 0) && !chunks.Has(t.Context(), 2) {
				t.Errorf("%q gave %v", text, chunks.Check(t.Context(), 3))
			}
		}
	}
}

func TestAnUpdateFindsAChunkThatWasBeingWritten(t *testing.T) {
	dir := fill(t, 2, 1, true)
	path := files(t, dir)[0]
	whole, err := os.ReadFile(path)
	check(t, err)
	check(t, os.WriteFile(path, whole[:len(whole)-9], 0o666))
	chunks := cache.Open(dir).Chunks(shelf)
	if !chunks.Has(t.Context(), 1) || chunks.Has(t.Context(), 0) {
		t.Error("not just the first chunk is whole")
	}
	check(t, os.WriteFile(path, whole, 0o666))
	chunks.Update(t.Context())
	check(t, chunks.Check(t.Context(), 2))
}

func TestPruneKeepsTheChunksInUse(t *testing.T) {
	for _, apart := range []bool{false, true} {
		dir := fill(t, 8, 2000, apart)
		check(t, os.WriteFile(files(t, dir)[0]+".ABCDEFGHIJKLMNOPQRSTUVWXYZ.tmp", []byte("cut"), 0o666))
		freed, err := dir.Prune(t.Context(), func(cache.Shelf) cache.Use { return cache.Use{Chunks: 5} })
		check(t, err)
		chunks := cache.Open(dir).Chunks(shelf)
		total, err := chunks.Sum(t.Context(), 5)
		check(t, err)
		if freed.Records != 4 || len(files(t, dir)) != 1 || chunks.Has(t.Context(), 5) || total["sum"][1999] != 31 {
			t.Errorf("freed %v, and left %v", freed, files(t, dir))
		}
	}
}

// The later chunks of a long run would make the pool grow without bound.
func TestALongRunOverflowsIntoItsOwnFolder(t *testing.T) {
	dir := fill(t, 50, 1, false)
	total, err := cache.Open(dir).Chunks(shelf).Sum(t.Context(), 50)
	check(t, err)
	if paths := files(t, dir); len(paths) != 2 || filepath.Dir(paths[0]) != dir.Folder(shelf) || total["sum"][0] != 1<<50-1 {
		t.Errorf("%v sum to %v", paths, total)
	}
}

func TestPooledResultsShareAFile(t *testing.T) {
	dir := cache.Dir(t.TempDir())
	name := func(i int) cache.Name {
		return cache.ExactShelf(fmt.Sprintf("study/%032x", i), "0123456789abcdef").Values("")
	}
	holds := func(store *cache.Store, i int) bool {
		result, _, err := store.ReadResult(name(i))
		return err == nil && result.Quantity("i").Value == float64(i)
	}
	store := cache.Open(dir)
	for i := range 300 {
		check(t, store.WriteResult(name(i), model.Result{Quantities: []model.Quantity{{Name: "i", Value: float64(i)}}}, cache.Extent{}))
		if !holds(store, i) || holds(store, i+1) {
			t.Fatalf("result %d does not read back alone", i)
		}
	}
	check(t, store.Close())
	_, err := dir.Prune(t.Context(), func(s cache.Shelf) cache.Use {
		return cache.Use{All: s == name(7).Shelf(), Results: []cache.Name{name(299)}}
	})
	check(t, err)
	paths, err := filepath.Glob(dir.Path("study/*/*"))
	check(t, err)
	if store = cache.Open(dir); len(paths) != 1 || !holds(store, 7) || !holds(store, 299) || holds(store, 8) {
		t.Errorf("pruning left %v with the wrong results", paths)
	}
}

func TestTidyingSparesALargeFileAndLosesNothing(t *testing.T) {
	const first, runs = 20, 5
	dir := fill(t, first, 1, false)
	large := files(t, dir)[0]
	for i := first; i < first+runs; i++ {
		store := cache.Open(dir)
		check(t, store.AddChunk(shelf, i, model.Stats{"sum": {float64(int(1) << i)}}))
		check(t, store.Tidy(t.Context()))
	}
	total, err := cache.Open(dir).Chunks(shelf).Sum(t.Context(), first+runs)
	check(t, err)
	if left := files(t, dir); len(left) != 2 || !slices.Contains(left, large) || total["sum"][0] != 1<<(first+runs)-1 {
		t.Errorf("%v sum to %v", left, total)
	}
}
