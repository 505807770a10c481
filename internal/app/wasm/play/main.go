//go:build wasip1

// Command play is the playground's simulation, as a wasm library.
// The page writes a request into the buffer, calls, and reads the reply from it.
package main

import (
	"unsafe"

	"github.com/loikka/loikka/internal/app/play"
)

var (
	backend play.Backend
	data    []byte
)

// reserve makes room for a request of that size.
//
//go:wasmexport reserve
func reserve(size int32) { data = append(data[:0], make([]byte, size)...) }

//go:wasmexport buffer
func buffer() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }

// call answers the request in the buffer, and returns the size of the reply.
//
//go:wasmexport call
func call() int32 {
	data = backend.Call(data)
	return int32(len(data))
}

func main() {}
