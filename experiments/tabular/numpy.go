package tabular

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
)

// maxWidth is far more columns than a matrix or a log may have.
const maxWidth = 1 << 14

func isNumPy(src Source) bool {
	var magic [len(npy.Magic)]byte
	_, err := src.ReadAt(magic[:], 0)
	return err == nil && magic == npy.Magic
}

// numPyHeader returns the header of a .npy file, and where its data start.
func numPyHeader(src Source) (h npy.Header, start int64, err error) {
	defer func() {
		if recover() != nil { // npyio slices a damaged header unchecked
			err = errors.New("the header of the .npy file is damaged")
		}
	}()
	file := io.NewSectionReader(src, 0, src.Size())
	r, err := npy.NewReader(file)
	if err != nil {
		return h, 0, err
	}
	start, err = file.Seek(0, io.SeekCurrent)
	return r.Header, start, err
}

// decoders turn the bytes of one entry into a number, by NumPy's name for its type.
var decoders = map[string]func(binary.ByteOrder, []byte) float64{
	"f8": func(o binary.ByteOrder, b []byte) float64 { return math.Float64frombits(o.Uint64(b)) },
	"f4": func(o binary.ByteOrder, b []byte) float64 { return float64(math.Float32frombits(o.Uint32(b))) },
	"i8": func(o binary.ByteOrder, b []byte) float64 { return float64(int64(o.Uint64(b))) },
	"i4": func(o binary.ByteOrder, b []byte) float64 { return float64(int32(o.Uint32(b))) },
}

// readNumPy reads an array row by row, since npyio would hold all of it, and pad a short file with zeros.
func readNumPy(src Source, yield func(Row) bool) error {
	h, start, err := numPyHeader(src)
	if err != nil {
		return err
	}
	kind, shape := strings.Trim(h.Descr.Type, "'<>"), h.Descr.Shape
	decode := decoders[kind]
	if decode == nil || len(shape) != 2 || shape[0] < 1 || shape[1] < 1 || shape[1] > maxWidth {
		return fmt.Errorf("it holds an array of type %.40s and shape %v, but must hold rows and columns "+
			"of float64, float32, int64 or int32", h.Descr.Type, shape)
	}
	var order binary.ByteOrder = binary.LittleEndian
	if strings.Contains(h.Descr.Type, ">") {
		order = binary.BigEndian
	}
	height, width, size := shape[0], shape[1], int(kind[1]-'0')
	if int64(height) > (src.Size()-start)/int64(width*size) {
		return fmt.Errorf("it is cut short of the %d×%d numbers that its header promises", height, width)
	}
	columns := make([]io.Reader, width) // in Fortran's order each is a run of the file; in C's they share one
	for j := range columns {
		if columns[j] = columns[0]; j == 0 || h.Descr.Fortran {
			columns[j] = bufio.NewReader(io.NewSectionReader(src, start+int64(j*size)*int64(height), src.Size()))
		}
	}
	raw := make([]byte, size)
	for i := range height {
		row := Row{Line: i + 1, Entries: make([]Entry, width)}
		for j, r := range columns {
			if _, err := io.ReadFull(r, raw); err != nil {
				return err
			}
			x := decode(order, raw)
			if row.Entries[j].Value = x; math.IsNaN(x) || math.IsInf(x, 0) {
				row.Entries[j] = newEntry(strconv.FormatFloat(x, 'g', -1, 64))
			}
		}
		if !yield(row) {
			break
		}
	}
	return nil
}
