package bound

import (
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/move"
)

// Steering is what a route must keep to beyond a game's rules. It is said twice, and the two must
// agree: to the bound as the roles of sensors, and to the search as what [Steering.Pass] and [Steering.Judge] do after a tick.
type Steering struct {
	Via     []Waypoint
	Avoid   []fix.Box
	Without uint64 // gates

	// Either of these, if it is set, stands in for the goals.
	Room  fix.Box // that the feet must get into
	Takes uint64  // a gate
}

// Waypoint is an area that the body must touch, after those before it. To do so opens a gate that the level has no use for.
type Waypoint struct {
	Area fix.Box
	Gate uint64
}

// Passed returns the gates of the first n waypoints.
func (st *Steering) Passed(n int) (gates Locks) {
	for _, w := range st.Via[:n] {
		gates.Gates |= w.Gate
	}
	return gates
}

// Steered returns a level in which only the routes count that keep to some steering.
func (lv Level) Steered(st *Steering) *Level {
	roles, role := map[*collide.Collider]Role{}, lv.Role
	var sensors []*collide.Collider
	add := func(area fix.Box, r Role) {
		c := &collide.Collider{Kind: collide.Sensor, Layer: ^lv.Tuning.Ignore & -^lv.Tuning.Ignore}
		c.SetPieces([]collide.Piece{{Box: area}})
		sensors, roles[c] = append(sensors, c), r
	}
	all := st.Passed(len(st.Via))
	for i, w := range st.Via {
		add(w.Area, Role{Opens: Locks{Gates: w.Gate}, After: st.Passed(i), Passable: true})
	}
	for _, area := range st.Avoid {
		add(area, Role{Deadly: true})
	}
	if room := st.Room; room != (fix.Box{}) {
		// The body touches what is left of the room just when its feet are in the whole.
		inset := min(lv.Tuning.Half-1, room.Size().X/2-1)
		room.Min.X, room.Max = room.Min.X+inset, room.Max.Sub(fix.Vec{X: inset, Y: min(lv.Tuning.Height, room.Size().Y) - 2})
		add(room, Role{Goal: true, After: all})
	}
	if sensors != nil {
		lv.World = lv.World.With(sensors...)
	}
	lv.Things = st.withoutAvoidedPads(lv.Things)
	lv.Steering, lv.Role = st, func(c *collide.Collider) Role {
		if c.ID == 0 && c.Tag == "" {
			return roles[c]
		}
		r := role(c)
		if r.Opens.Gates&st.Without != 0 {
			return Role{Deadly: true}
		}
		if st.hasOwnGoal() {
			r.Goal = r.Opens.Gates&st.Takes != 0
		}
		if (r.Goal || r.Opens.Gates != 0) && st.Avoids(c) {
			return Role{Deadly: true}
		}
		if r.Goal {
			r.After = all
		}
		return r
	}
	return &lv
}

// Avoids reports whether a collider is always within an area to avoid. The bound is generous
// with what a body touches as it dies, so it must be told that such a thing is of no use.
func (st *Steering) Avoids(c *collide.Collider) bool {
	return slices.ContainsFunc(st.Avoid, func(area fix.Box) bool { return area.Union(c.Territory()) == area })
}

// withoutAvoidedPads returns things whose teleporters lead nowhere if they are within an area to avoid.
func (st *Steering) withoutAvoidedPads(things *life.Level) *life.Level {
	if st.Avoid == nil || things.Pads == nil {
		return things
	}
	usable := make([]bool, len(things.Pads))
	for i := range things.Things {
		if t := &things.Things[i]; t.Does == life.Teleporter && t.Collider != nil && !st.Avoids(t.Collider) {
			usable[t.Pad] = true
		}
	}
	fewer := *things
	fewer.Pads = slices.Clone(things.Pads)
	for n := range fewer.Pads {
		if !usable[n] {
			fewer.Pads[n].To = -1
		}
	}
	return &fewer
}

// Without returns a level in which to touch what opens some gates is death.
func (lv Level) Without(gates uint64) *Level {
	role := lv.Role
	lv.Role = func(c *collide.Collider) Role {
		if r := role(c); r.Opens.Gates&gates == 0 {
			return r
		}
		return Role{Deadly: true}
	}
	return &lv
}

func (st *Steering) hasOwnGoal() bool { return st.Takes != 0 || st.Room != fix.Box{} }

// Pass notes the waypoints that a body has come to, and ends a game in which its way there meets an area to avoid.
func (st *Steering) Pass(s *game.State, from, to fix.Box) {
	if slices.ContainsFunc(st.Avoid, from.Union(to).Overlaps) {
		s.Outcome = game.Hurt
	}
	for _, w := range st.Via {
		if s.Moment.Open&w.Gate == 0 && !w.Area.Overlaps(to) {
			return
		}
		s.Moment.Open |= w.Gate
	}
}

// Judge ends a game that has arrived, or has not kept to the steering. taken has the gates of all that it holds or has spent.
func (st *Steering) Judge(s *game.State, taken uint64) {
	if taken&st.Without != 0 {
		s.Outcome = game.Hurt
	}
	arrived := s.Outcome == game.Finished
	if feet := move.Of(&s.Body).Pos; st.hasOwnGoal() {
		arrived = !s.Outcome.Dead() && (taken&st.Takes != 0 || feet.X >= st.Room.Min.X && feet.X < st.Room.Max.X && feet.Y > st.Room.Min.Y && feet.Y <= st.Room.Max.Y)
	}
	if arrived && st.Passed(len(st.Via)).Gates&^taken == 0 {
		s.Outcome = game.Finished
	} else if s.Outcome == game.Finished {
		s.Outcome = game.Hurt
	}
}
