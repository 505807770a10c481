package classify

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// This file decides an engine's scene. There the colliders say what blocks the
// player, and names only say what else something is.

type physics struct {
	*builder
	nodeReadings
	start      *item
	playerNode *Marks          // nil if the start is a mere marker
	playerBody Body            // with no Mask, everything blocks
	around     map[*Marks]bool // the nodes that the player is in: they are the level, whatever they are called
	enemies    map[*Marks]bool // the nodes that are enemies by a legend or by their folder
	blockers   map[*Marks]bool // the nodes that have a collider that blocks

	doubts   []string            // in the order in which they came up
	doubtful map[string][]string // the titles of items, by doubt
}

func (b *builder) followPhysics() error {
	p := physics{builder: b, nodeReadings: nodeReadings{}, around: map[*Marks]bool{}, enemies: map[*Marks]bool{}, blockers: map[*Marks]bool{}, doubtful: map[string][]string{}}
	p.findPlayer()
	p.fitCell()
	p.checkLayers()
	for _, it := range b.items {
		if it.object == nil {
			continue
		}
		node := it.object.Parent
		p.enemies[node] = p.enemies[node] || it.own.rank == given && it.own.is == level.Enemy || it.own.rank < given && !it.object.Point && p.isAmongEnemies(node)
		p.blockers[node] = p.blockers[node] || it.blocks() && !it.body().Off
	}
	for _, l := range b.layers {
		l.byShapes = slices.ContainsFunc(l.items, func(it *item) bool { return it.body().Is != "" })
		for _, it := range l.items {
			it.reading = p.weigh(it)
			it.hurts = len(it.means) > 1 && isBlocking(it.is) && slices.ContainsFunc(it.means, func(t level.Thing) bool { return t.Is == level.Hazard && t.Shape == world.Shape{} })
		}
	}
	p.joinParts()
	p.narrowMarks()
	p.voiceDoubts()
	return p.checkGround()
}

func isBlocking(is level.Meaning) bool {
	return is == level.Solid || is == level.OneWay || is == level.FirmOneWay || is == level.Underside
}

func (it *item) body() Body {
	if it.object != nil {
		return it.object.Body
	}
	return it.tile.Body
}

func (it *item) blocks() bool { return isBlocking(it.body().Is) }

func (it *item) box() geom.Rect { return it.object.Transform.Apply(it.object.Shape).Bounds() }

// meets reports whether the collision layers let an item meet the player.
func (p *physics) meets(it *item) bool {
	return p.playerBody.Mask == 0 || it.body().Layers&p.playerBody.Mask != 0 && it.body().Ignores&p.playerBody.Layers == 0
}

// checkLayers warns if the layers may matter, and the scene does not say which of them the player meets.
func (p *physics) checkLayers() {
	fixed := slices.DeleteFunc(slices.Clone(p.items), func(it *item) bool { return !it.blocks() || it.body().Free || it.body().Off || it == p.start })
	if len(fixed) > 0 && !slices.ContainsFunc(fixed, p.meets) {
		p.playerBody = Body{}
		p.doubt("the player meets no collision layer that has ground, so a script must set that; every layer is taken to block")
	} else if p.playerBody.Mask == 0 && slices.ContainsFunc(fixed, func(it *item) bool { return it.body().Layers != fixed[0].body().Layers }) {
		p.doubt("the scene has no player's body to say which collision layers block, so all of them do")
	}
}

