package formula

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
		"1 < 2 <= 2": 1, "3 > 2 > 2": 0, "not 1 > 2 and true": 1, "2 in [1, 1 + 1]": 1, "0 and 1/0": 0, "1 or 1/0": 1,
		"if(1 > 2, log(-1), 7)": 7, "max(1, 5, 3) − min(2, 4)": 3, "floor(7/2)": 3, "gamma(5)": 24, "normal_cdf(0)": 0.5,
	} {
		if got, err := Constant(text); got != want || err != nil {
			t.Errorf("%q = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestPowersOfTenAreAsTyped(t *testing.T) {
	for n := -300; n <= 300; n++ {
		want, _ := strconv.ParseFloat("1e"+strconv.Itoa(n), 64)
		if got, _ := Constant("10^" + strconv.Itoa(n)); got != want && n != 23 { // 1e23 lies halfway between two floats
			t.Errorf("10^%d = %v", n, got)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"": "at the end", "1 +": "at the end", "(1": `")"`, "1)": "an operator", "2pi": "an operator", "0,5": "an operator",
		"sqrt 2": `"("`, "tau": `unknown name "tau"`, "45°": "radians", "45 deg": "radians", "0x10": "an operator",
		"nan": "unknown name", "inf": "finite", "1/0": "finite", "1/(1/0)": "finite", "sqrt(-1)": "finite", "1e999": "finite",
		"9^9^9": "finite", "(-8)^(1/3)": "finite", strings.Repeat("(", 1e6): "at most 2000",
		strings.Repeat("(", 60): "at most 50 deep", "1 = 1": "==", "'a": "not closed", "'a'": "expected a number",
		"sqr(2)": `did you mean "sqrt"`, "min(1)": "two arguments or more", "exp(1, x = 2)": "no key", "1 in 2": "a list",
		"1 + λ": `character 5: "1 + ▸λ"`, "1 < (1 < 2) < 3": "join these", "normal_quantile(2)": "finite",
	} {
		if got, err := Constant(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q = %v, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	for _, text := range []string{"pi/2 - 0.05", "-2^(1/3)**2", "1e-320^-0.5", "atan(sqrt(1_0e1))"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if x, err := Constant(text); err == nil && (math.IsNaN(x) || math.IsInf(x, 0)) {
			t.Errorf("%q = %v", text, x)
		}
		if n, err := Parse(text); err == nil {
			if again, err := Parse(n.String()); err == nil && again.String() != n.String() {
				t.Errorf("%q prints as %q, and that as %q", text, n, again)
			}
		}
	})
}

func TestPrinting(t *testing.T) {
	symbol := func(name string) string { return map[string]string{"mean_delta": "E δ", "theta": "θ"}[name] }
	for _, c := range [][3]string{
		{"(A-(b-c)) * (-d)**2", "(a - (b - c))*(-d)^2", "(a − (b − c))·(−d)²"},
		{"mean_delta^2 <= abs(cos(theta))/1e6", "mean_delta^2 <= abs(cos(theta))/1e6", "(E δ)² ≤ |cos(θ)|/1e6"},
		{"not (a or b) && 0<x<pi", "not (a or b) and (0 < x and x < pi)", "not (a or b) and (0 < x and x < π)"},
		{`max(rate(steps={law="H-1"}),over=theta)`, "max(rate(steps = {law = 'H-1'}), over = theta)",
			"max(rate(steps = {law = 'H-1'}), over = θ)"},
		{"(2^3)^steps.marginals.2.nu", "(2^3)^steps.marginals.2.nu", "(2³)^steps.marginals.2.nu"},
	} {
		if n := MustParse(c[0]); n.String() != c[1] || n.Pretty(symbol) != c[2] {
			t.Errorf("%s prints as %s and %s", c[0], n, n.Pretty(symbol))
		}
	}
}
