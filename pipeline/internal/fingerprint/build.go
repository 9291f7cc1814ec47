package fingerprint

import (
	"regexp"
	"runtime"
	"runtime/debug"
	"sync"
)

// A Build is what the binary was made with, apart from the module's own sources.
type Build struct {
	Go        string            // without experiments such as X:simd, which change no result
	Platform  string            // "linux/amd64"
	Libraries map[string]string // versions by module path
	Version   string            // of the module
}

// Gonum returns the version of the one library that studies compute with.
func (b Build) Gonum() string { return b.Libraries["gonum.org/v1/gonum"] }

// ThisBuild describes the running binary.
var ThisBuild = sync.OnceValue(func() Build {
	b := Build{Go: release(runtime.Version()), Platform: runtime.GOOS + "/" + runtime.GOARCH, Libraries: map[string]string{}}
	if info, ok := debug.ReadBuildInfo(); ok {
		b.Version = info.Main.Version
		for _, library := range info.Deps {
			b.Libraries[library.Path] = library.Version
		}
	}
	return b
})

func release(version string) string {
	return regexp.MustCompile(`[ -]X:.*`).ReplaceAllString(version, "")
}
