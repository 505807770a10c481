package classify

import (
	"slices"
	"strings"

	"github.com/loikka/loikka/level"
)

// This file tells what the names in an engine's scene say. The classes of a node are its name with no
// number, and then those of its scene or prefab, its scripts, its groups or tag, and its collision layers.

var (
	// engineWords say how a node is built, and nothing of what it is for.
	engineWords = setOf("collider collision shape polygon body static character rigid animatable trigger node sprite animated " +
		"controller script behaviour behavior movement component handler logic ai base prefab variant clone plane vert hor")
	// sceneWords mean something on what has a collider. In a map they are too often a mere label.
	sceneWords = map[string]level.Meaning{
		"target": level.Goal, "princess": level.Goal, "trophy": level.Goal, "climbing": level.Ladder,
		"pit": level.Hazard, "abyss": level.Hazard, "void": level.Hazard, "dead": level.Hazard, "fire": level.Hazard,
	}
	levelWords      = setOf("level scene stage game")
	changeWords     = setOf("next change changer load loader transition switch switcher complete end")
	changeableWords = setOf("falling disappearing vanishing rotating bounce conveyor")
	eyeWords        = setOf("detect detection detector sight vision range radius aggro")
	// A hitbox deals damage in one game, and takes it in another.
	combatNames = []string{"hitbox", "hurtbox"}
)

func isCombatBox(class string) bool {
	return slices.ContainsFunc(combatNames, func(name string) bool { return strings.Contains(fold(class), name) })
}

// isAnonymous reports whether a class says only how a node is built, as Area2D does.
func isAnonymous(class string) bool {
	return isCombatBox(class) || !slices.ContainsFunc(wordsOf(class), func(w string) bool { return !engineWords[w] && !fillers[w] })
}

// isBareNode reports whether a node has no collider and no name of its own, as most sprites have not.
func (o *Object) isBareNode() bool {
	return o.Point && !slices.ContainsFunc(o.classes(), func(class string) bool { return !isAnonymous(class) || senseOfClass(class).is != "" })
}

// senseOfClass is like senseOf, but leaves what is solid or one-way to the physics.
func senseOfClass(class string) sense {
	words := slices.DeleteFunc(split(class), func(w string) bool { return engineWords[w] || engineWords[strings.TrimSuffix(w, "s")] })
	name := strings.Join(words, " ")
	s := senseOf(name)
	plain := slices.DeleteFunc(wordsOf(name), func(w string) bool { return fillers[w] })
	switch {
	case s.scenery:
	case isCombatBox(class) && s.word == "hurt":
		return sense{}
	case s.is == level.Solid || s.is == level.OneWay:
		s.is = ""
	case s.is != level.Goal && levelWords.anyOf(words) && changeWords.anyOf(words):
		s = sense{is: level.Goal, rank: usual}
	case slices.Contains([]string{"character", "charactercontroller", "maincharacter"}, strings.Join(wordsOf(class), "")):
		s = sense{is: level.Start, rank: loose, word: "character"}
	case s.is == "" && len(plain) == 1 && sceneWords[plain[0]] != "":
		s = sense{is: sceneWords[plain[0]], rank: loose, word: plain[0]}
	}
	return s
}

// mayChange reports whether a script or physics may move a body or take it away. A script that is named for killing only kills.
func mayChange(body Body) bool {
	return body.Free || slices.ContainsFunc(body.Scripts, func(name string) bool {
		s := senseOfClass(name)
		return s.is != level.Hazard || s.rank < firm
	})
}

// hintsAtMore reports whether any word of a node's names is one for what is more than ground.
func hintsAtMore(m *Marks) bool {
	more := []level.Meaning{level.Hazard, level.Enemy, level.Spring, level.Goal, level.Door, level.Breakable, level.Crumble}
	return slices.ContainsFunc(m.classes(), func(class string) bool {
		return slices.ContainsFunc(wordsOf(class), func(word string) bool {
			s := vocabulary[word]
			return s.rank >= usual && slices.Contains(more, s.is) || changeableWords[word]
		})
	})
}

// nodeReadings remembers what the classes of each node say, the surest first.
type nodeReadings map[*Marks][]reading

func (known nodeReadings) of(m *Marks) []reading {
	readings, seen := known[m]
	if seen {
		return readings
	}
	for _, class := range m.Classes[:min(len(m.Classes), MaxClasses)] {
		if s := senseOfClass(class); s.is != "" {
			readings = append(readings, readingOf(s, level.ByClass, class, "by that name"))
		}
	}
	slices.SortStableFunc(readings, func(a, b reading) int { return int(min(b.rank, usual) - min(a.rank, usual)) })
	known[m] = readings
	return readings
}

func (known nodeReadings) says(m *Marks, is level.Meaning) bool {
	return slices.ContainsFunc(known.of(m), func(r reading) bool { return r.is == is })
}

// isFolder reports whether a node is named for the many that it holds, as Enemies is.
func isFolder(m *Marks) bool {
	return slices.ContainsFunc(split(m.Name), func(word string) bool { return singular(word) != word })
}

// nodes returns an item's node and the nearest of those that it is in.
func (it *item) nodes() (nodes []*Marks) {
	const most = 4
	m := &it.layer.Marks
	if it.object != nil {
		m = it.object.Parent
	}
	for ; m != nil && len(nodes) < most; m = m.Parent {
		nodes = append(nodes, m)
	}
	return nodes
}

func (it *item) isIn(node *Marks) bool {
	for m := it.marks; m != nil; m = m.Parent {
		if m == node {
			return true
		}
	}
	return false
}
