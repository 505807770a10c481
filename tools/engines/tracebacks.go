package main

import (
	"bytes"
	"encoding/binary"
	"math"
)

// The layout of Go's table of functions, which debug/gosym reads. Its first bytes change when the layout does.
var tableMagic = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

const (
	// In its header.
	funcCountAt, namesAt, unitsAt, valuesAt, funcsAt = 8, 32, 40, 56, 64
	// In a function's record. Frame sizes, files and lines are places of lists of values. More lists follow it, and then data.
	nameAt, frameSizesAt, filesAt, linesAt, listCountAt, firstLineAt, specialAt, dataCountAt, listsAt = 4, 16, 20, 24, 28, 36, 40, 43, 44
	// Among those lists and data.
	unsafePointsList, liveArgumentsList, argumentsData, liveArgumentsData = 0, 3, 5, 6
)

// dropTracebacks zeroes what only a traceback or a signal reads, in a module whose data is joined: line numbers, the layout of
// arguments, and the names of plain functions outside the runtime. They are a tenth of it gzipped.
// A table of another layout is left as it is.
func dropTracebacks(module []byte) {
	start := bytes.Index(module, tableMagic)
	if start < 0 || start != bytes.LastIndex(module, tableMagic) {
		return
	}
	table := module[start:]
	word := func(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	names, values, funcs := table[word(table, namesAt):word(table, unitsAt)], table[word(table, valuesAt):word(table, funcsAt)], table[word(table, funcsAt):]
	keptNames, keptValues := make([]byte, len(names)), make([]byte, len(values))
	for i := range word(table, funcCountAt) {
		record := funcs[word(funcs, 8*i+4):]
		dropped, lists := []int{filesAt, linesAt, firstLineAt}, []int{frameSizesAt}
		name, _, _ := bytes.Cut(names[word(record, nameAt):], []byte{0})
		if record[specialAt] != 0 || bytes.HasPrefix(name, []byte("runtime.")) {
			copy(keptNames[word(record, nameAt):], name)
		} else {
			dropped = append(dropped, nameAt)
		}
		for n := range word(record, listCountAt) {
			if n == unsafePointsList || n == liveArgumentsList {
				dropped = append(dropped, listsAt+4*n)
			} else {
				lists = append(lists, listsAt+4*n)
			}
		}
		for _, at := range lists {
			if start := word(record, at); start != 0 {
				copy(keptValues[start:], values[start:start+listLength(values[start:])])
			}
		}
		for _, at := range dropped {
			clear(record[at : at+4])
		}
		for n := argumentsData; n <= liveArgumentsData && n < int(record[dataCountAt]); n++ {
			binary.LittleEndian.PutUint32(record[listsAt+4*(word(record, listCountAt)+n):], math.MaxUint32)
		}
	}
	copy(names, keptNames)
	copy(values, keptValues)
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
