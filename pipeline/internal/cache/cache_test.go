package cache_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"reflect"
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
	dir := cache.Dir(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		stats := model.Stats(rapid.MapOf(rapid.StringMatching(`[a-zλ, "\n]{1,5}`), rapid.SliceOfN(rapid.Float64(), 1, 5)).Draw(t, "stats"))
		check(t, dir.WriteStats(shelf.Chunk(0), stats))
		got, err := dir.ReadStats(shelf.Chunk(0))
		if err != nil || !reflect.DeepEqual(got, stats) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func TestResultRoundTrip(t *testing.T) {
	dir, extent := cache.Dir(t.TempDir()), cache.Extent{Chunks: 3, Samples: 1<<62 + 1}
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

func TestAnyDamageIsAMiss(t *testing.T) {
	dir, name := cache.Dir(t.TempDir()), shelf.Chunk(0)
	if err := dir.Check(name); !errors.Is(err, cache.ErrMissing) {
		t.Errorf("an absent entry gave %v", err)
	}
	check(t, dir.WriteStats(name, model.Stats{"sum": {1.5, 2}}))
	whole, err := os.ReadFile(dir.Path(name))
	check(t, err)
	damaged := func(name cache.Name, data string) {
		check(t, os.WriteFile(dir.Path(name), []byte(data), 0o666))
		if _, err := dir.ReadStats(name); !errors.Is(err, cache.ErrDamaged) {
			t.Errorf("%q gave %v", data, err)
		}
	}
	for i, b := range whole {
		damaged(name, string(whole[:i]))
		damaged(name, string(whole[:i])+string(b^1)+string(whole[i+1:]))
	}
	damaged(name, string(whole)+"sum,3,1\n")
	damaged(shelf.Chunk(1), string(whole))
}

func TestPruneRemovesWhatAKilledWriterLeft(t *testing.T) {
	dir, name := cache.Dir(t.TempDir()), shelf.Chunk(7)
	check(t, dir.WriteStats(name, nil))
	check(t, os.WriteFile(dir.Path(name)+".ABCDEFGHIJKLMNOPQRSTUVWXYZ.tmp", []byte("cut"), 0o666))
	files, size, err := dir.Prune(t.Context(), func(e cache.Entry) bool { return e.Shelf == shelf && e.Chunk == 7 })
	if files != 1 || size != 3 || err != nil || dir.Check(name) != nil {
		t.Errorf("removed %d files of %d bytes: %v, %v", files, size, err, dir.Check(name))
	}
}
