package codec

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"reflect"

	"github.com/writable/writable/internal/options"
	"github.com/writable/writable/internal/wire"
)

// ordering is what a Codec needs for Compare.
type ordering struct {
	noOrder error
	// byValue calls CompareTo(T) of the whole value, which only generic code
	// can do without the cost of reflect.Value.Call.
	byValue func(a, b pointer) int
}

func orderingOf[T any](p *plan) ordering {
	var o ordering
	if planErr, ok := errors.AsType[*PlanError](p.root.checkOrder()); ok {
		planErr.Type, o.noOrder = p.typ, planErr
	}
	type comparer interface{ CompareTo(T) int }
	if _, ok := any((*T)(nil)).(comparer); ok && p.root.compareTo != nil {
		o.byValue = func(a, b pointer) int { return any(at[T](a)).(comparer).CompareTo(*at[T](b)) }
	}
	return o
}

// checkOrder returns a *PlanError if some part of n has no order.
func (n *node) checkOrder() error { return n.checkOrderOnce(map[*node]bool{}) }

func (n *node) checkOrderOnce(seen map[*node]bool) error {
	switch {
	case n.oddCompareTo:
		return planErrorf("%w: the CompareTo of %v must take a %[2]v or a pointer to one, and return int", ErrNoOrder, n.typ)
	case n.compareTo != nil || n.kind == kindFixed || n.kind == kindString || seen[n]:
		return nil
	case n.kind == kindMap:
		return planErrorf("%w: Hadoop does not compare maps such as %v; use a slice of pairs, or give the key a CompareTo method", ErrNoOrder, n.typ)
	case n.kind == kindMethods:
		return planErrorf("%w: %v has its own bytes and no CompareTo method; add one, or use another key", ErrNoOrder, n.typ)
	}
	seen[n] = true
	for label, child := range n.children {
		if err := child.checkOrderOnce(seen); err != nil {
			if n.kind == kindSlice || n.kind == kindArray || n.kind == kindTwoD {
				label = "[]"
			}
			return within(label, err)
		}
	}
	return nil
}

func (o *ordering) compare(p *plan, a, b []byte, settings *options.Settings) (int, error) {
	if o.noOrder != nil {
		return 0, o.noOrder
	}
	if !p.callsOut && o.byValue == nil {
		ra, rb := wire.Reader{Buf: a, Settings: *settings}, wire.Reader{Buf: b, Settings: *settings}
		return p.verdict(p.root.compare(&ra, &rb), &ra, &rb)
	}
	ra, rb := borrowReader(a, settings), borrowReader(b, settings)
	defer releaseReader(ra)
	defer releaseReader(rb)
	if o.byValue != nil {
		return p.verdict(p.root.compareDecoded(ra, rb, o.byValue), ra, rb)
	}
	return p.verdict(p.root.compare(ra, rb), ra, rb)
}

func (p *plan) verdict(order int, a, b *wire.Reader) (int, error) {
	if order == 0 && a.Err == nil && b.Err == nil {
		checkEnd(a)
		checkEnd(b)
	}
	if failure := cmp.Or(a.Err, b.Err); failure != nil {
		return 0, newError(p.typ, failure)
	}
	return order, nil
}

