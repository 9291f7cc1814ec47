package expression

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

func TestValues(t *testing.T) {
	for text, want := range map[string]float64{
		"1/2": 0.5, "1_000": 1000, "1E6": 1e6, ".5": 0.5, "2.": 2, "010": 10, " Pi / 4 ": math.Pi / 4, "π/2": math.Pi / 2,
		"sqrt(2)/2": math.Sqrt2 / 2, "1 - 2 - 3": -4, "8/4/2": 1, "1 + 2*3": 7, "(1 + 2)*3": 9, "2*-3": -6,
		"2^10": 1024, "2**10": 1024, "1 + 2^3": 9, "2*3^2": 18, "-2^2": -4, "(-2)^2": 4, "2^3^2": 512, "2^-1": 0.5,
		"27^(1/3)": 3, "2^0.5": math.Sqrt2, "log(e)": 1, "abs(-3)^2": 9, "exp(0)": 1, "0^0": 1,
	} {
		if got, err := Evaluate(text); got != want || err != nil {
			t.Errorf("%q = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestPowersOfTenAreAsTyped(t *testing.T) {
	for n := -300; n <= 300; n++ {
		want, _ := strconv.ParseFloat("1e"+strconv.Itoa(n), 64)
		if got, _ := Evaluate("10^" + strconv.Itoa(n)); got != want && n != 23 { // 1e23 lies halfway between two floats
			t.Errorf("10^%d = %v", n, got)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"": "at the end", "1 +": "at the end", "(1": `")"`, "1)": "an operator", "2pi": "an operator", "0,5": "an operator",
		"sqrt 2": `"("`, "tau": `found "tau"`, "45°": "radians", "45 deg": "radians", "0x10": "an operator",
		"nan": "finite", "inf": "finite", "1/0": "finite", "1/(1/0)": "finite", "sqrt(-1)": "finite", "1e999": "finite",
		"9^9^9": "finite", "(-8)^(1/3)": "finite", strings.Repeat("(", 1e6): "at most 200",
	} {
		if got, err := Evaluate(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q = %v, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, text := range []string{"pi/2 - 0.05", "-2^(1/3)**2", "1e-320^-0.5", "atan(sqrt(1_0e1))"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if x, err := Evaluate(text); err == nil && (math.IsNaN(x) || math.IsInf(x, 0)) {
			t.Errorf("%q = %v", text, x)
		}
	})
}
