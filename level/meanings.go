package level

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/world"
)

// This file reads and writes the right side of a rule, such as
// "one-way move=0,-5 after=lever" or "ladder + water".

func unknownMeaning(is Meaning) error {
	var names []string
	for _, m := range meaning.All() {
		names = append(names, m.Name)
	}
	return words.Unknown("meaning", string(is), names)
}

// repeats lists the words for a [world.Repeat], in its order.
func repeats() []string { return []string{"shuttle", "loop", "once"} }

// ParseMeanings reads the right side of a rule, such as "ladder + water".
func ParseMeanings(text string) ([]Thing, error) {
	fields, err := splitFields(text)
	if err != nil {
		return nil, err
	}
	var things []Thing
	for fields = append(fields, "+"); len(fields) > 0; {
		if len(things) == maxMeanings {
			return nil, fmt.Errorf("a rule has more than %d meanings, which is the limit", maxMeanings)
		}
		end := slices.Index(fields, "+")
		t, err := parseMeaning(fields[:end])
		if err != nil {
			return nil, err
		}
		things, fields = append(things, t), fields[end+1:]
	}
	return things, nil
}

// splitFields splits at the spaces outside quotes and brackets, and drops a comment.
func splitFields(text string) (fields []string, err error) {
	for text = strings.TrimSpace(text); text != "" && text[0] != '#'; text = strings.TrimSpace(text) {
		end := 0
		for end < len(text) && text[end] != ' ' && text[end] != '\t' {
			size := 1
			switch text[end] {
			case '"':
				quoted, _ := strconv.QuotedPrefix(text[end:])
				size = len(quoted)
			case '(':
				size = strings.IndexByte(text[end:], ')') + 1
			}
			if size == 0 {
				return nil, fmt.Errorf("%.40q is not closed", text[end:])
			}
			end += size
		}
		fields, text = append(fields, text[:end]), text[end:]
	}
	return fields, nil
}

func parseMeaning(fields []string) (t Thing, err error) {
	if len(fields) == 0 {
		return t, errors.New("a meaning is missing, such as solid or empty")
	}
	t.Is = Meaning(strings.ToLower(fields[0]))
	if meaning.Of(t.Is).Form == 0 {
		return t, unknownMeaning(t.Is)
	}
	if t.Is == Crumble {
		t.Traits.Delay = usualDelay
	}
	for i, field := range fields[1:] {
		key, value, isOption := strings.Cut(field, "=")
		if !isOption || field[0] == '"' {
			key, value = meaning.Of(t.Is).Bare, field
			if i > 0 || key == "" {
				return t, fmt.Errorf("%.40q is no option; write one as KEY=VALUE, such as tag=ice", field)
			}
		}
		if plain, err := strconv.Unquote(value); err == nil && value[0] == '"' {
			value = plain
		}
		if err := t.setOption(strings.ToLower(key), value); err != nil {
			return t, err
		}
	}
	switch {
	case t.Is == Zone && t.Tag == "":
		return t, errors.New(`a zone needs the name of a surface, as in "zone wind-left"`)
	case t.After != "" && len(t.Path.Stops) == 0 && t.Is != Enemy:
		return t, errors.New("after= starts a move, so it needs move=")
	case len(t.Path.Stops) > 0:
		t.Path.Speed = cmp.Or(t.Path.Speed, UsualSpeed)
	}
	return t, t.checkTraits()
}

