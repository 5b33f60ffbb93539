package codec

import (
	"encoding/binary"

	"github.com/writable/writable/internal/wire"
)

// decode reads the count values from first on. It returns how many it finished.
func (p *program) decode(r *wire.Reader, first pointer, count int) int {
	m := machine{levels: int32(r.MaxDepth() - r.Depth), reuse: r.Reuse, more: count - 1}
	var stopped stop
	if r.Pos, stopped = m.decode(p.start, first, r.Buf, r.Pos, &r.Strings); stopped.instruction != nil && !m.finishDecoding(r, stopped) {
		return count - 1 - m.more
	}
	return count
}

// finishDecoding goes on from a stop, and reports whether it reached the end of the run.
func (m *machine) finishDecoding(r *wire.Reader, in stop) bool {
	depth := r.Depth
	for in.instruction != nil {
		r.Depth = depth + int(in.level)
		if in.node.decode(r, in.base.add(in.offset)); r.Err != nil {
			m.locate(r.Err, in.instruction)
			break
		}
		if in.instruction = m.resumeAfter(in.instruction); in.instruction != nil {
			r.Pos, in = m.decode(in.instruction, in.base, r.Buf, r.Pos, &r.Strings)
		}
	}
	r.Depth = depth
	return in.instruction == nil
}

