package classify

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

// This file reads the properties that say what an enemy, a crumble, a power or a teleporter does.

// traitNames lists other names for some options.
var traitNames = map[string][]string{
	"by": {"brokenby", "breakby"}, "back": {"respawn", "respawntime"}, "for": {"duration", "timer"}, "stomp": {"stompable", "bounce"},
	"chase": {"chaserange"}, "shoot": {"fireinterval", "shootinterval"}, "sight": {"sightrange", "viewdistance"},
}

// usualTraits holds what an option is when its property only says yes.
var usualTraits = map[string]string{"stomp": "3", "walk": "left", "chase": "6", "shoot": "1.5", "uses": "1", "back": "2"}

// habits gives the options of the enemies whose names say what they do.
var habits = map[string]string{
	"turret": "shoot=1.5", "cannon": "shoot=1.5", "shooter": "shoot=1.5", "chaser": "chase=6",
	"walker": "walk=left wake=12", "goomba": "walk=left wake=12 stomp=3", "koopa": "walk=left wake=12 stomp=3",
}

var traitsInPixels = []string{"stomp", "wake", "chase", "sight", "shot"}

// powerWords gives what the usual names of powers stand for.
var powerWords = map[string]string{
	"doublejump": "jump.air_jumps=1", "airjump": "jump.air_jumps=1", "dash": "dash.enabled=true", "walljump": "wall.jump=true",
	"climb": "climb.enabled=true", "glide": "glide.enabled=true",
}

var parameterKeys = sync.OnceValue(func() (keys []string) {
	for _, info := range platformer.Describe() {
		if strings.Contains(info.Key, ".") {
			keys = append(keys, info.Key)
		}
	}
	return keys
})

// applyTraits fills in the options of a thing's own meaning. Those that a legend gives win.
func (b *builder) applyTraits(it *item, t *level.Thing) {
	if t.Is == level.Power || t.Is == level.Bonus && it.rank == loose {
		b.applyPower(it, t)
	}
	var fields []string
	for key := range strings.FieldsSeq(meaning.Of(t.Is).Options) {
		if p := it.property(append([]string{key}, traitNames[key]...)...); p != nil && key != "to" {
			if value := b.traitValue(key, p.Text); value != "" {
				fields = append(fields, key+"="+strconv.Quote(value))
			}
		}
	}
	if usual := habits[it.word]; fields == nil && usual != "" && t.Is == level.Enemy {
		fields = []string{usual}
		b.guess("%s %s is taken for: enemy %s", it.by, it.match, usual)
	}
	if fields == nil && (t.Is != level.Crumble || it.rank == given) {
		return
	}
	_, own, _ := strings.Cut(level.Rule{Means: []level.Thing{{Part: level.Part{Is: t.Is}, Traits: t.Traits}}}.String(), string(t.Is))
	if it.rank < given {
		own = ""
	}
	read, err := level.ParseMeanings(fmt.Sprint(t.Is, " ", strings.Join(fields, " "), own))
	if err != nil {
		b.warn("%v: its properties are ignored: %v", it, err)
		return
	}
	t.Traits = read[0].Traits
}

// traitValue returns a property's text as a legend would have it, or nothing if it says no.
func (b *builder) traitValue(key, text string) string {
	n, _ := numbers(text)
	on, known := truth(text)
	switch {
	case len(n) == 1 && n[0] != 0 && slices.Contains(traitsInPixels, key):
		return words.Number(n[0] / b.Cell.Y)
	case len(n) == 1 && (n[0] != 0 || key == "delay") || !known:
		return Short(text)
	case on:
		return cmp.Or(usualTraits[key], "true")
	}
	return ""
}

// applyPower finds what a power gives: in properties that are named for parameters, or by its name.
func (b *builder) applyPower(it *item, t *level.Thing) {
	for _, key := range parameterKeys() {
		if p := it.marks.get(fold(key)); p != nil && strings.EqualFold(p.Name, key) && it.rank < given {
			t.Sets = append(t.Sets, key+"="+Short(p.Text))
		}
	}
	gives := cmp.Or(it.marks.text("gives", "grants", "ability", "power"), it.label, it.word)
	if set := powerWords[fold(gives)]; t.Sets == nil && set != "" && (t.Is == level.Power || it.word == "powerup" || it.word == "pickup") {
		t.Sets = []string{set}
	}
	switch {
	case t.Sets != nil && t.Is == level.Bonus:
		t.Is, it.is = level.Power, level.Power
	case t.Sets == nil && t.Is == level.Power:
		t.Is = level.Empty
		b.warn("%v is left out, as it does not say what it gives; add a property such as jump.air_jumps", it)
	}
}

// linkTeleporters names each teleporter, and says where it leads. One that leads to no one place is left out.
func (b *builder) linkTeleporters() {
	pads := slices.DeleteFunc(slices.Clone(b.items), func(it *item) bool { return it.is != level.Teleporter || it.count == 0 || it.means == nil })
	nameOf := func(it *item) string { return it.placeName("teleporter") }
	named, ends := map[string]int{}, map[*item]bool{}
	for _, it := range pads {
		if t := &it.means[0]; it.rank < given || t.Name == "" && t.Traits.To == "" {
			t.Name = cmp.Or(t.Name, it.linkName(), string(level.Teleporter))
		}
	}
	for _, it := range pads {
		targets := b.referred(it, it.marks.get("to", "target", "destination", "exit", "link", "linkedto"))
		if len(targets) != 1 || targets[0] == it || targets[0].object == nil || it.object == nil || it.means[0].Traits.To != "" {
			continue
		}
		end := targets[0]
		if end.means == nil {
			end.reading = readingOf(sense{is: level.Teleporter, rank: usual}, level.ByName, end.marks.name(), "a teleporter leads there")
		}
		if end.is == level.Teleporter {
			ends[it], ends[end] = true, true
			it.means[0].Name, end.means[0].Name, it.means[0].Traits.To = nameOf(it), nameOf(end), nameOf(end)
		}
	}
	pairWithinRooms(pads)
	for _, it := range pads {
		named[it.means[0].Name] += it.count
	}
	hasGoal := slices.ContainsFunc(b.items, func(it *item) bool { return it.has(level.Goal) && it.count > 0 })
	if len(pads) == 1 && !hasGoal && pads[0].rank < given && !ends[pads[0]] && named[pads[0].means[0].Name] != 2 {
		it := pads[0]
		b.guess("%s %s is taken for the goal, as there is no other and it leads nowhere in the level", it.by, it.match)
		it.reading = readingOf(sense{is: level.Goal, rank: usual}, it.by, it.match, "the only portal is the way out")
		return
	}
	for _, it := range pads {
		if it.rank < given && !ends[it] && (named[it.means[0].Name] != 2 || it.marks.get("to", "target", "destination") != nil) {
			it.is, it.means = level.Omit, []level.Thing{{Part: level.Part{Is: level.Omit}, Name: "teleporters"}}
		}
	}
}

// pairWithinRooms gives a name of its own to each pair of teleporters in a room, where other rooms use theirs too.
func pairWithinRooms(pads []*item) {
	type inRoom struct {
		name string
		room *builder
	}
	all, own := map[string]int{}, map[inRoom]int{}
	for _, it := range pads {
		all[it.means[0].Name] += it.count
		own[inRoom{it.means[0].Name, it.layer.owner}] += it.count
	}
	for _, it := range pads {
		if t := &it.means[0]; it.rank < given && all[t.Name] > 2 && own[inRoom{t.Name, it.layer.owner}] == 2 {
			t.Name += "-in-" + it.layer.owner.room
		}
	}
}
