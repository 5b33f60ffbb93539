package codec

import "github.com/writable/writable/internal/wire"

// machine is the state of a run of a program that outlasts a stop.
type machine struct {
	loops  [maxLoops]loop
	levels int32 // of depth that are left
	reuse  bool

	// A run may do many values: those of an array, in their order or a given one.
	more  int     // values after the one at hand
	first pointer // where order counts from
	order *uint64 // the index of the value at hand; those of the next follow it
}

// stop is where a machine has left a field to its node. Its instruction is nil at the end of a run.
type stop struct {
	*instruction
	base pointer // what the field's offset counts from
}

// loop is a slice or pointer that a machine is inside.
type loop struct {
	outer pointer // the base around it
	left  int     // turns, after this one
}

// resumeAfter returns where to go on once a node has done the field of in, or nil if that was the last.
func (m *machine) resumeAfter(in *instruction) *instruction {
	if in = in.after(in.jump).next(); in.op == opEnd && m.more == 0 {
		return nil
	}
	return in
}

// locate adds to the path of err the field of in.
func (m *machine) locate(err *wire.Error, in *instruction) {
	err.Within(in.name)
	for in.level > 0 {
		for level := in.level; in.level >= level; {
			in = in.after(-instructionSize) // back to the beginning of the loop
		}
		if loop := m.loops[in.level]; in.op == opSlice {
			err.WithinIndex(at[slice](loop.outer.add(in.offset)).len - 1 - loop.left)
		}
		err.Within(in.name)
	}
}
