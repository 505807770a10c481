package main

import (
	"bytes"
	"encoding/binary"
)

// The layout of Go's table of functions, which debug/gosym reads. Its first bytes change when the layout does.
var tableMagic = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

const (
	// In its header.
	funcCountAt, valuesAt, funcsAt = 8, 56, 64
	// In a function's record. Each of the first four is the place of a list of values.
	frameSizesAt, filesAt, linesAt, moreListsAt = 16, 20, 24, 44
	moreListsCountAt, firstLineAt               = 28, 36
)

// dropLineNumbers zeroes them in a module whose data is joined, as they are a twentieth of it gzipped.
// A traceback still names its functions. A table of another layout is left as it is.
func dropLineNumbers(module []byte) {
	if bytes.Count(module, tableMagic) != 1 {
		return
	}
	table := module[bytes.Index(module, tableMagic):]
	word := func(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	values, funcs := table[word(table, valuesAt):word(table, funcsAt)], table[word(table, funcsAt):]
	kept := make([]byte, len(values))
	keep := func(start int) {
		if start != 0 {
			copy(kept[start:], values[start:start+listLength(values[start:])])
		}
	}
	for i := range word(table, funcCountAt) {
		record := funcs[word(funcs, 8*i+4):]
		keep(word(record, frameSizesAt))
		for n := range word(record, moreListsCountAt) {
			keep(word(record, moreListsAt+4*n))
		}
		for _, at := range []int{filesAt, linesAt, firstLineAt} {
			clear(record[at : at+4])
		}
	}
	copy(values, kept)
}

// listLength measures pairs of varints, up to a later one that starts with 0.
func listLength(list []byte) (length int) {
	for length == 0 || list[length] != 0 {
		for range 2 {
			_, size := binary.Uvarint(list[length:])
			length += size
		}
	}
	return length
}
