package tabular

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

var saved = map[string]string{
	"plain": "2.5,-1\n-1,3",
	"numpy": "# Hessian, n = 2\n2.500000000000000000e+00 " +
		"-1.000000000000000000e+00\n-1.000000000000000000e+00 3.000000000000000000e+00\n",
	"numpy header":         "a b\n2.5 -1 # first\n-1 3\n",
	"matlab ascii":         "% H\n   2.5000000e+00  -1.0000000e+00\n  -1.0000000e+00   3.0000000e+00\n",
	"matlab tabs":          "   2.5000000e+00\t  -1.0000000e+00\t\n  -1.0000000e+00\t   3.0000000e+00\t\n",
	"matlab rows":          "2.5, -1;\n-1, 3;\n",
	"R write.csv":          "\"\",\"V1\",\"V2\"\n\"1\",2.5,-1\n\"2\",-1,3\n",
	"R write.csv2":         "\"\";\"V1\";\"V2\"\n\"1\";2,5;-1\n\"2\";-1;3\n",
	"R write.table":        "\"V1\" \"V2\"\n\"1\" 2.5 -1\n\"2\" -1 3\n",
	"R names, dec":         "\"a\" \"b\"\n\"a\" 2,5 -1\n\"b\" -1 3\n",
	"R print":              "     [,1] [,2]\n[1,]  2.5   -1\n[2,] -1.0    3\n",
	"pandas":               ",0,1\n0,2.5,-1.0\n1,-1.0,3.0\n",
	"pandas, no index":     "0,1\n2.5,-1.0\n-1.0,3.0\n",
	"pandas, no header":    "0,2.5,-1.0\n1,-1.0,3.0\n",
	"pandas, named index":  "id,0,1\n0,2.5,-1.0\n1,-1.0,3.0\n",
	"pandas, labels":       ",x 1,x 2\nx 1,2.5,-1.0\nx 2,-1.0,3.0\n",
	"pandas, tabs":         "\t0\t1\nx 1\t2.5\t-1.0\nx 2\t-1.0\t3.0\n",
	"excel":                "\ufeffsep=;\r\nHessian 2;;\r\n;;\r\n;2,5;-1\r\n;-1;3\r\n;;\r\nSource: run 7;;\r\n",
	"excel on a Mac":       "2.5,-1\r-1,3\r",
	"excel, quoted commas": "\"2,5\",-1\n-1,3\n",
	"excel, UTF-16":        "\xff\xfe2\x00.\x005\x00\t\x00-\x001\x00\n\x00-\x001\x00\t\x003\x00",
	"numpy print":          "iteration 250\n[[ 2.5 -1. ]\n [-1.   3. ]]\n",
	"numpy print, wrapped": "[[ 2.5\n  -1. ]\n [-1.\n   3. ]]\n",
	"numpy repr":           "array([[ 2.5, -1. ],\n       [-1. ,  3. ]], dtype=float32)\n",
	"python":               "H = np.array([[2.5, -1], [-1, 3]])",
	"json":                 "[\n [\n  2.5,\n  -1\n ],\n [\n  -1,\n  3\n ]\n]\n",
	"pandas print":         "     0    1\n0  2.5 -1.0\n1 -1.0  3.0\n",
	"matlab literal":       "H = [2.5 -1; -1 3];",
	"matlab, two lines":    "H = [2.5, -1\n     -1, 3];",
	"mathematica":          "{{5/2, -1}, \n {-1., 0.3*^1}}",
	"fortran":              "           2           2\n 0.25D+01 -0.1D+01\n-0.1d+01  0.3D+01\n",
	"latex":                "\\[ H = \\begin{pmatrix} 2.5 & -1 \\\\ -1 & 3 \\end{pmatrix} \\]",
	"latex table": "\\begin{tabular}{rr}\n\\hline\n$2.5$ & $-1$ \\\\\n$-1$ & $0.3 \\times 10^{1}$ \\\\ " +
		"\\hline\n\\end{tabular}",
	"markdown":         "```text\n| a | b |\n|---|--:|\n| 2.5 | -1 |\n| -1 | 3 |\n```\n",
	"title in Latin-1": "Gr\xf6\xdfe\n\n2.5 , −1\n\n−1 , 3\n",
}

