package codec

import (
	"reflect"
	"sync"

	"github.com/writable/writable/internal/options"
	"github.com/writable/writable/internal/wire"
	"github.com/writable/writable/primitives"
)

// This file runs a plan for one call: it finds the state that the plan needs,
// and turns a failure into an *Error.

// ownWriter returns the Writer of out, ready to hand out to methods.
func ownWriter(out *primitives.DataOutput) *wire.Writer {
	w := writerOf(out)
	w.Owner = out
	return w
}

// ownReader returns the Reader of in, ready to hand in to methods.
func ownReader(in *primitives.DataInput) *wire.Reader {
	r := readerOf(in)
	r.Owner = in
	return r
}

var (
	buffers = sync.Pool{New: func() any { return new([]byte) }}
	writers = sync.Pool{New: func() any { return ownWriter(new(primitives.DataOutput)) }}
	readers = sync.Pool{New: func() any { return ownReader(new(primitives.DataInput)) }}
)

// maxKeptBuffer is the largest buffer that is kept for the next call of marshal.
const maxKeptBuffer = 4 << 20

// append appends the value at v to dst. Most values need no more than the machine.
func (p *plan) append(dst []byte, v pointer, settings *options.Settings) ([]byte, error) {
	if v.isNil() {
		return dst, p.nilError()
	}
	var m machine
	m.levels = int32(settings.MaxDepth())
	pos, stopped := m.encode(p.start, v, dst)
	if stopped.instruction == nil {
		return dst[:pos], nil
	}
	return p.finishAppend(&m, stopped, dst[:pos], len(dst), settings)
}

func (p *plan) finishAppend(m *machine, stopped stop, buf []byte, oldLength int, settings *options.Settings) ([]byte, error) {
	w := new(wire.Writer)
	if p.callsOut {
		pooled := writers.Get().(*wire.Writer)
		defer releaseWriter(pooled)
		w = pooled
	}
	w.Settings, w.Base = *settings, -int64(oldLength)
	if buf = m.finishEncoding(w, buf, stopped); w.Err != nil {
		return buf[:oldLength], newError(p.typ, w.Err)
	}
	return buf, nil
}

func releaseWriter(w *wire.Writer) {
	w.Truncate(0)
	w.Buf, w.Depth = nil, 0
	writers.Put(w)
}

// marshal encodes the value at v into new memory.
func (p *plan) marshal(v pointer, settings *options.Settings) ([]byte, error) {
	if size, known := p.sizeOf(v); known {
		data, err := p.append(make([]byte, 0, size), v, settings)
		if err != nil {
			data = nil
		}
		return data, err
	}
	kept := buffers.Get().(*[]byte)
	buf, err := p.append((*kept)[:0], v, settings)
	var result []byte
	switch {
	case err != nil:
	case cap(buf) > maxKeptBuffer:
		result = buf
	default:
		*kept, result = buf, make([]byte, len(buf))
		copy(result, buf)
	}
	buffers.Put(kept)
	return result, err
}

// sizeOf returns the size on the wire of the value at v, where that takes no
// walk. Such a value is encoded in place, and any other copied from a buffer.
func (p *plan) sizeOf(v pointer) (size int, known bool) {
	switch n := p.root; {
	case p.isFixedSize:
		return n.minSize, true
	case n.kind == kindBytes || n.kind == kindSlice && n.elem.kind == kindFixed:
		return n.minSize + at[slice](v).len*n.elem.minSize, true
	}
	return 0, false
}

// unmarshal decodes all of data into the value at v.
func (p *plan) unmarshal(data []byte, v pointer, settings *options.Settings) (err error) {
	if v.isNil() {
		return errBadTarget(reflect.PointerTo(p.typ))
	}
	var m machine
	m.levels, m.reuse = int32(settings.MaxDepth()), settings.Reuse
	if !p.needsPooledReader {
		if pos, stopped := m.decode(p.start, v, data, 0, nil); stopped.instruction != nil || pos < len(data) {
			return p.finishUnmarshal(&m, stopped, new(wire.Reader), data, pos, settings)
		}
		return nil
	}
	r := readers.Get().(*wire.Reader)
	if pos, stopped := m.decode(p.start, v, data, 0, &r.Strings); stopped.instruction != nil || pos < len(data) {
		err = p.finishUnmarshal(&m, stopped, r, data, pos, settings)
		r.Reset(nil)
	}
	readers.Put(r)
	return err
}

func (p *plan) finishUnmarshal(m *machine, stopped stop, r *wire.Reader, data []byte, pos int, settings *options.Settings) error {
	r.Buf, r.Pos, r.Settings = data, pos, *settings
	if m.finishDecoding(r, stopped) && r.Pos == len(r.Buf) {
		return nil
	}
	return p.checkEnd(r)
}

// checkEnd returns the error of r, which should have read one value and be at its end.
func (p *plan) checkEnd(r *wire.Reader) error {
	checkEnd(r)
	return errorOf(p.typ, r.Err)
}

func borrowReader(data []byte, settings *options.Settings) *wire.Reader {
	r := readers.Get().(*wire.Reader)
	r.Buf, r.Settings = data, *settings
	return r
}

func releaseReader(r *wire.Reader) {
	r.Reset(nil)
	readers.Put(r)
}

// checkEnd fails r, which reads memory, if it has bytes left.
func checkEnd(r *wire.Reader) {
	if r.Pos < len(r.Buf) {
		r.Fail(wire.Trailing(int64(r.Pos), len(r.Buf)))
	}
}

// write appends the value at v to out.
func (p *plan) write(out *primitives.DataOutput, v pointer) error {
	w := writerOf(out)
	if w.Ready() {
		if p.callsOut {
			w.Owner = out
		}
		m := machine{levels: int32(w.MaxDepth() - w.Depth)}
		pos, stopped := m.encode(p.start, v, w.Buf)
		if w.Buf = w.Buf[:pos]; stopped.instruction != nil {
			w.Buf = m.finishEncoding(w, w.Buf, stopped)
		}
	}
	return errorOf(p.typ, w.Err)
}

// read decodes the next value of in into v.
func (p *plan) read(in *primitives.DataInput, v pointer) error {
	r := readerOf(in)
	if r.Err == nil {
		if p.callsOut {
			r.Owner = in
		}
		r.BeginValue()
		m := machine{levels: int32(r.MaxDepth() - r.Depth), reuse: r.Reuse}
		var stopped stop
		if r.Pos, stopped = m.decode(p.start, v, r.Buf, r.Pos, &r.Strings); stopped.instruction != nil {
			m.finishDecoding(r, stopped)
		}
	}
	return errorOf(p.typ, r.Err)
}
