package param

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Value is a Number, Text, Bool, Array, Tuple or Table.
type Value interface {
	// String returns the value as inline TOML.
	String() string
	// Canonical returns a short text that is equal exactly for equal values.
	Canonical() string
}

// Number is a real or an integer. Integers are floats too, since λ reaches 1e90.
type Number float64

func (n Number) String() string {
	x := float64(n) + 0 // −0 becomes 0
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// Canonical implements Value.
func (n Number) Canonical() string { return n.String() }

// Text is one of the names that a key allows.
type Text string

func (t Text) String() string { return strconv.Quote(string(t)) }

// Canonical implements Value.
func (t Text) Canonical() string { return t.String() }

// Bool is true or false.
type Bool bool

func (b Bool) String() string { return strconv.FormatBool(bool(b)) }

// Canonical implements Value.
func (b Bool) Canonical() string { return b.String() }

// Array is a vector or a matrix. Its entries are hashed once, however many cells share it.
type Array struct {
	// File is the name of the file that held the entries, if any. It is no part of the value.
	File string

	rows   [][]float64
	vector bool
	digest string
}

// NewVector returns the vector with the given entries, which it keeps.
func NewVector(entries ...float64) Array {
	a := NewMatrix([][]float64{entries})
	a.vector = true
	return a
}

// NewMatrix returns the matrix with the given rows, which it keeps.
func NewMatrix(rows [][]float64) Array {
	h := sha256.New()
	var line []byte
	for _, row := range rows {
		line = binary.LittleEndian.AppendUint64(line[:0], uint64(len(row)))
		for _, x := range row {
			line = binary.LittleEndian.AppendUint64(line, math.Float64bits(x+0))
		}
		h.Write(line)
	}
	return Array{rows: rows, digest: "#" + hex.EncodeToString(h.Sum(nil)[:16])}
}

// Rows returns the entries; a vector is one row. Callers must not change them.
func (a Array) Rows() [][]float64 { return a.rows }

func (a Array) String() string {
	if a.File != "" {
		return strconv.Quote(a.File)
	}
	row := func(xs []float64) string {
		return "[" + join(xs, func(x float64) string { return Number(x).String() }) + "]"
	}
	if a.vector {
		return row(a.rows[0])
	}
	return "[" + join(a.rows, row) + "]"
}

// Canonical implements Value.
func (a Array) Canonical() string { return a.digest }

// Tuple is a fixed number of values, such as the two marginals of a step law.
type Tuple []Value

func (t Tuple) String() string { return "[" + join(t, Value.String) + "]" }

// Canonical implements Value.
func (t Tuple) Canonical() string { return "[" + join(t, Value.Canonical) + "]" }

// A Field is one named value of a Table.
type Field struct {
	Name  string
	Value Value
}

// Table holds the parameters of a cell, or of one of its keys. Validation has matched each value to its
// declaration, so the accessors of one type, such as Float, panic on an absent key: ask Has first, or use Decode.
type Table []Field

func (t Table) String() string {
	return "{ " + join(t, func(f Field) string { return f.Name + " = " + f.Value.String() }) + " }"
}

// Canonical implements Value. The order of the fields does not matter.
func (t Table) Canonical() string {
	fields := make([]string, 0, 16) // so many stay on the stack
	for _, f := range t {
		fields = append(fields, f.Name+"="+f.Value.Canonical())
	}
	slices.Sort(fields)
	return "{" + strings.Join(fields, ",") + "}"
}

// Get returns the value of a key, or nil.
func (t Table) Get(name string) Value {
	for _, f := range t {
		if f.Name == name {
			return f.Value
		}
	}
	return nil
}

// Has reports whether a key has a value.
func (t Table) Has(name string) bool { return t.Get(name) != nil }

// With returns a copy in which a key has the given value.
func (t Table) With(name string, v Value) Table {
	c := slices.Clone(t)
	if i := slices.IndexFunc(c, func(f Field) bool { return f.Name == name }); i >= 0 {
		c[i].Value = v
		return c
	}
	return append(c, Field{name, v})
}

// Without returns a copy that lacks the given keys.
func (t Table) Without(names ...string) Table {
	return slices.DeleteFunc(slices.Clone(t), func(f Field) bool { return slices.Contains(names, f.Name) })
}

// Float returns a Number.
func (t Table) Float(name string) float64 { return float64(as[Number](t, name)) }

// FloatOr returns a Number, or a fallback if the key is absent.
func (t Table) FloatOr(name string, fallback float64) float64 {
	if t.Has(name) {
		return t.Float(name)
	}
	return fallback
}

// Int returns a Number whose declared range fits an int.
func (t Table) Int(name string) int { return int(t.Float(name)) }

// Text returns a Text.
func (t Table) Text(name string) string { return string(as[Text](t, name)) }

// Bool returns a Bool.
func (t Table) Bool(name string) bool { return bool(as[Bool](t, name)) }

// Table returns a nested Table.
func (t Table) Table(name string) Table { return as[Table](t, name) }

// Tuple returns a Tuple.
func (t Table) Tuple(name string) Tuple { return as[Tuple](t, name) }

// Matrix returns the rows of an Array. Callers must not change them.
func (t Table) Matrix(name string) [][]float64 { return as[Array](t, name).rows }

// Vector returns the entries of an Array. Callers must not change them.
func (t Table) Vector(name string) []float64 { return t.Matrix(name)[0] }

func as[V Value](t Table, name string) V {
	v, ok := t.Get(name).(V)
	if !ok {
		panic(fmt.Sprintf("the key %q is read as a %T, but is not one in %.500v", name, v, t))
	}
	return v
}

func join[T any](items []T, text func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = text(item)
	}
	return strings.Join(parts, ", ")
}
