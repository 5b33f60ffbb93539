package codec

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/writable/writable/internal/wire"
	"github.com/writable/writable/primitives"
)

// This file writes and reads values that sit in an interface, whose class the
// data names elsewhere. The most common types are spelled out, which saves the
// copy and the second allocation that reflection costs.

// classOf returns the class that v is written as, or nil.
func (all *classes) classOf(v any) *class {
	switch v.(type) {
	case string, primitives.Text:
		return textClass
	case int32, primitives.IntWritable:
		return intClass
	case int64, primitives.LongWritable:
		return longClass
	case float32:
		return floatClass
	case float64:
		return doubleClass
	case bool:
		return booleanClass
	case []byte:
		return bytesClass
	}
	return all.classOfType(reflect.TypeOf(v))
}

// whyNoClass explains a value for which classOf returns nil.
func whyNoClass(v any) error {
	if v == nil {
		return fmt.Errorf("%w; use primitives.NullWritable{}", errNilValue)
	}
	if err := shortcutFor(reflect.TypeOf(v)).plan.err; err != nil {
		return err
	}
	return errNoClass(reflect.TypeOf(v))
}

// writeValue writes the fields of v, without its class.
func writeValue(out *primitives.DataOutput, v any) {
	if writeCommon(out, v) != nil {
		return
	}
	w := ownWriter(out)
	p, value, err := source(v)
	if w.Fail(causeOf(err)); w.Err == nil {
		w.Buf = p.root.encode(w, w.Buf, value)
	}
}

// writeCommon writes v and returns its class, if it has one of the common
// types. Otherwise it does nothing and returns nil.
func writeCommon(out *primitives.DataOutput, v any) *class {
	switch v := v.(type) {
	case string:
		out.WriteText(v)
		return textClass
	case primitives.Text:
		out.WriteText(string(v))
		return textClass
	case int32:
		out.WriteInt(v)
		return intClass
	case primitives.IntWritable:
		out.WriteInt(int32(v))
		return intClass
	case int64:
		out.WriteLong(v)
		return longClass
	case primitives.LongWritable:
		out.WriteLong(int64(v))
		return longClass
	case float32:
		out.WriteFloat(v)
		return floatClass
	case float64:
		out.WriteDouble(v)
		return doubleClass
	case bool:
		out.WriteBoolean(v)
		return booleanClass
	case []byte:
		out.WriteString(wire.View(v))
		return bytesClass
	}
	return nil
}

// readValue reads a value of the class. It returns old again if that is the
// same string, as the keys of one record after another often are.
func (c *class) readValue(in *primitives.DataInput, old any) any {
	r := readerOf(in)
	switch c {
	case textClass:
		n := r.VIntLength()
		if s, ok := old.(string); ok && len(s) == n && r.Has(n) && s == wire.View(r.Buf[r.Pos:r.Pos+n]) {
			r.Pos += n
			return old
		}
		return r.String(n)
	case intClass:
		return in.ReadInt()
	case longClass:
		return in.ReadLong()
	case floatClass:
		return in.ReadFloat()
	case doubleClass:
		return in.ReadDouble()
	case booleanClass:
		return in.ReadBoolean()
	case bytesClass:
		return r.Bytes(nil, r.IntLength())
	}
	return readAs(in, c.typ)
}

// readStock is readValue, but gives a stock class its own type, not a plain one.
func (c *class) readStock(in *primitives.DataInput) any {
	switch c {
	case textClass:
		return primitives.Text(in.ReadText())
	case intClass:
		return primitives.IntWritable(in.ReadInt())
	case longClass:
		return primitives.LongWritable(in.ReadLong())
	}
	return readAs(in, cmp.Or(c.stockType, c.typ))
}

// readAs reads a new value of t, which has a plan.
func readAs(in *primitives.DataInput, t reflect.Type) any {
	r := ownReader(in)
	if r.Err != nil || !r.Hold(1, t.Size()) {
		return nil
	}
	v := reflect.New(t)
	shortcutFor(v.Type()).plan.root.decode(r, pointerOf(v))
	return v.Elem().Interface()
}

// dynamicPlan returns a plan for an interface that holds values of one class.
func dynamicPlan(held *class) *plan {
	p := plans.get(held.typ)
	if p.err != nil {
		return p
	}
	root := &node{kind: kindDynamic, typ: reflect.TypeFor[any](), elem: p.root, held: held}
	return &plan{root: root, start: root.code().start, typ: held.typ, leads: p.leads, callsOut: true, needsPooledReader: true}
}

func (n *node) encodeDynamic(w *wire.Writer, buf []byte, p pointer) []byte {
	v, held := *at[any](p), n.held
	w.Buf = buf
	if t := reflect.TypeOf(v); t != nil && indirect(t) == indirect(held.typ) || registryIn(&w.Settings).classOf(v) == held {
		writeValue(w.Owner.(*primitives.DataOutput), v)
	} else {
		w.Fail(fmt.Errorf("%w: the value is %T, not %v", ErrClassMismatch, v, held.typ))
	}
	return w.Buf
}

func (n *node) decodeDynamic(r *wire.Reader, p pointer) {
	*at[any](p) = n.held.readValue(r.Owner.(*primitives.DataInput), nil)
}
