package tabular

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func records(text, list string) (all [][]float64, err error) {
	l, err := OpenLog(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	columns, err := l.Select(list)
	if err != nil {
		return nil, err
	}
	for record, err := range l.Records(columns) {
		if err != nil {
			return nil, err
		}
		all = append(all, slices.Clone(record))
	}
	return all, nil
}

func TestLogsAsTheyCome(t *testing.T) {
	want := [][]float64{{0.5, -1}, {2, 3.5}, {4, 5}}
	for text, list := range map[string]string{
		"0.5,-1\n2,3.5\n4,5": "1-2",
		"i,t,x,y,s\n0,2024-01-01 00:00,0.5,-1,ok\n1,2024-01-01 00:01,2,3.5,ok\n2,2024-01-01 00:02,4,5,ok": "x,y",
		"Run 7 of today\n\nx,y\n0.5,-1\n2,3.5\nx,y\n4,5\nThe end":                                         "X, y",
		"# y x\n-1 0.5\n3.5 2\n# restart\n5 4":                                                            "x,y",
		"0,1\n0.5,-1\n2,3.5\n4,5":                                                                         "1,2",
		",0,1\n0,0.5,-1\n1,2,3.5\n2,4,5":                                                                  "2-3",
		"\"x\" \"y\"\n\"1\" 0.5 -1\n\"2\" 2 3.5\n\"3\" 4 5":                                               "x-y",
		"run;x;y;note\n;m;m;s\na;0,5;-1;ok\nb;2;3,5\nc;4;5;so so":                                         "x,y",
		"[0.5 -1. ] 7\n[2.  3.5] 8\n[4. 5.] 9":                                                            "1-2",
		"% # columns=\"iter, xbest\" s=1\n1 0.5 -1\n2 2 3.5\n3 4 5":                                       "xbest1-xbest2",
	} {
		if got, err := records(text, list); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestAnIncompleteRecordHasNaN(t *testing.T) {
	for text, want := range map[string]string{
		"x,y\n1,2\n3,nan\n5,6":           "[[1 2] [3 NaN] [5 6]]",
		"x,y\nNA,NA\n3,\n5,-inf\n7,8":    "[[NaN NaN] [3 NaN] [5 NaN] [7 8]]",
		"x,y\n1,2\n3,4\n5":               "[[1 2] [3 4] [5 NaN]]",
		"x y\n1 2\n3 4\n5\n":             "[[1 2] [3 4] [NaN 4]]",
		"x y\n1 2e-05\n3 4e-05\n5 -6e-0": "[[1 2e-05] [3 4e-05] [NaN -6]]",
		"x y\n1 2e-05\n3 4e-05\n5 6e":    "[[1 2e-05] [3 4e-05] [NaN NaN]]",
		"x y\n1 2.5\n3 4.5\n5 6\n":       "[[1 2.5] [3 4.5] [5 6]]",
	} {
		if got, err := records(text, "x,y"); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestNoRowOfALogIsDropped(t *testing.T) {
	for text, want := range map[string]string{
		"x,y\nabout,2\n3,4\n5,6":   `line 2, field 1: "about"`,
		"x,y\n1,2\n3,4\n5,six\n":   `line 4, field 2: "six"`,
		"x y z\n1 2 3\n3 4\n5 6 7": "line 3 has 2 fields",
		"x,y\n1,2\n3,4,5\n5,6":     "line 3 has 3 fields",
		"x,y\n":                    "no rows",
		"a,b\n1,2":                 `no column "x"; give a number from 1 to 2, or a name among a, b`,
	} {
		if got, err := records(text, "x,y"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %q", text, got, err, want)
		}
	}
}

func TestPrintedPrecision(t *testing.T) {
	for text, want := range map[string]Digits{
		"0.950":           {"0.950", 0.95, 1e-3, 0},
		"120":             {"120", 120, 1, 0},
		"−0,0362":         {"-0.0362", -0.0362, 1e-4, 0},
		"0.5617 ± 0.0012": {"0.5617", 0.5617, 1e-4, 0.0012},
		"0.5617(12)":      {"0.5617", 0.5617, 1e-4, 0.0012},
		"1.2×10^-3":       {"1.2e-3", 1.2e-3, 1e-4, 0},
		"1.20 × 10⁻³":     {"1.20e-3", 1.2e-3, 1e-5, 0},
		"1.2·10−3":        {"1.2e-3", 1.2e-3, 1e-4, 0},
		"0.104\u2009912†": {"0.104912", 0.104912, 1e-6, 0},
		"**0.50**":        {"0.50", 0.5, 1e-2, 0},
		"1/4":             {"1/4", 0.25, 0, 0},
	} {
		for r, err := range Rows(strings.NewReader("7 " + text)) {
			got := r.At(1).Digits()
			if err != nil || got.Text != want.Text || got.Value != want.Value || got.Unit != want.Unit ||
				math.Abs(got.PlusMinus-want.PlusMinus) > 1e-18 {
				t.Errorf("%s: got %v, %v", text, got, err)
			}
		}
	}
	for _, text := range []string{"1.5²", "1.2±0.1×10^-3", "12%", "1/0", "(3)", "e5", "1.2.3"} {
		if e := newEntry(text); e.IsNumber() || e.IsGap() {
			t.Errorf("%s is read as %v", text, e.Value)
		}
	}
}
