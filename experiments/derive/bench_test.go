package derive_test

import (
	"testing"

	"esrepro/pipeline/studytest"
)

// BenchmarkFill derives quantities on 20,000 cells that are next to free to compute.
func BenchmarkFill(b *testing.B) {
	for name, f := range map[string]string{
		"local":     "square / level",
		"elsewhere": "level / level(n = 3)",
		"sweep":     "level / mean(level, over = a) - previous(level, over = a, where = a > 2)",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				keys := "a = { from = 1, to = 9, count = 10000 }\nn = [1, 2]\nsamples = 0\nderived.f = '" + f + "'"
				studytest.Cells(b, draws, keys)
			}
		})
	}
}
