package reference_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"esrepro/experiments"
	"esrepro/pipeline/internal/config"
	"esrepro/pipeline/internal/reference"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/reference.md")

// A fault in a part would fail every test that parses a config.
var catalogue, _ = config.Catalogue{Studies: experiments.Studies, Parts: experiments.Parts}.Read()

const marker = "<!-- From the declarations: go test ./pipeline/internal/reference -update -->\n\n"

func doc(t *testing.T, name string) (path, text string) {
	t.Helper()
	path = filepath.Join("..", "..", "..", "docs", name)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, string(data)
}

func TestTheKeyReferenceIsCurrent(t *testing.T) {
	path, text := doc(t, "reference.md")
	head, got, found := strings.Cut(text, marker)
	switch want := reference.Markdown(catalogue); {
	case !found:
		t.Fatalf("%s lacks the line %s", path, marker)
	case *update:
		if err := os.WriteFile(path, []byte(head+marker+want), 0o666); err != nil {
			t.Fatal(err)
		}
	case got != want:
		t.Errorf("%s is out of date: run go test ./pipeline/internal/reference -update", path)
	}
}

func TestTheExamplesAreValid(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "h.csv"), []byte("2,1\n1,3\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"config.md", "cluster.md", "formulas.md"} {
		_, text := doc(t, name)
		examples := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(text, -1)
		if examples == nil {
			t.Errorf("%s has no example", name)
		}
		for _, example := range examples {
			if _, err := config.Parse(filepath.Join(dir, name), []byte(example[1]), catalogue); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestListNamesAllThatIsDeclared(t *testing.T) {
	var b strings.Builder
	if err := reference.List(&b, catalogue); err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, s := range catalogue.Studies {
		want = append(append(want, s.Name), catalogue.ClaimsOn(s)...)
		for _, key := range s.Keys {
			want = append(want, key.Name, key.Help, config.Describe(key.Type))
		}
		for _, f := range s.Facts {
			want = append(want, f.Name, f.Help)
		}
		for _, q := range s.Quantities {
			want = append(want, q.Name)
		}
	}
	for _, text := range want {
		if !strings.Contains(b.String(), text) {
			t.Errorf("the list lacks %q", text)
		}
	}
}
