package streaming

import (
	"fmt"
	"reflect"

	"github.com/writable/writable/codec"
	"github.com/writable/writable/internal/options"
	"github.com/writable/writable/internal/wire"
	"github.com/writable/writable/primitives"
)

// This file decodes the values that hold the fields of a Writable.

// writable decodes fields, which end at d.pos, with package codec.
func (d *decoder) writable(fields []byte, v reflect.Value) error {
	if d.fields == nil {
		d.fields = primitives.NewDataInput(nil, options.Select(options.Decode, d.opts)...)
	}
	d.fields.Reset(fields)
	if err := codec.Read(d.fields, v.Addr().Interface()); err != nil {
		offset, cause := splitOffset(err)
		d.pos += int(offset) - len(fields)
		return cause
	}
	if used := d.fields.Offset(); used < int64(len(fields)) {
		d.pos -= len(fields) - int(used)
		return wire.Trailing(used, len(fields))
	}
	return nil
}

// wrapped decodes code 50: a class name and that class's fields.
func (d *decoder) wrapped(s *shape, v reflect.Value) error {
	start := d.pos
	class, fields, ok := splitWritable(d.content())
	switch {
	case !ok:
		d.pos = start
		return fmt.Errorf("%w: type code 50 without a class name", codec.ErrMalformed)
	case (s.form == formInt || s.form == formUint) && string(class) == shortClass:
		var n int16
		if err := d.writable(fields, reflect.ValueOf(&n).Elem()); err != nil {
			return err
		}
		return d.setInteger(s, v, codeWritable, int64(n), start)
	case s.form == formString && string(class) == utf8Class:
		var text primitives.UTF8
		err := d.writable(fields, reflect.ValueOf(&text).Elem())
		v.SetString(string(text))
		return err
	}
	if d.checked != s || d.class != string(class) {
		if !d.holds(s, string(class)) {
			d.pos = start
			return fmt.Errorf("%w: %s cannot hold the class %.200q", codec.ErrClassMismatch, s.typ, class)
		}
		d.checked, d.class = s, string(class)
	}
	return d.writable(fields, v)
}

// holds reports whether s is the type of class. As with a file's header, a
// type with no class passes for a class with no type.
func (d *decoder) holds(s *shape, class string) bool {
	if own, ok := d.registry.ClassOf(s.typ); ok {
		return own == d.registry.Canonical(class)
	}
	_, taken := d.registry.TypeOf(class)
	return !taken && (s.isUsers || s.form == formWritable)
}