func TestSavedForms(t *testing.T) {
	want := [][]float64{{2.5, -1}, {-1, 3}}
	for name, text := range saved {
		if got, err := Matrix(strings.NewReader(text), 2); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestLookalikes(t *testing.T) {
	for text, want := range map[string][][]float64{
		"5":                      {{5}},
		",0\n0,5":                {{5}},
		"1,2\n2,5":               {{1, 2}, {2, 5}},
		"1,234;0\n0;1":           {{1.234, 0}, {0, 1}},
		"1.234;0.5\n0.5;1":       {{1.234, 0.5}, {0.5, 1}},
		"1.234,0\n0,1":           {{1.234, 0}, {0, 1}},
		"Run 1 of 2\n1 2\n2 5\n": {{1, 2}, {2, 5}},
	} {
		if got, err := Matrix(strings.NewReader(text), 3); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "no numbers",
		"a,b\nc,d":                              "no numbers",
		"1,5":                                   "1×2",
		"1\n5":                                  "2×1",
		"2,1,7\n1,3,7":                          "2×3",
		"2,1\n1":                                "line 1 has 2 numbers, but line 2 has 1",
		"2,1,\n1,3,0\n2,0,5":                    "line 1 has 2",
		"2,1,nan\n1,3,0\n2,0,5":                 `line 1, field 3: "nan"`,
		"NA,1,7\n1,3,0\n2,0,5":                  `line 1, field 1: "NA"`,
		"x,1,0\n1,3,0\n0,0,5":                   `line 1, field 1: "x"`,
		",1,0\n1,3,0\n0,0,5":                    `line 1, field 1: ""`,
		"1,2\n2,5\n3,x":                         `line 3, field 2: "x"`,
		"NaN,1,2\n1,3,0\n2,0,5":                 `line 1, field 1: "NaN"`,
		"#N/A,1,2\n1,3,0\n2,0,5":                `line 1, field 1: "#N/A"`,
		",0,1\n0,2,1\n1,1,(3)":                  `line 3, field 3: "(3)"`,
		",0,1\n0,2,1\n1,1,3\n2,3,4":             "3×2",
		"x,1\n1,3":                              `line 1, field 1: "x"`,
		"1,3,0\n2,0,5\n2,1,Inf":                 `line 3, field 3: "Inf"`,
		"2,1,0\n1,,0\n0,0,1":                    `line 2, field 2: ""`,
		"2,1\n1,1e999":                          `"1e999" is not a finite number`,
		"H =\n\n  1.0e+03 *\n\n2 1\n1 3":        `line 3: "1.0e+03 *" scales`,
		"× 10^3\n2 1\n1 3":                      "scales",
		"0.2D+01-0.1D+01 0\n-1 3 0\n0 0 1":      `"0.2D+01-0.1D+01" is not`,
		"Common scale factor is 1000\n2 1\n1 3": "scales",
		"\x93NUMPY\x01\x00\n2":                  "header of the .npy",
		"2;1\n1,3":                              "line 2 has 1",
		"1,500\t0\n0\t2":                        "thousands separator",
		"1.500;0\n0;2":                          "thousands separator",
		"1.500;0,5\n0,5;2":                      "different decimal marks",
		"\"1,500.5\",0\n0,2":                    `"1,500.5" is not`,
		"1,0,0,0\n0,1,0,0\n0,0,1,0\n0,0,0,1":    "limit of 3×3",
		strings.Repeat("1\n", 2000):             "limit of 3×3",
		strings.Repeat("1,", 3e6):               "too long",
		"PK\x03\x04\x00":                        "neither plain text",
		"[[1, 2],\n [2, 5":                      "still open",
		"[[1, 2], [2]]":                         "line 1 has 2 numbers",
		"1,0,0\n,1,0\n,,1":                      "triangle",
	} {
		if got, err := Matrix(strings.NewReader(text), 3); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, %v; want %q", text, got, err, want)
		}
	}
}

func TestAnErrorNamesTheFile(t *testing.T) {
	dir := t.TempDir()
	bad := filepath.Join(dir, "bad.csv")
	if err := os.WriteFile(bad, []byte("1,2"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{dir, bad, filepath.Join(dir, "absent.csv")} {
		if _, err := readFile(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestAnyMatrixInAnyLayout(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 5).Draw(t, "n")
		entry := rapid.OneOf(rapid.Float64Range(-1e12, 1e12), rapid.SampledFrom([]float64{0, 1, 2, 3}))
		want := rapid.SliceOfN(rapid.SliceOfN(entry, n, n), n, n).Draw(t, "matrix")
		separator := rapid.SampledFrom([]string{",", ";", "\t", " ", ", "}).Draw(t, "separator")
		names := rapid.SampledFrom([]string{"", "%d", `"%d"`, "x%d"})
		header, index, base := names.Draw(t, "header"), names.Draw(t, "index"), rapid.IntRange(0, 1).Draw(t, "base")

		var lines []string
		add := func(label string, field func(j int) string) {
			var fields []string
			if index != "" {
				fields = append(fields, label)
			}
			for j := range n {
				fields = append(fields, field(j))
			}
			lines = append(lines, strings.Join(fields, separator))
		}
		if header != "" {
			add("", func(j int) string { return fmt.Sprintf(header, base+j) })
		}
		for i, row := range want {
			add(fmt.Sprintf(index, base+i), func(j int) string {
				text := strconv.FormatFloat(row[j], 'g', -1, 64)
				if separator == ";" {
					return strings.ReplaceAll(text, ".", ",")
				}
				return text
			})
		}
		text := strings.Join(lines, rapid.SampledFrom([]string{"\n", "\r\n", "\r", "\n\n"}).Draw(t, "end"))
		if got, err := Matrix(strings.NewReader(text), n); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q: got %v, %v", text, got, err)
		}
	})
}

// A first row of 0, 1, … or 1, 2, … after a damaged entry would be a header, so none is drawn.
func TestADamagedEntryIsNeverReadAsASmallerMatrix(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 4).Draw(t, "n")
		entries := make([][]string, n)
		for i := range entries {
			entries[i] = make([]string, n)
			for j := range i + 1 {
				entry := rapid.SampledFrom([]string{"1", "3", "-0.5"}).Draw(t, "entry")
				entries[i][j], entries[j][i] = entry, entry
			}
		}
		at := rapid.IntRange(0, n-1)
		entries[at.Draw(t, "i")][at.Draw(t, "j")] = rapid.SampledFrom([]string{"", "NaN", "about", "#DIV/0!",
			"1.5.2"}).Draw(t, "damage")
		separator, text := rapid.SampledFrom([]string{",", ";", "\t", " "}).Draw(t, "separator"), ""
		for _, row := range entries {
			text += strings.Join(row, separator) + "\n"
		}
		if got, err := Matrix(strings.NewReader(text), 4); err == nil {
			t.Fatalf("%q gave %v", text, got)
		}
	})
}

