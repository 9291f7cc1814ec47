package config

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// printed describes the cells and the entries that a table gives.
func printed(table, keys string) (string, error) {
	text := "[[experiment]]\nname = 'a'\nstudy = 'es.chain'\npublished.table = '''\n" + table + "'''\n" + keys
	c, err := Parse("a.toml", []byte(text), catalogue)
	if err != nil {
		return "", err
	}
	var entries []string
	for _, cell := range c.Experiments[0].Cells {
		for _, p := range cell.Printed {
			entries = append(entries, fmt.Sprintf("%g %.3f %s=%s", cell.Params.Float("lambda"), cell.Params.Float("theta"),
				p.Quantity, p.Text))
		}
	}
	return strings.Join(entries, "; "), nil
}

func TestATableAsPeopleCopyIt(t *testing.T) {
	const want = "2 0.785 rate=-0.310; 5 0.524 rate=1.2e-3; 5 0.524 variance_2=7"
	for _, table := range []string{
		"lambda,theta,rate,variance_2\n2,pi/4,-0.310\n5,0.5236,1.2e-3,7",
		"Table 2: The rate for each λ and θ\n\n𝜆 θ Rate variance_2\n2 π/4 −0.310 ± 0.002 —\n5 30° 1.2 × 10^-3 " +
			"7\nSource: a 2014 paper",
		"λ;θ;rate;variance 2;remark\n;rad;;;\n2;0,785;-0,310;;seen twice\nλ;θ;rate;variance 2;remark\n5;2π/12;1,2e-3;7",
		"λ θ rate variance_2\n2 𝜋/4 −0.310* –\n* Over 30 runs\nTable 3 (continued)\nλ θ rate variance_2\n5 π/6 1.2e-3† 7",
		"# lambda theta rate variance_2\n2 0.785 -0.310 nan\n5 0.5236 1.2e-3 7",
		`$\lambda$ & $\theta$ & rate & variance\_2 \\ \hline` + "\n" +
			`2 & $\pi/4$ & $-0.310$ & -- \\ 5 & $\pi/6$ & $1.2\cdot10^{-3}$ & 7`,
		"theta,lambda,quantity,published\n0.785,2,rate,-0.310\npi/6,5,rate,1.2e-3\npi/6,5,variance_2,7",
	} {
		if got, err := printed(table, ""); got != want {
			t.Errorf("%s\ngives %s, %v", table, got, err)
		}
	}
}

func TestATableWithAKeyAcrossTheTop(t *testing.T) {
	const want, keys = "2 0.785 rate=0.1; 5 0.785 rate=0.20; 5 0.500 rate=0.3", "published.quantity = 'rate'"
	for _, table := range []string{
		"Table 1: Rates for 2 angles\nθ\\λ 2 5\nπ/4 0.1 0.20\n0.5 – 0.3\nSource: a 2014 paper",
		"theta/lambda,2,5\npi/4,0.1,0.20\n0.5,,0.3",
		"θ λ=2 λ=5\nπ/4 0.1 0.20\nθ λ=2 λ=5\n0.5 - 0.3",
		"θ λ = 2 λ = 5\nθ = π/4 0.1 0.20\nθ = 0.5 - 0.3",
		"θ;λ = 2;5\nθ = π/4;0.1;0.20\n0.5;;0.3",
	} {
		if got, err := printed(table, keys); got != want {
			t.Errorf("%s\ngives %s, %v", table, got, err)
		}
	}
	for table, want := range map[string]string{
		"θ/λ 2 5\n0.5 0.3":      "has 2 fields, but the header has 3",
		"θ/λ 2 5\n0.5 0.3 O.4":  `line 2, field 3: "O.4"`,
		"θ/λ 2 5\nhalf 0.3 0.4": `line 2, field 1: "half"`,
		"θ λ rate\n0.5 2 0.4":   "published.quantity is for",
	} {
		if got, err := printed(table, keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %s, %v; want %q", table, got, err, want)
		}
	}
}

func TestATableMeetsTheExperimentsOwnKeys(t *testing.T) {
	for _, c := range [][3]string{
		{"lambda c page\n2 0.50 7", "theta = [0.1, 1]\nderived.c = '2*rate'\npublished.ignore = 'page'",
			"2 0.100 c=0.50; 2 1.000 c=0.50"},
		{"λ θ\n2 0.27", "theta = { solve = 'theta - 0.3', from = 0.1, to = 1 }", "2 0.100 theta=0.27"},
		{"ν rate\n3 0.1\n4 0.2", "steps = 'student'\ncases = [{ lambda = 2, theta = 1 }]",
			"2 1.000 rate=0.1; 2 1.000 rate=0.2"},
	} {
		if got, err := printed(c[0], c[1]); got != c[2] {
			t.Errorf("%s\ngives %s, %v", c[0], got, err)
		}
	}
}

func TestFaultsOfATableNameTheEntry(t *testing.T) {
	for table, want := range map[string]string{
		"2 0.5":                                    "no header",
		"lambda rate\n2 -":                         "no number below",
		"lambda sigma\n2 1":                        "needs a column for a quantity",
		"lamda rate\n2 0.5":                        `"lamda", is no key or quantity of es.chain (did you mean "lambda"?)`,
		"lambda theta rate\n2 1 0.5":               "which the experiment sets too",
		"lambda rate rate\n2 1 0.5":                "two columns for rate",
		"lambda rate\n2 0.5k\n3 0.6":               `line 2, field 2: "0.5k"`,
		"theta/lambda 4 5\n2 0.5 0.6":              "theta down the side and lambda across the top; name the quantity",
		"lambda,4,5\n2,0.5,0.6":                    "as in mu/lambda 10 20 30",
		"lambda,rate\n2,0.5\n3,about 0.6":          `line 3, field 2: "about 0.6"`,
		"lambda rate variance_1\n2 0.5\n3 0.6 0.7": "line 2, \"2 0.5\", has 2 fields",
		"lambda rate\n2.5 0.5":                     "the table, line 2: lambda: must be an integer",
		"sigma,lambda,rate\n2,3,0.5\n,4,0.6\n,4,1": "lines 3 and 4 give rate for the same keys",
		"kind lambda rate\nold 2 0.5\nnew 2 0.6":   "lines 2 and 3 give rate for the same keys",
		"lambda,quantity,published\n2,rat,0.5":     `line 2: "rat" is no quantity`,
	} {
		if got, err := printed(table, "theta = 1"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %s, %v; want %q", table, got, err, want)
		}
	}
}

// A node of a cluster reads the frozen config, whatever has become of the table.
func TestAFrozenConfigKeepsItsTable(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.csv")
	if err := os.WriteFile(path, []byte("lambda,rate\n2,0.5"), 0o666); err != nil {
		t.Fatal(err)
	}
	text := "[[experiment]]\nname = 'a'\nstudy = 'es.chain'\ntheta = 1\npublished = 'table.csv'"
	c, err := Parse(filepath.Join(filepath.Dir(path), "a.toml"), []byte(text), catalogue)
	if err != nil {
		t.Fatal(err)
	}
	var wire bytes.Buffer
	var sent Frozen
	err = errors.Join(os.Remove(path), gob.NewEncoder(&wire).Encode(c.Frozen), gob.NewDecoder(&wire).Decode(&sent))
	if err != nil {
		t.Fatal(err)
	}
	if c, err = sent.Parse(catalogue); err != nil || c.Experiments[0].Cells[0].Printed[0].Text != "0.5" {
		t.Errorf("got %v, %v", c, err)
	}
}
