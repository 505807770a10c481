package level

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/world"
)

const (
	legendVersion = 1

	maxLine         = 1 << 20       // bytes
	maxMeanings     = 32            // of one rule
	maxRuleMeanings = 2 * MaxThings // of all rules together
)

// Selector is the sort of mark that a rule of a legend matches.
type Selector string

// The selectors. A reader uses those that its format has.
const (
	ByChar     Selector = "char"     // any of these characters of a text level
	ByTop      Selector = "top"      // the top edge of each block of one of those characters, beside what they mean
	ByLayer    Selector = "layer"    // all on a layer of that name
	ByTile     Selector = "tile"     // tiles by their id
	ByValue    Selector = "value"    // an IntGrid value, by number or name
	ByClass    Selector = "class"    // objects, entities and tiles of that class or type
	ByName     Selector = "name"     // objects of that name
	ByProperty Selector = "property" // what has that property, as NAME or NAME=VALUE
	ByPlace    Selector = "place"    // not a mark but a box, as COL,ROW or COL,ROW,WIDTH,HEIGHT, in a world after ROOM:
)

// Rule gives a mark its meaning.
type Rule struct {
	By    Selector
	Match string
	Means []Thing // as for [Level.Place]
	File  string  // where the rule was written, for messages
	Line  int
}

// String returns the rule as a line of a legend.
func (r Rule) String() string {
	match := r.Match
	if match != strings.TrimSpace(match) || strings.ContainsAny(match, "\":\n\r\u00a0") {
		match = strconv.Quote(match)
	}
	return fmt.Sprintf("%s %s: %s", r.By, match, formatMeanings(r.Means))
}

// HazardReach is how much larger, in cells, the hazard of "solid + hazard" is than the solid on each side.
// That marks the two as one: in a game, the hazard kills just what touches the solid.
const HazardReach = 1.0 / 32

// InCell returns what the rule puts into a cell: its meanings, with the [HazardReach] of a solid that hurts.
func (r Rule) InCell() []Thing {
	means := slices.Clone(r.Means)
	solid := slices.IndexFunc(means, func(t Thing) bool { return t.Is == Solid })
	for i, t := range means {
		if solid >= 0 && t.Is == Hazard && t.Shape == (world.Shape{}) {
			grown := func(v float64) float64 { return float64(v*(1+2*HazardReach)) - HazardReach }
			means[i].Shape = cmp.Or(means[solid].Shape, world.Box(unit())).Map(func(p geom.Vec) geom.Vec { return geom.V(grown(p.X), grown(p.Y)) })
		}
	}
	return means
}

// Side is an edge of a level, where a legend puts a start or a goal that no mark gives.
type Side string

// The sides.
const (
	Left   Side = "left"
	Right  Side = "right"
	Top    Side = "top"
	Bottom Side = "bottom"
)

// Legend says what the marks in a file mean.
type Legend struct {
	Name        string
	Base        string // the built-in legend that it builds on, if any
	Rules       []Rule // a later rule overrides an earlier one
	Start, Goal Side   // for a level with no such mark; empty for none
	Edges       Edges
	RoomEdges   map[string]Edges // of single rooms of a world, by name

	// In a text level with no such mark, StartMark is a character that is the start instead
	// of what it means, and GoalMark one whose block nearest to the goal's side is the goal.
	StartMark, GoalMark string
	// StartColumns is how many at the left or right are searched together for a start; 0 means 4.
	StartColumns int
}

// ParseLegend reads a legend file, which has a line for each rule:
//
//	use loikka
//	char L: one-way move=0,-5 speed=3 after=lever
//	layer Ground: solid
//	property oneway=true: one-way
//
// name is for messages. The manual's page on levels has the whole format.
func ParseLegend(name string, data []byte) (*Legend, error) {
	legend, number, meanings := &Legend{Name: name}, 0, 0
	for line := range strings.Lines(textfile.Decode(data)) {
		number++
		line = strings.TrimSpace(strings.ReplaceAll(line, "\u00a0", " "))
		if line == "" || line[0] == '#' {
			continue
		}
		if len(line) > maxLine {
			return nil, textfile.Errorf(name, number, "the line is longer than the limit of %d MiB", maxLine>>20)
		}
		before := len(legend.Rules)
		if err := legend.parseLine(line, number); err != nil {
			return nil, &textfile.Error{File: name, Line: number, Err: err}
		}
		for _, rule := range legend.Rules[before:] {
			meanings += len(rule.Means)
		}
		if meanings > maxRuleMeanings {
			return nil, textfile.Errorf(name, number, "the legend gives more than %d meanings, which is the limit", maxRuleMeanings)
		}
	}
	return legend, nil
}

func (l *Legend) parseLine(line string, number int) (err error) {
	end := strings.IndexAny(line+" ", " \t:")
	word, rest := strings.ToLower(line[:end]), strings.TrimSpace(line[end:])
	value, _, _ := strings.Cut(strings.TrimPrefix(rest, ":"), "#")
	value = strings.ToLower(strings.TrimSpace(value))
	switch by := Selector(word); by {
	case ByChar, ByTop, ByLayer, ByTile, ByValue, ByClass, ByName, ByProperty, ByPlace:
		rule := Rule{By: by, File: l.Name, Line: number}
		if rule.Match, rest, err = cutMatch(rest); err != nil {
			return err
		}
		if rule.Means, err = ParseMeanings(rest); err != nil {
			return err
		}
		if by == ByPlace {
			_, err = parseBox(rule.Match[strings.LastIndexByte(rule.Match, ':')+1:])
		}
		l.Rules = append(l.Rules, rule)
	case "version":
		if value != strconv.Itoa(legendVersion) {
			err = fmt.Errorf("the legend has version %.20q; this Loikka reads up to %d", value, legendVersion)
		}
	case "use":
		err = l.use(value)
	case "start", "goal":
		err = l.parseFallback(word, strings.TrimPrefix(rest, ":"))
	case "edge":
		err = l.parseEdge(value)
	default:
		err = words.Unknown("word", word, strings.Fields("char top layer tile value class name property place use start goal edge version"))
	}
	return err
}

