package flat

import (
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// room is a floor at y = 32, with a hazard on it in column 5.
func room() (*World, *Body) {
	w := testkit.Must(WorldNew(&Grid{CellWidth: 16, CellHeight: 16, Cols: 8, Rows: 3}, 60))
	for col := range int32(8) {
		testkit.Must(0, WorldPut(w, "solid tag=stone", []Cell{{col, 2}}))
	}
	testkit.Must(0, WorldPut(w, "hazard", []Cell{{5, 1}}))
	return w, testkit.Must(BodyNew(w, testkit.Must(PresetNew("default")), 8, 32))
}

func newGame(text string) *Game {
	return testkit.Must(GameNew(testkit.Must(LevelParse("level", []byte(text), "")), testkit.Must(PresetNew("default"))))
}

// call does what a generated export does.
func call(do func(b *Boundary)) (status Status, message string) {
	b := Boundary{Fail: func(m string) { message = m }}
	defer b.Guard((*int32)(&status))
	do(&b)
	return 0, ""
}

func TestEachMisuseHasItsStatus(t *testing.T) {
	w, body := room()
	live, freed, other := handles.add(body), handles.add(body), handles.add(w)
	testkit.Must(0, Release(freed))
	var one [1]byte
	for _, c := range []struct {
		do     func(b *Boundary)
		status Status
		says   string
	}{
		{func(*Boundary) { Get[*Body]("body", int32(freed)) }, StaleHandle, "freed"},
		{func(*Boundary) { Get[*Body]("body", int32(BadInput)) }, StaleHandle, "may have failed"},
		{func(*Boundary) { Get[*Body]("body", int32(other)) }, WrongHandle, "a world, and not a body"},
		{func(b *Boundary) { b.Check(Release(freed)) }, StaleHandle, "freed"},
		{func(b *Boundary) { b.Check(Copy(w, body)) }, WrongHandle, "cannot be copied"},
		{func(b *Boundary) { b.Check(StepBodies([]Handle{live, freed}, []Input{Right, Right}, make([]View, 2))) }, StaleHandle, "bodies"},
		{func(b *Boundary) { b.Check(StepBodies([]Handle{live}, []Input{Right}, nil)) }, ShortBuffer, "0 views"},
		{func(b *Boundary) { b.PutText("a", unsafe.Pointer(&one), 1) }, ShortBuffer, "2 are needed"},
		{func(b *Boundary) { b.Number("x", math.Inf(1)) }, BadInput, "x: +Inf"},
		{func(b *Boundary) { b.Check(Load(body, []byte("nonsense"))) }, BadInput, ""},
		{func(b *Boundary) { b.Check(WorldPut(w, "key red", []Cell{{}})) }, BadInput, "rules of a game"},
		{func(b *Boundary) { b.Check(WorldPut(w, "sollid", []Cell{{}})) }, BadInput, "sollid"},
		{func(*Boundary) { panic(errors.New("a slip")) }, Internal, "a slip"},
	} {
		if status, message := call(c.do); status != c.status || !strings.Contains(message, c.says) {
			t.Errorf("got %d, %q; want %d, with %q", status, message, c.status, c.says)
		}
	}
	if x := CharacterView(body).X; x != 8 {
		t.Errorf("a call that failed has moved the body to %v", x)
	}
}

func TestAHandleStaysStaleWhileItsSlotIsUsedAgain(t *testing.T) {
	table := newTable()
	table.last = math.MaxInt32 - 100
	kept, freed := table.add("kept"), table.add("freed")
	testkit.Must(0, table.free(freed))
	var live []Handle
	for i := range 1000 {
		live = append(live, table.add(i))
		if table.slots.Load().find(freed) != nil || live[i] <= 0 {
			t.Fatalf("after %d more, %d is found, or %d is no handle", i, freed, live[i])
		}
	}
	for i, h := range live {
		if got := table.slots.Load().find(h); got != i || table.free(h) != nil {
			t.Fatalf("handle %d is %v, want %d", h, got, i)
		}
	}
	if table.count() != 1 || table.slots.Load().find(kept) != "kept" {
		t.Errorf("%d are left", table.count())
	}
}

func TestGoroutinesShareAWorldAndTheHandles(t *testing.T) {
	w, _ := room()
	ends := make([]View, 4)
	var all sync.WaitGroup
	for i := range ends {
		all.Go(func() {
			h := handles.add(testkit.Must(BodyNew(w, testkit.Must(PresetNew("celeste")), 8, 32)))
			for range 100 {
				spare := handles.add(testkit.Must(BodyNew(w, testkit.Must(PresetNew("smb")), 0, 0)))
				testkit.Must(0, errors.Join(StepBodies([]Handle{h}, []Input{Right}, ends[i:]), Release(spare)))
			}
		})
	}
	all.Wait()
	if ends[0].X < 100 || len(slices.Compact(ends)) != 1 {
		t.Errorf("they end as %v", ends)
	}
}

func TestABodyTellsWhatItMeetsAndMakesNoGarbage(t *testing.T) {
	w, body := room()
	start, h, views := testkit.Must(Clone(body)), []Handle{handles.add(body)}, make([]View, 1)
	var met []string
	for range 50 {
		WorldAdvance(w)
		if view := BodyStep(body, Right); view.Events&Touched != 0 != (BodyTouches(body) != "") {
			t.Fatalf("it has events %#x, and touches %q", view.Events, BodyTouches(body))
		}
		met = append(met, BodyTouches(body))
	}
	if met = slices.Compact(met); !slices.Equal(met, []string{"", "hazard", ""}) {
		t.Errorf("it met %q", met)
	}
	testkit.Must(0, Copy(body, start))
	BodyStep(body, 0)
	if got := CharacterContacts(body); !slices.Equal(got, []Contact{{SideBottom, -1, 0, 2}}) || CharacterContactTags(body) != "stone" {
		t.Errorf("its contacts are %v, with %q", got, CharacterContactTags(body))
	}
	if n := testing.AllocsPerRun(5, func() {
		_ = Copy(body, start)
		for range 50 {
			BodyStep(body, Right)
			_ = StepBodies(h, []Input{Jump}, views)
		}
	}); n != 0 {
		t.Errorf("steps allocate %v times", n)
	}
}

// Whatever a finite number is, a call must come back, and with no fault of its own.
func TestNoNumberIsTooWild(t *testing.T) {
	preset := testkit.Must(PresetNew("default"))
	for _, v := range []float64{1e300, -1e300, 1e12, -3e9, 1e6, 1e-300, -1} {
		w, body := room()
		g, n := newGame("S..G\n####"), int32(max(min(v, math.MaxInt32), math.MinInt32))
		graph, state := testkit.Must(GraphNew(w, preset)), GameStart(g)
		field := FieldNew(graph)
		flyer := testkit.Must(FlyerNew(testkit.Must(SkyNew(0, &Vector{}, nil, nil, nil, nil)), testkit.Must(BirdNew("arcade")), 0, 9, 0, 0))
		lv := testkit.Must(LevelNew(&Grid{CellWidth: 1, CellHeight: 1, Cols: 4, Rows: 4}, ""))
		for i, do := range []func(){
			func() { _, _ = WorldNew(&Grid{v, v, v, v, 2, 2}, 60) },
			func() { _, _ = WorldNew(&Grid{0, 0, 1, 1, n, n}, 60) },
			func() { _, _ = LevelNew(&Grid{0, 0, 1, 1, n, n}, "") },
			func() { _ = LevelPut(lv, "solid", []Cell{{n, n}}); LevelCell(lv, n, n); StateCell(state, n, n) },
			func() { _ = LevelPlace(lv, "start + goal", v, v, 1, 1); _, _ = GameNew(lv, preset) },
			func() { WorldRay(w, -v, -v, v, v); WorldRay(w, 0, 0, v, 1) },
			func() { _ = GraphRepair(graph, -v, -v, 2*v, 2*v) },
			func() { FieldGoTo(field, v, v); FieldWork(field, min(n, 1e5)); FieldRoute(field, v, v) },
			func() { CharacterKnock(body, v, v, v); BodyStep(body, Input(n)); CharacterContacts(body) },
			func() {
				CharacterTeleport(body, v, v)
				FieldChase(field, body)
				_, _ = AgentSteer(AgentNew(), field, body)
				BodyStep(body, 0)
			},
			func() {
				CharacterSetVelocity(state, v, v)
				CharacterTeleport(state, v, v)
				_, _ = GameStep(g, state, Input(n))
			},
			func() { _ = WorldPut(w, "solid", []Cell{{n, n}}); _, _ = WorldAdd(w, "solid", 0, 0, v, v) },
			func() {
				thing, _ := WorldAdd(w, "solid", 0, 0, 1, 1)
				_ = WorldDrive(w, thing, v, v)
				BodyStep(body, 0)
			},
			func() { FlyerAdvance(flyer, v, &Hand{X: v, Qw: v}, &Hand{Y: math.NaN()}); FlyerTurn(flyer, v) },
			func() { FlyerTeleport(flyer, v, v, v); FlyerStep(flyer, &Hand{}, &Hand{}) },
			func() {
				_, _ = SkyNew(v, &Vector{v, v, v}, []Block{{-v, -v, -v, v, v, v}}, []Vector{{v, 0, 0}, {0, v, 0}, {}}, nil, nil)
			},
		} {
			if status, message := call(func(*Boundary) { do() }); status != 0 {
				t.Errorf("case %d with %v: %s", i, v, message)
			}
		}
	}
}
