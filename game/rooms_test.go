package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

// inRooms plays those parts of a text level that are in some rooms.
func inRooms(t *testing.T, source string, rooms ...level.Room) *run {
	lv := parse(source)
	w := testkit.Must(level.NewWorld(lv.Cell, rooms...))
	w.Start, w.Things, w.Edges = lv.Start, lv.Things, lv.Edges
	for at, parts := range lv.Tiles() {
		for i := 0; i < len(parts) && w.Has(at.X, at.Y); i++ {
			testkit.Must(0, w.Put(at.X, at.Y, level.Thing{Part: parts[i]}))
		}
	}
	g := testkit.Must(game.New(w, platformer.Default()))
	return &run{g, t, g.Start()}
}

// A room that is far from any other plays as a level does, whatever its edges, in a grid that is dense or sparse.
func TestARoomKeepsTheRulesOfALevel(t *testing.T) {
	const grid = "........\n..===...\n.....#..\n.S...#..\n##..###.\n[legend]\n"
	for _, edges := range []string{"", "edge left right: wrap", "edge top bottom: wrap", "edge left top: deadly", "edge top bottom: solid", "edge left right: open"} {
		for _, far := range []int{9, 60_000} {
			alone := start(t, grid+edges)
			joined := inRooms(t, grid+edges, level.Room{Name: "a", Cols: 8, Rows: 5}, level.Room{Name: "b", Col: far + 100, Row: far, Cols: 60, Rows: 60})
			for seed := range uint64(12) {
				alone.s, joined.s = alone.Start(), joined.Start()
				for tick, in := range wander(seed, 400) {
					alone.hold(in, 1)
					joined.hold(in, 1)
					if alone.s.Outcome != joined.s.Outcome || alone.s.Outcome == game.Playing && alone.s.Body.Position() != joined.s.Body.Position() {
						t.Fatalf("%q, %d, seed %d, tick %d: %v at %v in a level, and %v at %v in a room", edges, far, seed, tick,
							alone.s.Outcome, alone.s.Body.Position(), joined.s.Outcome, joined.s.Body.Position())
					}
				}
			}
		}
	}
}

func TestPagesOfASparseWorldLeaveNoSeams(t *testing.T) {
	grid := strings.Repeat(strings.Repeat(".", 80)+"\n", 60)
	for _, row := range []string{"...==.....=..", ".#....S....#.", "..../#\\..H...", "#.....#..H..#", "#..==....H..#", "#~~~...#.H.^#", "#############"} {
		grid += strings.Repeat(".", 58) + row + ".........\n"
	}
	alone := start(t, grid)
	sparse := inRooms(t, grid, level.Room{Name: "a", Cols: 80, Rows: 67}, level.Room{Name: "b", Col: 9000, Row: 9000, Cols: 1, Rows: 1})
	for seed := range uint64(30) {
		alone.s, sparse.s = alone.Start(), sparse.Start()
		for _, in := range wander(seed, 400) {
			if alone.hold(in, 1).s.Body != sparse.hold(in, 1).s.Body && alone.s.Outcome == game.Playing {
				t.Fatalf("seed %d: %v, and %v", seed, alone.s.Body.Position(), sparse.s.Body.Position())
			}
		}
	}
}

func TestRoomsJoinOnlyWhereTheyTouch(t *testing.T) {
	const grid = ".S......\n###.....\n........\n........\n........\n........\n........\n########"
	top, low := level.Room{Name: "top", Cols: 4, Rows: 2}, level.Room{Name: "low", Row: 6, Cols: 8, Rows: 2}
	right := platformer.Input{Right: true}
	r := inRooms(t, grid, top, low).hold(right, 120).is(game.Fell)
	if r.s.Body.Bounds().Max.X != 64 {
		t.Errorf("it falls at %v, not along the room's side", r.s.Body.Bounds())
	}

	r = inRooms(t, grid, top, level.Room{Name: "shaft", Col: 3, Row: 2, Cols: 1, Rows: 4}, low)
	var rooms []string
	var inputs []platformer.Input
	for range 120 {
		if inputs = append(inputs, right); r.Step(&r.s, right).ChangedRoom {
			rooms = append(rooms, r.Level().Rooms()[r.Room(&r.s)].Name)
		}
	}
	if !slices.Equal(rooms, []string{"shaft", "low"}) || r.RoomBox(&r.s) != r.Level().RoomBox(2) {
		t.Errorf("it enters %v, and is in %v", rooms, r.RoomBox(&r.s))
	}

	replay := testkit.Must(game.ParseReplay("r", testkit.Must(r.Record(r.Start(), inputs).Marshal())))
	if played := replay.Play(testkit.Must(replay.Game(game.Own{})), nil); !played.Same || played.End != r.s || len(replay.Level.Rooms()) != 3 {
		t.Errorf("the replay differs from tick %d", played.Differs)
	}
	if saved, err := r.Load(testkit.Must(r.Save(r.s))); err != nil || saved != r.s {
		t.Error("the save differs", err)
	}
}

func TestAWrapNeedsSpace(t *testing.T) {
	w := testkit.Must(level.NewWorld(parse("S").Cell, level.Room{Name: "a", Cols: 4, Rows: 4, Edges: level.Edges{Right: level.WrapEdge}}, level.Room{Name: "b", Col: 6, Cols: 4, Rows: 4}))
	testkit.Must(0, w.SetStart(0, 0))
	if _, err := game.New(w, platformer.Default()); !strings.Contains(fmt.Sprint(err), "an edge of a wraps, which needs 10 cells of space, but b:0,0 is nearer") {
		t.Error(err)
	}
}
