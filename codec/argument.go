package codec

import (
	"fmt"
	"reflect"
	"sync/atomic"
)

// This file finds the plan and the address of a value that comes in an interface.

// shortcut leads from the type of an argument to the plan of its value: that
// of the type itself, or of what it points to.
type shortcut struct {
	key      uintptr // the type, as an interface holds it
	pointed  *plan   // the plan again, if it is sound and the argument is a pointer
	plan     *plan
	next     *shortcut    // in the same slot
	argument reflect.Type // keeps key from being used again
	// isReadInPlace says that encoding needs no copy of the value, since no method sees it.
	isReadInPlace bool
}

// shortcuts spares calls that take an interface the cost of the sync.Map.
var shortcuts [1 << 10]atomic.Pointer[shortcut]

func slotOf(key uintptr) *atomic.Pointer[shortcut] { return &shortcuts[uint32(key)*0x9e3779b1>>22] }

// pointedPlan is the usual case of source and target, small enough to go in
// line: the plan of what v points to, if that is first in its slot. Else it is nil.
func pointedPlan(v boxed) *plan {
	if s := slotOf(v.typ).Load(); s != nil && s.key == v.typ {
		return s.pointed
	}
	return nil
}

// shortcutFor returns the shortcut for an argument of type t.
func shortcutFor(t reflect.Type) *shortcut {
	key := unbox(t).data.address()
	slot := slotOf(key)
	head := slot.Load()
	for s := head; s != nil; s = s.next {
		if s.key == key {
			return s
		}
	}
	s := &shortcut{key: key, argument: t, plan: plans.get(indirect(t)), next: head}
	switch p := s.plan; {
	case p.err != nil:
	case t.Kind() == reflect.Pointer:
		s.pointed = p
	default:
		s.isReadInPlace = t.Size() > pointerSize && !p.callsOut && p.root.hashCode == nil
	}
	slot.CompareAndSwap(head, s) // after losing a race, the next call adds it
	return s
}

var errNilValue = fmt.Errorf("%w: nil has no bytes", ErrMalformed)

func (p *plan) nilError() error { return &Error{Type: p.typ, Err: errNilValue} }

// source returns the plan and the address of a value to encode.
func source(v any) (*plan, pointer, error) {
	if v == nil {
		return nil, pointer{}, &Error{Err: errNilValue}
	}
	switch s, data := shortcutFor(reflect.TypeOf(v)), unbox(v).data; {
	case s.plan.err != nil:
		return nil, pointer{}, s.plan.err
	case s.pointed == nil && !s.isReadInPlace:
		// Copy it, so that methods with pointer receivers apply however it arrived.
		copied := reflect.New(s.plan.typ)
		copied.Elem().Set(reflect.ValueOf(v))
		return s.plan, pointerOf(copied), nil
	case data.isNil():
		return nil, pointer{}, s.plan.nilError()
	default:
		return s.plan, data, nil
	}
}

// target returns the plan and the address of a value to decode into.
func target(v any) (*plan, pointer, error) {
	if value := reflect.ValueOf(v); value.Kind() == reflect.Pointer && !value.IsNil() {
		p := shortcutFor(reflect.TypeOf(v)).plan
		return p, unbox(v).data, p.err
	}
	return nil, pointer{}, errBadTarget(reflect.TypeOf(v))
}

func errBadTarget(t reflect.Type) error {
	return fmt.Errorf("writable: cannot decode into %v; pass a pointer that is not nil, as in &v", t)
}
