package classify

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
)

// This file matches the rules of a legend.

// maxRules bounds the rules that are tried on every tile and object.
const maxRules = 1024

// rule is a rule of the legend, taken apart.
type rule struct {
	level.Rule
	// A match such as "5 in Ground" is tried as a mark on a layer, and as a mark that is called that.
	forms []selection
	used  bool
}

type selection struct {
	layer string   // a pattern, or empty for any
	name  string   // a pattern: of a class, a name, a value or a tileset; or a property's name
	value string   // a pattern for the property
	ids   [][2]int // ranges of tile ids or values
}

func compile(legend *level.Legend) (rules []*rule, err error) {
	if legend == nil {
		return nil, nil
	}
	for _, r := range legend.Rules {
		if r.By == level.ByChar || r.By == level.ByPlace {
			continue
		}
		if len(rules) == maxRules {
			return nil, textfile.Errorf(r.File, r.Line, "the legend has more than %d rules for layers, tiles and objects, which is the limit", maxRules)
		}
		forms := []selection{selectionOf(r.By, r.Match)}
		if at := strings.LastIndex(r.Match, " in "); at > 0 && r.By != level.ByLayer {
			forms = append(forms, selectionOf(r.By, r.Match[:at]))
			forms[1].layer = fold(r.Match[at+len(" in "):])
		}
		rules = append(rules, &rule{Rule: r, forms: forms})
	}
	return rules, nil
}

func selectionOf(by level.Selector, match string) (s selection) {
	switch by {
	case level.ByProperty:
		match, s.value, _ = strings.Cut(match, "=")
		s.value = cmp.Or(fold(s.value), "*")
	case level.ByTile, level.ByValue:
		// The ids are the longest tail that starts a word and reads as ranges.
		for i := range min(len(match), 1000) {
			if i == 0 || by == level.ByTile && match[i-1] == ' ' {
				s.ids = parseRanges(match[i:])
			}
			if s.ids != nil {
				match = match[:i]
				break
			}
		}
	}
	s.name = fold(match)
	if s.name == "" && s.ids != nil {
		s.name = "*"
	}
	return s
}

func parseRanges(text string) (ranges [][2]int) {
	for field := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(field, "-")
		if !isRange {
			to = from
		}
		low, errLow := strconv.Atoi(strings.TrimSpace(from))
		high, errHigh := strconv.Atoi(strings.TrimSpace(to))
		if errLow != nil || errHigh != nil {
			return nil
		}
		ranges = append(ranges, [2]int{min(low, high), max(low, high)})
	}
	return ranges
}

// fits reports whether a name fits a folded pattern, in which * stands for any text.
func fits(pattern, name string) bool {
	first, rest, wild := strings.Cut(pattern, "*")
	name, ok := strings.CutPrefix(fold(name), first)
	for ok && wild {
		var part string
		part, rest, wild = strings.Cut(rest, "*")
		if !wild {
			return strings.HasSuffix(name, part)
		}
		_, name, ok = strings.Cut(name, part)
	}
	return ok && name == ""
}

func fitsLayer(pattern string, l *Layer) bool {
	for m := &l.Marks; m != nil; m = m.Parent {
		if fits(pattern, m.Name) {
			return true
		}
	}
	return fits(pattern, l.Path)
}

func (s *selection) picks(by level.Selector, it *item) bool {
	if s.layer != "" && !fitsLayer(s.layer, it.layer.Layer) {
		return false
	}
	named := func(name string) bool { return name != "" && fits(s.name, name) }
	isValue := it.layer.Kind == Values
	switch by {
	case level.ByTile, level.ByValue:
		if it.tile == nil || isValue != (by == level.ByValue) {
			return false
		}
		inRange := slices.ContainsFunc(s.ids, func(r [2]int) bool { return r[0] <= it.tile.ID && it.tile.ID <= r[1] })
		if isValue {
			return inRange || s.ids == nil && named(it.tile.Name)
		}
		return fits(s.name, it.tile.Set) && (inRange || s.ids == nil)
	case level.ByClass:
		return slices.ContainsFunc(it.marks.classes(), named)
	case level.ByName:
		return named(it.marks.name()) || it.tile != nil && named(it.tile.Image)
	case level.ByProperty:
		p := it.marks.find(s.name)
		if p != nil && s.value == "*" {
			on, known := truth(p.Text)
			return on || !known
		}
		return p != nil && fits(s.value, p.Text)
	}
	return false
}

// lastRule returns the reading of the last rule that picks something, if any does.
func lastRule(rules []*rule, picks func(*rule) bool) (r reading) {
	for _, rule := range rules {
		if picks(rule) {
			rule.used = true
			r = reading{sense: sense{rank: given}, means: rule.Means, by: rule.By, match: rule.Match}
			r.why = fmt.Sprintf("by line %d of the legend", rule.Line)
		}
	}
	if len(r.means) > 0 {
		r.is = r.means[0].Is
	}
	return r
}

// byOwnLine reads the property "loikka", which holds the right side of a rule.
func byOwnLine(m *Marks) (reading, error) {
	text := m.text("loikka")
	if text == "" {
		return reading{}, nil
	}
	const longest = 1000
	if len(text) > longest {
		return reading{}, fmt.Errorf("the property loikka is longer than the limit of %d bytes", longest)
	}
	means, err := level.ParseMeanings(text)
	if err != nil {
		return reading{}, fmt.Errorf("the property loikka: %w", err)
	}
	return reading{sense: sense{is: means[0].Is, rank: given}, means: means, by: level.ByProperty, match: "loikka=" + text, why: "by that property"}, nil
}

// warnOfTypos reports the rules that matched nothing but nearly did.
func (b *builder) warnOfTypos() {
	const mostNames = 1000
	names := map[level.Selector][]string{}
	add := func(by level.Selector, more ...string) {
		for _, name := range more {
			if len(names[by]) < mostNames && name != "" && !slices.Contains(names[by], name) {
				names[by] = append(names[by], name)
			}
		}
	}
	if !slices.ContainsFunc(b.rules, func(r *rule) bool { return !r.used }) {
		return
	}
	for _, l := range b.layers {
		add(level.ByLayer, Short(l.Name))
		for _, it := range l.items {
			add(level.ByClass, it.marks.classes()...)
			if l.Kind == Values {
				add(level.ByValue, it.marks.name())
			} else {
				add(level.ByName, it.marks.name())
			}
		}
	}
	for _, r := range b.rules {
		if r.used {
			continue
		}
		if near := words.Nearest(r.Match, names[r.By]); near != "" && words.Resembles(fold(r.Match), fold(near)) {
			b.warn("%s:%d: there is no %s %q here; the nearest is %q", r.File, r.Line, r.By, r.Match, near)
		}
	}
}
