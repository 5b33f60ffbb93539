package codec

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/writable/writable/internal/wire"
)

// The causes of errors, for errors.Is. Input that ends inside a value is
// io.ErrUnexpectedEOF, and no error of a value matches io.EOF.
var (
	// ErrMalformed means that no writer makes these bytes, or that no bytes stand for this value.
	ErrMalformed = wire.ErrMalformed
	// ErrRange means that a number, length or time does not fit.
	ErrRange = wire.ErrRange
	// ErrLimit means that a value is past MaxDepth or MaxSize.
	ErrLimit = wire.ErrLimit
	// ErrTrailingData means that bytes follow the value.
	ErrTrailingData = wire.ErrTrailingData
	// ErrUnknownClass means that a Java class has no Go type, or a Go type no class. See [Register].
	ErrUnknownClass = errors.New("unknown class")
	// ErrClassMismatch means that the data has another class than the Go type stands for.
	ErrClassMismatch = errors.New("wrong class")
	// ErrVersion means that a version is not in its tag's range, or lacks a field that is set.
	ErrVersion = errors.New("wrong version")
	// ErrNoOrder means that values of a type cannot be compared.
	ErrNoOrder = errors.New("no order")
)

// Error says why and where a value could not be encoded or decoded.
type Error struct {
	Type   reflect.Type // of the whole value
	Path   string       // such as "Links[3].URL"; a very long one lacks its middle
	Offset int64        // from the start of the bytes or the stream
	Err    error        // the cause
}

func (e *Error) Error() string {
	return fmt.Sprintf("writable: %s at offset %d: %v", place(e.Type, e.Path), e.Offset, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

func newError(t reflect.Type, failure *wire.Error) error {
	return &Error{Type: t, Path: failure.Path(), Offset: failure.Offset, Err: failure.Cause}
}

// errorOf is newError for a failure that may be nil.
func errorOf(t reflect.Type, failure *wire.Error) error {
	if failure == nil {
		return nil
	}
	return newError(t, failure)
}

// causeOf strips the place from an error that is about to get another.
func causeOf(err error) error {
	if placed, ok := errors.AsType[*Error](err); ok {
		return placed.Err
	}
	return err
}

// PlanError says why a type has no wire form, and the way out.
type PlanError struct {
	Type reflect.Type
	Path string // of the field at fault, with [] for any element
	Err  error
}

func (e *PlanError) Error() string {
	return fmt.Sprintf("writable: %s: %v", place(e.Type, e.Path), e.Err)
}

// Unwrap returns the cause.
func (e *PlanError) Unwrap() error { return e.Err }

func planErrorf(format string, args ...any) error {
	return &PlanError{Err: fmt.Errorf(format, args...)}
}

// within puts label at the front of the path of a *PlanError that is being made.
func within(label string, err error) error {
	if planErr, ok := errors.AsType[*PlanError](err); ok {
		planErr.Path = wire.JoinPath(label, planErr.Path)
	}
	return err
}

func place(t reflect.Type, path string) string {
	name := fmt.Sprint(t)
	if t != nil && t.Kind() == reflect.Struct && t.Name() == "" && t.NumField() > 0 {
		name = "struct{…}"
	}
	if path == "" {
		return name
	}
	return name + ", field " + path
}
