package pipeline

import "embed"

// Sources are this folder's files. They tie each cached result to the code that computed it, in any
// program that imports the pipeline. The patterns name files, since an empty folder would fail the build.
//
//go:embed [a-z]*.go */[a-z]*.go */*/[a-z]*.go */*/*/[a-z]*.go
var Sources embed.FS
