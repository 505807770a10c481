//go:build wasip1

// Command play is the playground's simulation, as a wasm library.
package main

import (
	"github.com/loikka/loikka/internal/app/play"
	"github.com/loikka/loikka/internal/app/rpc"
)

func init() { rpc.Served = play.Methods() }

func main() {}
