package wire

import (
	"encoding/binary"
)

// Nearly every string is the same in UTF-8 and in Java's dialects, or differs
// in a few characters. These scans find that out without a branch per character.

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// NotPlain is not 0 if one of the eight bytes of x is NUL or not ASCII.
func NotPlain(x uint64) uint64 { return (x | (x - eachByte)) & highBits }

// isPlain reports whether b is ASCII with no NUL.
func isPlain(b []byte) bool {
	switch n := len(b); {
	case n == 0:
		return true
	case n < 4:
		return NotPlain(uint64(b[0])|uint64(b[n/2])<<8|uint64(b[n-1])<<16|eachByte&^0xffffff) == 0
	case n < 8:
		return NotPlain(uint64(binary.LittleEndian.Uint32(b))|uint64(binary.LittleEndian.Uint32(b[n-4:]))<<32) == 0
	}
	found := NotPlain(binary.LittleEndian.Uint64(b[len(b)-8:]))
	for ; len(b) > 8 && found == 0; b = b[8:] {
		found = NotPlain(binary.LittleEndian.Uint64(b))
	}
	return found == 0
}

// The states of a machine that accepts the characters that UTF-8 and the
// dialects spell alike. A state is a shift: the next one is found at that
// position in the word of the next byte.
const (
	refused = iota * 5
	between
	oneMore
	twoMore
	afterE0
	afterED
)

var transitions = func() (words [256]uint32) {
	for _, t := range []struct {
		from, low, high int
		to              uint32
	}{
		{between, 0x01, 0x7f, between}, {between, 0xc2, 0xdf, oneMore},
		{between, 0xe0, 0xe0, afterE0}, {afterE0, 0xa0, 0xbf, oneMore},
		{between, 0xed, 0xed, afterED}, {afterED, 0x80, 0x9f, oneMore},
		{between, 0xe1, 0xec, twoMore}, {between, 0xee, 0xef, twoMore},
		{twoMore, 0x80, 0xbf, oneMore}, {oneMore, 0x80, 0xbf, between},
	} {
		for c := t.low; c <= t.high; c++ {
			words[c] |= t.to << t.from
		}
	}
	return words
}()

// alikePrefix returns the length of the characters at the start of b that
// UTF-8 and the dialects spell alike: all from U+0001 to U+FFFF but surrogates.
func alikePrefix(b []byte) int {
	state, i := uint32(between), 0
	for ; i < len(b); i++ {
		next := transitions[b[i]] >> (state & 31)
		if next&31 == refused {
			break
		}
		state = next
	}
	for inside := state&31 != between; inside; inside = b[i] < 0xc0 {
		i-- // back to the start of the character
	}
	return i
}
