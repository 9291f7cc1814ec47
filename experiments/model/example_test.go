package model_test

import (
	"fmt"

	"esrepro/experiments/model"
)

// The sizes of a cell's chunks do not depend on how many samples are asked for, so a longer run extends a shorter.
func ExampleChunking() {
	chunking := model.Chunking{First: 100, Cap: 400}
	for i := range 7 {
		fmt.Print(chunking.Size(i), " ")
	}
	// Output: 100 100 200 200 400 400 400
}
