package fingerprint

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"runtime/debug"
	"sync"
)

// A Build is what the binary was made with, apart from sources.
type Build struct {
	Go        string            // without experiments such as X:simd, which change no result
	Platform  string            // "linux/amd64"
	Main      string            // the import path of package main
	Module    string            // the path of its module
	Version   string            // of that module
	Libraries map[string]string // versions by module path; empty for a module that was taken from a folder
}

// Gonum returns the version of the library that the built-in studies compute with.
func (b Build) Gonum() string { return b.Libraries["gonum.org/v1/gonum"] }

// ThisBuild describes the running binary.
var ThisBuild = sync.OnceValue(func() Build {
	b := Build{Go: release(runtime.Version()), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	b.Libraries = map[string]string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		b.Main, b.Module, b.Version = info.Path, info.Main.Path, info.Main.Version
		for _, library := range info.Deps {
			b.Libraries[library.Path] = versionOf(library)
		}
	}
	return b
})

func versionOf(m *debug.Module) string {
	switch {
	case m.Replace != nil && versionOf(m.Replace) != "":
		return m.Replace.Path + "@" + m.Replace.Version
	case m.Replace != nil || m.Version == "(devel)":
		return ""
	}
	return m.Version
}

func release(version string) string {
	return regexp.MustCompile(`[ -]X:.*`).ReplaceAllString(version, "")
}

// executableSum is the fingerprint of code whose sources are not at hand: any change to it changes the binary.
var executableSum = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	h := sha256.New()
	_, err = io.Copy(h, file)
	return fmt.Sprintf("%x", h.Sum(nil)), err
})
