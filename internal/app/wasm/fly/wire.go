//go:build wasip1

package main

import (
	"reflect"
	"slices"
	"unsafe"
)

// wire mirrors the exported numbers and flags of a struct in an array that the page can reach.
type wire struct {
	paths   [][]string
	fields  []reflect.Value
	numbers []float64
}

func wireTo(target any) *wire {
	w := &wire{}
	w.add(reflect.ValueOf(target).Elem(), nil)
	w.numbers = make([]float64, len(w.fields))
	return w
}

func (w *wire) add(v reflect.Value, path []string) {
	if v.Kind() != reflect.Struct {
		w.paths, w.fields = append(w.paths, path), append(w.fields, v)
		return
	}
	for field, value := range v.Fields() {
		if field.IsExported() {
			w.add(value, append(slices.Clone(path), field.Name))
		}
	}
}

// layout is where the numbers are, the field that each stands for, and which of those are flags.
type layout struct {
	Address uintptr
	Paths   [][]string
	Flags   []bool
}

func (w *wire) layout() layout {
	l := layout{Address: uintptr(unsafe.Pointer(&w.numbers[0])), Paths: w.paths}
	for _, field := range w.fields {
		l.Flags = append(l.Flags, field.Kind() == reflect.Bool)
	}
	return l
}

func (w *wire) read() {
	for i, field := range w.fields {
		if n := w.numbers[i]; field.Kind() == reflect.Bool {
			field.SetBool(n != 0)
		} else if field.CanInt() {
			field.SetInt(int64(n))
		} else {
			field.SetFloat(n)
		}
	}
}

func (w *wire) write() {
	for i, field := range w.fields {
		switch {
		case field.CanFloat():
			w.numbers[i] = field.Float()
		case field.CanInt():
			w.numbers[i] = float64(field.Int())
		case field.CanUint():
			w.numbers[i] = float64(field.Uint())
		case field.Bool():
			w.numbers[i] = 1
		default:
			w.numbers[i] = 0
		}
	}
}
