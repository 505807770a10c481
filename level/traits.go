package level

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/platformer"
)

// This file reads and writes the options that only some meanings have.

// usualDelay is that of a crumble that states none, in seconds.
const usualDelay = 0.5

func (t *Traits) amounts() map[string]*float64 {
	return map[string]*float64{
		"delay": &t.Delay, "back": &t.Back, "for": &t.For, "stomp": &t.Stomp, "wake": &t.Wake,
		"chase": &t.Chase, "shoot": &t.Shoot, "sight": &t.Sight, "shot": &t.Shot, "pole": &t.Pole,
	}
}

func (t *Traits) flags() map[string]*bool {
	return map[string]*bool{"toggle": &t.Toggle, "grounded": &t.Grounded, "through": &t.Through}
}

func (t *Traits) set(key, value string) (err error) {
	word := strings.ToLower(value)
	n, _ := parseNumbers(value)
	switch {
	case key == "to":
		t.To = value
	case key == "walk":
		t.Walk = Side(word)
		if t.Walk != Left && t.Walk != Right {
			return words.Unknown("way to walk", value, []string{"left", "right"})
		}
	case key == "by":
		for blow := range strings.SplitSeq(word, ",") {
			if blow != "head" && blow != "dash" {
				return words.Unknown("way to break", blow, []string{"head", "dash"})
			}
			t.ByHead, t.ByDash = t.ByHead || blow == "head", t.ByDash || blow == "dash"
		}
	case t.flags()[key] != nil:
		if *t.flags()[key], err = strconv.ParseBool(word); err != nil {
			return fmt.Errorf("%s= needs true or false, not %.40q", key, value)
		}
	case len(n) != 1 || n[0] < 0 || n[0] == 0 && key != "delay":
		return fmt.Errorf("%s= needs a positive number, not %.40q", key, value)
	case key != "uses":
		*t.amounts()[key] = n[0]
	case n[0] != math.Trunc(n[0]):
		return fmt.Errorf("uses= needs a whole number, not %.40q", value)
	default:
		t.Uses = int(n[0])
	}
	return nil
}

// addSet adds a parameter to a power. Its range depends on the preset, so that is for the game to check.
func (t *Thing) addSet(key, value string) error {
	p := platformer.Default()
	if _, known := p.Get(key); !known && !strings.HasPrefix(key, "surface.") {
		return p.Set(key, value)
	}
	t.Sets = append(t.Sets, key+"="+value)
	return nil
}

func (t *Thing) checkTraits() error {
	switch traits := &t.Traits; {
	case t.Is == Power && len(t.Sets) == 0:
		return errors.New(`a power needs a parameter, as in "power jump.air_jumps=1"`)
	case t.Is == Teleporter && t.Name == "" && traits.To == "":
		return errors.New(`a teleporter needs a name, as in "teleporter blue"`)
	case traits.Toggle && traits.For != 0:
		return errors.New("a switch can have toggle= or for=, but not both")
	case traits.Roams() && slices.ContainsFunc(t.Path.Stops, func(v geom.Vec) bool { return v != geom.Vec{} }):
		return errors.New("an enemy with walk= or chase= finds its own way, so it cannot have move=")
	case traits.Wake != 0 && !traits.Roams():
		return errors.New("wake= is for an enemy with walk= or chase=")
	case traits.Sight+traits.Shot != 0 && traits.Shoot == 0:
		return errors.New("sight= and shot= are for an enemy with shoot=")
	}
	return nil
}

func formatTraits(thing *Thing) (fields []string) {
	t := &thing.Traits
	for key := range strings.FieldsSeq(meaning.Of(thing.Is).Options) {
		var value string
		switch amount, flag := t.amounts()[key], t.flags()[key]; {
		case amount != nil && (*amount != 0 || key == "delay"):
			value = words.Number(*amount)
		case flag != nil && *flag:
			value = "true"
		case key == "uses" && t.Uses != 0:
			value = strconv.Itoa(t.Uses)
		case key == "walk":
			value = string(t.Walk)
		case key == "by":
			value = map[[2]bool]string{{true, false}: "head", {false, true}: "dash", {true, true}: "head,dash"}[[2]bool{t.ByHead, t.ByDash}]
		}
		if value != "" {
			fields = append(fields, key+"="+value)
		}
	}
	for _, set := range thing.Sets {
		if key, value, _ := strings.Cut(set, "="); strings.ContainsAny(value, " \t\n\r\"(") || value == "" {
			set = key + "=" + strconv.Quote(value)
		}
		fields = append(fields, set)
	}
	return fields
}
