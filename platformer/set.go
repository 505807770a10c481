package platformer

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/internal/format/words"
)

// surfacePrefix starts the key of a surface's parameter: surface.ice.run.accel.time.
const surfacePrefix = "surface."

// ParamError says what is wrong with one parameter.
type ParamError struct {
	Key string
	Err error
}

func (e *ParamError) Error() string { return e.Key + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *ParamError) Unwrap() error { return e.Err }

func paramErrorf(key, format string, args ...any) error {
	return &ParamError{key, fmt.Errorf(format, args...)}
}

func findRow(key string) (*row, error) {
	if r, ok := rowsByKey()[key]; ok {
		return r, nil
	}
	keys := make([]string, len(table()))
	for i, r := range table() {
		keys[i] = r.Key
	}
	return nil, fmt.Errorf("no such key; the nearest is %q", words.Nearest(key, keys))
}

// Get returns a parameter as a float64, int, bool or string. ok is false if there is no such key.
func (p Params) Get(key string) (value any, ok bool) {
	if rest, found := strings.CutPrefix(key, surfacePrefix); found {
		tag, inner, _ := strings.Cut(rest, ".")
		value, ok = p.Surfaces[tag][inner]
		return value, ok
	}
	r, ok := rowsByKey()[key]
	if !ok {
		return nil, false
	}
	return plain(r.in(&p)), true
}

func plain(field reflect.Value) any {
	if field.Kind() == reflect.String {
		return field.String()
	}
	return field.Interface()
}

// All yields every key with its value, as [Params.Get] does, the surfaces' last.
func (p Params) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for i := range table() {
			if r := &table()[i]; !yield(r.Key, plain(r.in(&p))) {
				return
			}
		}
		for _, tag := range slices.Sorted(maps.Keys(p.Surfaces)) {
			for _, key := range slices.Sorted(maps.Keys(p.Surfaces[tag])) {
				if !yield(surfacePrefix+tag+"."+key, p.Surfaces[tag][key]) {
					return
				}
			}
		}
	}
}

// Set changes a parameter by its key, such as "jump.height", or a surface's, such
// as "surface.ice.run.decel.time". The value is a number, a bool or a string, or
// the text of one. Copies of p are not affected. An error is a [*ParamError].
func (p *Params) Set(key string, value any) error {
	if err := p.set(key, value); err != nil {
		return &ParamError{key, err}
	}
	return nil
}

func (p *Params) set(key string, value any) error {
	if rest, found := strings.CutPrefix(key, surfacePrefix); found {
		tag, inner, _ := strings.Cut(rest, ".")
		return p.setSurface(tag, inner, value)
	}
	r, err := findRow(key)
	if err != nil {
		return err
	}
	next := reflect.New(r.in(p).Type()).Elem()
	if err := assign(next, value); err != nil {
		return err
	}
	if err := r.check(next, p.Tile); err != nil {
		return err
	}
	r.in(p).Set(next)
	return nil
}

func (p *Params) setSurface(tag, key string, value any) error {
	scratch := *p
	if err := scratch.override(tag, key, value); err != nil {
		return err
	}
	surfaces, values := map[string]map[string]any{}, map[string]any{}
	maps.Copy(surfaces, p.Surfaces)
	maps.Copy(values, p.Surfaces[tag])
	values[key], _ = scratch.Get(key)
	surfaces[tag], p.Surfaces = values, surfaces
	return nil
}

// override gives p one value of a surface.
func (p *Params) override(tag, key string, value any) error {
	switch {
	case tag == "" || strings.Contains(tag, "."):
		return errors.New("a surface needs a tag with no dot in it")
	case key == "tick_rate" || key == "tile" || key == "body.width" || key == "body.height" || key == "body.ignore" ||
		key == "body.squeeze" || key == "crouch.height" || key == "crouch.enabled" || strings.HasPrefix(key, surfacePrefix):
		return errors.New("a surface cannot replace this")
	}
	return p.set(key, value)
}

func assign(field reflect.Value, value any) error {
	given := reflect.ValueOf(value)
	isText := given.Kind() == reflect.String
	switch field.Kind() {
	case reflect.String:
		if !isText {
			return fmt.Errorf("%v is not text", value)
		}
		field.SetString(strings.ToLower(strings.TrimSpace(given.String())))
	case reflect.Bool:
		on, err := strconv.ParseBool(strings.TrimSpace(fmt.Sprint(value)))
		if err != nil {
			return fmt.Errorf("%q is neither true nor false", fmt.Sprint(value))
		}
		field.SetBool(on)
	default:
		n, err := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(value)), 64)
		switch {
		case err != nil && !errors.Is(err, strconv.ErrRange):
			return fmt.Errorf("%q is not a number", fmt.Sprint(value))
		case field.Kind() == reflect.Float64:
			field.SetFloat(n)
		case n != math.Trunc(n) || math.Abs(n) > 1<<53:
			return fmt.Errorf("%v is not a whole number", value)
		default:
			field.SetInt(int64(n))
		}
	}
	return nil
}

// check tests one value against its row.
func (r *row) check(value reflect.Value, tile float64) error {
	switch {
	case value.CanFloat():
		return r.checkNumber(value.Float(), tile)
	case value.CanInt():
		return r.checkNumber(float64(value.Int()), tile)
	}
	switch v := value.Interface().(type) {
	case Curve:
		_, err := v.points()
		return err
	case AirControl:
		if !slices.Contains(r.Choices, string(v)) {
			return words.Unknown("air control", string(v), r.Choices)
		}
	}
	return nil
}

func (r *row) checkNumber(v, tile float64) error {
	lo, hi := r.Min, r.Max
	if r.Scales() {
		lo, hi = lo*tile, hi*tile
	}
	// Scaling may round a value that was on a bound to just beyond it.
	const slack = 1e-12
	switch {
	case math.IsNaN(v):
		return errors.New("NaN is not a number")
	case v < 0 && r.Unit == "s":
		return fmt.Errorf("a time cannot be negative, and %v is", v)
	case v < lo-float64(math.Abs(lo)*slack) || v > hi+float64(math.Abs(hi)*slack):
		return fmt.Errorf("%v is out of range; use %s to %s", v, words.Number(lo), words.Number(hi))
	}
	return nil
}

// clone returns a copy of p that shares no map with it.
func (p Params) clone() Params {
	c := p
	c.Surfaces = maps.Clone(p.Surfaces)
	for tag, values := range c.Surfaces {
		c.Surfaces[tag] = maps.Clone(values)
	}
	return c
}

// Scaled returns p for a level whose tiles are that high: the same feel, in other units.
func (p Params) Scaled(tile float64) Params {
	scaled := p.clone()
	if tile == p.Tile {
		return scaled
	}
	scaled.Tile = tile
	for i := range table() {
		if r := &table()[i]; r.Scales() {
			r.in(&scaled).SetFloat(r.in(&p).Float() * tile / p.Tile)
		}
	}
	for _, values := range scaled.Surfaces {
		for key, value := range values {
			var number float64
			if r, ok := rowsByKey()[key]; ok && r.Scales() && assign(reflect.ValueOf(&number).Elem(), value) == nil {
				values[key] = number * tile / p.Tile
			}
		}
	}
	return scaled
}
