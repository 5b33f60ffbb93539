package codec

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/writable/writable/internal/wire"
)

// wrap returns what is left of v in the Go type of the kindInteger node n.
// An unsigned 64-bit type keeps the bits.
func (n *node) wrap(v int64) int64 {
	spare := (64 - 8*n.size) & 63
	if n.signed {
		return v << spare >> spare
	}
	return int64(uint64(v) << spare >> spare)
}

// number returns the value at p, of a kindFixed or kindInteger node, as a
// number that sorts as the wire type does.
func (n *node) number(p pointer) int64 {
	switch {
	case n.kind == kindInteger:
		return n.wrap(loadSigned(p, n.size))
	case n.stock == doubleClass:
		return wire.Float64Rank(*at[float64](p))
	case n.stock == floatClass:
		return wire.Float32Rank(*at[float32](p))
	}
	return loadSigned(p, n.size)
}

func (n *node) decodeFixed(r *wire.Reader, p pointer) {
	v := n.width.read(r)
	if n.stock == booleanClass && v != 0 {
		v = 1
	}
	store(p, n.size, v)
}

func (n *node) encodeInteger(w *wire.Writer, buf []byte, p pointer) []byte {
	v := n.wrap(loadSigned(p, n.size))
	if !n.width.holds(v) || v < 0 && !n.signed {
		w.FailAt(buf, n.rangeError(p))
		return buf
	}
	return n.width.append(buf, v)
}

func (n *node) rangeError(p pointer) error {
	x, advice := widths[n.width], ""
	if n.plain {
		advice = "; tag the field long if Java has a long"
	}
	return fmt.Errorf("%w: %d does not fit %s, which holds %d to %d%s", ErrRange, p.value(n.typ).Interface(), x.name, x.min, x.max, advice)
}

func (n *node) decodeInteger(r *wire.Reader, p pointer) {
	offset, v := r.Offset(), n.width.read(r)
	if n.wrap(v) != v || v < 0 && !n.signed {
		r.FailAt(offset, fmt.Errorf("%w: %d does not fit %v", ErrRange, v, n.typ))
		return
	}
	store(p, n.size, v)
}

// encodeNarrowFloat writes a float64 as a FloatWritable, if that loses nothing.
func encodeNarrowFloat(w *wire.Writer, buf []byte, p pointer) []byte {
	f := *at[float64](p)
	if float64(float32(f)) != f && !math.IsNaN(f) {
		w.FailAt(buf, fmt.Errorf("%w: %v is not a value of Java's float; convert it to float32 first", ErrRange, f))
	}
	return binary.BigEndian.AppendUint32(buf, wire.Float32Bits(float32(f)))
}
