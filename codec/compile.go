package codec

import (
	"cmp"
	"reflect"
	"strings"
	"time"

	"github.com/writable/writable/internal/wire"
	"github.com/writable/writable/tags"
)

// compiler turns a Go type into a graph of nodes.
type compiler struct {
	traced bool
	// plain holds the node of each type without options, finished or not, so
	// that a recursive type meets its own node.
	plain map[reflect.Type]*node

	maps       []*node
	callsOut   bool // some node hands the DataOutput or DataInput to a method
	hasStrings bool
}

// compile returns the node for t under o. An error is a *PlanError that has only its path and cause.
func (c *compiler) compile(t reflect.Type, o tags.Options) (*node, error) {
	plain := o == tags.Options{}
	if known, ok := c.plain[t]; ok && plain {
		return known, nil
	}
	n := &node{typ: t, size: t.Size(), plain: plain, traced: c.traced}
	if plain {
		c.plain[t] = n
	}
	if o.Optional != "" {
		return n, c.optional(n, o)
	}
	var err error
	if n.methods, err = methodsOf(t); err != nil {
		return nil, planErrorf("%v: %w", t, err)
	}
	if n.writeFields != nil {
		if !n.plain {
			return nil, planErrorf("%v has its own WriteFields, which decides its bytes; remove %s", t, strings.Join(o.Words(), ","))
		}
		return n, c.handWritten(n)
	}
	unused, err := c.byKind(n, o)
	if err == nil && unused != (tags.Options{}) {
		err = misplaced(t, unused)
	}
	return n, err
}

// byKind fills in n and returns the options that it had no use for.
func (c *compiler) byKind(n *node, o tags.Options) (tags.Options, error) {
	t := n.typ
	var err error
	switch t.Kind() {
	case reflect.Bool:
		n.kind, n.stock = kindFixed, booleanClass
	case reflect.Float32:
		n.kind, n.width, n.stock = kindFixed, widthInt, floatClass
	case reflect.Float64:
		n.kind, n.width, n.stock = kindFixed, widthLong, doubleClass
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		n.setInteger(o.Width)
		o.Width = ""
	case reflect.String:
		c.hasStrings = true
		n.setString(kindString, widthNamed(o.Length, widthVInt))
		if o.UTF {
			n.kind, n.stock = kindUTF, nil
		}
		o.Length, o.UTF = "", false
	case reflect.Array:
		n.kind = kindArray
		n.elem, err = c.element(t.Elem(), o.Elem)
		o.Elem = nil
	case reflect.Slice:
		err = c.slice(n, o)
		o.Length, o.TwoD, o.Elem = "", false, nil
	case reflect.Map:
		err = c.mapOf(n, o)
		o.Length, o.MapWritable, o.Key, o.Elem = "", false, nil, nil
	case reflect.Pointer:
		if t.Elem().Kind() == reflect.Pointer && !n.plain {
			return o, planErrorf("options pass through one pointer, and %v has more; use %v", t, t.Elem())
		}
		n.kind = kindPointer
		n.elem, err = c.compile(t.Elem(), o)
		o = tags.Options{}
	case reflect.Struct:
		if t.ConvertibleTo(reflect.TypeFor[time.Time]()) {
			err = n.setTime(o.Time)
			o.Time = ""
		} else if n.plain {
			err = c.structOf(n)
		}
	case reflect.Interface:
		err = planErrorf("%v is an interface, and the bytes would not say what it holds; use codec.ObjectWritable or a union, or tag the field \"-\"", t)
	default:
		err = planErrorf("Hadoop has no form for %v; use codec.ObjectWritable, a union or another type, or tag the field \"-\"", t)
	}
	return o, err
}

