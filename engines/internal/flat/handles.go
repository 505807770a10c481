package flat

import (
	"math"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
)

// Handle names something that the library holds, until it is freed. It is always above 0.
type Handle int32

type entry struct {
	handle Handle
	value  Value
}

type slots []atomic.Pointer[entry]

func (s slots) of(h Handle) *atomic.Pointer[entry] { return &s[int(h)&(len(s)-1)] }

// table gives out rising numbers, so one comes round again only after a thousand million others.
// A handle's low bits are its slot. A look-up takes no lock, as a finalizer may free beside a step.
type table struct {
	slots atomic.Pointer[slots]
	mu    sync.Mutex
	last  Handle
	live  int
}

var handles = newTable()

func newTable() *table {
	t := new(table)
	t.slots.Store(new(make(slots, 64)))
	return t
}

func (t *table) add(value Value) Handle {
	t.mu.Lock()
	defer t.mu.Unlock()
	all := *t.slots.Load()
	if t.live >= len(all)/2 {
		wider := make(slots, 2*len(all))
		for i := range all {
			if e := all[i].Load(); e != nil {
				wider.of(e.handle).Store(e)
			}
		}
		all = wider
		t.slots.Store(&wider)
	}
	for {
		t.last = t.last%math.MaxInt32 + 1
		if all.of(t.last).CompareAndSwap(nil, &entry{t.last, value}) {
			t.live++
			return t.last
		}
	}
}

// find returns nil for a handle that is stale.
func (s slots) find(h Handle) Value {
	if e := s.of(h).Load(); e != nil && e.handle == h {
		return e.value
	}
	return nil
}

func (t *table) free(h Handle) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	all := *t.slots.Load()
	if all.find(h) == nil {
		return misused("handle", h, nil, "")
	}
	all.of(h).Store(nil)
	t.live--
	return nil
}

func (t *table) count() int32 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return int32(t.live)
}

// misused describes a handle that was found to be value, where another sort was wanted.
func misused(name string, h Handle, value Value, want string) error {
	switch {
	case h <= 0:
		return faultf(StaleHandle, "%s: %d is no handle; the call that should have made it may have failed", name, h)
	case value == nil:
		return faultf(StaleHandle, "%s: handle %d has been freed, or was never made", name, h)
	}
	return faultf(WrongHandle, "%s: handle %d is %s, and not %s", name, h, sortOf(value), want)
}

func sortOf(value Value) string { return sortName(reflect.TypeOf(value)) }

func sortName(t reflect.Type) string {
	name := strings.ToLower(t.String()[strings.LastIndex(t.String(), ".")+1:])
	if strings.ContainsAny(name[:1], "aeiou") {
		return "an " + name
	}
	return "a " + name
}