func (t *Thing) setOption(key, value string) error {
	texts := map[string]*string{"name": &t.Name, "tag": &t.Tag, "until": &t.Until, "after": &t.After, "while": &t.While}
	amounts := map[string]*float64{"height": &t.Height, "speed": &t.Path.Speed, "wait": &t.Path.Wait, "phase": &t.Path.Phase}
	n, err := parseNumbers(value)
	switch {
	case texts[key] != nil:
		*texts[key] = value
	case slices.Contains(strings.Fields(meaning.Of(t.Is).Options), key):
		return t.Traits.set(key, value)
	case t.Is == Power && strings.Contains(key, "."):
		return t.addSet(key, value)
	case t.Is == Enemy && key == "speed" && slices.Equal(n, []float64{0}):
		t.Path.Stops = []geom.Vec{{}} // a path that goes nowhere
	case amounts[key] != nil:
		if err != nil || len(n) != 1 || n[0] < 0 || n[0] == 0 && key == "speed" {
			return fmt.Errorf("%s= needs a positive number, not %.40q", key, value)
		}
		*amounts[key] = n[0]
	case key == "shape":
		return t.Shape.UnmarshalText([]byte(strings.ToLower(value)))
	case key == "move":
		if err != nil || len(n)%2 != 0 {
			return fmt.Errorf("move= needs offsets in cells, as in 5,0 or 5,0;5,-3, not %.40q", value)
		}
		for pair := range slices.Chunk(n, 2) {
			t.Path.Stops = append(t.Path.Stops, geom.V(pair[0], pair[1]))
		}
	case key == "repeat":
		i := slices.Index(repeats(), strings.ToLower(value))
		if i < 0 {
			return words.Unknown("way to repeat", value, repeats())
		}
		t.Path.Repeat = world.Repeat(i)
	case key == "blink":
		n = append(n, 0)
		if err != nil || len(n) < 3 || len(n) > 4 || n[0] <= 0 || slices.Min(n) < 0 {
			return fmt.Errorf("blink= needs seconds, as ON,OFF or ON,OFF,PHASE, none negative, not %.40q", value)
		}
		t.Blink = world.Blink{On: n[0], Off: n[1], Phase: n[2]}
	default:
		return words.Unknown("option", key, strings.Fields("shape tag name until while height move speed wait phase repeat after blink "+meaning.Of(t.Is).Options))
	}
	return nil
}

func parseNumbers(text string) (numbers []float64, err error) {
	for field := range strings.SplitSeq(strings.ReplaceAll(text, ";", ","), ",") {
		v, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || !(math.Abs(v) <= world.MaxCoord) {
			return nil, fmt.Errorf("%.40q is not a number", field)
		}
		numbers = append(numbers, v)
	}
	return numbers, nil
}

func formatMeanings(things []Thing) string {
	parts := make([]string, len(things))
	for i, t := range things {
		parts[i] = formatMeaning(t)
	}
	return strings.Join(parts, " + ")
}

func formatMeaning(t Thing) string {
	fields := []string{string(t.Is)}
	add := func(key, value string, given bool) {
		if given && key == meaning.Of(t.Is).Bare {
			fields = slices.Insert(fields, 1, value)
		} else if given {
			fields = append(fields, key+"="+value)
		}
	}
	text := func(key, value string) {
		if strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }) {
			value = strconv.Quote(value)
		}
		add(key, value, value != "")
	}
	amount := func(key string, v float64) { add(key, words.Number(v), v != 0) }
	var stops []string
	for _, stop := range t.Path.Stops {
		stops = append(stops, words.Number(stop.X)+","+words.Number(stop.Y))
	}
	shape := formatShape(t.Shape)

	text("name", t.Name)
	text("until", t.Until)
	text("while", t.While)
	text("to", t.Traits.To)
	fields = append(fields, formatTraits(&t)...)
	text("tag", t.Tag)
	add("shape", shape, shape != "")
	amount("height", t.Height)
	add("move", strings.Join(stops, ";"), len(stops) > 0)
	amount("speed", t.Path.Speed)
	amount("wait", t.Path.Wait)
	amount("phase", t.Path.Phase)
	add("repeat", repeats()[min(t.Path.Repeat, world.Once)], t.Path.Repeat != world.Shuttle)
	text("after", t.After)
	add("blink", words.Number(t.Blink.On)+","+words.Number(t.Blink.Off)+","+words.Number(t.Blink.Phase), t.Blink != world.Blink{})
	return strings.Join(fields, " ")
}

// formatShape writes a shape in the shortest form that gives it back exactly.
func formatShape(s world.Shape) string {
	points, _ := s.Points()
	if box := s.Bounds(); len(points) == 4 {
		size, left, right := box.Size(), words.Round(1-points[0].Y, 9), words.Round(1-points[1].Y, 9)
		switch s {
		case world.Box(geom.R(box.Min.X, box.Min.Y, size.X, size.Y)):
			return fmt.Sprintf("box(%s,%s,%s,%s)", words.Number(box.Min.X), words.Number(box.Min.Y), words.Number(size.X), words.Number(size.Y))
		case world.Ramp(left, right):
			return fmt.Sprintf("ramp(%s,%s)", words.Number(left), words.Number(right))
		}
	}
	text, _ := s.MarshalText() // it cannot fail
	return string(text)
}
