package classify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
)

// This file ties keys and switches to what they work: by references either way, by names, or by colours.

// plainKey is the name of a key that has none. It fits every locked door that names no key.
const plainKey = "key"

// Two entries among the names of keys and switches. No folded name has a space.
const (
	anyKey  = "any key"
	onlyKey = "only key" // there if all keys have one name
)

func (b *builder) link() {
	b.linkTeleporters()
	openers := b.nameOpeners()
	for _, it := range b.items {
		if it.opener() != nil {
			b.linkTargets(it)
		}
	}
	wanted := map[string]bool{}
	for _, it := range b.items {
		for i := range it.means {
			if t := &it.means[i]; !isOpener(*t) {
				b.linkBack(it, t, openers)
				wanted[t.Until], wanted[t.After], wanted[t.While] = true, true, true
			}
		}
		if it.is == level.Door && it.means[0].Until == "" {
			if other := b.referrer(it); other != (Foreign{}) {
				b.doubt("%v is taken to be open: the %s of %s refers to it, and each level is read by itself", it, other.Class, other.Level)
				it.drop(fmt.Sprintf("the %s of %s works it", other.Class, other.Level))
				continue
			}
			if it.marks.get(lockedNames...) == nil {
				b.doubt("%v is left out, as nothing locks it; if it is the way out, add to a legend: %v", it, it.rule(level.Goal))
			}
			it.drop("it is not locked, and nothing opens it")
		}
	}
	for _, it := range b.items {
		if t := it.opener(); t != nil && t.Is == level.Switch && it.rank < given && !wanted[t.Name] {
			it.drop("it works nothing")
			if _, other := b.foreign(it); other != (Foreign{}) {
				it.why = fmt.Sprintf("it works the %s of %s", other.Class, other.Level)
				b.guess("%v works the %s of %s, and each level is read by itself", it, other.Class, other.Level)
			}
		}
	}
}

// abroad returns the property by which an item refers to an object that its map lacks, and that object if another room has it.
func (b *builder) abroad(it *item) (*Property, *item) {
	p := it.marks.only(func(p *Property) bool { return len(p.Refs) > 0 && it.layer.owner.byID[p.Refs[0]] == nil })
	if p == nil {
		return nil, nil
	}
	return p, b.byID[p.Refs[0]]
}

// foreign is abroad for a level that is read by itself.
func (b *builder) foreign(it *item) (*Property, Foreign) {
	p, _ := b.abroad(it)
	if p == nil || b.Abroad == nil {
		return nil, Foreign{}
	}
	return p, b.Abroad(p.Refs[0])
}

func (b *builder) referrer(it *item) Foreign {
	if it.object == nil || b.Referrer == nil {
		return Foreign{}
	}
	return b.Referrer(it.object.ID)
}

// followDoorsAbroad takes a door that leads to an object in another level for a goal.
func (b *builder) followDoorsAbroad() {
	for _, it := range b.items {
		if it.rank == given || it.is != level.Door && it.is != level.Teleporter {
			continue
		}
		if p, other := b.foreign(it); other != (Foreign{}) && meaning.Of(senseOf(other.Class).is).Bound != meaning.Opener {
			it.reading = readingOf(sense{is: level.Goal, rank: usual}, level.ByProperty, p.Name, "it leads to "+other.Level)
			it.leads = true
		}
	}
}

func isOpener(t level.Thing) bool { return meaning.Of(t.Is).Bound == meaning.Opener }

// opener returns the key or switch that an item is, or nil.
func (it *item) opener() *level.Thing {
	if i := slices.IndexFunc(it.means, isOpener); i >= 0 {
		return &it.means[i]
	}
	return nil
}

// linkName returns the name that ties a key, a switch or a door to the others.
func (it *item) linkName() string {
	if text := it.marks.text("name", "color", "colour", "keyid", "id"); text != "" {
		return Short(text)
	}
	if name := it.marks.name(); name != "" && senseOf(name).is != it.is {
		return name
	}
	return it.qualifier()
}

// qualifier returns what an item's name or class adds to its meaning: the red of RedKey, or the 2 of Door2.
func (it *item) qualifier() string {
	for _, name := range slices.Concat([]string{it.marks.name()}, it.marks.classes(), []string{it.marks.text("type", "kind")}) {
		if s := senseOf(name); s.is == it.is {
			parts := slices.DeleteFunc(split(name), func(part string) bool { return len(part) > 1 && !isNumber(part) })
			if s.label != "" {
				parts = slices.Insert(parts, 0, s.label)
			}
			if len(parts) > 0 {
				return strings.Join(parts, "-")
			}
		}
	}
	return it.label
}

// nameOpeners names each key and switch, and returns those names by every folded name that they answer to.
func (b *builder) nameOpeners() map[string]string {
	referred := map[*item]bool{}
	for _, it := range b.items {
		for _, names := range [][]string{untilNames, afterNames, {"while"}} {
			if p := it.marks.get(names...); p != nil && len(p.Refs) > 0 {
				referred[b.withID(it, p.Refs[0])] = true
			}
		}
	}
	names := map[string]string{}
	for _, it := range b.items {
		t := it.opener()
		if t == nil || it.count == 0 {
			continue
		}
		unnamed := string(t.Is)
		if it.object != nil && (referred[it] || len(it.targets()) > 0) {
			unnamed = it.placeName(string(t.Is))
		}
		if t.Is == level.Power && unnamed == string(t.Is) {
			unnamed = strings.Join(t.Sets, " ")
		}
		t.Name = cmp.Or(t.Name, it.linkName(), unnamed)
		t.Name = cmp.Or(names[fold(t.Name)], t.Name)
		names[fold(t.Name)] = t.Name
		if first := names[anyKey]; t.Is == level.Key && first == "" {
			names[anyKey], names[onlyKey] = t.Name, t.Name
		} else if t.Is == level.Key && first != t.Name {
			delete(names, onlyKey)
		}
		for _, alias := range []string{fold(it.marks.name()), fold(it.marks.text("type", "kind")), string(t.Is) + fold(t.Name), fold(t.Name) + string(t.Is)} {
			if alias != "" {
				names[alias] = cmp.Or(names[alias], t.Name)
			}
		}
	}
	return names
}

