package codec

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/writable/writable/internal/options"
	"github.com/writable/writable/primitives"
)

// keyOrder is what a plan knows ahead about the order of a map's keys.
type keyOrder struct {
	// lead is the number or string in a key that decides first, or nil if
	// the key starts with anything else.
	lead    *node
	leadAt  uintptr
	ordered bool // else the keys go in the order of their bytes
}

func newKeyOrder(key *node) keyOrder {
	order := keyOrder{ordered: key.checkOrder() == nil}
	for order.ordered && key.compareTo == nil {
		if key.kind == kindFixed || key.kind == kindInteger || key.kind == kindString {
			order.lead = key
		}
		if key.kind != kindStruct || len(key.fields) == 0 {
			break
		}
		order.leadAt, key = order.leadAt+key.fields[0].offset, key.fields[0].node
	}
	return order
}

var errSameKeys = fmt.Errorf("%w: two keys of the map have the same bytes", ErrMalformed)

// sorter orders the pairs of a map by key. It sorts words that hold the
// leading bits of a key above the index of its pair, and compares whole keys
// only where those bits tie.
type sorter struct {
	mapping   *mapping
	first     pointer
	stride    uintptr
	indexMask uint64

	words, spare []uint64
	bucketEnds   []int32 // a stack, with a part for each level of sortWords

	// Whole keys are compared in their encoded form.
	keys     primitives.DataOutput
	keyEnds  []int
	compared [2]primitives.DataInput
	err      error
}

// sort returns the indexes of count pairs in the order of their keys.
func (s *sorter) sort(m *mapping, first pointer, stride uintptr, count int, settings options.Settings, depth int) ([]uint64, error) {
	s.mapping, s.first, s.stride, s.err = m, first, stride, nil
	s.indexMask = 1<<bits.Len(uint(count)) - 1
	s.words, s.spare, s.keyEnds = slices.Grow(s.words[:0], count)[:count], slices.Grow(s.spare[:0], count)[:count], s.keyEnds[:0]
	for i := range s.words {
		s.words[i] = uint64(i)
	}
	keys := writerOf(&s.keys)
	keys.Settings, keys.Depth = settings, depth
	s.sortTie(s.words, s.spare)
	return s.words, s.err
}

// sortTie sorts indexes whose keys tie so far.
func (s *sorter) sortTie(indexes, spare []uint64) {
	if len(indexes) < 2 {
		return
	}
	least, most := s.loadLeads(indexes, spare)
	if least >= most {
		s.sortWhole(indexes)
		return
	}
	mask, shift := s.indexMask, bits.LeadingZeros64(most-least)&63
	for i, lead := range spare {
		indexes[i] |= (lead - least) << shift &^ mask
	}
	s.sortWords(indexes, spare)
	for from, i := 0, 0; i < len(indexes); i++ {
		word := indexes[i]
		indexes[i] &= mask
		if i+1 == len(indexes) || word^indexes[i+1] > mask {
			if i > from {
				s.sortTie(indexes[from:i+1], spare[from:i+1])
			}
			from = i + 1
		}
	}
}

// loadLeads puts into leads, for each index, 64 bits that sort as its key starts.
func (s *sorter) loadLeads(indexes, leads []uint64) (least, most uint64) {
	lead := s.mapping.lead
	if lead == nil {
		return 0, 0
	}
	first, stride := s.first.add(s.mapping.leadAt), s.stride
	if lead.kind == kindString {
		shared := *at[string](first.index(int(indexes[0]), stride))
		for i := 1; i < len(indexes) && shared != ""; i++ {
			shared = commonPrefix(shared, *at[string](first.index(int(indexes[i]), stride)))
		}
		for i, index := range indexes {
			leads[i] = leadingBytes((*at[string](first.index(int(index), stride)))[len(shared):])
		}
	} else {
		for i, index := range indexes {
			leads[i] = uint64(lead.number(first.index(int(index), stride))) ^ 1<<63
		}
	}
	return bounds(leads)
}

func commonPrefix(a, b string) string {
	if strings.HasPrefix(b, a) {
		return a
	}
	i := 0
	for i < len(b) && a[i] == b[i] {
		i++
	}
	return a[:i]
}

// leadingBytes returns the first eight bytes of s, padded with zeros.
func leadingBytes(s string) uint64 {
	switch n := len(s); {
	case n >= 8:
		return binary.BigEndian.Uint64([]byte(s[:8]))
	case n >= 4:
		return uint64(binary.BigEndian.Uint32([]byte(s[:4])))<<32 | uint64(binary.BigEndian.Uint32([]byte(s[n-4:])))<<(8*(8-n)&63)
	case n > 0:
		return uint64(s[0])<<56 | uint64(s[n/2])<<(8*(7-n/2)&63) | uint64(s[n-1])<<(8*(8-n)&63)
	}
	return 0
}

// sortWhole sorts indexes by comparing their encoded keys.
func (s *sorter) sortWhole(indexes []uint64) {
	if s.err != nil || len(s.keyEnds) == 0 && !s.encodeKeys() {
		return
	}
	slices.SortFunc(indexes, func(i, j uint64) int {
		a, b := s.encodedKey(i), s.encodedKey(j)
		order := 0
		if s.mapping.ordered && s.err == nil {
			order, s.err = s.compareKeys(a, b)
		}
		if order == 0 {
			order = bytes.Compare(a, b)
		}
		return order
	})
	for i := 1; i < len(indexes) && s.err == nil; i++ {
		if bytes.Equal(s.encodedKey(indexes[i-1]), s.encodedKey(indexes[i])) {
			s.err = errSameKeys
		}
	}
}

func (s *sorter) encodeKeys() bool {
	w := ownWriter(&s.keys)
	w.Truncate(0)
	s.keyEnds = append(s.keyEnds, 0)
	for i := range s.words {
		if w.Buf = s.mapping.key.encode(w, w.Buf, s.first.index(i, s.stride)); w.Err != nil {
			s.err = w.Err.Cause
			return false
		}
		s.keyEnds = append(s.keyEnds, len(w.Buf))
	}
	return true
}

func (s *sorter) encodedKey(index uint64) []byte {
	return s.keys.Bytes()[s.keyEnds[index]:s.keyEnds[index+1]]
}

func (s *sorter) compareKeys(a, b []byte) (int, error) {
	ra, rb := ownReader(&s.compared[0]), ownReader(&s.compared[1])
	ra.Reset(a)
	rb.Reset(b)
	ra.Settings, rb.Settings = writerOf(&s.keys).Settings, writerOf(&s.keys).Settings
	order := s.mapping.key.compare(ra, rb)
	if err := cmp.Or(ra.Err, rb.Err); err != nil {
		return 0, err.Cause
	}
	return order, nil
}
