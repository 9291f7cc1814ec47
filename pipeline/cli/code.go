package cli

import (
	"esrepro/experiments"
	"esrepro/internal"
	"esrepro/pipeline"
	"esrepro/pipeline/internal/fingerprint"
	"esrepro/report"
)

// code returns the program's code: its own sources, and those that this module embeds.
func (p Program) code() *fingerprint.Code {
	build := fingerprint.ThisBuild()
	return fingerprint.New(build, p.Config,
		fingerprint.Folder{Path: build.Module, Files: p.Sources},
		fingerprint.Folder{Path: fingerprint.Module + "/experiments", Files: experiments.Sources},
		fingerprint.Folder{Path: fingerprint.Module + "/internal", Files: internal.Sources},
		fingerprint.Folder{Path: fingerprint.Module + "/pipeline", Files: pipeline.Sources},
		fingerprint.Folder{Path: fingerprint.Module + "/report", Files: report.Sources})
}
