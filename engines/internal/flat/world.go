package flat

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// World is what bodies collide with, and its clock.
type World struct {
	world *world.World
	at    world.Moment
	rate  int
	// level has its cells, and the springs that a controller needs surfaces for.
	level *level.Level
	game  *Game // whose it is, if any

	shapes map[int32]*shape
	next   int32                   // the number of the next shape
	loose  map[Cell][]world.Handle // what was put in a cell, and could not be a tile

	fitting sync.Mutex
	fitted  *platformer.Params // the last preset, which many bodies are likely to share
	ctl     *platformer.Controller
}

type shape struct {
	box     geom.Rect
	handles []world.Handle
}

// WorldNew returns an empty world that has that many ticks in a second. It has no edges.
func WorldNew(grid *Grid, tickRate int32) (*World, error) {
	cell := geom.V(grid.CellWidth, grid.CellHeight)
	sample, err := level.New(1, 1, cell)
	if err != nil {
		return nil, err
	}
	if err := new(platformer.Default()).Set("tick_rate", int(tickRate)); err != nil {
		return nil, err
	}
	w := &World{level: sample, rate: int(tickRate), shapes: map[int32]*shape{}, loose: map[Cell][]world.Handle{}}
	w.world, err = world.New(world.Config{Cols: int(grid.Cols), Rows: int(grid.Rows), Cell: cell, Origin: geom.V(grid.X, grid.Y), TickRate: w.rate})
	err = cmp.Or(err, sample.SetStart(0, 0), sample.Put(0, 0, level.Thing{Part: level.Part{Is: level.Spring}}))
	sample.Origin = geom.V(grid.X, grid.Y)
	return w, err
}

// fit returns a preset's controller for the world's tiles and tick rate, as a game would have it.
func (w *World) fit(preset *Preset) (*platformer.Controller, error) {
	w.fitting.Lock()
	defer w.fitting.Unlock()
	if w.fitted != preset.params {
		p := *preset.params
		p.TickRate = w.rate
		g, err := game.New(w.level, p)
		if err != nil {
			return nil, err
		}
		w.fitted, w.ctl = preset.params, g.Controller()
	}
	return w.ctl, nil
}

// editing reads a meaning that is to go into the world.
func (w *World) editing(text string) (level.Rule, error) {
	if w.game != nil {
		return level.Rule{}, errors.New("a game's world is its level's, and cannot be edited")
	}
	rule, err := parseMeanings(text)
	for _, t := range rule.Means {
		row := meaning.Of(t.Is)
		plain := row.Form == meaning.Terrain && t.Is != level.Door || row.Bound == meaning.Finish || row.Bound == meaning.Inert || t.Is == level.Empty
		if !plain || t.Until+t.While+t.After != "" || t.Height != 0 || t.Traits != (level.Traits{}) {
			return rule, fmt.Errorf("%.60q needs the rules of a game: put it into a level", text)
		}
	}
	return rule, err
}

// tileOf tags a sensor or water with its meaning, unless it has a tag. A hazard's is always its meaning.
func tileOf(p level.Part) world.Tile {
	t := world.Tile{Kind: world.Kind(meaning.Of(p.Is).Kind), Shape: p.Shape, Tag: p.Tag}
	if p.Is == level.Hazard || t.Tag == "" && (t.Kind == world.Sensor || t.Kind == world.Water) {
		t.Tag = string(p.Is)
	}
	return t
}

// add puts things into a box, as free shapes.
func (w *World) add(things []level.Thing, box geom.Rect, id int) (added []world.Handle, err error) {
	scratch := level.Level{Cell: w.level.Cell}
	for _, t := range things {
		err = cmp.Or(err, scratch.Place(box, t))
	}
	for i := 0; i < len(scratch.Things) && err == nil; i++ {
		t := &scratch.Things[i]
		tile, h := tileOf(t.Part), world.Handle(0)
		h, err = w.world.Add(world.Collider{Kind: tile.Kind, Shape: t.Shape, Tag: tile.Tag, ID: id, Path: t.Path, Blink: t.Blink})
		added = append(added, h)
	}
	if err != nil {
		w.remove(added)
	}
	return added, err
}

func (w *World) remove(handles []world.Handle) {
	for _, h := range handles {
		w.world.Remove(h)
	}
}

