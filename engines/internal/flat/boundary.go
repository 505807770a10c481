package flat

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"unsafe"
)

// Status is what a call returns in place of its result when it fails. It is always below 0.
type Status int32

// The failures.
const (
	BadInput    Status = -1 - iota // a level, a key, a number or another argument is wrong
	StaleHandle                    // it has been freed, or was never made
	WrongHandle                    // it is of another sort
	ShortBuffer
	Internal // a fault in Loikka
)

type fault struct {
	status  Status
	message string
}

func (f *fault) Error() string { return f.message }

func faultf(status Status, format string, args ...any) error {
	return &fault{status, fmt.Sprintf(format, args...)}
}

// Boundary is what the generated exports are made of. Its methods panic with a fault, which Guard makes a status.
type Boundary struct {
	// Fail keeps the message of a failure for the caller.
	Fail func(message string)
}

// Guard is deferred by every export, so that no panic leaves it.
func (b *Boundary) Guard(result *int32) {
	if cause := recover(); cause != nil {
		f, ok := cause.(*fault)
		if !ok {
			f = &fault{Internal, fmt.Sprint("a fault in Loikka: ", cause)}
		}
		*result = int32(f.status)
		b.Fail(f.message)
	}
}

// Check fails the call if there is an error.
func (*Boundary) Check(err error) {
	if err == nil {
		return
	}
	status := BadInput
	if f, ok := errors.AsType[*fault](err); ok {
		status = f.status
	}
	panic(&fault{status, err.Error()})
}

// Give makes a handle.
func (*Boundary) Give(value Value) int32 { return int32(handles.add(value)) }

// Number refuses what is not finite.
func (*Boundary) Number(name string, v float64) float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		panic(faultf(BadInput, "%s: %v is no finite number", name, v))
	}
	return v
}

// Flag returns 1 or 0.
func (*Boundary) Flag(b bool) int32 { return bit(b) }

// Text copies a string that ends in a zero byte. Null is the empty one.
func (*Boundary) Text(start unsafe.Pointer) string {
	n := 0
	for start != nil && *(*byte)(unsafe.Add(start, n)) != 0 {
		n++
	}
	return string(unsafe.Slice((*byte)(start), n))
}

// PutText is [Put] for a string. The zero byte after it needs room, and is not counted.
func (*Boundary) PutText(text string, out unsafe.Pointer, capacity int32) int32 {
	return Put(append([]byte(text), 0), out, capacity) - 1
}

// Get looks up a handle.
func Get[T any](name string, h int32) T {
	value := handles.slots.Load().find(Handle(h))
	found, ok := value.(T)
	if !ok {
		panic(misused(name, Handle(h), value, sortName(reflect.TypeFor[T]())))
	}
	return found
}

// Slice returns the caller's array, which must not be kept.
func Slice[T any](name string, start unsafe.Pointer, count int32) []T {
	if count < 0 || start == nil && count > 0 {
		panic(faultf(BadInput, "%s: the pointer is null, or the count of %d is negative", name, count))
	}
	return unsafe.Slice((*T)(start), count)
}

// Put copies a result into the caller's buffer, and returns its length. With no buffer, it only does the latter.
func Put[T any](result []T, out unsafe.Pointer, capacity int32) int32 {
	if out == nil {
		return int32(len(result))
	}
	if len(result) > int(capacity) {
		panic(faultf(ShortBuffer, "the buffer has room for %d, and %d are needed", capacity, len(result)))
	}
	return int32(copy(unsafe.Slice((*T)(out), capacity), result))
}

// PutOne copies a result to the caller, unless out is null.
func PutOne[T any](result T, out unsafe.Pointer) int32 {
	if out != nil {
		*(*T)(out) = result
	}
	return 0
}
