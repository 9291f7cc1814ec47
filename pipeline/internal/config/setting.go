package config

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"esrepro/experiments/param"
	"esrepro/experiments/study"
)

// A node is a typed value with its declaration and its path.
type node struct {
	key   param.Key
	value param.Value
	path  string
}

// children returns the values inside a List or a Variant, in their declared order.
func (n node) children() []node {
	var nodes []node
	switch t := n.key.Type.(type) {
	case param.List:
		key := n.key
		key.Type = t.Of
		for i, v := range n.value.(param.Tuple) {
			nodes = append(nodes, node{key, v, child(n.path, strconv.Itoa(i+1))})
		}
	case param.Variant:
		values, ok := n.value.(param.Table)
		if !ok {
			values = param.Table{{Name: cmp.Or(t.Tag, t.Shorthand), Value: n.value}}
		}
		form := slices.IndexFunc(t.Forms, func(f param.Form) bool {
			return t.Tag == "" && values.Has(f.Name) || t.Tag != "" && values.Text(t.Tag) == f.Name
		})
		for _, key := range formKeys(t, new(t.Forms[form].For(values))) {
			if v := values.Get(key.Name); v != nil {
				nodes = append(nodes, node{key, v, child(n.path, key.Name)})
			}
		}
	}
	return nodes
}

// descend returns the node at a path, whose value is nil if there is none.
func (n node) descend(path string) node {
	if n.path == path {
		return n
	}
	for _, c := range n.children() {
		if strings.HasPrefix(path+".", c.path+".") {
			return c.descend(path)
		}
	}
	return node{}
}

// column returns the declaration of the key at a path. Inside a pair, its symbol tells which half.
func column(key param.Key, path string) param.Key {
	key.Name, key.Symbol = path, cmp.Or(key.Symbol, key.Name)
	if strings.Contains(path+".", ".1.") {
		key.Symbol += "₁"
	} else if strings.Contains(path+".", ".2.") {
		key.Symbol += "₂"
	}
	return key
}

// settings returns the setting at a swept path for each value of a study's key. The labels have
// as few digits as tell the values apart.
func (r *reader) settings(key param.Key, typed []param.Value, path string, swept []param.Key) []study.Setting {
	nodes, all := make([]node, len(typed)), make([]study.Setting, len(typed))
	for i, v := range typed {
		nodes[i] = node{key, v, key.Name}.descend(path)
		nodes[i].key = column(nodes[i].key, path)
		all[i] = study.Setting{Key: path, Value: nodes[i].value, Label: labeller{swept: swept, symbol: r.symbol, digits: everyDigit}.label(nodes[i])}
	}
	shorten := func(l labeller) bool {
		short, meanings := make([]string, len(nodes)), map[string]string{}
		for i, n := range nodes {
			short[i] = l.label(n)
			if meaning, ok := meanings[short[i]]; ok && meaning != all[i].Label {
				return false
			}
			meanings[short[i]] = all[i].Label
		}
		for i := range all {
			all[i].Label = short[i]
		}
		return true
	}
	if shorten(labeller{swept, r.lawNames(nodes, swept), r.symbol, fewDigits}) {
		return all
	}
	for digits := fewDigits; digits < 15 && !shorten(labeller{swept, nil, r.symbol, digits}); {
		digits += digits / 3
	}
	return all
}

// fixedSetting returns what is left of a key without the swept keys inside it, if anything is.
func (r *reader) fixedSetting(key param.Key, typed []param.Value, swept []param.Key) (study.Setting, bool) {
	nodes := make([]node, len(typed))
	for i, v := range typed {
		nodes[i] = node{key, v, key.Name}
	}
	label := labeller{swept, r.lawNames(nodes, swept), r.symbol, fewDigits}.label(nodes[0])
	setting := study.Setting{Key: key.Name, Value: without(swept, typed[0], key.Name)}
	if !key.Quiet {
		setting.Label = label
	}
	return setting, label != ""
}

func without(swept []param.Key, v param.Value, path string) param.Value {
	switch v := v.(type) {
	case param.Table:
		var rest param.Table
		for _, f := range v {
			if p := child(path, f.Name); !hasKey(swept, p) {
				rest = append(rest, param.Field{Name: f.Name, Value: without(swept, f.Value, p)})
			}
		}
		return rest
	case param.Tuple:
		rest := make(param.Tuple, len(v))
		for i, half := range v {
			rest[i] = param.Text("…")
			if p := child(path, strconv.Itoa(i+1)); !hasKey(swept, p) {
				rest[i] = without(swept, half, p)
			}
		}
		return rest
	}
	return v
}