func (n *node) setInteger(name tags.Width) {
	k := n.typ.Kind()
	own := widthOfSize(n.size)
	n.signed = k <= reflect.Int64
	if k == reflect.Int || k == reflect.Uint {
		name = cmp.Or(name, tags.Int)
	}
	n.kind, n.width = kindInteger, widthNamed(name, own)
	if name == "" || n.signed && n.width == own {
		n.kind = kindFixed
	}
	n.stock = integerClasses[n.width]
}

func (n *node) setString(k kind, length width) {
	n.kind, n.width = k, length
	switch length {
	case widthVInt:
		n.stock = textClass
	case widthInt:
		n.stock = bytesClass
	}
}

func (n *node) setTime(name tags.TimeUnit) error {
	unit, ok := timeUnits[name]
	if !ok {
		return planErrorf("a time is a long in some unit; tag it seconds, millis (Java's usual one), micros or nanos")
	}
	n.kind, n.width, n.stock = kindTime, widthLong, longClass
	n.perUnit, n.perSecond = uint32(unit), uint32(time.Second/unit)
	return nil
}

// handWritten fills in the node of a Writable. The stock types are compiled
// like the Go types that they stand for.
func (c *compiler) handWritten(n *node) error {
	stock := stockClasses.byType[n.typ]
	if stock == nil || stock.isContainer() {
		n.kind, n.stock, c.callsOut = kindMethods, stock, true
		return nil
	}
	n.compareTo = nil // the order of the wire form is the same
	return c.asClass(n, stock)
}

// asClass gives n the wire form of a stock class that its type can hold.
func (c *compiler) asClass(n *node, stock *class) error {
	_, err := c.byKind(n, stock.form)
	if stock == floatClass && n.size == 8 {
		n.kind, n.width = kindNarrowFloat, widthInt
	}
	if stock == md5Class {
		n.elem = n.elem.untraced()
	}
	n.stock, n.dialect = stock, wire.ClassUTF8
	return err
}

func (c *compiler) optional(n *node, o tags.Options) (err error) {
	if k := n.typ.Kind(); k != reflect.Pointer && k != reflect.Slice && k != reflect.Map {
		return planErrorf("%s needs a type that can be nil; use *%v", o.Optional, n.typ)
	}
	n.kind, n.optional, o.Optional = kindOptional, o.Optional, ""
	if n.elem, err = c.compile(n.typ, o); err != nil || n.optional != tags.MinusOne {
		return err
	}
	sized := n.elem
	if sized.kind == kindPointer && sized.elem != nil {
		sized = sized.elem
	}
	// The node may be unfinished, if the type is recursive, so ask the type.
	k := n.typ.Kind()
	if k == reflect.Pointer {
		k = n.typ.Elem().Kind()
	}
	n.width = widthNamed(o.Length, widthInt)
	if k == reflect.String {
		n.width = widthNamed(o.Length, widthVInt)
	}
	hasLength := k == reflect.String || k == reflect.Slice || k == reflect.Map
	if !hasLength || sized.writeFields != nil || o.UTF || o.MapWritable || n.width == widthUVarInt {
		return planErrorf("optional=-1 needs a string, slice or map that starts with a signed length; use optional or optional=isnull")
	}
	return nil
}

func (c *compiler) slice(n *node, o tags.Options) (err error) {
	n.kind, n.width = kindSlice, widthNamed(o.Length, widthInt)
	elem := n.typ.Elem()
	if o.TwoD {
		return c.twoD(n, o.Elem)
	}
	if n.elem, err = c.element(elem, o.Elem); err != nil {
		return err
	}
	if n.elem.untraced().isByte() {
		n.setString(kindBytes, n.width)
	}
	return nil
}

func (c *compiler) twoD(n *node, rowOptions *tags.Options) (err error) {
	t, o := n.typ.Elem(), orNone(rowOptions)
	if own, _ := methodsOf(t); t.Kind() != reflect.Slice || own.writeFields != nil {
		return planErrorf("twod needs a slice of plain slices, and this is %v; remove it", n.typ)
	}
	if o != (tags.Options{Elem: o.Elem}) {
		return planErrorf("twod decides the form of its rows; give options only to their elements, as in twod,elem(elem(vint))")
	}
	n.kind, n.elem = kindTwoD, &node{kind: kindSlice, typ: t, size: t.Size()}
	n.elem.elem, err = c.element(t.Elem(), o.Elem)
	return within("[]", err)
}

