package game

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// The limits of what changes in a level. A level that is beyond one is refused.
const (
	// MaxChanging bounds the things that can go or return: breakables, crumbles, refills, powers, and enemies that roam or can be stomped.
	MaxChanging = collide.MaxBits - MaxLocks
	// MaxLocks bounds the keys that have uses and their doors, together.
	MaxLocks = life.LockBits
	// MaxAwake bounds the enemies that roam at once. To make room, one that the player has left behind goes back to sleep.
	MaxAwake = life.MaxActors
)

const (
	usualSight, usualShot = 8, 8 // in cells, and cells a second
	// chaserWake is how many cells beyond its range a chaser wakes, unless it says.
	chaserWake = 12
)

func (b *builder) addThings() error {
	all := append(slices.Clip(b.level.Things), b.doorCells...)
	b.things.Things, b.things.ByBit = make([]life.Thing, len(all)), slices.Repeat([]int{-1}, 1+life.LockBits)
	for i := range all {
		if err := b.addThing(i, &all[i]); err != nil {
			return fmt.Errorf("the %.40s at %s: %w", all[i].Is, b.level.CellName(b.level.CellAt(all[i].Bounds().Min)), err)
		}
	}
	if len(b.things.ByBit) > 1+collide.MaxBits {
		return fmt.Errorf("%d things can go or return; the limit is %d", len(b.things.ByBit)-1-life.LockBits, MaxChanging)
	}
	return cmp.Or(b.numberLocks(all), b.pairTeleporters(all), b.checkAwake())
}

func (b *builder) addThing(i int, t *level.Thing) error {
	tile, err := b.tile(t.Part)
	if err != nil {
		return err
	}
	c := world.Collider{Kind: tile.Kind, Shape: t.Shape, Gate: tile.Gate, Tag: tile.Tag, ID: i + 1, Path: t.Path, Blink: t.Blink}
	if t.After != "" {
		c.Path.Switch = b.switchFor(t)
	}
	if t.After != "" && c.Path.Switch == 0 || t.Traits.Roams() {
		c.Path = world.Path{}
	}
	if t.While != "" {
		c.While = b.triggerFor(t.Is, "needs", t.While).gate
		if c.While == 0 {
			return nil // it is never there
		}
	}
	own := &b.things.Things[i]
	changes, err := b.describe(own, t, &c)
	if err != nil || own.Does == life.Bonus && own.Bonus >= MaxBonuses {
		return err
	}
	solid, isSkin := b.solidUnder(t)
	if isSkin {
		c.Shape = solid
	}
	if own.Collider, err = b.add(c, isSkin); err != nil {
		return err
	}
	if changes || b.things.Free && len(b.own.Scripts) > 0 && own.Does != life.Door && own.Uses == 0 && len(b.things.Things) <= MaxChanging {
		b.things.Living, own.Bit, b.things.ByBit = true, len(b.things.ByBit), append(b.things.ByBit, i)
	}
	if own.Back == 0 || own.Does != life.Opener { // a timed switch stays, and has its bit only to name its timer
		own.Collider.Bit = own.Bit
	}
	switch own.Does {
	case life.Hidden:
		c.Kind = world.Solid
		shown, err := b.add(c, false)
		if err != nil {
			return err
		}
		shown.Bit, shown.Appears = own.Bit, true
	case life.Door:
		c.Kind, c.Tag = world.Sensor, ""
		b.latches[i], err = b.add(c, true)
	}
	return err
}

// add puts a collider into the world. One that is a skin meets whatever only touches its shape.
func (b *builder) add(c world.Collider, skin bool) (*collide.Collider, error) {
	handle, err := b.world.Add(c)
	added := collide.Of(b.world).Shape(int(handle))
	if err == nil && skin {
		added.Swell()
	}
	return added, err
}

