package report

import "embed"

// Sources are this folder's files. They tie each cached result to the code that computed it, in any
// program that imports the pipeline.
//
//go:embed *
var Sources embed.FS
