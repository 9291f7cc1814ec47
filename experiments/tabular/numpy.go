package tabular

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
)

// blockEntries is how many entries of an array are in memory at a time.
const blockEntries = 1 << 16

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

// readNumPy reads an array in blocks of rows, since npyio would hold all of it, and pad a short file with zeros.
func readNumPy(src Source, yield func(Row) bool) error {
	h, start, err := numPyHeader(src)
	if err != nil {
		return err
	}
	kind, shape := strings.Trim(h.Descr.Type, "'<>"), h.Descr.Shape
	decode := decoders[kind]
	if decode == nil || len(shape) != 2 || shape[0] < 1 || shape[1] < 1 || shape[1] > blockEntries {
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
	block := make([]byte, blockEntries*size)
	for first, rows := 0, 0; first < height; first += rows {
		rows = min(blockEntries/width, height-first)
		// A block is one run of the file or, in Fortran's order, one run for each column.
		runs, length, offset, rowStep, columnStep := 1, rows*width*size, first*width, width, 1
		if h.Descr.Fortran {
			runs, length, offset, rowStep, columnStep = width, rows*size, first, 1, rows
		}
		for j := range runs {
			if _, err := src.ReadAt(block[j*length:][:length], start+int64(offset+j*height)*int64(size)); err != nil {
				return err
			}
		}
		for i := range rows {
			row := Row{Line: first + i + 1, Entries: make([]Entry, width)}
			for j := range width {
				x := decode(order, block[(i*rowStep+j*columnStep)*size:])
				if row.Entries[j].Value = x; math.IsNaN(x) || math.IsInf(x, 0) {
					row.Entries[j] = newEntry(strconv.FormatFloat(x, 'g', -1, 64))
				}
			}
			if !yield(row) {
				return nil
			}
		}
	}
	return nil
}
