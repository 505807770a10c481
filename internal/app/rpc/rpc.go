// Package rpc is how a page calls its simulation: a method's name and its arguments in JSON, and a reply in JSON.
// web/shared/sim.ts is the other end, and package tstypes writes the methods' types for it.
package rpc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
)

// None is the arguments or the result of a method that has no use for them.
type None struct{}

// Method is a function that a page can call.
type Method struct {
	Args, Result reflect.Type
	call         func(args []byte) (any, error)
}

// Func makes a method of a function.
func Func[A, R any](f func(A) (R, error)) Method {
	return Method{reflect.TypeFor[A](), reflect.TypeFor[R](), func(data []byte) (any, error) {
		var args A
		if err := json.Unmarshal(data, &args); err != nil {
			return nil, err
		}
		result, err := f(args)
		FillNils(&result)
		return result, err
	}}
}

// Methods is all that a page can call, by name.
type Methods map[string]Method

// Call takes a method's name, a space and its arguments. It returns an object with a result or an error.
func (m Methods) Call(request []byte) []byte {
	name, args, _ := bytes.Cut(request, []byte(" "))
	method, known := m[string(name)]
	if !known {
		return failure(fmt.Errorf("there is no method %q", name))
	}
	result, err := method.call(args)
	if err != nil {
		return failure(err)
	}
	reply, err := json.Marshal(map[string]any{"result": result})
	if err != nil {
		return failure(err)
	}
	return reply
}

func failure(err error) []byte {
	reply, _ := json.Marshal(map[string]string{"error": err.Error()}) // a string always encodes
	return reply
}

// FillNils makes the nil slices and maps under a pointer empty, so that a page never meets a null in their place.
func FillNils(pointer any) { fillNils(reflect.ValueOf(pointer).Elem()) }

func fillNils(v reflect.Value) {
	switch kind := v.Kind(); {
	case !v.CanSet() || v.Addr().Type().Implements(reflect.TypeFor[json.Marshaler]()):
	case kind == reflect.Map && v.IsNil():
		v.Set(reflect.MakeMap(v.Type()))
	case kind == reflect.Slice && v.IsNil():
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	case kind == reflect.Slice:
		for i := range v.Len() {
			fillNils(v.Index(i))
		}
	case kind == reflect.Pointer:
		fillNils(v.Elem())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			fillNils(v.Field(i))
		}
	}
}
