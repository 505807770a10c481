package life

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// runTicks is how far ahead an enemy on level ground looks, so that most ticks need no collision.
const runTicks = 64

// look turns a chaser toward the player if it sees them. It looks a few times a second.
func (t *Tick) look(a *Actor, index int, player fix.Vec) {
	if (t.Moment.Tick+index)%t.glance != 0 {
		return
	}
	e := &t.Things[index]
	box := e.Collider.Box.Add(a.Offset)
	a.Sees = t.sees(box, player, e.Chase)
	if way := int8((player.X - middle(box).X).Sign()); a.Sees && way == -a.Way {
		a.Way, a.Clear = way, 0
	}
}

// stroll moves an actor whose way is clear for a tick.
func (a *Actor) stroll(speed fix.Num) {
	a.Clear--
	a.Offset.X += speed * fix.Num(a.Way)
}

// roam moves an actor for a tick, and reports whether it lives.
func (t *Tick) roam(a *Actor, e *Thing, player fix.Vec) (lives bool) {
	if a.Clear > 0 {
		a.stroll(e.Speed)
		return true
	}
	body := collide.Body{Box: e.Collider.Box.Add(a.Offset), Grounded: a.Fall == 0}
	toPlayer := player.Sub(middle(body.Box))
	if t.World.Moving {
		rider := collide.Rider{MaxSlope: t.rules.MaxSlope, Favor: fix.Num(a.Way)}
		if body.Grounded {
			rider.Hold.Y = 1
		}
		body.Box, _ = t.Scene.Ride(body.Box, &rider)
	}
	switch {
	case !e.Flies:
		lives = t.walk(a, e, &body)
	case a.Sees && toPlayer != fix.Vec{}:
		lives = t.slide(&body, fix.VecFrom(toPlayer.Float().Scale(e.Speed.Float()/toPlayer.Float().Len())))
	default:
		lives = true
	}
	a.Offset = body.Box.Min.Sub(e.Collider.Box.Min)
	return lives && body.Box.Min.Y < t.Bottom && (body.Grounded || !slices.ContainsFunc(t.Pits, body.Box.Overlaps))
}

// wrapActor takes an actor whose feet have passed an edge that wraps to the other side.
func (l *Level) wrapActor(a *Actor, e *Thing) {
	box := e.Collider.Box.Add(a.Offset)
	a.Offset = a.Offset.Add(l.wrapping(fix.Vec{X: middle(box).X, Y: box.Max.Y}))
}

// slide moves an enemy, first out of any solid. It reports false if it has no room.
func (t *Tick) slide(body *collide.Body, by fix.Vec) (room bool) {
	if t.Scene.Slide(body, by, &t.rules) {
		return true
	}
	body.Box, room = t.Scene.Unbury(body.Box, 1, collide.Placed, fix.Max)
	return room
}

// walk moves an enemy under gravity. It turns at walls, and one that patrols at ledges too, unless it is after the player.
func (t *Tick) walk(a *Actor, e *Thing, body *collide.Body) (lives bool) {
	by := fix.Vec{X: e.Speed * fix.Num(a.Way), Y: min(t.gravity*fix.Num(a.Fall), t.fallMost)}
	if a.Sloped {
		floor, _ := t.Scene.Floor(body.Box, collide.Seam, t.rules.MaxSlope)
		body.Grade = floor.Grade()
	}
	if body.Grounded && !e.Walks && !a.Sees && !t.hasFloorAhead(body.Box, by.X) {
		a.Way, by.X = -a.Way, 0
	}
	lives = t.slide(body, by)
	if body.Wall != 0 && !a.Sees {
		a.Way = -body.Wall
	}
	a.Sloped, a.Fall = body.Grade != 0, min(a.Fall, MaxTicks-1)+1
	if body.Grounded {
		a.Fall = 0
		for ticks := uint8(runTicks); ticks > 1 && a.Clear == 0; ticks /= 2 {
			if t.Scene.LevelRun(body.Box, e.Speed*fix.Num(a.Way)*fix.Num(ticks)) {
				a.Clear = ticks
			}
		}
	}
	return lives
}

func (t *Tick) hasFloorAhead(box fix.Box, d fix.Num) bool {
	toe := fix.Box{Min: fix.Vec{X: box.Max.X + d - 1, Y: box.Min.Y}, Max: fix.Vec{X: box.Max.X + d, Y: box.Min.Y + 1}}
	if d < 0 {
		toe = toe.Sub(fix.Vec{X: box.Size().X - 1})
	}
	reach := box.Size().Y + box.Size().X.Mul(t.rules.MaxSlope) + t.rules.Snap
	return t.Scene.Cast(toe, fix.Y, reach).Piece != nil || t.Scene.Overlaps(toe, collide.Solids)
}

// Ground returns boxes that together hold all that an enemy can ever cover, and what that took in ticks.
func (l *Level) Ground(index int) (boxes []fix.Box, ticks int) {
	e := &l.Things[index]
	anywhere := []fix.Box{l.Bounds.Grow(l.Bounds.Size().Span())}
	if e.Chase > 0 || !l.steady {
		return anywhere, 0
	}
	// Nothing that the player does changes its way, so that can be played out.
	t := &Tick{Level: l, Moment: new(collide.Moment)}
	t.Begin()
	a, box, cell := Actor{Bit: uint16(e.Bit), Way: e.Way, Fall: 1}, e.Collider.Box, l.World.Grid.CellSize()
	boxes = []fix.Box{box}
	// It has come full circle once it is where it was at the last power of two.
	for mark, lives := a, true; lives; ticks++ {
		was := e.Collider.Box.Add(a.Offset)
		lives = t.roam(&a, e, fix.Vec{})
		box = e.Collider.Box.Add(a.Offset)
		l.wrapActor(&a, e)
		last := &boxes[len(boxes)-1]
		if both := last.Union(was).Union(box); both.Size().Y <= box.Size().Y || both.Size().X <= box.Size().X+cell.X/2 {
			*last = both
		} else {
			boxes = append(boxes, was.Union(box))
		}
		switch {
		case a == mark:
			return boxes, ticks
		case ticks == 1<<15 || len(boxes) == 256:
			return anywhere, ticks
		case ticks&(ticks-1) == 0:
			mark = a
		}
	}
	return boxes, ticks
}