// weigh gives an item its meaning.
func (p *physics) weigh(it *item) reading {
	l, body := it.layer, it.body()
	switch {
	case it == p.start:
		return it.reading
	case body.Off && (it.own.rank < given || it.own.by != level.ByName):
		p.doubtIf(it, it.blocks() || it.own.is == level.Goal || it.own.is == level.Start, "left out, as they are switched off until a script says otherwise")
		return reading{why: "it is switched off"}
	case it.object != nil && p.playerNode != nil && it.isIn(p.playerNode):
		return it.unlisted("it is a part of the player")
	case it.own.rank == given && it.object != nil && body.Is == level.Zone && p.blockers[it.object.Parent] && (isBlocking(it.own.is) || needsBody(it.own.is)):
		return reading{why: "it only senses, beside a collider that blocks"}
	case it.own.rank == given && (it.object == nil || it.own.is != level.Start):
		return it.own
	case l.rank == given && (l.is == level.Empty || l.is == level.Omit):
		return l.reading
	case it.object != nil && it.object.Point:
		return p.weighPoint(it)
	}
	stops := it.blocks() && p.meets(it)
	r, inherited := p.byName(it, stops)
	ruled := l.rank == given && l.is != level.Start && (body.Is != "" || !l.byShapes)
	switch {
	case ruled && !l.onlySolid() && (r.means == nil || r.by == level.ByLayer || inherited):
		return l.reading
	case ruled && l.onlySolid() && (r.means == nil || r.by == level.ByLayer) && body.Is != level.OneWay && (it.object == nil || it.blocks()):
		return l.reading
	case r.means != nil && (body.Is != "" || r.by != level.ByLayer):
		p.doubtIf(it, inherited, "taken for "+string(r.is)+" only by the name of what they are in")
		p.doubtIf(it, body.Unread != "" && r.is != level.Bonus && r.is != level.Enemy, "taken as they stand, but "+body.Unread)
		p.doubtIf(it, body.Unread == "" && r.is == level.Hazard && mayChange(body), changeable)
		return withBody(r, body, stops)
	case body.Is == "":
		p.doubtIf(it, r.means != nil, "left out, as they have no collider")
		return reading{why: "it has no collider"}
	case stops:
		p.doubtIf(it, body.Unread != "", "taken as they stand, but "+body.Unread)
		p.doubtIf(it, body.Unread == "" && mayChange(body), changeable)
		p.doubtIf(it, hintsAtMore(it.nodes()[0]), "taken for plain ground, but their names hint at more")
		return it.asItsBody()
	case it.blocks():
		p.doubtIf(it, body.Free, "left out, as only their scripts say what they do")
		return reading{why: "the player does not collide with its layer"}
	}
	p.doubtIf(it, !r.scenery, "left out, as only their scripts say what they do")
	return reading{why: "it only senses"}
}

// unlisted leaves an item out, and out of the notes too if it is a mere node.
func (it *item) unlisted(why string) reading {
	if it.object.Point {
		it.count = 0
	}
	return reading{why: why}
}

// weighPoint reads a node with no collider. It can mark the goal; a script must see to that.
func (p *physics) weighPoint(it *item) reading {
	readings := p.of(it.object.Parent)
	if len(readings) == 0 || readings[0].rank < usual || p.around[it.object.Parent] || isFolder(it.object.Parent) && readings[0].is != level.Hazard {
		return it.unlisted("")
	}
	switch r := readings[0]; {
	case r.is == level.Goal && r.label == "" && r.word != "":
		r.rank = loose
		return r
	case r.is == level.Start:
		far := p.start != nil && it.object.Anchor.Sub(p.start.box().Feet()).Len() > 2*p.Cell.Y
		p.doubtIf(it, far && r.label == "", "left out, but a script may put the player there")
		return reading{why: "there is a surer start"}
	case r.is == level.Enemy || r.is == level.Hazard:
		p.doubtIf(it, p.enemyOf(it) == it.object.Parent || r.is == level.Hazard && r.rank == usual && p.enemyOf(it) == nil, "left out, as they have no collider")
	}
	return reading{why: "it has no collider"}
}

// byName returns what an item is by its properties, its names or those of what it is in.
// It reports whether that is a guess from a folder, or one that overrules a solid.
func (p *physics) byName(it *item, stops bool) (r reading, inherited bool) {
	fits := func(r reading) bool { return r.is != "" && it.canBe(r.sense, stops) }
	if flagged, _ := byProperties(it.marks); fits(flagged) || flagged.is == level.Ladder || flagged.is == level.Water {
		return flagged, false
	}
	if it.object == nil {
		if i := slices.IndexFunc(p.of(it.marks), fits); i >= 0 {
			return it.inherit(p.of(it.marks)[i], -1), false
		}
	} else if owner := p.enemyOf(it); owner != nil && (owner != it.object.Parent || !p.isAmongEnemies(owner)) && (!stops || it.body().Free || len(it.body().Scripts) > 0 || owner == it.object.Parent) {
		return p.asEnemy(it, owner), false
	}
	for depth, m := range it.nodes() {
		if depth > 0 && p.around[m] {
			break
		}
		if i := slices.IndexFunc(p.of(m), fits); i >= 0 && (depth <= 1 || p.of(m)[i].rank >= usual) {
			r = p.of(m)[i]
			if leads := it.marks.get("scene"); leads != nil && r.is == level.Teleporter {
				break
			}
			if depth > 0 && stops && r.is == level.Goal {
				return reading{}, false // a pedestal
			}
			return it.inherit(r, depth), depth > 0 && (stops || isFolder(m) || it.object == nil)
		}
		if own := senseOfClass(m.Name); own.scenery || stops && own.word != "" || eyeWords.anyOf(split(m.Name)) {
			return reading{sense: sense{scenery: own.scenery}}, false
		}
	}
	if leads := it.marks.get("scene"); leads != nil && it.body().Is == level.Zone {
		return it.inherit(readingOf(sense{is: level.Goal, rank: usual}, level.ByClass, it.marks.classes()[0], "it leads to another scene"), 0), false
	}
	return reading{}, false
}

