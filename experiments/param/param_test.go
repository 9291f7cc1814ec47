package param

import (
	"reflect"
	"testing"
)

func TestANewKeyAtItsDefaultLeavesTheIdentity(t *testing.T) {
	scale := Key{Name: "scale", Default: Number(1)}
	law := Variant{Tag: "law", Forms: []Form{{Name: "normal", Keys: []Key{scale}}}}
	keys := []Key{
		{Name: "sigma", Default: Number(1), SeedsAtDefault: true},
		{Name: "mu", Default: Number(1)},
		{Name: "marginals", Type: List{Of: law, MaxLen: 2}},
	}
	cell := func(mu, scale Number) Table {
		normal := Table{{"law", Text("normal")}, {"scale", scale}}
		return Table{{"sigma", Number(1)}, {"mu", mu}, {"marginals", Tuple{normal, normal}}}
	}
	if got, want := Identity(keys, cell(1, 1)), `{marginals=[{law="normal"}, {law="normal"}],sigma=1}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, other := range []Table{cell(2, 1), cell(1, 2)} {
		if Identity(keys, other) == Identity(keys, cell(1, 1)) {
			t.Errorf("%v has the identity of the defaults", other)
		}
	}
}

func TestDecode(t *testing.T) {
	type Shared struct {
		Lambda int `key:"lambda"`
	}
	type params struct {
		Shared
		Theta   float64   `key:"theta"`
		Rule    string    `key:"rule"`
		Weights []float64 `key:"weights"`
		Parent  []float64 `key:"parent,optional"`
	}
	table := Table{{"lambda", Number(5)}, {"theta", Number(0.5)}, {"rule", Text("csa")}, {"weights", NewVector(1, 2)}}
	if got, want := Decode[params](table), (params{Shared{5}, 0.5, "csa", []float64{1, 2}, nil}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	defer func() {
		if recover() == nil {
			t.Error("a missing key was read as zero")
		}
	}()
	Decode[params](table.Without("theta"))
}

func TestAnAbsentKeyIsNotReadAsZero(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	Table{{"lambda", Number(5)}}.Float("lamda")
}