// describe fills in what a thing does, and reports whether it needs a bit of the overlay.
func (b *builder) describe(own *life.Thing, t *level.Thing, c *world.Collider) (changes bool, err error) {
	traits := &t.Traits
	ticks := func(seconds float64) int {
		n := math.Round(seconds * float64(b.params.TickRate))
		if !(n >= 0 && n < life.MaxTicks) {
			err = fmt.Errorf("%g seconds is out of range; the limit is %d", seconds, life.MaxTicks/b.params.TickRate)
		}
		return max(int(n), int(math.Ceil(min(seconds, 1))))
	}
	own.Delay, own.Back, own.Shoot = ticks(traits.Delay), ticks(cmp.Or(traits.Back, traits.For)), ticks(traits.Shoot)
	b.things.Living = b.things.Living || *traits != level.Traits{} || t.While != ""
	switch t.Is {
	case level.Goal:
		own.Does, own.Grounded = life.Goal, traits.Grounded
	case level.Checkpoint:
		own.Does = life.Checkpoint
	case level.Bonus:
		own.Does, own.Bonus = life.Bonus, b.bonuses
		b.bonuses++
		if own.Bonus == MaxBonuses {
			b.warnf("bonuses after the first %d are left out", MaxBonuses)
		}
	case level.Key, level.Switch, level.Power:
		return b.describeOpener(own, t, c), err
	case level.Door:
		if lock := b.triggers[t.Until]; lock.counted {
			own.Does, own.Gate, c.Gate = life.Door, lock.bit(), 0
		}
	case level.Breakable:
		own.Does, own.ByHead, own.ByDash, changes = life.Breakable, traits.ByHead || !traits.ByDash, traits.ByDash, true
	case level.Crumble:
		own.Does, changes = life.Crumble, true
	case level.Hidden:
		own.Does, changes = life.Hidden, true
	case level.Refill:
		own.Does, changes = life.Refill, true
	case level.Teleporter:
		own.Does, c.Tag, b.things.Living = life.Teleporter, collide.CarrierTag, true
	case level.Enemy:
		b.describeEnemy(own, t)
		changes = own.Roams || own.Stomp > 0
	}
	return changes, err
}

func (b *builder) describeOpener(own *life.Thing, t *level.Thing, c *world.Collider) (changes bool) {
	works := b.triggers[nameOf(t)]
	own.Does, own.Gate, own.Hit, own.IsKey, own.Toggle = life.Opener, works.bit(), works.hit, t.Is == level.Key, t.Traits.Toggle
	switch {
	case t.Is == level.Power:
		own.Power = b.powerOf(t, works)
		return true
	case own.IsKey && works.counted:
		own.Uses = cmp.Or(min(t.Traits.Uses, MaxLocks), MaxLocks+1) // one with no uses is never spent
	case own.Back > 0:
		b.things.Timed |= own.Gate
	case !own.Toggle:
		c.Gate = works.gate
		return false
	}
	b.things.Fickle |= own.Gate
	return own.Back > 0
}

func (b *builder) describeEnemy(own *life.Thing, t *level.Thing) {
	traits, cell, rate := &t.Traits, b.level.Cell.Y, float64(b.params.TickRate)
	cells := func(n float64) fix.Num { return fix.From(n * cell).Clamp(fix.Max / 4) }
	own.Does, own.Stomp, own.Roams, own.Walks, own.Chase = life.Enemy, cells(traits.Stomp), traits.Roams(), traits.Walk != "", cells(traits.Chase)
	own.Sight, own.Shot = cells(cmp.Or(traits.Sight, usualSight)), max(cells(cmp.Or(traits.Shot, usualShot)/rate), 1)
	own.Way, own.Speed, own.Wake = 1, fix.From(cmp.Or(t.Path.Speed, level.UsualSpeed*cell)/rate), cells(traits.Wake)
	if traits.Walk == level.Left {
		own.Way = -1
	}
	if len(t.Path.Stops) > 0 {
		own.Speed = 0
	}
	switch {
	case own.Wake > 0:
	case own.Walks && b.level.Rooms() != nil:
		own.Wake = fix.VecFrom(b.level.RoomBox(b.level.RoomNear(b.level.CellAt(t.Bounds().Center()))).Size()).Span()
	case own.Walks:
		own.Wake = 2 * b.things.Bounds.Size().Span()
		b.sleepless++
	default:
		own.Wake = cells(traits.Chase + chaserWake)
	}
}

// settleFlyers tells which chasers hang in the air, once all floors are there.
func (b *builder) settleFlyers() error {
	scene := collide.Scene{World: collide.Of(b.world), Moment: new(collide.Moment)}
	for i := range b.things.Things {
		if t := &b.things.Things[i]; t.Roams && !t.Walks && t.Collider != nil {
			t.Flies = scene.Cast(t.Collider.Box, fix.Y, scene.World.Grid.CellSize().Y/2).Piece == nil && !scene.Overlaps(t.Collider.Box, collide.Solids)
		}
	}
	return nil
}

