package classify

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/level"
)

// This file reads the marks of one layer, tile or object, without regard to the others.

// reading is what something is taken for, and why.
type reading struct {
	sense
	means []level.Thing

	// The mark that says so, as a legend would select it, and the reason in words.
	by    level.Selector
	match string
	why   string
	leads bool // it is a goal because it leads to another level
}

func (r *reading) has(is level.Meaning) bool {
	return slices.ContainsFunc(r.means, func(t level.Thing) bool { return t.Is == is })
}

// onlySolid reports whether r says no more than that something is solid.
func (r *reading) onlySolid() bool { return len(r.means) == 1 && r.means[0].Is == level.Solid }

func thing(is level.Meaning) level.Thing { return level.Thing{Part: level.Part{Is: is}} }

func readingOf(s sense, by level.Selector, match, why string) reading {
	r := reading{sense: s, by: by, match: Short(match), why: why}
	if s.is != "" {
		r.means = []level.Thing{thing(s.is)}
	}
	return r
}

// byNames returns what the class says, or else a type property, a tag or the name.
func byNames(m *Marks) reading {
	classes, class := m.classes(), ""
	if len(classes) > 0 {
		class = classes[0]
	}
	r := readingOf(senseOf(class), level.ByClass, class, "by that class")
	generic := !slices.ContainsFunc(wordsOf(class), func(w string) bool { return !fillers[w] && w != "trigger" })
	// A class such as Block says only that there is a body.
	if named := senseOf(m.name()); r.is == level.Solid && named.is != level.Solid && named.rank >= usual && named.label == "" {
		return readingOf(named, level.ByName, m.name(), "by that name")
	}
	if r.is != "" && !generic || r.scenery {
		return r
	}
	r.depth = inPlay // a Cloud may well be a platform
	if p := m.get("type", "kind", "class"); p != nil && generic && senseOf(p.Text).is != "" {
		return readingOf(senseOf(p.Text), level.ByProperty, p.Name+"="+Short(p.Text), "by that property")
	}
	// Beside a class of the game's own, a name counts only if it is a plain word.
	// A weak word at the end of a long name is the name of an event, as in setupAfterBoss.
	if s := senseOf(m.name()); s.is != "" && (s.rank > loose || !strings.Contains(s.label, "-")) && (generic || s.rank >= usual && len(wordsOf(m.name())) == 1) && (r.is == "" || s.rank > loose) {
		return readingOf(s, level.ByName, m.name(), "by that name")
	}
	for _, tag := range classes {
		if s := senseOf(tag); s.is != "" && r.is == "" {
			r = readingOf(s, level.ByClass, tag, "by that tag")
		}
	}
	return r
}

// byMarks reads a tile, an object or a collision shape.
func byMarks(m *Marks) (reading, solidity) {
	r := byNames(m)
	flagged, solid := byProperties(m)
	switch {
	case r.is == "" && flagged.is != "":
		r = flagged
	case flagged.is != "" && (isGround(r.sense) || r.is == level.OneWay && r.rank < firm || r.is == level.Water && flagged.has(level.Hazard)):
		flagged.moves = r.moves
		r = flagged
	case r.is == level.Solid && solid == passable:
		r = reading{}
	case r.is == level.Solid && r.rank >= usual:
		solid = blocks
	}
	return asPassage(m, r), solid
}

// asPassage tells a door that leads into the level or out of it from one that bars the way.
func asPassage(m *Marks, r reading) reading {
	named, to := senseOf(m.name()), cmp.Or(m.get("level", "map", "nextlevel", "nextmap", "scene"), m.only(namesALevel))
	if r.word == "trigger" { // for the others, "to" is as often a place in the level
		to = cmp.Or(to, m.get("to"))
	}
	leads := (r.is == level.Door || r.is == level.Teleporter || r.word == "trigger") && to != nil && to.Text != ""
	switch {
	case r.word == "door" && (fold(m.name()) == "main" || named.is == level.Start && (named.rank > loose || !leads)):
		return readingOf(sense{is: level.Start, rank: usual}, level.ByName, m.name(), "a door of that name is the way in")
	case leads:
		r = readingOf(sense{is: level.Goal, rank: usual}, level.ByProperty, to.Name, "a door or trigger that leads to another level")
		r.leads = true
	case (r.word == "door" || r.is == level.Teleporter) && named.is == level.Goal && m.get("to", "target", "destination") == nil:
		return readingOf(sense{is: level.Goal, rank: loose}, level.ByName, m.name(), "a door of that name is the way out")
	}
	return r
}

// namesALevel reports whether a property says which level something leads to, as TargetMap does.
func namesALevel(p *Property) bool {
	words := slices.DeleteFunc(split(p.Name), func(w string) bool { return w == "name" || w == "id" || w == "file" || w == "path" })
	isFile := slices.Contains([]string{".tmx", ".tmj"}, path.Ext(p.Text))
	return isFile || p.Text != "" && len(words) > 0 && roomWords[words[len(words)-1]] && (len(words) == 1 || wayWords.anyOf(words))
}

// byValueName reads a value of an IntGrid, where the name of a material is that of ground.
func byValueName(t *Tile) reading {
	for _, name := range append([]string{t.name()}, t.classes()...) {
		s, words := senseOf(name), wordsOf(name)
		if s.is == "" && s.depth == inPlay {
			for _, word := range words { // wall_inner, slope45
				if other := vocabulary[word]; s.is == "" && other.is != "" && !fillers[word] {
					s = other
				}
			}
		}
		if s.is == "" && s.depth == inPlay && materials.anyOf(words) {
			s = vocabulary["ground"]
		}
		if s.word == "slope" || s.word == "ramp" {
			return reading{} // its name does not give its shape
		}
		if s.scenery || s.is != "" && s.depth != inPlay || slices.Contains([]string{"air", "empty", "void"}, fold(name)) {
			return reading{sense: sense{depth: behind}}
		}
		if r := readingOf(s, level.ByValue, valueName(t), "by that name"); s.is != "" {
			if s.is == level.Solid && slices.Contains(words, "ice") {
				r.means[0].Tag = "ice"
			}
			return r
		}
	}
	return reading{}
}

func valueName(t *Tile) string { return cmp.Or(t.name(), strconv.Itoa(t.ID)) }

// byLayerMarks reads a layer by its properties, its class or its name, or else by those of its groups.
func byLayerMarks(l *Layer) (r reading, solid solidity) {
	r, solid = byProperties(&l.Marks)
	if r.is != "" {
		r.rank = firm
		r.by, r.match, r.why = level.ByLayer, l.Path, "by its property "+r.match
		return r, solid
	}
	for m, whose := &l.Marks, "its"; m != nil; m, whose = m.Parent, "its group's" {
		for i, name := range append(slices.Clone(m.Classes), m.Name) {
			s, what := senseOf(name), " class"
			if i == len(m.Classes) {
				what = " name"
			}
			switch {
			case s.word == "platform" && !s.moves: // as a layer, the usual name for all the ground
				s.is, s.rank = level.Solid, usual
			case l.Kind != Objects && s.rank == loose && s.is != level.Solid:
				s = sense{}
			}
			if l.Kind == Values && s.depth == inFront { // values are not drawn, so none is in front
				s.depth = inPlay
			}
			if s.is == level.Solid && solid == passable {
				return reading{sense: sense{depth: behind}}, solid
			}
			if s.is != "" || s.depth != inPlay {
				return readingOf(s, level.ByLayer, l.Path, "by "+whose+what), solid
			}
		}
	}
	return r, solid
}
