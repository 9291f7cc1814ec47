package study

import (
	"io"

	"esrepro/experiments/model"
)

// A Command runs one cell of a study whose results come FromData, and leaves no file. Its argument
// is the study's first key, and each other key is a flag.
type Command struct {
	Name, Short, Example string
	Text                 func(io.Writer, model.Result)
	JSON                 func(model.Result) any // what encoding/json is to write
}

// Refusal names the quantity whose note says why some data give no result. With it, a Command fails.
const Refusal = "refusal"
