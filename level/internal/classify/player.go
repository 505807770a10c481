package classify

import (
	"cmp"
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// This file finds the player of a scene, and makes one thing of all the colliders of a character.

// findPlayer sets the start, and the layers that the player meets.
func (p *physics) findPlayer() {
	var best, rivals int
	var found reading
	for _, it := range p.items {
		r, score := p.asPlayer(it)
		switch {
		case score > best:
			p.start, found, best, rivals = it, r, score, 0
		case score == best && score > 0 && it.object.Parent != p.start.object.Parent && !it.box().Overlaps(p.start.box()):
			rivals++
		}
	}
	if p.start == nil {
		return
	}
	p.start.reading = found
	if rivals > 0 {
		p.doubt("the scene has several starts; the first is used, %v", p.start)
	}
	for m := p.start.object.Parent; m != nil; m = m.Parent {
		p.around[m] = true
	}
	body := p.start.body()
	if body.Is == "" || body.Is == level.Zone && !body.Free {
		return // it only marks a place
	}
	p.playerNode = p.start.object.Parent
	for _, m := range p.start.nodes() {
		if p.says(m, level.Start) && !isFolder(m) {
			p.playerNode = m
		}
	}
	p.playerBody = body
	parts := slices.DeleteFunc(slices.Clone(p.items), func(it *item) bool { return it.object == nil || !it.isIn(p.playerNode) })
	for _, part := range p.join(p.start, parts) {
		p.playerBody.Layers |= part.body().Layers
		p.playerBody.Mask |= part.body().Mask
	}
	p.player = p.start.box().Size()
}

// asPlayer returns how good a player an item would be, or 0. A body beats a marker.
func (p *physics) asPlayer(it *item) (r reading, score int) {
	const ruled, freeBody, freeSensor, named, followed, marker, perHint = 1000, 400, 300, 200, 150, 100, 10
	body := it.body()
	switch {
	case it.object == nil:
		return r, 0
	case it.own.rank == given && it.own.has(level.Start):
		r, score = it.own, ruled
	case it.own.rank == given || body.Off:
		return r, 0
	case it.layer.rank == given && it.layer.has(level.Start):
		r, score = it.layer.reading, ruled/2
	case it.layer.rank == given && !it.layer.onlySolid():
		return r, 0
	default:
		r, score = p.startByName(it)
		score *= perHint
	}
	plain := r.label == "" && (r.rank >= usual || !it.blocks() && r.word != "character")
	switch {
	case score == 0 && body.Free && body.Followed:
		class := it.marks.classes()[0]
		return readingOf(sense{is: level.Start, rank: usual}, level.ByClass, class, "it carries the camera"), followed
	case score == 0:
		return r, 0
	case body.Free && plain && it.blocks():
		return r, score + freeBody
	case body.Free && plain:
		return r, score + freeSensor
	case body.Free:
		return r, score + named
	case r.rank == given || plain && (!it.blocks() || r.word == "player" || r.word == "hero"):
		return r, score + marker
	}
	return r, 0
}

// startByName returns the first name that calls an item the start, and how much speaks for it.
func (p *physics) startByName(it *item) (found reading, hints int) {
	for depth, m := range it.nodes() {
		readings := p.of(m)
		if depth > 0 && (it.object.Point || hints > 0) || len(readings) > 0 && readings[0].is != level.Start && readings[0].rank >= usual {
			break
		}
		for _, r := range readings {
			if r.is != level.Start {
				continue
			}
			if hints == 0 {
				found = it.inherit(r, depth)
			}
			hints += int(min(r.rank, usual))
			if depth > 0 {
				return found, 1
			}
		}
	}
	return found, min(hints, 9)
}

// join makes an item's box hold those of its parts that are of its sort and touch it, and returns those.
func (p *physics) join(whole *item, parts []*item) (joined []*item) {
	box, reach := whole.box(), p.Cell.Scale(1.0/8)
	for _, it := range parts {
		near := geom.Rect{Min: box.Min.Sub(reach), Max: box.Max.Add(reach)}
		alike := it.blocks() && whole.blocks() || it.body().Is == whole.body().Is && it.object.Parent == whole.object.Parent
		if alike && !it.body().Off && it.box().Overlaps(near) {
			box, joined = box.Union(it.box()), append(joined, it)
		}
	}
	whole.object.Transform, whole.object.Shape = FromBox(box), world.Shape{}
	return joined
}

// joinParts leaves one item of each enemy, and of each other thing that is counted.
func (p *physics) joinParts() {
	var owners []*Marks
	parts := map[*Marks][]*item{}
	for _, it := range p.items {
		if it.object == nil || it.object.Point || it == p.start || it.means == nil || meaning.Of(it.is).Form != meaning.Counted {
			continue
		}
		owner := it.object.Parent
		if it.is == level.Enemy {
			owner = cmp.Or(p.enemyOf(it), owner)
		}
		if parts[owner] == nil {
			owners = append(owners, owner)
		}
		parts[owner] = append(parts[owner], it)
	}
	for _, owner := range owners {
		if all := parts[owner]; len(all) > 1 && meaning.Of(all[0].is).Bound != meaning.Fleeting {
			p.keepMainPart(all)
		}
	}
}

func (p *physics) keepMainPart(parts []*item) {
	main := slices.MaxFunc(parts, func(a, b *item) int {
		return cmp.Or(cmp.Compare(p.solidness(a), p.solidness(b)), cmp.Compare(b.box().Size().Len(), a.box().Size().Len()))
	})
	p.join(main, parts)
	for _, it := range parts {
		if it != main && (main.is == level.Enemy && (!it.blocks() || p.solidness(it) < 0) || it.box().Overlaps(main.box())) {
			larger := it.box().Size().Len() > 1.5*main.box().Size().Len()
			p.doubtIf(main, main.is == level.Enemy && larger && p.solidness(it) >= 0, "taken to be as large as one of their colliders, and another is larger")
			it.drop("it is a part of another " + string(main.is))
		}
	}
}

// solidness ranks the colliders of an enemy: its body, then its own sensor, then what is named for the harm that it does. Its eyes and feet come last.
func (p *physics) solidness(it *item) int {
	switch size := it.box().Size(); {
	case size.Y < size.X/4 || eyeWords.anyOf(split(it.marks.name())):
		return -1
	case it.blocks():
		return 3
	case it.object.Parent == p.enemyOf(it):
		return 2
	case isCombatBox(it.marks.name()) || p.says(it.object.Parent, level.Hazard):
		return 1
	}
	return 0
}

// enemyOf returns the outermost node that is the enemy of which an item is a part, or nil.
func (p *physics) enemyOf(it *item) (owner *Marks) {
	for _, m := range it.nodes() {
		if readings := p.of(m); p.enemies[m] || len(readings) > 0 && readings[0].is == level.Enemy && !isFolder(m) && !p.around[m] {
			owner = m
		}
	}
	return owner
}

// isAmongEnemies reports whether a node has no meaning of its own, and is right in a folder of enemies.
func (p *physics) isAmongEnemies(node *Marks) bool {
	folder := node.Parent
	return folder != nil && len(p.of(node)) == 0 && !isFolder(node) && isFolder(folder) && p.says(folder, level.Enemy) && !p.around[folder]
}

// isPart reports whether an object that is left out goes with the player, an enemy, or a collider of its own node that blocks.
func (p *physics) isPart(it *item) bool {
	return p.playerNode != nil && it.isIn(p.playerNode) || p.enemyOf(it) != nil || !it.blocks() && p.blockers[it.object.Parent]
}

// holdsStart reports whether an object is all round the player, as a camera's bounds are.
func (p *physics) holdsStart(it *item) bool {
	if p.start == nil || it.object == nil || !it.box().Overlaps(p.start.box()) {
		return false
	}
	w, err := world.New(world.Config{})
	if err == nil {
		_, err = w.Add(world.Collider{Kind: world.Solid, Shape: it.object.Transform.Apply(it.object.Shape)})
	}
	middle := p.start.box().Center()
	return err == nil && len(w.AppendOverlaps(nil, world.Moment{}, geom.Rect{Min: middle, Max: middle.Add(p.Cell.Scale(1.0 / 64))}, world.Filter{})) > 0
}

// fitCell gives a scene that has no tiles a cell of about the player's height, so that a preset is to scale.
func (p *physics) fitCell() {
	if p.player.Y > 0 && !slices.ContainsFunc(p.layers, func(l *layer) bool { return l.Kind == Tiles }) {
		_, exponent := math.Frexp(p.player.Y / p.Cell.Y * math.Sqrt2)
		p.Cell = p.Cell.Scale(math.Ldexp(1, exponent-1))
	}
}
