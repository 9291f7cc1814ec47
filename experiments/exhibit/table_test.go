package exhibit

import (
	"fmt"
	"math"
	"math/big"
	"testing"
)

func TestRounding(t *testing.T) {
	for want, got := range map[string]Entry{
		"0.6868 ± 0.0012":     Estimate(0.686838, 0.00123),
		"0.69 ± 0.10":         Estimate(0.686838, 0.0996),
		"0.0000 ± 0.0020":     Estimate(-1e-6, 0.002),
		"(1.234 ± 0.012)e-07": Estimate(1.2341e-7, 1.2e-9),
		"(-1.23 ± 0.45)e+04":  Estimate(-12345, 4500),
		"0.6868":              Estimate(0.686838, math.NaN()),
		"–":                   Estimate(math.Inf(1), 1),
		"0.686838":            Number(0.6868380512741),
		"0":                   Number(math.Copysign(0, -1)),
		"-2.5%":               Percent(-0.025),
	} {
		if got.Text != want {
			t.Errorf("got %q, want %q", got.Text, want)
		}
	}
}

func ExampleFormat_Round() {
	fmt.Println(Format{Digits: 3}.Round(0.5, 0), Format{Digits: 3}.Round(999.6, 0),
		Format{Digits: 2}.Round(-1.26e-7, 3e-8))
	fmt.Println(Format{Decimals: new(2)}.Round(-0.001, 0), Format{Decimals: new(2)}.Round(0.6868, 0.0001))
	// Output:
	// 0.500 1.00e+03 (-1.3 ± 0.3)e-07
	// 0.00 0.69 ± 0.01
}

func TestPiFraction(t *testing.T) {
	pi := math.Pi
	for x, want := range map[float64]string{pi / 8: "π/8", 3 * pi / 8: "3π/8", -pi: "−π", 30 * pi / 180: "π/6",
		0.785398163: "", 0: "", 1: ""} {
		if got := PiFraction(x); got != want {
			t.Errorf("%v is %q, want %q", x, got, want)
		}
	}
}

func TestPiFractionFindsEveryFraction(t *testing.T) {
	for q := 2; q <= 360; q++ {
		for p := 2; p <= 2*q; p++ {
			x, want := float64(p)*math.Pi/float64(q), big.NewRat(int64(p), int64(q))
			if want.Denom().Int64() == int64(q) && PiFraction(x) != fmt.Sprintf("%dπ/%d", p, q) || PiFraction(x*(1+1e-12)) != "" {
				t.Fatalf("%dπ/%d gives %q, and a number near it %q", p, q, PiFraction(x), PiFraction(x*(1+1e-12)))
			}
		}
	}
}
