package codec

import (
	"math"
	"reflect"
	"sync/atomic"

	"github.com/writable/writable/internal/wire"
	"github.com/writable/writable/tags"
)

// kind says how a node's value goes on the wire. Each kind has a file with
// both directions side by side.
type kind uint8

const (
	kindFixed   kind = iota + 1 // a bool or number whose bits are copied
	kindInteger                 // an integer in a width of its tag's choice
	kindNarrowFloat
	kindTime
	kindString
	kindUTF
	kindBytes
	kindArray
	kindSlice
	kindTwoD
	kindMap
	kindClassID
	kindPointer
	kindOptional
	kindStruct
	kindUnion
	kindVersion
	kindLayouts // the fields after a version that has a range
	kindAbsent  // a field that the version at hand leaves out
	kindMethods
	kindDynamic
	kindTraced
)

// node is the wire form of one Go type under one set of tag options. The nodes
// of a plan form a graph, which has cycles where types are recursive.
type node struct {
	kind    kind
	width   width // of an integer, or of a length
	signed  bool  // the Go integer is
	dialect wire.Dialect
	size    uintptr // in memory
	minSize int     // the fewest bytes on the wire
	elem    *node   // of an array, slice or pointer; what a wrapper wraps; a map's pair
	program atomic.Pointer[program]
	typ     reflect.Type

	fields    []field
	optional  tags.Optional
	perUnit   uint32 // nanoseconds in the unit of a time
	perSecond uint32 // units in a second
	versions  tags.Versions
	layouts   []*node // by version, from the oldest
	versionAt uintptr // the offset of the version that chooses among layouts
	mapping   *mapping
	label     string // of kindTraced
	held      *class // of kindDynamic
	methods

	stock   *class // the stock class that has this wire form, or nil
	plain   bool   // the type has its default form, as a registered class does
	traced  bool   // the plan is one for Trace
	isEmpty bool   // a struct that has no field with bytes
	visited bool   // by compiler.finish
}

// field is a part of a struct or union.
type field struct {
	name   string
	offset uintptr
	node   *node // nil for a gap in a union
}

// isByte reports whether a run of n is a string of bytes, not of numbers.
func (n *node) isByte() bool {
	return n.kind == kindFixed && n.typ.Kind() == reflect.Uint8 && n.compareTo == nil
}

// children yields the nodes directly inside n, with the labels that lead to them.
func (n *node) children(yield func(label string, child *node) bool) {
	if n.elem != nil && !yield("", n.elem) {
		return
	}
	for _, f := range n.fields {
		if f.node != nil && !yield(f.name, f.node) {
			return
		}
	}
	for _, layout := range n.layouts {
		if !yield("", layout) {
			return
		}
	}
}

// encode appends the value at p to buf. As everywhere in the engine, the
// outcome is in w.Err, and w.Buf is not up to date while buf is passed around.
func (n *node) encode(w *wire.Writer, buf []byte, p pointer) []byte {
	switch n.kind {
	case kindFixed:
		return n.encodeBulk(buf, p, 1)
	case kindInteger:
		return n.encodeInteger(w, buf, p)
	case kindNarrowFloat:
		return encodeNarrowFloat(w, buf, p)
	case kindTime:
		return n.encodeTime(w, buf, p)
	case kindString, kindBytes:
		s := *at[string](p) // a slice starts like a string
		return append(grow(n.width.appendLength(w, buf, len(s)), len(s)), s...)
	case kindUTF:
		return w.AppendUTF(buf, *at[string](p), n.dialect)
	case kindArray:
		return n.elem.encodeElements(w, buf, p, n.typ.Len())
	case kindSlice:
		return n.encodeSlice(w, buf, p)
	case kindTwoD:
		return n.encodeTwoD(w, buf, p)
	case kindMap:
		return n.encodeMap(w, buf, p)
	case kindClassID:
		return append(buf, *at[byte](p))
	case kindPointer:
		return n.encodePointer(w, buf, p)
	case kindOptional:
		return n.encodeOptional(w, buf, p)
	case kindUnion:
		return n.encodeUnion(w, buf, p)
	case kindVersion:
		return n.encodeVersion(w, buf, p)
	case kindLayouts:
		return n.layoutOf(p).encode(w, buf, p)
	case kindAbsent:
		n.checkAbsent(w, buf, p)
		return buf
	case kindMethods:
		return n.encodeByMethod(w, buf, p)
	case kindDynamic:
		return n.encodeDynamic(w, buf, p)
	default:
		buf, _ = n.code().encode(w, buf, p, 1, nil)
		return buf
	}
}

// decode reads the value at p. The outcome is in r.Err.
func (n *node) decode(r *wire.Reader, p pointer) {
	switch n.kind {
	case kindFixed:
		n.decodeFixed(r, p)
	case kindInteger:
		n.decodeInteger(r, p)
	case kindNarrowFloat:
		*at[float64](p) = float64(math.Float32frombits(r.Uint32()))
	case kindTime:
		n.decodeTime(r, p)
	case kindString:
		*at[string](p) = "" // a large old one may be collected to make room for the new
		*at[string](p) = r.String(n.width.readLength(r))
	case kindUTF:
		*at[string](p) = r.UTF(n.dialect)
	case kindBytes:
		*at[[]byte](p) = r.Bytes(*at[[]byte](p), n.width.readLength(r))
	case kindArray:
		n.elem.decodeElements(r, p, 0, n.typ.Len(), n.typ.Len())
	case kindSlice:
		n.decodeSlice(r, p, n.width.readLength(r))
	case kindTwoD:
		n.decodeTwoD(r, p)
	case kindMap:
		n.decodeMap(r, p)
	case kindClassID:
		checkClassID(r, *at[byte](p))
	case kindPointer:
		n.decodePointer(r, p)
	case kindOptional:
		n.decodeOptional(r, p)
	case kindUnion:
		n.decodeUnion(r, p)
	case kindVersion:
		*at[uint8](p) = n.readVersion(r)
	case kindLayouts:
		n.layoutOf(p).decode(r, p)
	case kindAbsent:
		p.value(n.typ).SetZero()
	case kindMethods:
		n.decodeByMethod(r, p)
	case kindDynamic:
		n.decodeDynamic(r, p)
	case kindTraced:
		n.decodeTraced(r, p)
	default:
		n.code().decode(r, p, 1)
	}
}

// enter goes one level deeper, into the length values at target.
func (n *node) enter(w *wire.Writer, buf []byte, target pointer, length int) bool {
	return w.Enter() || w.Check(buf, wire.Visit{Address: target.address(), Plan: pointerTo(n).address(), Length: length})
}