func (b *builder) checkAwake() error {
	if b.sleepless > MaxAwake {
		return fmt.Errorf("%d enemies walk and never sleep, but the limit is %d awake at once; give them wake=", b.sleepless, MaxAwake)
	}
	return nil
}

// groups sorts things into sets that touch along a side and are alike.
func (b *builder) groups(does life.Does, alike func(i, j int) bool) (groups [][]int, err error) {
	const most = 4096
	var left []int
	for i := range b.things.Things {
		if t := &b.things.Things[i]; t.Does == does && t.Collider != nil {
			left = append(left, i)
		}
	}
	if len(left) > most {
		return nil, errors.New("the level has more than 4096 cells of teleporters, or of doors that spend keys")
	}
	for len(left) > 0 {
		group := []int{left[0]}
		left = left[1:]
		for n := 0; n < len(group); n++ {
			box := b.things.Things[group[n]].Collider.Box.Grow(collide.Seam)
			left = slices.DeleteFunc(left, func(i int) bool {
				other := b.things.Things[i].Collider.Box
				shared := fix.Vec{X: min(box.Max.X, other.Max.X) - max(box.Min.X, other.Min.X), Y: min(box.Max.Y, other.Max.Y) - max(box.Min.Y, other.Min.Y)}
				joins := box.Overlaps(other) && shared.Span() > 2*collide.Seam && alike(group[n], i)
				if joins {
					group = append(group, i)
				}
				return joins
			})
		}
		groups = append(groups, group)
	}
	return groups, nil
}

// numberLocks gives the first bits to the keys that have uses, and to their doors.
func (b *builder) numberLocks(all []level.Thing) error {
	l := b.things
	locks, err := b.groups(life.Door, func(i, j int) bool { return all[i].Until == all[j].Until && all[i].Tag == all[j].Tag })
	for i := range l.Things {
		if l.Things[i].Uses > 0 && l.Things[i].Collider != nil {
			locks = append(locks, []int{i})
		}
	}
	if len(locks) > MaxLocks {
		return fmt.Errorf("keys with uses and their doors come to %d; the limit is %d", len(locks), MaxLocks)
	}
	for n, group := range locks {
		l.Locks, l.ByBit[n+1] = append(l.Locks, group[0]), group[0]
		for _, i := range group {
			l.Things[i].Bit, l.Things[i].Collider.Bit = n+1, n+1
			if latch := b.latches[i]; latch != nil {
				latch.Bit = n + 1
			}
		}
	}
	return err
}

// pairTeleporters says where each teleporter leads.
func (b *builder) pairTeleporters(all []level.Thing) error {
	l := b.things
	pads, err := b.groups(life.Teleporter, func(i, j int) bool { return all[i].Name == all[j].Name && all[i].Traits.To == all[j].Traits.To })
	named := map[string][]int{}
	for n, group := range pads {
		area := all[group[0]].Bounds()
		for _, i := range group {
			l.Things[i].Pad, area = n, area.Union(all[i].Bounds())
		}
		l.Pads, named[all[group[0]].Name] = append(l.Pads, life.Pad{Thing: group[0], Feet: fix.VecFrom(area.Feet()), To: -1}), append(named[all[group[0]].Name], n)
	}
	for n := range l.Pads {
		t := &all[l.Pads[n].Thing]
		name := cmp.Or(t.Traits.To, t.Name)
		ends := slices.DeleteFunc(slices.Clone(named[name]), func(other int) bool { return other == n })
		place := b.level.CellName(b.level.CellAt(t.Bounds().Center()))
		switch isEnd := slices.ContainsFunc(pads, func(g []int) bool { return all[g[0]].Traits.To == t.Name && t.Name != "" }); {
		case len(ends) > 1:
			return fmt.Errorf("the teleporter at %s could lead to any of %d called %q; give each pair a name of its own, or use to=", place, len(ends), name)
		case len(ends) == 1:
			l.Pads[n].To = ends[0]
		case t.Traits.To != "" || !isEnd:
			b.warnf("the teleporter at %s leads nowhere: no other is called %q", place, name)
		}
	}
	return err
}
