package codec

import (
	"errors"
	"reflect"

	"github.com/writable/writable/internal/options"
	"github.com/writable/writable/primitives"
)

// Codec encodes, decodes and compares values of T with its plan and options
// resolved once. It is the fastest interface, and safe for concurrent use.
type Codec[T any] struct {
	plan     *plan
	settings options.Settings
	class    *class // set by ForClass and ForType
	ordering
}

// For returns the Codec of T, or a *[PlanError] if T has no wire form.
func For[T any](opts ...Option) (*Codec[T], error) {
	c := new(Codec[T])
	if err := c.settings.Apply("codec.For", options.Encode|options.Decode, opts); err != nil {
		return nil, err
	}
	return c.with(plans.get(reflect.TypeFor[T]()))
}

// ForType is [For] with a type that is known only at run time. Its values are
// interfaces that hold a t; encoding takes a pointer to one too.
func ForType(t reflect.Type, opts ...Option) (*Codec[any], error) {
	c := new(Codec[any])
	if err := c.settings.Apply("codec.ForType", options.Encode|options.Decode, opts); err != nil {
		return nil, err
	}
	if t == nil {
		return nil, errors.New("codec.ForType: the type is nil")
	}
	return c.with(dynamicPlan(&class{typ: t}))
}

func (c *Codec[T]) with(p *plan) (*Codec[T], error) {
	if p.err != nil {
		return nil, p.err
	}
	c.plan, c.ordering = p, orderingOf[T](p)
	return c, nil
}

// Append is [Append] for a T.
func (c *Codec[T]) Append(dst []byte, v *T) ([]byte, error) {
	return c.plan.append(dst, pointer{untyped(v)}, &c.settings)
}

// Marshal is [Marshal] for a T.
func (c *Codec[T]) Marshal(v *T) ([]byte, error) {
	if v == nil {
		return nil, c.plan.nilError()
	}
	return c.plan.marshal(pointerTo(v), &c.settings)
}

// Unmarshal is [Unmarshal] for a T.
func (c *Codec[T]) Unmarshal(data []byte, v *T) error {
	return c.plan.unmarshal(data, pointerTo(v), &c.settings)
}

// Write is [Write] for a T. The options are those of out, not the Codec's.
func (c *Codec[T]) Write(out *primitives.DataOutput, v *T) error {
	if v == nil {
		return Write(out, v)
	}
	return c.plan.write(out, pointerTo(v))
}

// Read is [Read] for a T. The options are those of in, not the Codec's.
func (c *Codec[T]) Read(in *primitives.DataInput, v *T) error {
	if v == nil {
		return Read(in, v)
	}
	return c.plan.read(in, pointerTo(v))
}

// Compare orders two encoded values as Hadoop orders keys, without decoding
// them: field by field, each by its wire type, or by a type's own CompareTo
// method. Only the sign of the result counts. It reads no further than the
// first difference.
func (c *Codec[T]) Compare(a, b []byte) (int, error) {
	if order := c.plan.leads.compare(a, b); order != 0 && c.noOrder == nil {
		return order, nil
	}
	return c.compare(c.plan, a, b, &c.settings)
}

// Ordered returns nil if Compare works on T, and else an error that is
// [ErrNoOrder] and names the field at fault.
func (c *Codec[T]) Ordered() error { return c.noOrder }

// Class returns the Java class that T stands for: its registered one, or the
// stock class of its wire form.
func (c *Codec[T]) Class() (string, bool) {
	if class := c.javaClass(); class != nil {
		return class.name, true
	}
	return "", false
}

func (c *Codec[T]) javaClass() *class {
	if c.class != nil {
		return c.class
	}
	return registryIn(&c.settings).classOfNode(c.plan.root)
}

// HashCode returns Java's hashCode of v, for [primitives.Partition]. It
// reports false unless T has a HashCode method or stands for a stock class.
func (c *Codec[T]) HashCode(v *T) (int32, bool) {
	if v == nil {
		return 0, false
	}
	return c.plan.root.hash(pointerTo(v), c.javaClass())
}
