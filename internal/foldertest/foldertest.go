// Package foldertest compares and damages results folders, for tests of the program as a whole.
package foldertest

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// Files returns the content of each file under a folder, by its slash-separated path.
func Files(dir string) (map[string]string, error) {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(data)
		return err
	})
	return files, err
}

// Same returns an error unless two folders hold the same results, apart from their caches.
func Same(a, b string) error {
	first, errFirst := Files(a)
	second, errSecond := Files(b)
	errs := []error{errFirst, errSecond}
	all := maps.Clone(first)
	maps.Copy(all, second)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		x, inFirst := first[path]
		y, inSecond := second[path]
		if !strings.HasPrefix(path, "cache/") && (x != y || inFirst != inSecond) {
			errs = append(errs, fmt.Errorf("%s differs between %s and %s", path, a, b))
		}
	}
	return errors.Join(errs...)
}

// Commands returns these commands for scripts:
//
//	exits CODE PROGRAM ARGS...   run a program, which must exit with that code
//	same DIR DIR                 the folders hold the same results
//	copy FROM TO                 copy a folder into another
//	replace GLOB REGEXP TEXT     replace the first match in each file
//	count N GLOB                 that many files match
//	backdate DIR                 give each file an old time
//	untouched DIR                each file still has it
func Commands() map[string]func(*testscript.TestScript, bool, []string) {
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name, f := range map[string]func(*testscript.TestScript, []string) error{
		"exits": exits, "copy": copyFolder, "replace": replace, "count": count, "backdate": backdate, "untouched": untouched,
		"same": func(ts *testscript.TestScript, args []string) error {
			return Same(ts.MkAbs(args[0]), ts.MkAbs(args[1]))
		},
	} {
		commands[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			if err := f(ts, args); (err != nil) != negated {
				ts.Fatalf("%s: unexpected outcome: %v", name, err)
			}
		}
	}
	return commands
}

func exits(ts *testscript.TestScript, args []string) error {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && strconv.Itoa(exit.ExitCode()) == args[0] {
		return nil
	}
	return fmt.Errorf("want exit status %s, got %w", args[0], err)
}

func copyFolder(ts *testscript.TestScript, args []string) error {
	return eachFile(ts.MkAbs(args[0]), func(path, content string) error {
		to := filepath.Join(ts.MkAbs(args[1]), path)
		return errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(to, []byte(content), 0o666))
	})
}

func replace(ts *testscript.TestScript, args []string) error {
	files, err := filepath.Glob(ts.MkAbs(args[0]))
	if len(files) == 0 {
		return errors.Join(err, fs.ErrNotExist)
	}
	pattern := regexp.MustCompile(args[1])
	for _, file := range files {
		text := ts.ReadFile(file)
		at := pattern.FindStringSubmatchIndex(text)
		if at == nil {
			return fmt.Errorf("no match in %s", file)
		}
		ts.Check(os.WriteFile(file, append(pattern.ExpandString([]byte(text[:at[0]]), args[2], text, at), text[at[1]:]...), 0o666))
	}
	return nil
}

func count(ts *testscript.TestScript, args []string) error {
	files, err := filepath.Glob(ts.MkAbs(args[1]))
	if strconv.Itoa(len(files)) != args[0] {
		return errors.Join(err, fmt.Errorf("%d files match", len(files)))
	}
	return nil
}

var longAgo = time.Date(2014, 1, 1, 0, 0, 0, 0, time.UTC)

func backdate(ts *testscript.TestScript, args []string) error {
	dir := ts.MkAbs(args[0])
	return eachFile(dir, func(path, _ string) error { return os.Chtimes(filepath.Join(dir, path), longAgo, longAgo) })
}

func untouched(ts *testscript.TestScript, args []string) error {
	dir := ts.MkAbs(args[0])
	return eachFile(dir, func(path, _ string) error {
		info, err := os.Stat(filepath.Join(dir, path))
		if err == nil && !info.ModTime().Equal(longAgo) {
			err = fmt.Errorf("%s was written", path)
		}
		return err
	})
}

func eachFile(dir string, f func(path, content string) error) error {
	files, err := Files(dir)
	for path, content := range files {
		err = errors.Join(err, f(path, content))
	}
	return err
}
