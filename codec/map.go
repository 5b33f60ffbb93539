package codec

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"sync"

	"github.com/writable/writable/internal/wire"
)

// A map goes on the wire by way of an array of pairs, which an ordinary
// program encodes and decodes. Only filling the array from the map, and the map
// from the array, depends on the map's type.

// keyLabel marks the path of an error inside a map's key.
const keyLabel = "(key)"

// decodeBatch is how many pairs are decoded before they go into the map.
const decodeBatch = 64

// mapping is the part of a node that only maps have.
type mapping struct {
	key, value  *node
	pairType    reflect.Type // like pair
	pairSize    uintptr
	idsAt       uintptr
	access      mapAccess
	mapWritable bool // the layout has class ids
	keyOrder
	scratches sync.Pool
}

// pair is a map entry with the class ids that it has in a MapWritable.
type pair[K, V any] struct {
	Key   K
	Value V
	IDs   [2]byte
}

// mapScratch is the working memory for one map.
type mapScratch struct {
	pairs       reflect.Value // a slice of pairs, all zero between uses
	first       pointer
	count, room int // how many pairs are in use, and how many there are
	sorter
}

// maxKeptScratch is the most bytes of pairs that are kept for the next map.
const maxKeptScratch = 8 << 20

func (m *mapping) scratchFor(count int) *mapScratch {
	s, ok := m.scratches.Get().(*mapScratch)
	if !ok {
		s = &mapScratch{pairs: reflect.New(reflect.SliceOf(m.pairType)).Elem()}
	}
	if s.count = count; s.room < count {
		s.pairs.SetLen(0)
		s.pairs.Grow(count)
		s.first, s.room = pointerOf(s.pairs), s.pairs.Cap()
		s.pairs.SetLen(s.room)
	}
	return s
}

func (m *mapping) release(s *mapScratch) {
	if uintptr(s.room)*m.pairSize <= maxKeptScratch {
		m.access.wipe(s)
		m.scratches.Put(s)
	}
}

func (n *node) encodeMap(w *wire.Writer, buf []byte, p pointer) []byte {
	m := n.mapping
	count := m.access.length(p)
	var ids [2]byte
	if m.mapWritable {
		buf, ids = m.appendClassTable(w, buf, count)
	} else {
		buf = n.width.appendLength(w, buf, count)
	}
	if w.Err != nil || !n.enter(w, buf, *at[pointer](p), count) {
		return buf
	}
	if count > 0 {
		s := m.scratchFor(count)
		m.access.collect(p, s)
		buf = n.encodePairs(w, buf, s, ids)
		m.release(s)
	}
	w.Leave()
	return buf
}

func (n *node) encodePairs(w *wire.Writer, buf []byte, s *mapScratch, ids [2]byte) []byte {
	m, pairs := n.mapping, n.elem
	order, err := s.sort(m, s.first, pairs.size, s.count, w.Settings, w.Depth)
	if err != nil {
		w.FailAt(buf, err)
		w.Err.Within(keyLabel)
		return buf
	}
	if m.mapWritable {
		m.setIDs(s, ids)
	}
	buf, done := pairs.code().encode(w, buf, s.first, len(order), order)
	if done < len(order) {
		m.locate(w.Err, s.first.index(int(order[done]), pairs.size), done)
	}
	return buf
}

func (m *mapping) setIDs(s *mapScratch, ids [2]byte) {
	for i := range s.count {
		*at[[2]byte](s.first.index(i, m.pairSize).add(m.idsAt)) = ids
	}
}

// locate adds entry i to the path of an error: by its key, unless the error is in the key.
func (m *mapping) locate(err *wire.Error, entry pointer, i int) {
	key := entry.value(m.key.typ)
	switch {
	case strings.HasPrefix(err.Outermost(), keyLabel):
		err.WithinIndex(i)
	case key.Kind() == reflect.String:
		err.Within(fmt.Sprintf("[%.40q]", key.String()))
	case key.CanInt():
		err.Within(fmt.Sprintf("[%d]", key.Int()))
	case key.CanUint():
		err.Within(fmt.Sprintf("[%d]", key.Uint()))
	default:
		err.WithinIndex(i)
	}
}

// slotsFor estimates, in pairs, the memory of a Go map: it has a header, and a
// table of at least eight slots that may be half empty.
func slotsFor(count int) int { return 16 + min(count, math.MaxInt32/4)*2 }

func (n *node) decodeMap(r *wire.Reader, p pointer) {
	m, pairs := n.mapping, n.elem
	var table classTable
	var ids [2]byte
	minSize := pairs.minSize
	if m.mapWritable {
		table, ids = m.readClassTable(r, make(classTable, 0, 2))
		minSize = len(ids) // entries of a smaller class are not to pass for a cut
	}
	count := n.width.readLength(r)
	if !r.Expect(count, minSize) || !r.Hold(slotsFor(count), pairs.size) || !r.Enter() {
		return
	}
	if count > 0 && !pairs.vouchedFor(r) {
		return
	}
	room := r.Ahead(count, pairs.size)
	// Clearing a map costs its capacity, so one that is far too large is let go.
	m.access.prepare(p, room, r.Reuse && m.access.length(p)/8 <= count+8)
	for done := 0; done < count; {
		batch := min(count-done, decodeBatch, max(room, 1))
		s := m.scratchFor(batch)
		if m.mapWritable {
			m.setIDs(s, ids)
		}
		if i := pairs.decodeMany(r, s.first, batch, count-done-batch); i < batch {
			m.explainClassID(r, table)
			m.locate(r.Err, s.first.index(i, pairs.size), done+i)
		} else {
			r.Fail(m.access.insert(p, s))
		}
		if m.release(s); r.Err != nil {
			return
		}
		done += batch
	}
	r.Leave()
}