// WorldPut replaces what is in some cells with a meaning: the right side of a legend's rule, such as "solid tag=ice",
// "solid shape=ramp(0,1)" or "empty". A cell may lie outside the grid, where it is slower to collide with.
func WorldPut(w *World, meaning string, cells []Cell) error {
	rule, err := w.editing(meaning)
	if err != nil {
		return err
	}
	var tiles []world.Tile
	var others []level.Thing
	all := rule.InCell()
	for _, t := range all {
		if level.IsTile(t) {
			tiles = append(tiles, tileOf(t.Part))
		} else {
			others = append(others, t)
		}
	}
	for _, c := range cells {
		box, free := w.level.CellBox(int(c.Col), int(c.Row)), all
		if w.world.Bounds().Overlaps(geom.Rect{Min: box.Center(), Max: box.Center()}) {
			if err := w.world.SetTile(int(c.Col), int(c.Row), tiles...); err != nil {
				return err
			}
			free = others
		}
		w.remove(w.loose[c])
		delete(w.loose, c)
		added, err := w.add(free, box, 0)
		if err != nil {
			return fmt.Errorf("cell %d,%d: %w", c.Col, c.Row, err)
		}
		if added != nil {
			w.loose[c] = added
		}
	}
	return nil
}

// WorldAdd puts a meaning into a box, off the grid, and returns the number of that thing. They count from 0.
func WorldAdd(w *World, meaning string, x, y, width, height float64) (int32, error) {
	rule, err := w.editing(meaning)
	box, negative := area(x, y, width, height)
	if err = cmp.Or(err, negative); err != nil {
		return 0, err
	}
	added, err := w.add(rule.Means, box, int(w.next)+1)
	if err != nil {
		return 0, err
	}
	w.shapes[w.next] = &shape{box, added}
	w.next++
	return w.next - 1, nil
}

func (w *World) shape(thing int32) (*shape, error) {
	if s := w.shapes[thing]; s != nil {
		return s, nil
	}
	return nil, fmt.Errorf("thing %d was not added to this world, or has been removed", thing)
}

// WorldRemove takes away a thing that was added.
func WorldRemove(w *World, thing int32) error {
	s, err := w.shape(thing)
	if err == nil {
		w.remove(s.handles)
		delete(w.shapes, thing)
	}
	return err
}

// WorldDrive moves a thing during the present tick, to an offset from where it was added. Bodies that are stepped after
// it are carried and pushed.
func WorldDrive(w *World, thing int32, x, y float64) error {
	s, err := w.shape(thing)
	for i := 0; err == nil && i < len(s.handles); i++ {
		err = w.world.Drive(w.at, s.handles[i], geom.V(x, y))
	}
	return err
}

// Thing is where something is now, for drawing it.
type Thing struct {
	X, Y, Width, Height float64
	Present             int32 // 0 while it is taken, broken, open or away
	Shaking             int32 // 1 for a crumble that is about to go
}

func thingAt(r geom.Rect, present, shaking bool) Thing {
	return Thing{r.Min.X, r.Min.Y, r.Size().X, r.Size().Y, bit(present), bit(shaking)}
}

// WorldWhere returns where a thing that was added is now.
func WorldWhere(w *World, thing int32) (Thing, error) {
	s, err := w.shape(thing)
	if err != nil || len(s.handles) == 0 {
		return Thing{}, err
	}
	offset, present := w.world.Offset(w.at, s.handles[0])
	return thingAt(s.box.Add(offset), present, false), nil
}

// WorldAdvance starts the next tick, and returns its number. Call it once before each round of steps.
func WorldAdvance(w *World) int32 {
	w.at.Tick++
	return int32(w.at.Tick) & (1<<31 - 1)
}

// WorldSetTick sets the clock, as for rollback.
func WorldSetTick(w *World, tick int32) error {
	if tick < 0 {
		return fmt.Errorf("tick %d is before the start", tick)
	}
	w.at.Tick = int(tick)
	return nil
}

// WorldFollow gives a game's world the tick, the doors and the switches of a state. It takes the place of advancing it.
func WorldFollow(w *World, state *State) error {
	if w.game == nil || w.level != state.game.game.Level() {
		return errors.New("the state is not of this world's level")
	}
	w.at = state.state.Moment
	return nil
}

// Hit is where a ray met something.
type Hit struct {
	X, Y             float64 // the end of the ray, if it met nothing
	NormalX, NormalY float64
	Found            int32
	Thing            int32 // its number, or -1 for a tile
}

// WorldRay finds the first solid on the line between two points, or one-way platform from above.
func WorldRay(w *World, fromX, fromY, toX, toY float64) Hit {
	hit, ok := w.world.Ray(w.at, geom.V(fromX, fromY), geom.V(toX, toY), world.Filter{})
	if !ok {
		return Hit{X: toX, Y: toY, Thing: -1}
	}
	return Hit{hit.Point.X, hit.Point.Y, hit.Normal.X, hit.Normal.Y, 1, int32(hit.ID - 1)}
}
