package life

import (
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// pauseCells is how far beyond its waking range an enemy goes on before it waits for the player.
const pauseCells = 16

// gait is what most ticks need to know of an enemy that roams.
type gait struct {
	middle       fix.Vec // while it sleeps
	speed        fix.Num
	pause, reach fix.Num // from its middle: where the player is too far for it to go on; as far as it gets in a stroll
	plain        bool    // it does nothing but walk
}

func (l *Level) gaitOf(e *Thing) gait {
	c := e.Collider
	return gait{
		middle: middle(c.Box), speed: e.Speed, pause: e.Wake + pauseCells*l.World.Grid.CellSize().Y, reach: c.Box.Size().Span() + e.Speed,
		plain: e.Chase == 0 && e.Shoot == 0 && c.Gate|c.While == 0 && c.Blink.Period == 0,
	}
}

// BoxOf returns where an actor is, and the index of its thing: -1 for one from another level's state.
func (l *Level) BoxOf(a *Actor) (fix.Box, int) {
	index := l.thingAt(a.Bit)
	if index < 0 || !l.Things[index].Roams {
		return fix.Box{}, -1
	}
	return l.Things[index].Collider.Box.Add(a.Offset), index
}

// ActorOf returns which actor is the thing of a bit, or -1.
func (s *State) ActorOf(bit int) int {
	return slices.IndexFunc(s.Actors[:s.ActorCount], func(a Actor) bool { return int(a.Bit) == bit })
}

// Remove takes a thing away, awake or not.
func (s *State) Remove(bit int) {
	s.Overlay.Set(bit, true)
	if i := s.ActorOf(bit); i >= 0 {
		remove(s.Actors[:], &s.ActorCount, i)
	}
	if i := s.TimerOf(bit); i >= 0 {
		remove(s.Timers[:], &s.TimerCount, i)
	}
}

// moveEnemies wakes, moves and fires, and settles each meeting with the body.
func (t *Tick) moveEnemies() {
	s, body, bounce := &t.State, t.Body.Box(), fix.Num(0)
	player, reach := middle(body), t.From.Union(body).Size().Span()
	meet := func(index int, was, now fix.Box) (stomped bool) {
		fell := body.Max.Y-t.From.Max.Y > now.Min.Y-was.Min.Y
		stomped = t.Things[index].Stomp > 0 && fell && !t.WasGrounded && t.From.Max.Y <= middle(was).Y
		if stomped {
			bounce = max(bounce, t.Things[index].Stomp)
			t.Changes = append(t.Changes, Change{Stomped, index, now})
		} else {
			t.wound(index)
		}
		return stomped
	}
	for _, index := range t.Touches {
		if e := &t.Things[index]; e.Stomp > 0 && !s.Overlay.Has(e.Bit) && meet(index, t.boxAt(e, -1), t.boxAt(e, 0)) {
			s.Remove(e.Bit)
		}
	}
	if int(s.ActorCount) < len(t.roamers.posts) {
		t.wake(player)
	}

	for i := 0; i < int(s.ActorCount); i++ {
		a := &s.Actors[i]
		lives := int(a.Bit) < len(t.gaits) && t.gaits[a.Bit].pause > 0
		if lives {
			gait := &t.gaits[a.Bit]
			apart := player.Sub(gait.middle).Sub(a.Offset).Span()
			if apart > gait.pause {
				continue
			}
			// Most only walk on, far from the player.
			if a.Clear > 0 && gait.plain && apart > reach+gait.reach {
				a.stroll(gait.speed)
				continue
			}
			index := t.ByBit[a.Bit]
			e, from := &t.Things[index], a.Offset
			if !e.Collider.Present(t.Moment) {
				continue
			}
			if e.Chase > 0 {
				t.look(a, index, player)
			}
			lives = t.roam(a, e, player)
			box, moved := e.Collider.Box.Add(a.Offset), a.Offset.Sub(from)
			if lives && apart <= reach+gait.reach+moved.Span() && t.runsInto(box, moved) {
				lives = !meet(index, box.Sub(moved), box)
			}
			if lives && e.Shoot > 0 && t.Moment.Tick%e.Shoot == 0 {
				t.aim(index, box, player)
			}
			if a.Clear == 0 {
				t.wrapActor(a, e)
			}
		}
		if !lives {
			remove(s.Actors[:], &s.ActorCount, i)
			i--
		}
	}
	t.moveShots()
	for _, p := range t.shooters.near(player) {
		if e := &t.Things[p.thing]; t.Moment.Tick%e.Shoot == 0 && e.Collider.Present(t.Moment) && t.view.Shows(e.Collider) {
			t.aim(p.thing, t.boxAt(e, 0), player)
		}
	}
	if bounce > 0 {
		t.Body.Bounce(t.TuningOf(s).BounceSpeed(bounce))
	}
}

// runsInto reports whether the body and a box have met on their ways, the box having just moved that far.
func (t *Tick) runsInto(box fix.Box, moved fix.Vec) bool {
	body := t.Body.Box()
	relative := body.Max.Sub(t.From.Max).Sub(moved)
	return collide.Meets(body.Sub(relative), relative, box)
}

func (t *Tick) wound(index int) {
	t.Hurt = true
	if !slices.ContainsFunc(t.Changes, func(c Change) bool { return c.What == Wounded && c.Thing == index }) {
		t.Changes = append(t.Changes, Change{Wounded, index, t.Body.Box()})
	}
}

// boxAt returns where a thing that keeps to a path is, that many ticks from now.
func (t *Tick) boxAt(e *Thing, ticks int) fix.Box {
	return e.Collider.Box.Add(e.Collider.Offset(t.Moment, t.Moment.Tick+ticks))
}

// wake makes actors of the enemies that the player has come near.
func (t *Tick) wake(player fix.Vec) {
	s := &t.State
	for _, p := range t.roamers.near(player) {
		if s.Overlay.Has(p.bit) {
			continue
		}
		e := &t.Things[p.thing]
		if !within(player.Sub(middle(e.Collider.Box)), e.Wake) || s.ActorCount == MaxActors && !t.putToSleep(player) {
			continue
		}
		s.Overlay.Set(e.Bit, true)
		s.Actors[s.ActorCount] = Actor{Bit: uint16(e.Bit), Way: e.Way, Fall: 1}
		s.ActorCount++
	}
}

// putToSleep sends the first actor that the player has left behind back to where it slept, to make room.
func (t *Tick) putToSleep(player fix.Vec) bool {
	s := &t.State
	i := slices.IndexFunc(s.Actors[:s.ActorCount], func(a Actor) bool {
		box, index := t.BoxOf(&a)
		return index >= 0 && !within(player.Sub(middle(box)), t.Things[index].Wake) && !within(player.Sub(middle(box.Sub(a.Offset))), t.Things[index].Wake)
	})
	if i >= 0 {
		s.Overlay.Set(int(s.Actors[i].Bit), false)
		remove(s.Actors[:], &s.ActorCount, i)
	}
	return i >= 0
}

// sees reports whether an enemy has the player within a range, with no solid between.
func (t *Tick) sees(enemy fix.Box, player fix.Vec, reach fix.Num) bool {
	eye := middle(enemy)
	if !within(player.Sub(eye), reach) {
		return false
	}
	if t.Scene.Clear(fix.Box{Min: eye, Max: eye}.Swept(player.Sub(eye)).Grow(1)) {
		return true
	}
	// It looks from its outline, so that one that is built into a solid, as a cannon is, sees out.
	eye = fix.Vec{X: min(max(player.X, enemy.Min.X-1), enemy.Max.X+1), Y: eye.Y}
	return t.Scene.Sweep(fix.Box{Min: eye, Max: eye}, player.Sub(eye), collide.Solids).Collider == nil
}

// aim fires if the enemy sees the player. With every shot in flight, the oldest ends.
func (t *Tick) aim(index int, enemy fix.Box, player fix.Vec) {
	s, e := &t.State, &t.Things[index]
	if !t.sees(enemy, player, e.Sight) {
		return
	}
	shot := Shot{Middle: middle(enemy), Thing: int32(index), Way: 1}
	if player.X < shot.Middle.X {
		shot.Way = -1
	}
	shot.Middle.X += fix.Num(shot.Way) * (enemy.Size().X/2 + t.shotHalf() + 1)
	if t.Scene.Overlaps(t.ShotBox(&shot), collide.Solids) {
		return
	}
	if s.ShotCount == MaxShots {
		remove(s.Shots[:], &s.ShotCount, 0)
	}
	s.Shots[s.ShotCount] = shot
	s.ShotCount++
	t.Changes = append(t.Changes, Change{Fired, index, enemy})
}

func (l *Level) shotHalf() fix.Num { return l.World.Grid.CellSize().Y / 8 }

// ShotBox returns where a shot is.
func (l *Level) ShotBox(s *Shot) fix.Box {
	return fix.Box{Min: s.Middle, Max: s.Middle}.Grow(l.shotHalf())
}

func (t *Tick) moveShots() {
	s := &t.State
	for i := 0; i < int(s.ShotCount); i++ {
		shot := &s.Shots[i]
		ends := shot.Thing < 0 || int(shot.Thing) >= len(t.Things)
		if !ends {
			box, d := t.ShotBox(shot), t.Things[shot.Thing].Shot*fix.Num(shot.Way)
			if !t.Scene.Clear(box.Swept(fix.Vec{X: d})) {
				t.Scene.Pass = collide.Obstacles &^ collide.Solids
				wall := t.Scene.Cast(box, fix.X, d)
				t.Scene.Pass, d, ends = 0, wall.Dist*d.Sign(), wall.Piece != nil || t.Scene.Overlaps(box, collide.Solids)
			}
			shot.Middle.X += d
			if t.runsInto(t.ShotBox(shot), fix.Vec{X: d}) {
				t.wound(int(shot.Thing))
				ends = true
			}
		}
		if ends {
			remove(s.Shots[:], &s.ShotCount, i)
			i--
		}
	}
}
