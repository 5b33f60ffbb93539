package streaming

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/writable/writable/codec"
	"github.com/writable/writable/internal/wire"
)

var (
	errTooLong = fmt.Errorf("%w: more than 2 GiB, which Java cannot hold", codec.ErrLimit)
	errNil     = fmt.Errorf("%w: nil has no encoding; for no value use primitives.NullWritable{}", codec.ErrMalformed)
)

func tooDeep(limit int) error {
	return fmt.Errorf("%w: nested deeper than MaxDepth(%d)", codec.ErrLimit, limit)
}

// within puts a field name, or a label in brackets, at the front of err's path.
func within(label string, err error) *wire.Error {
	withPath, ok := err.(*wire.Error) //nolint:errorlint // one that is wrapped has a path of its own
	if !ok {
		withPath = &wire.Error{Cause: err}
	}
	withPath.Within(label)
	return withPath
}

// splitOffset returns the offset of an error from codec, and the rest of it.
func splitOffset(err error) (int64, error) {
	if inner, ok := errors.AsType[*codec.Error](err); ok {
		return inner.Offset, within(inner.Path, inner.Err)
	}
	return 0, err
}

// errorAt finishes an error about a value of type t.
func errorAt(t reflect.Type, offset int64, err error) error {
	if planErr, ok := errors.AsType[*codec.PlanError](err); ok {
		return planErr
	}
	withPath := within("", err)
	return &codec.Error{Type: t, Path: withPath.Path(), Offset: offset, Err: withPath.Cause}
}
