//go:build wasip1

package rpc

import "unsafe"

// Served is what the module answers. Its main package sets it in init, since a library's main never runs.
var Served Methods

// data holds a request, which the page writes, and then the reply.
var data []byte

//go:wasmexport reserve
func reserve(size int32) { data = append(data[:0], make([]byte, size)...) }

//go:wasmexport buffer
func buffer() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }

// call answers the request in the buffer, and returns the size of the reply.
//
//go:wasmexport call
func call() int32 {
	data = Served.Call(data)
	return int32(len(data))
}
