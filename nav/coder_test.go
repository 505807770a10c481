package nav

import (
	"encoding/binary"
	"hash/crc32"
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// fill gives each value another number than the last, and each flag the given one. It leaves out what names a node by its ID.
func fill(v reflect.Value, next *int64, flags bool) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
	*next = *next%100 + 1
	switch v.Interface().(type) {
	case nodeID, nodeRef, *routes:
		return
	case body:
		v.Set(reflect.ValueOf(body{State: move.State{Half: 5, Height: 7}, tick: 9, used: usedThings{pad: 3}}))
		return
	case Status, stage, pass:
		v.SetUint(1)
		return
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(flags)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), next, flags)
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), next, flags)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), next, flags)
		}
	default:
		v.Set(reflect.ValueOf(*next).Convert(v.Type()))
	}
}

func TestEveryValueOfAFieldAndAnAgentIsSaved(t *testing.T) {
	var full, read Snapshot
	fill(reflect.ValueOf(&full).Elem(), new(int64), true)
	full.costs.index()
	full.longPlan.agent.tape.count = maxPresses
	data := encode("field", func(c *coder) { c.snapshot(&full) })
	if err := decode("field", data, func(c *coder) { c.snapshot(&read) }); err != nil || !reflect.DeepEqual(read, full) {
		t.Errorf("%v: got\n%+v\n%+v\nwant\n%+v\n%+v", err, read, read.longPlan, full, full.longPlan)
	}
}

// A checksum catches damage by chance. This is the rest: a wrong value with a right checksum.
func TestNoSavedValueCausesAPanic(t *testing.T) {
	w := testkit.Must(world.New(world.Config{Cols: 6, Rows: 3, Cell: geom.V(16, 16), Tile: func(col, row int) (t world.Tile) {
		if row == 2 && col != 2 {
			t.Kind = world.Solid
		}
		return t
	}}))
	ctl := testkit.Must(platformer.New(platformer.Default()))
	g := testkit.Must(New(w, ctl, Options{}))
	f, a, s := g.NewField(), Agent{}, ctl.Spawn(geom.V(8, 32))
	run := func(f *Field, a Agent, s platformer.State) (Agent, platformer.State) {
		for at := (world.Moment{Tick: 1}); at.Tick < 6; at.Tick++ {
			f.Work(50)
			ctl.Step(w, at, &s, a.Steer(f, at, &s))
		}
		return a, s
	}
	f.GoTo(geom.V(88, 32))
	a, s = run(f, a, s)

	refused := 0
	eachWrong := func(data []byte, read func([]byte) error) {
		for i := len("loikka nav agent") + 1; i < len(data)-crc32.Size; i++ {
			wrong := slices.Clone(data[:len(data)-crc32.Size])
			wrong[i] ^= []byte{1, 0x40, 2}[i%3]
			if read(binary.LittleEndian.AppendUint32(wrong, crc32.ChecksumIEEE(wrong))) != nil {
				refused++
			}
		}
	}
	eachWrong(testkit.Must(a.MarshalBinary()), func(data []byte) error {
		var a Agent
		defer func() { run(f, a, s) }()
		return a.UnmarshalBinary(data)
	})
	eachWrong(testkit.Must(f.MarshalBinary()), func(data []byte) error {
		defer run(f, a, s)
		return f.UnmarshalBinary(data)
	})
	eachWrong(testkit.Must(g.MarshalBinary()), func(data []byte) error {
		g, err := Load(w, ctl, Options{Paced: true}, data)
		if err == nil {
			f := g.NewField()
			f.GoTo(geom.V(88, 32))
			run(f, Agent{}, s)
		}
		return err
	})
	if refused == 0 {
		t.Error("none was refused")
	}
}
