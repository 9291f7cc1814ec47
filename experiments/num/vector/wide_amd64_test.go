//go:build goexperiment.simd && go1.27

package vector

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// An SSE instruction after a wide vector's stalls many CPUs, for some 100 ns on Zen 3, though Zen 5 shows nothing.
// The compiler emits them for scalar arithmetic, for some spills, and for a shift whose count is not constant.
func TestTwinsHoldNoSSE(t *testing.T) {
	t.Parallel()
	binary := filepath.Join(t.TempDir(), "vector.test") // the running one has no symbols
	if out, err := exec.CommandContext(t.Context(), "go", "test", "-trimpath", "-vet=off", "-c", "-o", binary).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	code, err := exec.CommandContext(t.Context(), "go", "tool", "objdump", "-s", `esrepro/experiments/num/vector\.`, binary).Output()
	if err != nil {
		t.Fatal(err)
	}
	wideRegister, sse := regexp.MustCompile(`\b[YZ]\d+\b`), regexp.MustCompile(`\t[A-UW-Z]\w* [^\t]*\bX\d+\b`)
	twins := 0
	for function := range strings.SplitSeq(string(code), "\nTEXT ") {
		first := wideRegister.FindStringIndex(function)
		if first == nil {
			continue
		}
		twins++
		for _, instruction := range sse.FindAllString(function[first[0]:], -1) {
			t.Errorf("%s holds %s", strings.Fields(function)[0], strings.TrimSpace(instruction))
		}
	}
	if twins == 0 {
		t.Error("the listing shows no twins")
	}
}
