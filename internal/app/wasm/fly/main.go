//go:build wasip1

// Command fly is the flight page's WebAssembly module. web/fly/sim.ts is its other half.
//
// What is asked now and then goes as JSON. A frame and its scene cross as arrays
// of numbers, whose layout the JSON gives.
package main

import (
	"unsafe"

	"github.com/loikka/loikka/internal/app/fly"
	"github.com/loikka/loikka/internal/app/rpc"
)

// A module has one page, and so one of each of these.
var (
	page    fly.Page
	frame   fly.Frame
	scene   fly.Scene
	in, out = wireTo(&frame), wireTo(&scene)
)

func main() {}

func init() {
	rpc.Served = page.Methods()
	rpc.Served["layouts"] = rpc.Func(func(rpc.None) ([2]layout, error) { return [2]layout{in.layout(), out.layout()}, nil })
}

// upload makes room for a scene's file, and returns where that is.
//
//go:wasmexport upload
func upload(size int32) unsafe.Pointer {
	page.Upload = make([]byte, size)
	return unsafe.Pointer(unsafe.SliceData(page.Upload))
}

//go:wasmexport advance
func advance() {
	in.read()
	scene = *page.Game.Advance(&frame)
	out.write()
}
