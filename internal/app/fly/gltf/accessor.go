package gltf

import (
	"fmt"
	"math"
	"sort"
)

// layout is where some numbers lie.
type layout struct {
	BufferView    *int
	ByteOffset    int64
	ComponentType int
}

type accessor struct {
	layout
	Type       string
	Count      int64
	Normalized bool
	Sparse     *struct {
		Count           int64
		Indices, Values layout
	}
}

// The component types.
const (
	typeInt8, typeUint8, typeInt16, typeUint16 = 5120, 5121, 5122, 5123
	typeUint32, typeFloat                      = 5125, 5126
)

// column is count elements of some numbers each, checked to lie within their buffer. With no data, all are 0.
type column struct {
	data                      []byte
	kind, size, stride, count int
	normalized                bool
	replaced, values          *column // of a sparse accessor: some elements, in rising order, and what they are
}

func (d *document) view(index int) (data []byte, stride int64, err error) {
	v, err := item(d.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	if size := int64(len(d.bin)); v.Buffer != 0 || v.ByteOffset < 0 || v.ByteLength < 0 || v.ByteOffset > size || v.ByteLength > size-v.ByteOffset {
		return nil, 0, fmt.Errorf("buffer view %d runs past the end of its buffer", index)
	}
	return d.bin[v.ByteOffset:][:v.ByteLength], v.ByteStride, nil
}

func (d *document) locate(l layout, count int64, width int) (*column, error) {
	size := map[int]int{typeInt8: 1, typeUint8: 1, typeInt16: 2, typeUint16: 2, typeUint32: 4, typeFloat: 4}[l.ComponentType]
	if size == 0 {
		return nil, fmt.Errorf("%d is no component type", l.ComponentType)
	}
	if count < 0 || count > maxVertices {
		return nil, fmt.Errorf("its count of %d is not within the limit of %d", count, maxVertices)
	}
	c := &column{kind: l.ComponentType, size: size, count: int(count)}
	if l.BufferView == nil || count == 0 {
		return c, nil
	}
	data, stride, err := d.view(*l.BufferView)
	if err != nil {
		return nil, err
	}
	element := int64(size * width)
	if stride == 0 {
		stride = element
	}
	if stride < element || stride > 252 || l.ByteOffset < 0 || l.ByteOffset > int64(len(data))-(count-1)*stride-element {
		return nil, fmt.Errorf("its %d elements do not fit in buffer view %d", count, *l.BufferView)
	}
	c.data, c.stride = data[l.ByteOffset:], int(stride)
	return c, nil
}

// column returns an accessor's numbers. kind is the type that it must have, if that is not empty.
func (d *document) column(index int, kind string) (*column, error) {
	a, err := item(d.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	c, err := d.columnOf(a, kind)
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	return c, nil
}

func (d *document) columnOf(a *accessor, kind string) (*column, error) {
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}[a.Type]
	if width == 0 || kind != "" && a.Type != kind {
		return nil, fmt.Errorf("the type %.20q cannot stand here", a.Type)
	}
	c, err := d.locate(a.layout, a.Count, width)
	if err != nil {
		return nil, err
	}
	c.normalized = a.Normalized
	if a.Sparse == nil {
		return c, nil
	}
	if a.Sparse.Indices.BufferView == nil {
		return nil, fmt.Errorf("its %d sparse indices have no buffer view", a.Sparse.Count)
	}
	indices, err := d.locate(a.Sparse.Indices, a.Sparse.Count, 1)
	if err != nil {
		return nil, err
	}
	values := a.Sparse.Values
	values.ComponentType = a.ComponentType
	if c.values, err = d.locate(values, a.Sparse.Count, width); err != nil {
		return nil, err
	}
	c.values.normalized, c.replaced = a.Normalized, indices
	for i := 1; i < indices.count; i++ {
		if indices.index(i) <= indices.index(i-1) {
			return nil, fmt.Errorf("its sparse index %d is not above the one before", i)
		}
	}
	return c, nil
}

// index returns an element as an index, or -1 if it cannot be one.
func (c *column) index(element int) int {
	if n := c.at(element, 0); n >= 0 && n <= maxVertices {
		return int(n)
	}
	return -1
}

func (c *column) at(element, component int) float64 {
	if c.replaced != nil {
		if i, found := sort.Find(c.replaced.count, func(i int) int { return element - c.replaced.index(i) }); found {
			return c.values.at(i, component)
		}
	}
	if c.data == nil {
		return 0
	}
	data := c.data[element*c.stride+component*c.size:]
	var value, full float64
	switch c.kind {
	case typeFloat:
		return float64(math.Float32frombits(le.Uint32(data)))
	case typeUint32:
		return float64(le.Uint32(data))
	case typeInt8:
		value, full = float64(int8(data[0])), math.MaxInt8
	case typeUint8:
		value, full = float64(data[0]), math.MaxUint8
	case typeInt16:
		value, full = float64(int16(le.Uint16(data))), math.MaxInt16
	case typeUint16:
		value, full = float64(le.Uint16(data)), math.MaxUint16
	}
	if c.normalized {
		return max(value/full, -1)
	}
	return value
}
