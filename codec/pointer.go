package codec

import (
	"reflect"
	"unsafe"

	"github.com/writable/writable/internal/wire"
	"github.com/writable/writable/primitives"
)

// This file and memory.go hold all the unsafe code of the package. Every offset
// and size that reaches them comes from package reflect, when a plan is compiled.

// pointer is the address of a Go value whose type a node describes.
type pointer struct{ p unsafe.Pointer }

// untyped is for where even pointerTo would keep a function from going in line.
type untyped = unsafe.Pointer

func pointerTo[T any](v *T) pointer { return pointer{unsafe.Pointer(v)} }

// pointerOf returns what the pointer v holds, or the first element of the slice v.
func pointerOf(v reflect.Value) pointer { return pointer{v.UnsafePointer()} }

// start returns the address of b[0], which may lie in b's spare capacity.
func start(b []byte) pointer { return pointer{unsafe.Pointer(unsafe.SliceData(b))} }

func (p pointer) add(offset uintptr) pointer { return pointer{unsafe.Add(p.p, offset)} }

// index returns element i of the array at p, which must have that element.
func (p pointer) index(i int, size uintptr) pointer { return p.add(uintptr(i) * size) }

func (p pointer) isNil() bool { return p.p == nil }

func (p pointer) address() uintptr { return uintptr(p.p) }

// value returns the settable value of type t at p.
func (p pointer) value(t reflect.Type) reflect.Value { return reflect.NewAt(t, p.p).Elem() }

// at views the memory at p as a T, which must have the same layout.
func at[T any](p pointer) *T { return (*T)(p.p) }

// many views the memory at p as n values of T.
func many[T any](p pointer, n int) []T { return unsafe.Slice((*T)(p.p), n) }

// bytesAt views the memory at offset i as the array A.
func bytesAt[A any](p pointer, i int) *A { return (*A)(unsafe.Add(p.p, i)) }

// text is the layout of a string, as reflect.StringHeader documents it. A slice starts the same way.
type text struct {
	data pointer
	len  int
}

// slice is the layout of any slice, as reflect.SliceHeader documents it.
type slice struct {
	data     pointer
	len, cap int
}

// emptySlice is empty but not nil.
var emptySlice = slice{data: pointerTo(new(uint64))}

const (
	pointerSize     = unsafe.Sizeof(pointer{})
	instructionSize = int(unsafe.Sizeof(instruction{}))
)

// after returns the instruction of the same program that lies so many bytes on.
func (in *instruction) after(distance int) *instruction {
	return (*instruction)(unsafe.Add(unsafe.Pointer(in), distance))
}

func (in *instruction) next() *instruction { return in.after(instructionSize) }

// boxed is the layout of an empty interface, as Go's ABI specification gives it.
// Asking reflect for the same two words takes longer than coding a small record.
type boxed struct {
	typ  uintptr // the same exactly for identical types
	data pointer // the value if that is a pointer; its address if it is larger than one
}

func unbox(v any) boxed { return *(*boxed)(unsafe.Pointer(&v)) }

// bindMethod returns the method m of a pointer type as an F, which has a
// pointer in the place of each *T. Calling it costs no reflection.
func bindMethod[F any](m reflect.Method) F {
	fn := reflect.New(m.Type)
	fn.Elem().Set(m.Func)
	return *at[F](pointerOf(fn))
}

// A DataOutput and a DataInput start with their Writer and their Reader.

func writerOf(out *primitives.DataOutput) *wire.Writer { return (*wire.Writer)(unsafe.Pointer(out)) }

func readerOf(in *primitives.DataInput) *wire.Reader { return (*wire.Reader)(unsafe.Pointer(in)) }
