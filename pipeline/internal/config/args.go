package config

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"esrepro/experiments/param"
)

// argsPath stands for the file in the messages about arguments. Files that they name are found from here.
const argsPath = "arguments"

var assignment = regexp.MustCompile(`(?s)^\s*([\pL\d_.-]+)\s*=([^=].*|)$`)

// FromArgs returns the config of one experiment, named as its study is, whose keys are arguments KEY=VALUE. A
// key may be a path. A value is TOML in which words and formulas need no quotes, and a list no brackets.
func FromArgs(studyName string, args []string, catalogue Catalogue) (*Config, error) {
	frozen := Frozen{argsPath, []byte(strings.Join(append([]string{studyName}, args...), "\n")), newInputs()}
	if len(frozen.Text) > MaxBytes {
		return nil, fmt.Errorf("%s: they are longer than the limit of %d MiB", argsPath, MaxBytes>>20)
	}
	name, keys := "eval", []param.Key(nil)
	if s := (&source{reader: &reader{Catalogue: catalogue}}).Study(studyName); s != nil {
		keys = s.Keys
		if catalogue.Claim(s.Name) == nil && safeName.MatchString(s.Name) {
			name = s.Name
		}
	}
	e := table{{"name", name}, {"study", studyName}}
	var paths []string
	for _, arg := range args {
		path, text := splitArgument(arg)
		if path == "" || strings.TrimSpace(text) == "" {
			return nil, fmt.Errorf("%s: expected KEY=VALUE, such as lambda=5, not %s", argsPath, show(arg))
		}
		if _, unused := find(reportKeys, top(path)); unused {
			return nil, fmt.Errorf("%s: %s: it takes a config and `esrepro report`", argsPath, top(path))
		}
		if _, twice := find(paths, path); twice {
			return nil, fmt.Errorf("%s: %s: given twice; to sweep it, give a list: %[2]s=1,2", argsPath, path)
		}
		value, err := loose(text, 0)
		if err == nil {
			e, err = e.with(keys, path, value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", argsPath, show(arg), err)
		}
		paths = append(paths, path)
	}
	config, err := frozen.read(table{{"experiment", []any{e}}}, catalogue)
	if err != nil { // there is no file and only one experiment, so the key says it all
		return nil, errors.New(strings.ReplaceAll(err.Error(), fmt.Sprintf("%s: experiment %q: ", argsPath, name), ""))
	}
	return config, nil
}

// reportKeys are the keys of an experiment that act only in a report.
var reportKeys = []string{"claims", "figure", "table"}

// splitArgument returns the key and the value of an argument, or no key. Keys before several signs = make a path,
// since a shell turns steps={law=student,nu=3} into steps=law=student and steps=nu=3.
func splitArgument(arg string) (path, text string) {
	for text = arg; path != "where" && path != "title"; {
		m := assignment.FindStringSubmatch(text)
		if m == nil {
			break
		}
		if path, text = child(path, m[1]), m[2]; len(path) > maxKeyPath {
			return "", ""
		}
	}
	return path, text
}

// loose reads a value of an argument, at some depth of brackets.
func loose(text string, depth int) (any, error) {
	text = strings.TrimSpace(text)
	items, err := splitItems(text)
	var opening byte
	switch {
	case err != nil:
		return nil, err
	case depth > MaxNesting:
		return nil, fmt.Errorf("it nests deeper than the limit of %d", MaxNesting)
	case len(items) > 1:
		opening = '['
	case strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]"),
		strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}"):
		opening = text[0]
		if items, err = splitItems(text[1 : len(text)-1]); err != nil {
			return nil, err
		}
	default:
		if document, err := decode([]byte("v = " + text)); err == nil && len(document) == 1 {
			return document[0].value, nil
		}
		return text, nil
	}
	list, t := []any{}, table{}
	for _, item := range items {
		m := assignment.FindStringSubmatch(item)
		if opening == '{' && m == nil {
			return nil, fmt.Errorf("expected KEY=VALUE in a table, not %s", show(item))
		} else if opening == '{' {
			item = m[2]
		}
		value, err := loose(item, depth+1)
		if list = append(list, value); err == nil && opening == '{' {
			t, err = t.with(nil, m[1], value)
		}
		if err != nil {
			return nil, err
		}
	}
	if opening == '{' {
		return t, nil
	}
	return list, nil
}

// splitItems cuts a text at the commas that are outside brackets and quotes.
func splitItems(text string) (items []string, err error) {
	depth, start := 0, 0
	for i := 0; i < len(text) && depth >= 0; i++ {
		switch text[i] {
		case '"', '\'':
			i += stringLength([]byte(text[i:])) - 1
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case ',':
			if depth == 0 {
				items, start = append(items, text[start:i]), i+1
			}
		}
	}
	if depth != 0 {
		return nil, errors.New("its brackets do not match; put an argument that has blanks in quotes")
	}
	if last := text[start:]; strings.TrimSpace(last) != "" {
		items = append(items, last)
	}
	return items, nil
}
