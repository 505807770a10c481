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

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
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
}

// Graph is the ways through one world for one controller.
//
// Any number of fields may read it at once. [Graph.SetTile], [Graph.Repair] and
// [Graph.Update] change it, and must be called while nothing else uses it.
type Graph struct {
	world   *world.World
	ctl     *platformer.Controller
	tu      *move.Tuning
	hazards []string
	estimates
	grid

	// What the graph was built from. Places are found in static, which lacks all
	// that comes and goes, and moves in planned, which lacks only such hazards.
	moment          collide.Moment
	static, planned *collide.World
	movers          []*mover
	threats         []threat
	unsure          []fix.Box // see collide.World.Unsure
	gatedTiles      []gatedTile

	nodes    []node // nodes[0] is none
	live     int
	free     []nodeID
	cells    []nodeID     // the first node of each cell of the grid
	blocks   [][]*cluster // the clusters of each block of the grid
	revision int
	builder  *builder
}

// New builds the graph of w for c, by running c's step. c should be scaled to w's tiles.
// The time and the memory grow with the length of the world's floors.
func New(w *world.World, c *platformer.Controller, opts Options) (*Graph, error) {
	switch {
	case w == nil || c == nil:
		return nil, errors.New("nav: a graph needs a world and a controller")
	case opts.Effort < 0 || opts.Effort > maxEffort:
		return nil, fmt.Errorf("nav: an effort of %d is out of range; use 1 to %d", opts.Effort, maxEffort)
	}
	g := &Graph{world: w, ctl: c, tu: move.TuningOf(c), hazards: slices.Clone(opts.Hazards), nodes: make([]node, 1)}
	if opts.Hazards == nil {
		g.hazards = []string{"hazard"}
	}
	g.hazards = append(g.hazards, collide.CarrierTag) // no route leads through a teleporter
	if unsure := collide.Of(w).Unsure; unsure != nil {
		g.unsure = unsure()
	}
	var err error
	g.grid, err = newGrid(collide.Of(w), opts.Bounds, fix.From(c.Params().Tile), g.tu)
	if err != nil {
		return nil, fmt.Errorf("nav: %w", err)
	}
	g.estimates = measure(c, g.cell, max(opts.Effort, 1))
	g.cells, g.blocks = make([]nodeID, g.cols*g.rows), make([][]*cluster, g.blockIndex(g.cols-1, g.rows-1)+1)
	g.builder = newBuilder(g)
	g.setMoment(opts.At)
	g.repair([]fix.Box{g.boxOf(g.allCells())})
	return g, nil
}

func (g *Graph) isHazard(c *collide.Collider) bool {
	return c.Kind == collide.Sensor && slices.Contains(g.hazards, c.Tag)
}
