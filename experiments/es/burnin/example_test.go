package burnin_test

import (
	"fmt"

	"esrepro/experiments/es/burnin"
)

func ExampleNewSchedule() {
	const relaxation, nanoseconds = 10, 20
	s := burnin.NewSchedule(relaxation, nanoseconds, 1)
	chains, length := s.Split(s.Chunking.First)
	fmt.Println(chains, "chains discard", s.BurnIn, "generations and keep", length)
	// Output: 64 chains discard 176 generations and keep 432
}