func (c *compiler) element(t reflect.Type, o *tags.Options) (*node, error) {
	n, err := c.compile(t, orNone(o))
	return c.trace(n, ""), within("[]", err)
}

func orNone(o *tags.Options) tags.Options {
	if o == nil {
		return tags.Options{}
	}
	return *o
}

func (c *compiler) mapOf(n *node, o tags.Options) (err error) {
	t := n.typ
	m := &mapping{access: accessFor(t), mapWritable: o.MapWritable}
	n.kind, n.width, n.mapping = kindMap, widthNamed(o.Length, widthInt), m
	c.maps = append(c.maps, n)
	if m.key, err = c.compile(t.Key(), orNone(o.Key)); err != nil {
		return within(keyLabel, err)
	}
	if m.value, err = c.compile(t.Elem(), orNone(o.Elem)); err != nil {
		return within("[]", err)
	}
	m.pairType = reflect.StructOf([]reflect.StructField{
		{Name: "Key", Type: t.Key()}, {Name: "Value", Type: t.Elem()}, {Name: "IDs", Type: reflect.TypeFor[[2]byte]()},
	})
	m.pairSize, m.idsAt = m.pairType.Size(), m.pairType.Field(2).Offset
	fields := []field{{keyLabel, 0, c.trace(m.key, "Key")}, {"", m.pairType.Field(1).Offset, c.trace(m.value, "Value")}}
	if m.mapWritable {
		n.stock = mapClass
		id := &node{kind: kindClassID}
		fields = []field{{keyLabel, m.idsAt, id}, fields[0], {"", m.idsAt + 1, id}, fields[1]}
		err = cmp.Or(within(keyLabel, m.key.checkMayHaveClass()), within("[]", m.value.checkMayHaveClass()))
	}
	n.elem = c.trace(&node{kind: kindStruct, typ: m.pairType, size: m.pairSize, fields: fields}, "")
	return err
}

// checkKeys refuses a map whose keys hold maps. Sorting encodes keys once more,
// which would double the work at each level.
func (c *compiler) checkKeys() error {
	for _, n := range c.maps {
		if key := n.mapping.key; key.kind != kindString && key.kind != kindFixed && key.reachesMap(map[*node]bool{}) {
			return planErrorf("the keys of %v hold a map themselves; use a slice of pairs", n.typ)
		}
	}
	return nil
}

func (n *node) reachesMap(seen map[*node]bool) bool {
	if seen[n] {
		return false
	}
	seen[n] = true
	for _, child := range n.children {
		if child.reachesMap(seen) {
			return true
		}
	}
	return n.kind == kindMap
}

// misplaced explains options that t has no use for.
func misplaced(t reflect.Type, o tags.Options) error {
	words := strings.Join(o.Words(), ",")
	isList := t.Kind() == reflect.Slice || t.Kind() == reflect.Array
	var advice string
	switch {
	case t.Kind() == reflect.String && (o.Width == tags.Byte || o.Width == tags.Short || o.Width == tags.Int || o.Width == tags.VInt):
		advice = "for the form of its length write len=" + string(o.Width)
	case t.Kind() == reflect.Array && o.Length != "":
		advice = "an array has no count, so use a slice"
	case t.Kind() == reflect.Map:
		advice = "write key(" + words + ") or elem(" + words + ")"
	case isList && o.Key == nil:
		advice = "for its elements write elem(" + words + ")"
	default:
		advice = "remove it, or change the type"
	}
	return planErrorf("%s does not apply to %v; %s", words, t, advice)
}