func (l *Legend) use(name string) error {
	if l.Base != "" || len(l.Rules) > 0 {
		return errors.New(`"use" must come once, before the rules`)
	}
	base, err := NamedLegend(name)
	if err != nil {
		return err
	}
	*l = *l.Over(base)
	return nil
}

// cutMatch splits a rule at its colon. A match that holds one is given in quotes, unless it is a place in a room.
func cutMatch(text string) (match, meanings string, err error) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(text[len(quoted):]), ":"); ok && len(quoted) > 2 {
			match, err = strconv.Unquote(quoted)
			return match, rest, err
		}
	}
	if parts := strings.SplitN(text, ":", 3); len(parts) == 3 && parts[0] != "" && parts[1] != "" && strings.Trim(parts[1], "-0123456789., ") == "" {
		return strings.TrimSpace(parts[0] + ":" + parts[1]), parts[2], nil
	}
	if colon := strings.IndexByte(text[min(1, len(text)):], ':') + 1; colon > 0 {
		return strings.TrimSpace(text[:colon]), text[colon+1:], nil
	}
	return "", "", errors.New(`a rule needs a mark, a colon and a meaning, as in "char #: solid"`)
}

// parseFallback reads what follows the word in "start left columns=1" or "goal top mark=D".
func (l *Legend) parseFallback(what, text string) error {
	side, mark := &l.Start, &l.StartMark
	if what == "goal" {
		side, mark = &l.Goal, &l.GoalMark
	}
	text, _, _ = strings.Cut(text, "#")
	fields := strings.Fields(text)
	if len(fields) == 0 {
		fields = []string{""}
	}
	for _, field := range fields {
		var err error
		switch key, value, _ := strings.Cut(field, "="); {
		case key == "mark" && utf8.RuneCountInString(value) == 1:
			*mark = value
		case key == "columns" && what == "start":
			if l.StartColumns, err = strconv.Atoi(value); err != nil || l.StartColumns < 1 || l.StartColumns > 4096 {
				err = fmt.Errorf("columns= needs a whole number from 1 up, not %.40q", value)
			}
		default:
			*side, err = parseSide(strings.ToLower(field))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// parseEdge reads what follows the word in "edge left right: wrap", or in "edge top in Tower: solid".
func (l *Legend) parseEdge(text string) error {
	names, kind, _ := strings.Cut(text, ":")
	names, room, _ := strings.Cut(names, " in ")
	to, room := l.Edges, strings.TrimSpace(room)
	if room != "" {
		to = l.RoomEdges[room]
	}
	edges := []string{string(SolidEdge), string(DeadlyEdge), string(OpenEdge), string(WrapEdge)}
	sides := strings.Fields(strings.ReplaceAll(names, ",", " "))
	if len(sides) == 0 || kind == "" {
		return errors.New(`an edge needs its sides, a colon and what it is, as in "edge left right: wrap"`)
	}
	if !slices.Contains(edges, strings.TrimSpace(kind)) {
		return words.Unknown("edge", strings.TrimSpace(kind), edges)
	}
	for _, name := range sides {
		side, err := parseSide(name)
		if err != nil {
			return err
		}
		*to.at(side) = Edge(strings.TrimSpace(kind))
	}
	if room == "" {
		l.Edges = to
	} else {
		l.RoomEdges = withEdges(l.RoomEdges, map[string]Edges{room: to})
	}
	return nil
}

// withEdges returns the edges of some rooms, with others over them.
func withEdges(base, top map[string]Edges) map[string]Edges {
	if len(top) == 0 {
		return base
	}
	both := maps.Clone(top)
	for room, edges := range base {
		both[room] = top[room].over(edges)
	}
	return both
}

func parseSide(text string) (Side, error) {
	sides := []string{string(Left), string(Right), string(Top), string(Bottom)}
	if !slices.Contains(sides, text) {
		return "", words.Unknown("side", text, sides)
	}
	return Side(text), nil
}

// Over returns a legend with the rules of base, and then those of l.
func (l *Legend) Over(base *Legend) *Legend {
	both := *base
	both.Name, both.Rules = l.Name, slices.Concat(base.Rules, l.Rules)
	both.Start, both.Goal = cmp.Or(l.Start, base.Start), cmp.Or(l.Goal, base.Goal)
	both.Edges, both.StartMark = l.Edges.over(base.Edges), cmp.Or(l.StartMark, base.StartMark)
	both.RoomEdges = withEdges(base.RoomEdges, l.RoomEdges)
	if l.Start != "" {
		both.StartColumns = l.StartColumns
	}
	if l.Goal != "" || l.GoalMark != "" {
		both.GoalMark = l.GoalMark
	}
	return &both
}
