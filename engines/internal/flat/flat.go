// Package flat is the one definition of what other languages can call. tools/engines reads these files, and writes
// from them the exports of the C library and of the wasm, loikka.h, and the declarations for JavaScript, C# and Godot.
//
// Each exported function is a call, and its comment is the header's. It takes numbers, constants, strings, slices,
// and pointers to structs. A pointer to a struct with private fields crosses as a handle, as does an interface.
// A slice named out is written to. It returns one such value, an error, both or nothing.
//
// A line "//flat:only MODULE" keeps a file's calls out of loikka.wasm: "native" ones are in no wasm,
// and "solver" ones are in a second, which a game loads only if it solves.
package flat

import (
	"encoding"
)

// Interface is the version of the interface. It goes up when calls are added.
type Interface int32

// Version is that of this header.
const Version Interface = 1

// LibraryVersion returns the version that the library was built with. It serves a header of that version or lower.
func LibraryVersion() Interface { return Version }

// Release frees a handle. What was made from it stays usable.
func Release(handle Handle) error { return handles.free(handle) }

// HandleCount returns how many handles have been made and not freed.
func HandleCount() int32 { return handles.count() }

// Value is a handle of any sort.
type Value any

// Clone returns a snapshot of a preset, a body, a state, an agent, a field or a flyer.
func Clone(value Value) (Value, error) {
	var blank Value
	switch v := value.(type) {
	case *Preset:
		blank = new(Preset)
	case *Body:
		blank = new(Body)
	case *State:
		blank = new(State)
	case *Agent:
		blank = new(Agent)
	case *Field:
		blank = FieldNew(v.graph)
	case *Flyer:
		blank = new(Flyer)
	}
	return blank, Copy(blank, value)
}

// Copy makes one handle the same as another of its sort, as for rollback. Only a field allocates.
func Copy(to, from Value) error {
	switch from := from.(type) {
	case *Preset:
		return assign(to, from, func(to *Preset) { *to = *from })
	case *Body:
		return assign(to, from, func(to *Body) { to.become(from) })
	case *State:
		return assign(to, from, func(to *State) { to.become(from) })
	case *Agent:
		return assign(to, from, func(to *Agent) { *to = *from })
	case *Flyer:
		return assign(to, from, func(to *Flyer) { *to = *from })
	case *Field:
		if other, ok := to.(*Field); ok && other.graph != from.graph {
			return faultf(BadInput, "the fields are of different graphs")
		}
		return assign(to, from, func(to *Field) { to.field.Restore(from.field.Save()) })
	}
	return faultf(WrongHandle, "%s cannot be copied", sortOf(from))
}

func assign[T any](to Value, from *T, set func(to *T)) error {
	target, ok := to.(*T)
	if !ok {
		return faultf(WrongHandle, "%s cannot be copied to %s", sortOf(from), sortOf(to))
	}
	set(target)
	return nil
}

// Save returns a body, a state or a flyer as bytes that every platform and later version loads, or a replay as its file.
func Save(value Value) ([]byte, error) {
	switch v := value.(type) {
	case *Body:
		return v.state.MarshalBinary()
	case *State:
		return v.game.game.Save(v.state)
	case *Flyer:
		return v.state.MarshalBinary()
	case *Replay:
		return v.replay.Marshal()
	}
	return nil, faultf(WrongHandle, "%s cannot be saved", sortOf(value))
}

// Load puts saved bytes into a body, a state or a flyer. On an error, that is unchanged.
func Load(value Value, data []byte) error {
	switch v := value.(type) {
	case *Body:
		return v.load(data)
	case *State:
		return v.load(data)
	case *Flyer:
		return v.load(data)
	}
	return faultf(WrongHandle, "%s cannot be loaded", sortOf(value))
}

// unmarshal changes nothing on an error.
func unmarshal[T any, P interface {
	*T
	encoding.BinaryUnmarshaler
}](into P, data []byte) error {
	var read T
	if err := P(&read).UnmarshalBinary(data); err != nil {
		return err
	}
	*into = read
	return nil
}

func each[T, U any](list []T, f func(T) U) []U {
	mapped := make([]U, len(list))
	for i, v := range list {
		mapped[i] = f(v)
	}
	return mapped
}

func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}
