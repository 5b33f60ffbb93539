package codec

import (
	"encoding/binary"

	"github.com/writable/writable/internal/wire"
)

// encode appends the count values from first on, in the given order if that
// is not nil. It returns how many it finished.
func (p *program) encode(w *wire.Writer, buf []byte, first pointer, count int, order []uint64) ([]byte, int) {
	m := machine{levels: int32(w.MaxDepth() - w.Depth), more: count - 1, first: first}
	if order != nil {
		m.order, first = &order[0], first.index(int(order[0]), p.stride)
	}
	pos, stopped := m.encode(p.start, first, buf)
	if buf = buf[:pos]; stopped.instruction != nil {
		if buf = m.finishEncoding(w, buf, stopped); w.Err != nil {
			return buf, count - 1 - m.more
		}
	}
	return buf, count
}

// finishEncoding goes on from a stop to the end of the run or an error.
func (m *machine) finishEncoding(w *wire.Writer, buf []byte, in stop) []byte {
	depth := w.Depth
	for in.instruction != nil {
		w.Depth = depth + int(in.level)
		if buf = in.node.encode(w, grow(buf, in.ahead), in.base.add(in.offset)); w.Err != nil {
			m.locate(w.Err, in.instruction)
			break
		}
		if in.instruction = m.resumeAfter(in.instruction); in.instruction != nil {
			var pos int
			pos, in = m.encode(in.instruction, in.base, buf)
			buf = buf[:pos]
		}
	}
	w.Depth = depth
	return buf
}

// encode runs from the instruction in on, into the spare capacity of buf, and
// returns the new length.
func (m *machine) encode(in *instruction, base pointer, buf []byte) (int, stop) {
	big := binary.BigEndian
	out, pos, end := start(buf), len(buf), cap(buf)
run:
	for ; uint(pos+in.ahead) <= uint(end); in = in.next() {
		var from, to pointer
		var n int
	checked: // an instruction that has made sure of the next one's bytes jumps here
		switch op := in.op & opNode; op {
		case op1, opClassID:
			*bytesAt[byte](out, pos) = *at[byte](base.add(in.offset))
			pos, in = pos+1, in.next()
			goto checked
		case opBool:
			*bytesAt[bool](out, pos) = *at[bool](base.add(in.offset))
			pos, in = pos+1, in.next()
			goto checked
		case op2:
			big.PutUint16(bytesAt[[2]byte](out, pos)[:], *at[uint16](base.add(in.offset)))
			pos, in = pos+2, in.next()
			goto checked
		case op4:
			big.PutUint32(bytesAt[[4]byte](out, pos)[:], *at[uint32](base.add(in.offset)))
			pos, in = pos+4, in.next()
			goto checked
		case op8:
			big.PutUint64(bytesAt[[8]byte](out, pos)[:], *at[uint64](base.add(in.offset)))
			pos, in = pos+8, in.next()
			goto checked
		case opFloat:
			big.PutUint32(bytesAt[[4]byte](out, pos)[:], wire.Float32Bits(*at[float32](base.add(in.offset))))
			pos, in = pos+4, in.next()
			goto checked
		case opDouble:
			big.PutUint64(bytesAt[[8]byte](out, pos)[:], wire.Float64Bits(*at[float64](base.add(in.offset))))
			pos, in = pos+8, in.next()
			goto checked
		case opInteger:
			v := loadSigned(base.add(in.offset), uintptr(in.arg))
			if !in.allows(v) {
				break run
			}
			pos, in = pos+in.put(out, pos, v), in.next()
			goto checked
		case opVarInt, opUVarInt:
			v := loadSigned(base.add(in.offset), uintptr(in.arg))
			if !in.allows(v) || end-pos < binary.MaxVarintLen64 {
				break run
			}
			if op == opVarInt {
				v = v<<1 ^ v>>63
			}
			pos += binary.PutUvarint(bytesAt[[binary.MaxVarintLen64]byte](out, pos)[:], uint64(v))
			continue
		case opVLong:
			v := loadSigned(base.add(in.offset), uintptr(in.arg))
			if !in.allows(v) {
				break run
			}
			if wire.IsOneByte(v) {
				*bytesAt[byte](out, pos) = byte(v)
				pos++
				continue
			}
			marker, magnitude, n := wire.SplitVLong(v)
			if end-pos < wire.MaxVLongSize {
				break run
			}
			to := bytesAt[[wire.MaxVLongSize]byte](out, pos)
			if n >= 4 {
				big.PutUint32(to[1:], uint32(magnitude>>(8*(n-4)&63)))
				big.PutUint32(bytesAt[[4]byte](out, pos+n-3)[:], uint32(magnitude))
			} else {
				to[1] = byte(magnitude >> 16)
				big.PutUint16(bytesAt[[2]byte](out, pos+n-1)[:], uint16(magnitude))
			}
			to[0] = marker
			pos += 1 + n
			continue
		case opText:
			s := at[text](base.add(in.offset))
			if from, n = s.data, s.len; n > maxShort || uint(pos+n+in.next().ahead) >= uint(end) {
				break run
			}
			*bytesAt[byte](out, pos) = byte(n)
			pos++
		case opString, opUTF:
			s := at[text](base.add(in.offset))
			if from, n = s.data, s.len; n > maxShort || uint(pos+in.need+n+in.next().ahead) > uint(end) {
				break run
			}
			if op == opUTF && (n >= 8 && !isPlainLong(from, n) || n < 8 && !isPlainShort(from, n)) {
				break run
			}
			pos += in.put(out, pos, int64(n))
		case opVersion:
			if v := *at[byte](base.add(in.offset)); v != 0 && v != in.arg {
				break run
			}
			*bytesAt[byte](out, pos) = in.arg
			pos, in = pos+1, in.next()
			goto checked
		case opLayouts:
			if v := *at[byte](base.add(in.offset + in.node.versionAt)); v != 0 && v != in.arg {
				break run
			}
			continue
		case opAbsent:
			if !isZeroed(base.add(in.offset), in.node.size) {
				break run
			}
			continue
		case opFlag:
			flag := in.arg
			if at[pointer](base.add(in.offset)).isNil() {
				in = in.after(in.jump)
			} else {
				flag ^= 1
			}
			*bytesAt[byte](out, pos) = flag
			pos++
			continue
		case opMinusOne:
			if at[pointer](base.add(in.offset)).isNil() {
				break run
			}
			continue
		case opSlice:
			s := at[slice](base.add(in.offset))
			n := s.len
			if uint64(n) > in.span || int32(in.level) >= m.levels {
				break run
			}
			pos += in.put(out, pos, int64(n))
			if n == 0 {
				in = in.after(in.jump)
				continue
			}
			m.loops[in.level%maxLoops], base = loop{base, n - 1}, s.data
			continue
		case opPointer:
			target := *at[pointer](base.add(in.offset))
			if target.isNil() || int32(in.level) >= m.levels {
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
			if m.order == nil {
				base = base.add(in.stride)
			} else {
				m.order = at[uint64](pointerTo(m.order).add(8))
				base = m.first.index(int(*m.order), in.stride)
			}
			in = in.after(in.jump)
			continue
		case opNode:
			fallthrough
		default:
			break run
		}
		// What is left is to copy a string of n bytes. As a function this would be a call.
		if n == 0 {
			continue
		}
		to = out.index(pos, 1)
		pos += n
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

// grow makes room for n more bytes. It doubles, where append would add a quarter.
func grow(buf []byte, n int) []byte {
	if cap(buf)-len(buf) < n {
		buf = append(buf, make([]byte, max(n, len(buf), 64))...)[:len(buf)]
	}
	return buf
}
