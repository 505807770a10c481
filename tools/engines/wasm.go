package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	wasmPreamble   = 8
	dataSection    = 11
	dataCount      = 12
	i32Const, end  = 0x41, 0x0b
	longestZeroRun = 4096
)

var errWasm = errors.New("the wasm is not laid out as Go's linker is known to do")

// joinData returns the same module with its data in few segments. The linker makes one at each run of 8 zeros, and
// their 100,000 addresses gzip far worse than the zeros do.
func joinData(module []byte) ([]byte, error) {
	if len(module) < wasmPreamble {
		return nil, errWasm
	}
	out, rest := bytes.Clone(module[:wasmPreamble]), bytes.NewBuffer(module[wasmPreamble:])
	for rest.Len() > 0 {
		id := rest.Next(1)[0]
		body, err := sized(rest)
		if id == dataSection && err == nil {
			body, err = joinSegments(bytes.NewBuffer(body))
		}
		if err != nil || id == dataCount {
			return nil, errWasm
		}
		out = appendSized(append(out, id), body)
	}
	return out, nil
}

func joinSegments(in *bytes.Buffer) ([]byte, error) {
	type segment struct {
		head  []byte
		start int
		data  []byte
	}
	var joined []segment
	count, err := binary.ReadUvarint(in)
	for ; count > 0 && err == nil; count-- {
		head := in.Bytes()
		if !bytes.Equal(in.Next(2), []byte{0, i32Const}) {
			return nil, errWasm
		}
		// An address is positive, so its signed form reads as an unsigned one.
		start, _ := binary.ReadUvarint(in)
		if !bytes.Equal(in.Next(1), []byte{end}) {
			return nil, errWasm
		}
		next := segment{head: head[:len(head)-in.Len()], start: int(start)}
		next.data, err = sized(in)
		if n := len(joined) - 1; n >= 0 {
			last := &joined[n]
			if gap := next.start - last.start - len(last.data); gap >= 0 && gap <= longestZeroRun {
				last.data = append(append(last.data, make([]byte, gap)...), next.data...)
				continue
			}
		}
		next.data = bytes.Clone(next.data)
		joined = append(joined, next)
	}
	out := binary.AppendUvarint(nil, uint64(len(joined)))
	for _, s := range joined {
		out = appendSized(append(out, s.head...), s.data)
	}
	return out, err
}

func sized(in *bytes.Buffer) ([]byte, error) {
	size, err := binary.ReadUvarint(in)
	if err != nil || size > uint64(in.Len()) {
		return nil, errWasm
	}
	return in.Next(int(size)), nil
}

func appendSized(out, body []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(body))), body...)
}
