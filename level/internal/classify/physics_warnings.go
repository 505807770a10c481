package classify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/level"
)

// This file tells a designer where a scene's scripts may make the level other than it is read.

const changeable = "taken as they stand, but a script or physics may move or change them"

// doubtIf notes that a designer should look at an item.
func (p *physics) doubtIf(it *item, doubtful bool, doubt string) {
	const enough = 9
	known := p.doubtful[doubt]
	if !doubtful || len(known) == enough || slices.Contains(known, it.title()) {
		return
	}
	if known == nil {
		p.doubts = append(p.doubts, doubt)
	}
	p.doubtful[doubt] = append(known, it.title())
}

// title names an item and its like as a legend would.
func (it *item) title() string {
	if it.object == nil {
		return "layer " + it.layer.Path
	}
	if it.means != nil && it.by == level.ByClass {
		return "class " + it.match
	}
	class := Short(it.marks.classes()[0])
	if isAnonymous(class) {
		return "class " + class + " in " + it.layer.Name
	}
	return "class " + class
}

func (p *physics) voiceDoubts() {
	const most = 8
	p.keepBest(level.Goal)
	var goal *item
	for _, it := range p.items {
		if it.is == level.Goal && it.object != nil && it.rank < given {
			goal = cmp.Or(goal, it)
			p.doubtIf(it, it.object.Parent != goal.object.Parent, "taken for one more goal, although a second way out may lead back")
		}
		p.doubtIf(it, it.is == level.Enemy && it.rank < given && !it.marks.Has("move"), "taken to walk to and fro, or to hang in the air, whatever their scripts do")
		p.doubtIf(it, it.is == level.Door && it.rank < given, "taken for doors, although only names say what opens them")
		p.doubtIf(it, it.is == level.Solid && p.holdsStart(it), "taken for solid, although the player starts inside them")
		p.doubtIf(it, it.is == level.Goal && it.rank == loose, "taken for the goal, by no sure sign")
	}
	for _, doubt := range p.doubts {
		titles := p.doubtful[doubt]
		if len(titles) > most {
			titles[most] = "and more"
		}
		text := fmt.Sprintf("%s: %s", doubt, strings.Join(titles, ", "))
		p.warnings, p.guesses = append(p.warnings, text), append(p.guesses, text)
	}
}
