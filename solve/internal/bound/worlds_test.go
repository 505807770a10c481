package bound_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/levelgen"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/internal/bound"
)

// At full size: go test ./solve/internal/bound -run 'Rooms|Steered' -timeout 0 -v -worlds 1000
var worlds = flag.Int64("worlds", 12, "the number of levels in the trials of worlds and of steering")

// cutIntoRooms returns a level as a world of up to six rooms, some of them missing, with edges of any kind.
func cutIntoRooms(lv *level.Level, r *rand.Rand) *level.Level {
	cols, rows := lv.Size()
	edge := func() level.Edge {
		return []level.Edge{"", "", "", "", level.SolidEdge, level.DeadlyEdge, level.OpenEdge, level.WrapEdge}[r.Intn(8)]
	}
	startCol, startRow := lv.CellAt(lv.Start.Sub(geom.V(0, 0.01)))
	var rooms []level.Room
	across := slices.Compact([]int{0, r.Intn(cols/2 + 1), cols/2 + r.Intn(cols-cols/2), cols})
	for i, left := range across[:len(across)-1] {
		down := slices.Compact([]int{0, r.Intn(rows), rows})
		for j, top := range down[:len(down)-1] {
			room := level.Room{Name: fmt.Sprint(i, "-", j), Col: left, Row: top, Cols: across[i+1] - left, Rows: down[j+1] - top, Edges: level.Edges{Left: edge(), Right: edge(), Top: edge(), Bottom: edge()}}
			hasStart := startCol >= left && startCol < left+room.Cols && startRow >= top && startRow < top+room.Rows
			if hasStart || len(rooms) == 0 || r.Intn(5) > 0 {
				rooms = append(rooms, room)
			}
		}
	}
	w := testkit.Must(level.NewWorld(lv.Cell, rooms...))
	w.Start, w.Things = lv.Start, lv.Things
	for at, parts := range lv.Tiles() {
		for i := 0; i < len(parts) && w.Has(at.X, at.Y); i++ {
			testkit.Must(0, w.Put(at.X, at.Y, level.Thing{Part: parts[i]}))
		}
	}
	return w
}

func wildWorld(seed int64) (*game.Game, levelgen.Wild) {
	wild, r := testkit.Must(levelgen.NewWild(seed)), rand.New(rand.NewSource(seed))
	for lv := newGame(wild.Text, wild.Params).Level(); ; {
		g, err := game.New(cutIntoRooms(lv, r), wild.Params)
		if err == nil {
			return g, wild
		} else if !strings.Contains(err.Error(), "wraps, which needs") {
			panic(err)
		}
	}
}

func TestNoRunThroughRoomsLeavesTheBound(t *testing.T) {
	for _, err := range testkit.Each(*firstSeed, *worlds, func(seed int64) error {
		g, wild := wildWorld(seed)
		r := solve.Level(g, solve.Options{Budget: *budget, Order: seed%4 == 0})
		play, err := check(g, seed, *ticks/2)
		assuming, again := bound.Of(g), randomSearch{Rand: play.Rand, game: g}
		for _, thing := range assuming.Things.Things {
			assuming.Assumed.Gates |= thing.Gate & play.Uint64()
		}
		if assuming.Assumed.Gates != 0 && play.reach != nil {
			err = errors.Join(err, again.run(assuming, g.Start(), *ticks/4))
		}
		for i := 0; r.Order != nil && i < len(play.archive); i++ {
			s := &play.archive[i].state
			if room := g.Level().RoomAt(r.Cell(s.Body.Position())); room >= 0 && slices.Contains(r.Order.Unreached, g.Level().Rooms()[room].Name) {
				err = errors.Join(err, fmt.Errorf("a run gets into room %d, which cannot be reached", room))
				break
			}
		}
		if err = errors.Join(err, refute(r, play)); err != nil {
			return fmt.Errorf("seed %d: %w\n%+v\n--preset %s --set %s\n%s", seed, err, g.Level().Rooms(), wild.Preset, strings.Join(wild.Sets, " --set "), wild.Text)
		}
		return nil
	}) {
		if err != nil {
			t.Error(err)
		}
	}
}

// A random run is steered after the fact: from one of its states, by places that it has passed, to a goal where it ends.
func TestNoSteeredRunIsCalledImpossible(t *testing.T) {
	for _, err := range testkit.Each(*firstSeed, 4**worlds, func(seed int64) error {
		g, wild := wildWorld(seed)
		if seed%2 == 0 {
			g = newGame(wild.Text, wild.Params)
		}
		r := rand.New(rand.NewSource(seed))
		run := longestRun(g, r)
		if len(run) < 8 {
			return nil
		}
		lv, cell := *g.Level(), g.Level().Cell
		speck := func(s *game.State) geom.Rect { return geom.Rect{Max: cell.Scale(0.125)}.Add(s.Body.Bounds().Center()) }
		lv.Things = slices.Clone(lv.Things)
		testkit.Must(0, lv.Place(speck(&run[len(run)-1]), level.Thing{Part: level.Part{Is: level.Goal}}))
		g = testkit.Must(game.New(&lv, wild.Params))
		run = replayed(g, run)
		if len(run) < 4 || run[len(run)-1].Outcome != game.Finished {
			return nil
		}
		first := r.Intn(len(run) / 2)
		opts := solve.Options{Budget: 20_000, From: &run[first]}
		for _, tick := range slices.Sorted(slices.Values([]int{first + 1 + r.Intn(len(run)-first-1), first + 1 + r.Intn(len(run)-first-1)})) {
			if area := speck(&run[tick]); area.Overlaps(lv.Bounds()) {
				opts.Via = append(opts.Via, area)
			}
		}
		cols, rows := lv.Size()
		for range 6 {
			area := lv.CellBox(r.Intn(cols), r.Intn(rows))
			if !slices.ContainsFunc(run[first:], func(s game.State) bool {
				b := s.Body.Bounds()
				return area.Overlaps(geom.Rect{Min: b.Min.Sub(cell), Max: b.Max.Add(cell)})
			}) {
				opts.Avoid = append(opts.Avoid, area)
			}
		}
		if result := solve.Level(g, opts); result.Verdict == solve.Impossible || result.Cause == solve.BadOptions {
			return fmt.Errorf("seed %d: a run of %d ticks keeps to the steering from tick %d, but it is %v", seed, len(run), first, result)
		}
		return nil
	}) {
		if err != nil {
			t.Error(err)
		}
	}
}

// longestRun returns the states of a random run while it is alive, of a few the one that ends furthest from the start.
func longestRun(g *game.Game, r *rand.Rand) (best []game.State) {
	far := func(run []game.State) float64 { return run[len(run)-1].Body.Position().Sub(*g.Level().Start).Len() }
	for range 8 {
		run, in := []game.State{g.Start()}, randomButtons(r)
		for s := g.Start(); len(run) < 200; run = append(run, s) {
			if r.Intn(10) == 0 {
				in = changeButtons(r, in)
			}
			if g.Step(&s, in); s.Outcome != game.Playing {
				break
			}
		}
		if best == nil || far(run) > far(best) {
			best = run
		}
	}
	return best
}

// replayed plays the buttons of a run in another game.
func replayed(g *game.Game, run []game.State) []game.State {
	again := []game.State{g.Start()}
	for s := g.Start(); len(again) < len(run) && s.Outcome == game.Playing; again = append(again, s) {
		g.Step(&s, run[len(again)].Body.Held())
	}
	return again
}
