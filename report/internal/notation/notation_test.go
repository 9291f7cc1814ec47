package notation

import "testing"

func TestTypeset(t *testing.T) {
	for text, want := range map[string]string{
		"-1.2e-09":                 "−1.2×10⁻⁹",
		"λ = 1e+90, or 1e+06.":     "λ = 10⁹⁰, or 10⁶.",
		"(-1.23 ± 0.04)e-07":       "(−1.23 ± 0.04)×10⁻⁷",
		"1.1e+01":                  "1.1×10¹",
		"H-1, case-2, a3e-1, 1-2e": "H-1, case-2, a3e-1, 1-2e",
	} {
		if got := Typeset(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestHalvesKeepTheExponent(t *testing.T) {
	if value, bound := Halves(ASCII(Typeset("(-1.23 ± 0.04)e-07"))); value != "-1.23e-7" || bound != "0.04e-7" {
		t.Errorf("got %s and %s", value, bound)
	}
}