var (
	untilNames  = []string{"until", "key", "lock", "requires", "needs", "openedby", "lockedwith", "lockedby", "requiredkey", "requireditem", "keyrequired"}
	lockedNames = []string{"locked", "islocked", "requirekey", "requireskey", "needskey"}
	afterNames  = []string{"after", "switch", "activatedby"}
)

// targets returns the properties by which an object points at what it works.
func (it *item) targets() (props []*Property) {
	for _, name := range []string{"target", "targets", "opens", "door", "doors", "activates", "triggers", "ontrigger", "link", "links"} {
		if p := it.marks.get(name); p != nil {
			props = append(props, p)
		}
	}
	return props
}

// linkTargets follows a key's or a switch's references, through relays that mean nothing themselves.
func (b *builder) linkTargets(opener *item) {
	const most = 256
	own := opener.opener()
	reached, seen := []*item{opener}, map[*item]bool{opener: true}
	for i := 0; i < len(reached); i++ {
		if it := reached[i]; i > 0 && it.means != nil {
			continue
		}
		for _, p := range reached[i].targets() {
			for _, it := range b.referred(reached[i], p) {
				if len(reached) < most && !seen[it] {
					reached, seen[it] = append(reached, it), true
				}
			}
		}
	}
	var ties []*string
	for _, it := range reached[1:] {
		for i := range it.means {
			switch t := &it.means[i]; {
			case len(t.Path.Stops) > 0 && t.Is != level.Hazard && t.Is != level.Enemy && t.Is != level.Door:
				ties = append(ties, &t.After)
			case slices.Contains([]level.Meaning{level.Door, level.Solid, level.OneWay, level.Hazard, level.Enemy}, t.Is):
				ties = append(ties, &t.Until)
			}
		}
	}
	// A second switch for the same things takes the name of the first.
	if len(ties) > 0 && *ties[0] != "" && !slices.ContainsFunc(ties, func(tie *string) bool { return *tie != *ties[0] }) {
		own.Name = *ties[0]
	}
	for _, tie := range ties {
		*tie = cmp.Or(*tie, own.Name)
		if *tie != own.Name {
			b.warn("%v does not work all of its targets: each obeys only the first switch that points at it", opener)
		}
	}
}

// linkBack reads the properties by which something names its key or switch.
func (b *builder) linkBack(it *item, t *level.Thing, openers map[string]string) {
	named := func(names ...string) string {
		p := it.property(names...)
		if p == nil {
			return ""
		}
		for _, other := range b.referred(it, &Property{Refs: p.Refs}) {
			if opener := other.opener(); opener != nil {
				return opener.Name
			}
			b.warn("%v: its %s points at %v, which is no key or switch", it, p.Name, other)
		}
		switch on, known := truth(p.Text); {
		case on:
			return cmp.Or(openers[fold(p.Text)], plainKey)
		case known:
			return openers[fold(p.Text)]
		}
		return cmp.Or(openers[fold(p.Text)], Short(p.Text))
	}
	t.While = cmp.Or(t.While, named("while"))
	if len(t.Path.Stops) > 0 || t.Is == level.Enemy {
		t.After = cmp.Or(t.After, named(afterNames...))
	} else if t.Until == "" && (t.Is == level.Door || t.Is == level.Hazard) {
		t.Until = named("switch")
	}
	if t.Is == level.Teleporter && it.leads { // a locked door to another room
		t.While = cmp.Or(t.While, named(untilNames[1:]...))
		if locked, _ := truth(it.marks.text(lockedNames...)); locked {
			t.While = cmp.Or(t.While, openers[onlyKey], plainKey)
		}
	}
	if t.Is != level.Door {
		t.Until = cmp.Or(t.Until, named("until"))
		return
	}
	t.Until = cmp.Or(t.Until, named(untilNames...))
	locked, said := truth(it.marks.text(lockedNames...))
	for _, name := range append([]string{it.marks.name()}, it.marks.classes()...) {
		locked = locked || !said && slices.Contains(wordsOf(name), "locked")
	}
	if t.Until == "" && (locked || !said || it.rank == given) {
		t.Until = openers[fold(it.linkName())]
		if it.qualifier() == "" && it.marks.get("color", "colour") == nil { // a RedDoor takes no other key
			t.Until = cmp.Or(t.Until, openers[plainKey], openers[onlyKey], openers[string(level.Switch)])
		}
	}
	if t.Until == "" && (locked || !said) && isNumber(it.linkName()) { // numbered doors beside a plain key
		t.Until = openers[plainKey]
	}
	if t.Until == "" && !said && openers[anyKey] != "" && it.linkName() != "" {
		t.Until = it.linkName() // the game warns that its key is missing
	}
	if t.Until == "" && (locked || it.rank == given) {
		t.Until = cmp.Or(it.linkName(), plainKey)
	}
}
