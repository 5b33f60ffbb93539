package codec

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/writable/writable/tags"
)

// plan is everything that is worked out once for a type.
type plan struct {
	root *node
	typ  reflect.Type
	err  error // a *PlanError; then root is nil

	start             *instruction // of the program of root
	isFixedSize       bool         // it is always root.minSize bytes
	leads             leads
	callsOut          bool
	needsPooledReader bool // to own a block for strings, or to hand to methods
}

// newPlan compiles t, in the form of the stock class as if that is not nil.
func newPlan(t reflect.Type, as *class, traced bool) *plan {
	c := compiler{traced: traced, plain: map[reflect.Type]*node{}}
	var root *node
	var err error
	if as == nil {
		root, err = c.compile(t, tags.Options{})
	} else {
		root = &node{typ: t, size: t.Size()}
		root.methods, _ = methodsOf(t) // its own plan has checked them
		err = c.asClass(root, as)
	}
	if err == nil {
		err = c.checkKeys()
	}
	if planErr, ok := errors.AsType[*PlanError](err); ok {
		planErr.Type = t
		return &plan{typ: t, err: planErr}
	}
	p := &plan{root: c.trace(root, rootLabel), typ: t, callsOut: c.callsOut, needsPooledReader: c.callsOut || c.hasStrings}
	p.root.finish()
	program := p.root.assemble(true)
	p.start = program.start
	p.leads, _ = p.leads.add(p.root)
	p.isFixedSize = !slices.ContainsFunc(program.code, func(in instruction) bool { return in.node != nil && in.node.kind != kindFixed })
	return p
}

// finish works out, for n and all below it, what depends on the whole graph.
// A node that is met again on the way down counts as having no bytes.
func (n *node) finish() {
	if n.visited {
		return
	}
	n.visited = true
	if n.kind == kindOptional || n.kind == kindSlice || n.kind == kindTwoD || n.kind == kindMap || n.kind == kindUnion {
		n.minSize = n.fewestBytes() // first: recursive types pass through these
	}
	for _, child := range n.children {
		child.finish()
	}
	n.minSize = n.fewestBytes()
	n.isEmpty = n.kind == kindStruct && !slices.ContainsFunc(n.fields, func(f field) bool { return !f.node.isEmpty })
	if n.kind == kindMap {
		n.mapping.keyOrder = newKeyOrder(n.mapping.key)
	}
}

// fewestBytes returns a lower bound on the size of n on the wire, at most 2 GiB.
func (n *node) fewestBytes() int {
	size := int64(0)
	switch n.kind {
	case kindFixed, kindInteger, kindNarrowFloat, kindTime, kindString, kindBytes, kindSlice, kindTwoD, kindMap:
		size = int64(widths[n.width].minSize)
	case kindUTF:
		size = 2
	case kindOptional, kindUnion, kindVersion, kindClassID:
		size = 1
	case kindPointer, kindTraced:
		size = int64(n.elem.minSize)
	case kindArray:
		size = min(int64(n.typ.Len()), math.MaxInt32) * int64(n.elem.minSize)
	case kindStruct:
		for _, f := range n.fields {
			size += int64(f.node.minSize)
		}
	case kindLayouts:
		size = int64(slices.MinFunc(n.layouts, func(a, b *node) int { return a.minSize - b.minSize }).minSize)
	}
	return int(min(size, math.MaxInt32))
}

// planCache holds the plan of each type that has been used.
type planCache struct {
	traced bool
	all    sync.Map // reflect.Type to *plan
}

func (c *planCache) get(t reflect.Type) *plan {
	p, ok := c.all.Load(t)
	if !ok {
		// Goroutines that meet here each compile; all go on with the first result.
		p, _ = c.all.LoadOrStore(t, newPlan(t, nil, c.traced))
	}
	return p.(*plan)
}

var plans planCache