// compare orders the next values of a and b. If they are equal, both have been
// read; the result means nothing if either Reader has failed.
func (n *node) compare(a, b *wire.Reader) int {
	if n.compareTo != nil {
		return n.compareDecoded(a, b, n.compareTo)
	}
	switch n.kind {
	case kindFixed, kindInteger, kindNarrowFloat, kindTime:
		return cmp.Compare(n.rank(n.width.read(a)), n.rank(n.width.read(b)))
	case kindString, kindBytes:
		return bytes.Compare(a.Next(n.width.readLength(a)), b.Next(n.width.readLength(b)))
	case kindUTF:
		return bytes.Compare(a.Next(int(a.Uint16())), b.Next(int(b.Uint16())))
	case kindVersion:
		return cmp.Compare(int8(n.readVersion(a)), int8(n.readVersion(b)))
	case kindLayouts:
		return n.layoutFor(a.Buf[a.Pos-1]).compare(a, b) // the version has just been read
	case kindStruct:
		for i := range n.fields {
			if order := n.fields[i].compare(a, b); order != 0 {
				return order
			}
		}
	case kindUnion:
		i, j := n.readTypeByte(a), n.readTypeByte(b)
		if i != j || failed(a, b) {
			return cmp.Compare(i, j)
		}
		return n.fields[i].compare(a, b)
	case kindOptional:
		switch inA, inB := n.readPresence(a), n.readPresence(b); {
		case inA && inB:
			return n.elem.compare(a, b)
		case inA:
			return 1
		case inB:
			return -1
		}
	case kindDynamic:
		return n.elem.compare(a, b)
	case kindArray:
		return n.elem.compareElements(a, b, n.typ.Len(), n.typ.Len())
	case kindPointer, kindSlice, kindTwoD:
		return n.compareNested(a, b)
	}
	return 0
}

// rank turns the bits of a number on the wire into one that sorts as Java's type does.
func (n *node) rank(v int64) int64 {
	switch n.stock {
	case doubleClass:
		return wire.Float64Rank(math.Float64frombits(uint64(v)))
	case floatClass:
		return wire.Float32Rank(math.Float32frombits(uint32(v)))
	case booleanClass:
		return int64(min(uint64(v), 1))
	}
	return v
}

func failed(a, b *wire.Reader) bool { return a.Err != nil || b.Err != nil }

// compare is not 0 after a failure, which stops the callers.
func (f *field) compare(a, b *wire.Reader) int {
	order := f.node.compare(a, b)
	if failed(a, b) {
		cmp.Or(a.Err, b.Err).Within(f.name)
		return 1
	}
	return order
}

func (n *node) compareNested(a, b *wire.Reader) (order int) {
	if !a.Enter() || !b.Enter() {
		return 0
	}
	switch n.kind {
	case kindPointer:
		order = n.elem.compare(a, b)
	case kindSlice:
		order = n.elem.compareElements(a, b, n.width.readLength(a), n.width.readLength(b))
	default:
		order = n.elem.elem.compareRows(a, b, readRowLengths(a), readRowLengths(b))
	}
	a.Leave()
	b.Leave()
	return order
}

func (n *node) compareRows(a, b *wire.Reader, inA, inB rowLengths) int {
	for i := range min(inA.rows(), inB.rows()) {
		order := n.compareElements(a, b, inA.of(i), inB.of(i))
		if failed(a, b) {
			cmp.Or(a.Err, b.Err).WithinIndex(i)
			return 0
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Compare(inA.rows(), inB.rows())
}

// compareElements orders two runs of values of n, a prefix first.
func (n *node) compareElements(a, b *wire.Reader, inA, inB int) int {
	if n.isByte() {
		return bytes.Compare(a.Next(inA), b.Next(inB))
	}
	for i := range min(inA, inB) {
		before := a.Pos + b.Pos
		order := n.compare(a, b)
		if failed(a, b) {
			cmp.Or(a.Err, b.Err).WithinIndex(i)
			return 0
		}
		if order != 0 {
			return order
		}
		if a.Pos+b.Pos == before {
			break // elements of no bytes are all alike
		}
	}
	return cmp.Compare(inA, inB)
}

// operands are two values to decode into for CompareTo.
type operands struct{ a, b pointer }

func (n *node) compareDecoded(a, b *wire.Reader, compareTo func(a, b pointer) int) (order int) {
	o, ok := n.operands.Get().(*operands)
	if !ok {
		o = &operands{pointerOf(reflect.New(n.typ)), pointerOf(reflect.New(n.typ))}
	}
	reuse := a.Reuse
	a.Reuse, b.Reuse = false, false // ReadFields may count on a zero value
	n.decode(a, o.a)
	if n.decode(b, o.b); !failed(a, b) {
		order = compareTo(o.a, o.b)
	}
	a.Reuse, b.Reuse = reuse, reuse
	n.operands.Put(o)
	return order
}
