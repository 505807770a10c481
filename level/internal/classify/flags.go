package classify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/level"
)

// This file reads properties such as oneway=true, collides=false and bodyType=static.

// flag is a property that gives a meaning, or denies it.
type flag struct {
	sense
	on   bool
	from *Property
}

// flagsOf returns the flags of some marks and their parents, by the word of each.
func flagsOf(m *Marks) map[string]flag {
	all := map[string]flag{}
	for ; m != nil; m = m.Parent {
		for word, f := range m.flags {
			if _, overridden := all[word]; !overridden {
				all[word] = f
			}
		}
	}
	return all
}

// flagOf returns a property as a flag, and the word that its name says; or no word.
func flagOf(p *Property) (word string, f flag) {
	f.from = p
	if key, value := fold(p.Name), fold(p.Text); (key == "bodytype" || key == "body") && (value == "static" || value == "dynamic") {
		f.sense, f.on = vocabulary["solid"], value == "static"
		return key, f
	}
	if on, known := truth(p.Text); known && slices.Contains([]string{"passable", "walkable"}, strings.TrimPrefix(fold(p.Name), "is")) {
		f.sense, f.on = vocabulary["solid"], !on
		return "passable", f
	}
	name := p.Name[strings.LastIndexByte(p.Name, ':')+1:] // with no namespace
	words := slices.DeleteFunc(wordsOf(name), func(w string) bool { return w == "is" || w == "has" || w == "can" || w == "type" })
	f.sense = headOf(words)
	if f.is == "" || f.label != "" || len(words) > 1 && f.is != level.OneWay {
		return "", f
	}
	word = f.word
	on, known := truth(p.Text)
	amount, notNumber := strconv.ParseFloat(Short(p.Text), 64)
	collides := f.is == level.Solid && f.rank == firm
	says := senseOf(p.Text)
	for item := range strings.SplitSeq(Short(p.Text), ",") { // of several flags, the one that is more than solid
		if s := senseOf(item); s.is != "" && (says.is == "" || says.is == level.Solid) {
			says = s
		}
	}
	switch {
	// A number is a yes only for terrain: key=1 is a name, and start=1 a place on a path.
	case known && (notNumber != nil || slices.Contains([]level.Meaning{level.Solid, level.OneWay, level.Ladder, level.Water}, f.is)):
		f.on = on
	case f.is == level.Hazard && notNumber == nil: // damage=10
		f.on = amount > 0
	case collides && says.is != "": // collision=platform
		f.sense, f.rank, f.on = says, firm, true
	case (f.is == level.Start || f.is == level.Checkpoint || f.word == "trigger") && (says.is == level.Start || says.is == level.Goal): // spawn=player
		f.sense, f.rank, f.on = says, usual, true
	case collides && p.Text == "" && len(p.Refs) == 0: // old maps had no booleans
		f.on = true
	default:
		return "", f
	}
	return word, f
}

// solidity is whether something is said to be solid.
type solidity int

const (
	unsaid solidity = iota
	passable
	blocks
)

// byProperties returns what the flags add up to. Any other meaning outranks solid.
func byProperties(m *Marks) (r reading, solid solidity) {
	var on []flag
	for _, f := range flagsOf(m) {
		switch {
		case f.is == level.Solid && f.on:
			solid = blocks
		case f.is == level.Solid && f.rank == firm:
			solid = max(solid, passable)
		}
		if f.on {
			on = append(on, f)
		}
	}
	if slices.ContainsFunc(on, func(f flag) bool { return f.is != level.Solid }) {
		on = slices.DeleteFunc(on, func(f flag) bool { return f.is == level.Solid })
	}
	slices.SortFunc(on, func(a, b flag) int { return strings.Compare(a.from.Name, b.from.Name) })
	for _, f := range on {
		if r.means == nil {
			r = readingOf(f.sense, level.ByProperty, f.from.Name+"="+Short(f.from.Text), "by that property")
			r.rank = max(r.rank, usual)
		} else if !r.has(f.is) {
			r.means = append(r.means, thing(f.is))
		}
	}
	return r, solid
}
