package nav

import (
	"math"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/pqueue"
)

// guide estimates how far each cell of a window is from where a probe is to get, through cells that are not filled. It only steers.
type guide struct {
	sim      *simulator
	window   cellRect
	distance []int32
	open     pqueue.Queue[int64, int32]
}

const (
	acrossCell, upCell, downCell = 64, 96, 48 // the unit of its distances
	guideReach                   = 64 * acrossCell
	unguided                     = math.MaxInt32
)

// aim fills the window, from some areas and from the nodes that pass a test.
func (u *guide) aim(window cellRect, areas []fix.Box, wanted func(nodeID) bool) {
	g := u.sim.g
	u.window, u.distance = window, u.distance[:0]
	u.open.Clear()
	for row := window.top; row <= window.bottom && u.sim.spend(window.width()/scanWork+1); row++ {
		for col := window.left; col <= window.right; col++ {
			u.distance = append(u.distance, unguided)
			for id := g.cells[row*g.cols+col]; id != none; id = g.nodes[id].next {
				if wanted(id) {
					u.offer(col, row, 0)
				}
			}
		}
	}
	if u.sim.cut {
		return
	}
	for _, k := range g.movers {
		for i := 0; i < len(k.phases) && g.cellsOf(k.swept).overlaps(window) && u.sim.spend(1); i++ {
			for _, id := range k.phases[i] {
				if col, row := g.cellOf(g.nodes[id].feet); wanted(id) {
					u.offer(col, row, 0)
				}
			}
		}
	}
	for _, area := range areas {
		cells := g.cellsOf(area.Swept(fix.Vec{Y: g.tu.Height - 1})) // the head may touch it
		for row := max(cells.top, window.top); row <= min(cells.bottom, window.bottom) && u.sim.spend(window.width()/scanWork+1); row++ {
			for col := max(cells.left, window.left); col <= min(cells.right, window.right); col++ {
				u.offer(col, row, 0)
			}
		}
	}
	u.spread()
}

func (u *guide) index(col, row int) int {
	return (row-u.window.top)*u.window.width() + col - u.window.left
}

func (u *guide) offer(col, row int, distance int32) {
	if i := u.index(col, row); u.window.has(col, row) && distance < u.distance[i] {
		u.distance[i] = distance
		u.open.Push(int64(distance), int32(i))
	}
}

// spread works backwards, so a step to the cell below is a climb.
func (u *guide) spread() {
	for u.open.Len() > 0 && u.sim.spend(2) {
		rank, i := u.open.Pop()
		col, row, d := u.window.left+int(i)%u.window.width(), u.window.top+int(i)/u.window.width(), u.distance[i]
		if int64(d) == rank && d < guideReach && !u.filled(col, row) {
			u.offer(col-1, row, d+acrossCell)
			u.offer(col+1, row, d+acrossCell)
			u.offer(col, row+1, d+upCell)
			u.offer(col, row-1, d+downCell)
		}
	}
}

// filled reports whether a lasting solid or hazard is in each quarter of a cell.
func (u *guide) filled(col, row int) bool {
	g := u.sim.g
	cell := g.boxOf(cellRect{col, row, col, row}).Grow(-min(g.cell.X, g.cell.Y) / 8)
	for _, corner := range [...]fix.Vec{cell.Min, {X: cell.Max.X, Y: cell.Min.Y}, {X: cell.Min.X, Y: cell.Max.Y}, cell.Max} {
		found := false
		u.sim.scene.Overlapping(centreLine(corner, 1), collide.Solids|collide.Sensors, func(c *collide.Collider, _ fix.Vec) {
			found = found || (c.Kind == collide.Solid || g.isHazard(c)) && c.Motion == nil && c.Blink.Period == 0 && !g.crumbles(c)
		})
		if !found {
			return false
		}
	}
	return true
}

// at returns the distance from some feet, or unguided.
func (u *guide) at(feet fix.Vec) int32 {
	g := u.sim.g
	col, row := g.cellOf(feet)
	if !u.window.has(col, row) || u.sim.cut || u.distance[u.index(col, row)] == unguided {
		return unguided
	}
	here := u.distance[u.index(col, row)]
	offset := int32(min(g.perWidth.into((feet.X-g.origin.X-fix.Num(col)*g.cell.X)*acrossCell), acrossCell)) - acrossCell/2
	for _, way := range [...]int32{-1, 1} {
		if next := col + int(way); u.window.has(next, row) && u.distance[u.index(next, row)] < here {
			return here - offset*way
		}
	}
	return here
}
