package streaming

import (
	"encoding/binary"
	"math"
)

// This file moves a decoder through the codes, lengths and numbers of typedbytes.

// take returns the n bytes after the type code, and moves past them.
func (d *decoder) take(n int) []byte {
	d.pos += 1 + n
	return d.data[d.pos-n : d.pos]
}

// content returns the bytes after the type code and the length, and moves past them.
func (d *decoder) content() []byte {
	return d.take(lengthSize + readLength(d.data[d.pos+1:]))[lengthSize:]
}

func (d *decoder) integer(code byte) int64 {
	switch code {
	case codeByte:
		return int64(int8(d.take(1)[0]))
	case codeInt:
		return int64(int32(binary.BigEndian.Uint32(d.take(4))))
	}
	return int64(binary.BigEndian.Uint64(d.take(8)))
}

func (d *decoder) boolean() bool { return d.take(1)[0] != 0 }
func (d *decoder) float() float32 {
	return math.Float32frombits(binary.BigEndian.Uint32(d.take(4)))
}

func (d *decoder) double() float64 {
	return math.Float64frombits(binary.BigEndian.Uint64(d.take(8)))
}

// open moves to a container's first element and returns the count, or -1 for a list.
func (d *decoder) open() int {
	if d.data[d.pos] == codeList {
		d.pos++
		return -1
	}
	return readLength(d.take(lengthSize))
}

// more reports whether a container has an element i, and moves past the end of a list.
func (d *decoder) more(i, count int) bool {
	if count < 0 && d.data[d.pos] == codeEndOfList {
		d.pos++
		return false
	}
	return count < 0 || i < count
}

// measure returns where the next value ends, and how many elements it has at all levels.
func (d *decoder) measure() (end int, elements int64) {
	w := window{data: d.data, maxDepth: math.MaxInt}
	at, _ := w.skipTyped(int64(d.pos), 0)
	return int(at), w.elements
}
