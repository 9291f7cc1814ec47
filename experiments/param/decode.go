package param

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// Decode returns a struct filled from a resolved table. A field tagged `key:"lambda"` takes that key,
// and one tagged `key:"parent,optional"` stays zero if the key is absent. Embedded structs count.
//
// A field is a float64, an int, a string, a bool, a []float64, a [][]float64, a Table or a Tuple.
// Decode panics on a key that the table lacks, since that is a fault in the study's declaration.
func Decode[T any](t Table) T {
	var decoded T
	target := reflect.ValueOf(&decoded).Elem()
	for _, field := range fieldsOf(target.Type()) {
		tag, tagged := field.Tag.Lookup("key")
		name, optional := strings.CutSuffix(tag, ",optional")
		if !tagged || optional && !t.Has(name) {
			continue
		}
		if !t.Has(name) {
			panic(fmt.Sprintf("%T reads the key %q, which is not in %v", decoded, name, t))
		}
		switch p := target.FieldByIndex(field.Index).Addr().Interface().(type) {
		case *[]float64:
			*p = t.Vector(name)
		case *[][]float64:
			*p = t.Matrix(name)
		default:
			reflect.ValueOf(p).Elem().Set(reflect.ValueOf(t.Get(name)).Convert(field.Type))
		}
	}
	return decoded
}

var visibleFields sync.Map // by type

// fieldsOf remembers the fields of a type, since every cell of a sweep is decoded into the same few.
func fieldsOf(t reflect.Type) []reflect.StructField {
	fields, ok := visibleFields.Load(t)
	if !ok {
		fields, _ = visibleFields.LoadOrStore(t, reflect.VisibleFields(t))
	}
	return fields.([]reflect.StructField)
}