func (p *physics) asEnemy(it *item, owner *Marks) reading {
	if readings := p.of(owner); owner == it.object.Parent && !p.enemies[owner] {
		return it.inherit(readings[0], 0)
	}
	return it.inherit(readingOf(sense{is: level.Enemy, rank: usual}, level.ByClass, Short(owner.Classes[0]), ""), 1)
}

// canBe reports whether a word fits what an item does: a ladder that blocks is a wall, and a door that only senses bars nothing.
func (it *item) canBe(s sense, stops bool) bool {
	switch s.is {
	case level.Start, level.Solid, level.OneWay, level.FirmOneWay, level.Underside:
		return false
	case level.Goal:
		return !stops || s.word != "end" && it.object != nil
	case level.Hazard, level.Spring, level.Enemy:
		return !stops || s.rank >= usual || it.body().Free
	case level.Bonus, level.Key:
		return !stops || s.rank >= usual && it.body().Free
	}
	return stops == needsBody(s.is)
}

// needsBody reports whether a meaning is one of something that blocks, and does more.
func needsBody(is level.Meaning) bool {
	return is == level.Door || is == level.Breakable || is == level.Crumble || is == level.Hidden
}

// inherit returns a reading of the node at some depth above an item, with a mark by which a legend picks the item.
// The depth of a tile's own marks is -1.
func (it *item) inherit(r reading, depth int) reading {
	if depth > 0 {
		r.why = "it is in " + r.match
	}
	switch {
	case depth < 0:
		r.match += " in " + it.layer.Path
	case it.object == nil:
		r.by, r.match, r.why = level.ByLayer, it.layer.Path, strings.Replace(r.why, "that name", "its mark "+r.match, 1)
	case it.object.Has("move"):
		r.by, r.match = level.ByName, it.marks.name()+" in "+it.layer.Path
	case depth > 0:
		r.match = Short(it.marks.classes()[0]) + " in " + it.layer.Path
	}
	return r
}

// narrowMarks names an item by its own class and its place, if the class that gave its meaning is also one of things of another.
func (p *physics) narrowMarks() {
	first, shared := map[string]*item{}, map[string]bool{}
	for _, it := range p.items {
		if it.object == nil || it.object.Point || it.body().Off || it.means == nil && p.isPart(it) {
			continue
		}
		for _, class := range it.marks.classes() {
			other := cmp.Or(first[fold(class)], it)
			first[fold(class)], shared[fold(class)] = other, shared[fold(class)] || other.is != it.is
		}
	}
	for _, it := range p.items {
		if it.object != nil && it.means != nil && it.rank < given && it.by == level.ByClass && shared[fold(it.match)] {
			it.why = strings.Replace(it.why, "that name", "its mark "+it.match, 1)
			it.match = Short(it.marks.classes()[0]) + " in " + it.layer.Path
		}
	}
}

// asItsBody returns the reading of an item that is no more than its collider.
func (it *item) asItsBody() reading {
	is := it.body().Is
	r := readingOf(sense{is: is, rank: usual}, level.ByClass, string(is), "by its collider")
	switch {
	case it.object != nil:
		r.match = Short(it.marks.classes()[0])
	case is != level.Solid:
		return it.inherit(r, -1)
	}
	return it.inherit(r, 0)
}

// withBody adds the collider to a hazard or a spring that blocks. Such a spring throws what lands on it.
func withBody(r reading, body Body, stops bool) reading {
	if !stops || r.is != level.Hazard && r.is != level.Spring {
		return r
	}
	more := thing(r.is)
	if r.is == level.Spring {
		more.Shape = world.Box(geom.R(0, -0.125, 1, 0.25))
	}
	r.is, r.means = body.Is, []level.Thing{thing(body.Is), more}
	return r
}

// checkGround stops at a scene in which nothing blocks, and warns of one in which no tile does.
func (p *physics) checkGround() error {
	ground := func(it *item) bool { return isBlocking(it.is) }
	if !slices.ContainsFunc(p.items, ground) {
		p.warnings = slices.Insert(p.warnings, 0, "nothing in the scene has a collider that blocks the player")
		if err := p.askWhatIsSolid(); err != nil {
			return err
		}
		return errors.New("nothing in the scene blocks the player; if a script builds the level, name a scene that holds it")
	}
	tiles := slices.DeleteFunc(slices.Clone(p.items), func(it *item) bool { return it.object != nil })
	if len(tiles) > 0 && !slices.ContainsFunc(tiles, ground) {
		p.doubt("no tile blocks the player; if a script makes them, add to a legend: %v", tiles[0].layer.rule(level.Solid))
	}
	return nil
}
