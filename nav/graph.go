// Package nav moves NPCs through a world by pressing the buttons of a real
// [platformer.Controller].
//
// A [Graph] holds the places where a character can stay, and the moves between
// them that the controller has been seen to complete. Nothing is placed by hand.
// A [Field] holds the way to one target from everywhere, so a crowd shares it.
// An [Agent] turns a field into buttons, tick by tick. It rehearses every move on
// a copy of its real state, and commits only to one that ends safely at rest.
//
//	field.Chase(at, &hero)
//	field.Work(2000)
//	ctl.Step(w, at, &goblin, agent.Steer(field, at, &goblin))
//
// Budgets count work and not time, so a run gives the same bits on every platform.
package nav

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

const maxEffort = 100

// Options are the choices for a graph. The zero Options suit a level of package game.
type Options struct {
	// At says which gates are open and which switches are hit. Its tick does not matter.
	At world.Moment
	// Hazards are the tags of the sensors that kill; nil means "hazard".
	Hazards []string
	// Bounds is the area to plan in. To fall out of its bottom is death. The zero
	// Rect means the world's grid or, if it has none, the box around its shapes.
	Bounds geom.Rect
	// Effort multiplies the search for moves, and so the time to build and
	// repair. More finds more of the tightest jumps. It is from 1 to 100; 0 means 1.
	Effort int
	// With Paced, [New] and the calls that repair the graph only note what is to be done, and
	// return at once. [Graph.Work] then does it, a little on each tick.
	Paced bool
	// UseThings says that the character uses the teleporters, refills and crumbling floors of
	// a level of package game, as the player does. That holds if Game.Step moves it.
	// Otherwise it keeps out of teleporters, and the rest does nothing to it.
	UseThings bool
}

// Graph is the ways through one world for one controller.
//
// Any number of fields may read it at once. [Graph.SetTile], [Graph.Repair], [Graph.Update], [Graph.UpdateThings],
// [Graph.Work] and [Graph.Learn] change it, and must be called while nothing else uses it.
type Graph struct{ *graph }

// graph is apart from Graph so that a paused task does not keep that from being collected.
type graph struct {
	world   *world.World
	ctl     *platformer.Controller
	tu      *move.Tuning
	things  *life.Level // nil unless the character uses some
	hazards []string
	effort  int
	paced   bool
	estimates
	grid

	// What the graph is built from.
	moment     collide.Moment
	worlds     [layers]*collide.World
	overlays   [layers]collide.Overlay
	overlaid   bool // those may differ from the world's own
	movers     []*mover
	driven     []*collide.Collider
	threats    []threat
	unsure     []fix.Box // see collide.World.Unsure
	gatedTiles []gatedTile

	nodes  []node   // nodes[0] is none
	births []uint32 // of each node; see nodeRef
	born   uint32
	live   int
	free   []nodeID
	cells  []nodeID // the first node of each cell of the grid
	blocks []block
	reach  cellRect // its right and bottom are the furthest that a cluster has read from its first node
	latest *change

	repairState
}

// repairState is what only building and repairing use.
type repairState struct {
	todo          worklist
	credit, spent int // the work that is left of this tick's, and all that has been done

	surveyor, walker, jumper *builder
	walking, jumping         *task // of the last two, on the first item of their lists
	helpers                  sync.Pool

	// Since changes were last spread.
	changed  cellSet   // the cells whose content, nodes or walks have changed
	swept    []fix.Box // the ground of the movers that have
	relinked cellRect
	removed  []nodeID
	clusters []*cluster // scratch
}

// layer is a version of the world.
type layer uint8

const (
	static  layer = iota // lacks all that comes and goes; places are found in it
	planned              // lacks only such hazards; moves are found in it
	actual               // agents rehearse in it
	layers
)

// New builds the graph of w for c, by running c's step on every core. c should be scaled to w's tiles.
// The time and the memory grow with the length of the world's floors.
func New(w *world.World, c *platformer.Controller, opts Options) (*Graph, error) {
	g, err := newGraph(w, c, opts)
	if err != nil {
		return nil, err
	}
	g.replaceMovers()
	g.edit([]fix.Box{g.boxOf(g.allCells())})
	return g, nil
}

// newGraph returns a graph with no nodes.
func newGraph(w *world.World, c *platformer.Controller, opts Options) (*Graph, error) {
	switch {
	case w == nil || c == nil:
		return nil, errors.New("nav: a graph needs a world and a controller")
	case opts.Effort < 0 || opts.Effort > maxEffort:
		return nil, fmt.Errorf("nav: an effort of %d is out of range; use 1 to %d", opts.Effort, maxEffort)
	}
	g := &graph{
		world: w, ctl: c, tu: move.TuningOf(c), hazards: slices.Clone(opts.Hazards), effort: max(opts.Effort, 1), paced: opts.Paced,
		nodes: make([]node, 1), births: []uint32{unborn}, latest: new(change),
	}
	if opts.Hazards == nil {
		g.hazards = []string{"hazard"}
	}
	whole := collide.Of(w)
	if opts.UseThings {
		g.things = thingsOf(whole)
	}
	g.overlaid = g.things != nil
	g.overlays = [layers]collide.Overlay{whole.Overlay(), whole.Overlay(), whole.Overlay()}
	if whole.Unsure != nil {
		g.unsure = whole.Unsure()
	}
	var err error
	g.grid, err = newGrid(whole, opts.Bounds, fix.From(c.Params().Tile), g.tu)
	if err != nil {
		return nil, fmt.Errorf("nav: %w", err)
	}
	g.estimates = measure(c, g.cell, g.effort)
	g.cells, g.blocks = make([]nodeID, g.cols*g.rows), make([]block, g.blockIndex(g.cols-1, g.rows-1)+1)
	g.setMoment(collide.Moment(opts.At))

	handle := &Graph{g}
	quit := quitWith(handle)
	g.changed, g.relinked = g.newCellSet(), g.noCells()
	g.surveyor, g.walker, g.jumper = newBuilder(g), newBuilder(g), newBuilder(g)
	g.walking = newTask(g.walker.sim, quit, func() { g.walker.findWalks(g.todo.walks[0].id) })
	g.jumping = newTask(g.jumper.sim, quit, g.jumper.findJumps)
	return handle, nil
}

func (g *graph) isHazard(c *collide.Collider) bool {
	return c.Kind == collide.Sensor && g.avoids(c.ID, c.Tag)
}

// avoids reports whether a sensor kills, or takes the body where the graph cannot follow: an edge that wraps, or a teleporter that it does not use.
func (g *graph) avoids(id int, tag string) bool {
	return slices.Contains(g.hazards, tag) || tag == collide.CarrierTag && (g.things == nil || id <= 0)
}