func FuzzMatrix(f *testing.F) {
	for _, text := range saved {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rows, err := Matrix(strings.NewReader(text), 4)
		if err == nil && (len(rows) == 0 || len(rows) > 4) {
			t.Fatalf("%d rows", len(rows))
		}
		for _, row := range rows {
			if len(row) != len(rows) {
				t.Fatalf("not square: %v", rows)
			}
			for _, x := range row {
				if math.IsNaN(x) || math.IsInf(x, 0) {
					t.Fatalf("not finite: %v", rows)
				}
			}
		}
	})
}

func readFile(path string) (rows [][]float64, err error) {
	err = With(path, 1<<20, func(src Source) error {
		rows, err = Matrix(src, 10)
		return err
	})
	return rows, err
}

func TestFiles(t *testing.T) {
	dense := [][]float64{{4.5, 1.25, 0.5}, {1.25, 3.5, 0.75}, {0.5, 0.75, 2.5}}
	for name, want := range map[string][][]float64{
		"title-and-brackets.txt": dense,
		"count-and-fortran.dat":  dense,
		"mixed-blanks.txt":       dense,
		"numpy.npy":              dense,
		"big-endian-fortran.npy": {{1, 2}, {3, 4}},
		"fractions.csv":          {{0.5, 0.25}, {0.25, 1.0 / 3}},
		"rounded.csv":            {{1, 0.00125}, {0.00125, 1}},
	} {
		got, err := readFile(filepath.Join("testdata", name))
		if err != nil || !floats.EqualApprox(slices.Concat(got...), slices.Concat(want...), 1e-16) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{
		"lower-triangle.txt": "triangle",
		"matrix-market.mtx":  "Matrix Market",
		"thousands.csv":      `"2,003.5" is not a finite number; write it without thousands`,
		"cut-short.npy":      "cut short",
	} {
		if got, err := readFile(filepath.Join("testdata", name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}