// decode runs from the instruction in on, over data from pos on, and returns
// the new position. Strings go into the spare capacity of block.
func (m *machine) decode(in *instruction, base pointer, data []byte, pos int, block *[]byte) (int, stop) {
	big := binary.BigEndian
	input, end := start(data), len(data)
run:
	for ; uint(pos+in.ahead) <= uint(end); in = in.next() {
		var from, to pointer
		var n int
	checked: // an instruction that has made sure of the next one's bytes jumps here
		switch op := in.op & opNode; op {
		case op1:
			*at[byte](base.add(in.offset)) = *bytesAt[byte](input, pos)
			pos, in = pos+1, in.next()
			goto checked
		case opBool:
			*at[bool](base.add(in.offset)) = *bytesAt[byte](input, pos) != 0
			pos, in = pos+1, in.next()
			goto checked
		case op2:
			*at[uint16](base.add(in.offset)) = big.Uint16(bytesAt[[2]byte](input, pos)[:])
			pos, in = pos+2, in.next()
			goto checked
		case op4, opFloat:
			*at[uint32](base.add(in.offset)) = big.Uint32(bytesAt[[4]byte](input, pos)[:])
			pos, in = pos+4, in.next()
			goto checked
		case op8, opDouble:
			*at[uint64](base.add(in.offset)) = big.Uint64(bytesAt[[8]byte](input, pos)[:])
			pos, in = pos+8, in.next()
			goto checked
		case opInteger:
			v := in.get(input, pos)
			if !in.allows(v) {
				break run
			}
			store(base.add(in.offset), uintptr(in.arg), v)
			pos, in = pos+in.need, in.next()
			goto checked
		case opVarInt, opUVarInt:
			if end < 8 {
				break run
			}
			// Near the end, load the last bytes there are.
			word := binary.LittleEndian.Uint64(bytesAt[[8]byte](input, min(pos, end-8))[:]) >> (8 * max(pos+8-end, 0) & 63)
			v, size := wire.JoinVarInt(word)
			if size > min(end-pos, 8) {
				break run
			}
			if op == opVarInt {
				v = v>>1 ^ -(v & 1)
			}
			if !in.allows(v) {
				break run
			}
			store(base.add(in.offset), uintptr(in.arg), v)
			pos += size
			continue
		case opVLong:
			first := *bytesAt[byte](input, pos)
			v, size := int64(int8(first)), 1
			if !wire.IsOneByte(v) {
				var following uint64
				switch size = wire.MarkedSize(first); {
				case end-pos >= wire.MaxVLongSize:
					following = big.Uint64(bytesAt[[8]byte](input, pos+1)[:])
				case end-pos >= size && end >= 8: // near the end, load the last bytes there are
					following = big.Uint64(bytesAt[[8]byte](input, end-8)[:]) << (8 * (pos + 9 - end) & 63)
				default:
					break run
				}
				v = wire.JoinVLong(first, following)
			}
			if !in.allows(v) {
				break run
			}
			store(base.add(in.offset), uintptr(in.arg), v)
			pos += size
			continue
		case opText:
			n = int(*bytesAt[byte](input, pos))
		case opString, opUTF:
			n = int(in.get(input, pos))
			if op == opUTF && n > 0 && n <= maxShort && uint(pos+2+n) <= uint(end) {
				if s := input.index(pos+2, 1); n >= 8 && !isPlainLong(s, n) || n < 8 && !isPlainShort(s, n) {
					break run
				}
			}
		case opVersion:
			if *bytesAt[byte](input, pos) != in.arg {
				break run
			}
			*at[byte](base.add(in.offset)) = in.arg
			pos, in = pos+1, in.next()
			goto checked
		case opClassID:
			if id := *bytesAt[byte](input, pos); id != *at[byte](base.add(in.offset)) || id == noClassID {
				break run
			}
			pos, in = pos+1, in.next()
			goto checked
		case opLayouts:
			if *at[byte](base.add(in.offset + in.node.versionAt)) != in.arg {
				break run
			}
			continue
		case opAbsent:
			if !isZeroed(base.add(in.offset), in.node.size) {
				break run
			}
			continue
		case opFlag:
			if flag := *bytesAt[byte](input, pos); flag == in.arg {
				in.node.setNil(base.add(in.offset))
				in = in.after(in.jump)
			} else if flag > 1 {
				break run
			}
			pos++
			continue
		case opMinusOne:
			if *bytesAt[int8](input, pos) < 0 {
				break run
			}
			continue
		case opSlice:
			n, next := uint64(in.get(input, pos)), pos+in.need
			s := at[slice](base.add(in.offset))
			if n > in.span || !m.reuse || s.data.isNil() || n > uint64(s.cap) ||
				n*uint64(in.each) > uint64(end-next) || int32(in.level) >= m.levels {
				break run
			}
			if s.len, pos = int(n), next; in.arg == 8 {
				for i := range int(n) { // longs and doubles need no turns of the loop
					*at[uint64](s.data.index(i, 8)) = big.Uint64(bytesAt[[8]byte](input, pos)[:])
					pos += 8
				}
				n = 0
			}
			if n == 0 {
				in = in.after(in.jump)
				continue
			}
			m.loops[in.level%maxLoops], base = loop{base, int(n) - 1}, s.data
			continue
		case opPointer:
			target := *at[pointer](base.add(in.offset))
			if !m.reuse || target.isNil() || int32(in.level) >= m.levels {
				break run
			}
			m.loops[in.level%maxLoops], base = loop{base, 0}, target
			continue
		case opNext:
			if loop := &m.loops[in.level%maxLoops]; loop.left > 0 {
				loop.left--
				base, in = base.add(in.stride), in.after(in.jump)
			} else {
				base = loop.outer
			}
			continue
		case opEnd:
			if m.more == 0 {
				return pos, stop{}
			}
			m.more--
			base, in = base.add(in.stride), in.after(in.jump)
			continue
		case opNode:
			fallthrough
		default:
			break run
		}
		// What is left is a string of n bytes. Find it a place, and copy it.
		next := pos + in.need + n
		if uint(n) > maxShort || uint(next+in.next().ahead) > uint(end) {
			break run
		}
		if in.isSlice {
			s := at[slice](base.add(in.offset))
			if uint(n-1) >= uint(s.cap) || !m.reuse {
				if n > 0 {
					break run
				}
				if !m.reuse || s.data.isNil() {
					*s = emptySlice
				}
				s.len, pos = 0, next
				continue
			}
			s.len, to = n, s.data
		} else {
			free := at[slice](pointerTo(block))
			if uint(n-1) >= uint(free.cap-free.len) {
				if n > 0 {
					break run
				}
				*at[string](base.add(in.offset)), pos = "", next
				continue
			}
			to = free.data.index(free.len, 1)
			free.len += n
			*at[text](base.add(in.offset)) = text{to, n}
		}
		from, pos = input.index(next-n, 1), next
		switch {
		case uint(n-8) < uint(in.arg):
			copySpread[[8]byte](to, from, n-8)
		case uint(n-4) < 4:
			copyEnds[[4]byte](to, from, n-4)
		case uint(n-8) <= 64-8:
			last, half := halves(n)
			copySpread[[8]byte](to, from, half)
			if last > half { // the branch also keeps the compiler from computing all addresses at once
				copySpread[[8]byte](to.index(last-half, 1), from.index(last-half, 1), half)
			}
		case n > 64:
			copy32(to, from, 0)
			copy32(to, from, 32)
			copy32(to, from, n-64)
			copy32(to, from, n-32)
		case n > 0:
			copySpread[byte](to, from, n-1)
		}
		in = in.next()
		goto checked
	}
	return pos, stop{in, base}
}
