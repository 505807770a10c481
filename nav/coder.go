package nav

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// A binary form is a mark, its version, its values as varints, and a checksum. The functions that list
// those values are version 1. Never change their order: a new value needs a new version.
const (
	formMark    = "loikka nav "
	formVersion = 1
)

// coder writes values or reads them, so that one list of them serves for both.
type coder struct {
	data    []byte
	reading bool
	damaged bool
}

// encode returns the binary form of "agent", "field" or "graph".
func encode(what string, list func(*coder)) []byte {
	c := coder{data: append([]byte(formMark+what), formVersion)}
	list(&c)
	return binary.LittleEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data))
}

// decode reads what encode wrote.
func decode(what string, data []byte, list func(*coder)) error {
	rest, ok := bytes.CutPrefix(data, []byte(formMark+what))
	switch end := len(data) - crc32.Size; {
	case !ok:
		return fmt.Errorf("nav: the data is no saved %s", what)
	case len(rest) > 0 && rest[0] != formVersion:
		return fmt.Errorf("nav: a saved %s has version %d; this Loikka reads up to %d", what, rest[0], formVersion)
	case len(rest) <= crc32.Size || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return fmt.Errorf("nav: a saved %s is damaged or cut short", what)
	}
	c := coder{data: rest[1 : len(rest)-crc32.Size], reading: true}
	list(&c)
	if c.damaged || len(c.data) > 0 {
		return fmt.Errorf("nav: a saved %s is damaged: it holds a value out of range", what)
	}
	return nil
}

// require notes that what has been read is damaged, unless ok.
func (c *coder) require(ok bool) { c.damaged = c.damaged || c.reading && !ok }

type integer interface {
	~int | ~int8 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func numbers[T integer](c *coder, values ...*T) {
	for _, v := range values {
		if !c.reading {
			c.data = binary.AppendVarint(c.data, int64(*v))
			continue
		}
		n, size := binary.Varint(c.data)
		c.require(size > 0 && int64(T(n)) == n)
		*v, c.data = T(n), c.data[max(size, 0):]
	}
}

// below codes a number from 0 up to a limit. One that is out of range is read as 0.
func below[T integer](c *coder, v *T, limit T) {
	numbers(c, v)
	if c.reading && (*v < 0 || *v >= limit) {
		*v, c.damaged = 0, true
	}
}

func (c *coder) flags(values ...*bool) {
	for _, v := range values {
		n := bit(*v)
		below(c, &n, 2)
		if c.reading {
			*v = n != 0
		}
	}
}

func list[T any](c *coder, items *[]T, each func(*T)) {
	n := len(*items)
	below(c, &n, len(c.data)+1) // each takes a byte at least
	if c.reading {
		*items = append([]T(nil), make([]T, n)...)
	}
	for i := 0; i < n && !c.damaged; i++ {
		each(&(*items)[i])
	}
}

func numberList[T integer](c *coder, items *[]T) { list(c, items, func(v *T) { numbers(c, v) }) }

func (c *coder) vec(v *fix.Vec) { numbers(c, &v.X, &v.Y) }

func (c *coder) box(b *fix.Box) { numbers(c, &b.Min.X, &b.Min.Y, &b.Max.X, &b.Max.Y) }

func (c *coder) moment(m *collide.Moment) {
	numbers(c, &m.Tick)
	numbers(c, &m.Open)
	for i := range m.Switches {
		numbers(c, &m.Switches[i])
	}
}

// edge codes all but where it leads.
func (c *coder) edge(e *edge) {
	below(c, &e.cost, 16*maxCost)
	below(c, &e.uses, 1<<kindCount)
	c.flags(&e.risky)
}

// jump codes all but its nodes.
func (c *coder) jump(l *jumpLink) {
	c.edge(&l.edge)
	numbers(c, &l.side)
	numbers(c, &l.back)
	c.flags(&l.touches, &l.snug)
	numberList(c, &l.presses)
	numbers(c, &l.runUp, &l.tick, &l.period)
	c.vec(&l.takeOff)
	c.vec(&l.end)
	c.require(len(l.presses) > 0)
}
