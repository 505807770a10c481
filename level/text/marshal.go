package text

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// ErrWorld says why a world is not written as a text level.
var ErrWorld = errors.New("a text level is one room, so a world cannot be written as one")

// Marshal writes any level but a world as a text level, which [Parse] reads back with the same tiles,
// things and start, measured in cells. The grid has the default legend's characters
// where they fit. A [legend] section defines any others, and places what is off the grid.
// Cells that are not square come back square, and the things may come back in another order.
// For a world it returns nil: see [ErrWorld].
func Marshal(lv *level.Level) []byte {
	if lv.Rooms() != nil {
		return nil
	}
	w := writer{level: lv, chars: map[string]rune{}, taken: map[rune]bool{}, inCell: map[int][]level.Thing{}}
	usual, _ := level.NamedLegend(level.LegendNames()[0]) // it is built in
	for _, rule := range usual.Rules {
		w.chars[meaningOf(rule.Means)] = []rune(rule.Match)[0]
		for _, char := range rule.Match {
			w.taken[char] = true
		}
	}
	if lv.Start != nil {
		feet := w.inCells(*lv.Start)
		w.add(geom.R(feet.X-0.5, feet.Y-1, 1, 1), level.Thing{Part: level.Part{Is: level.Start}})
	}
	for _, t := range lv.Things {
		w.addThing(t)
	}
	text := w.grid()
	if rules := slices.Concat(w.charRules, w.placeRules); len(rules) > 0 || lv.Start == nil || lv.Edges != (level.Edges{}) {
		rules = slices.Concat([]string{legendHeader, "use " + usual.Name}, rules)
		text = append(text, strings.Join(rules, "\n")+"\n"+lv.Edges.String()...)
	}
	return text
}

type writer struct {
	level      *level.Level
	chars      map[string]rune // by meaning
	taken      map[rune]bool
	spare      rune                  // the last one tried beyond those that are easy to type
	inCell     map[int][]level.Thing // the things that the grid holds
	charRules  []string
	placeRules []string
}

func meaningOf(means []level.Thing) string {
	_, meaning, _ := strings.Cut(level.Rule{Means: means}.String(), ": ")
	return meaning
}

// tidy takes away the noise of a division, and keeps far more than a world resolves.
func tidy(v geom.Vec) geom.Vec { return geom.V(words.Round(v.X, 11), words.Round(v.Y, 11)) }

func (w *writer) scaled(v geom.Vec) geom.Vec {
	return tidy(geom.V(v.X/w.level.Cell.X, v.Y/w.level.Cell.Y))
}

func (w *writer) inCells(p geom.Vec) geom.Vec { return w.scaled(p.Sub(w.level.Origin)) }

// addThing turns a thing back into what a legend says.
func (w *writer) addThing(t level.Thing) {
	t.Shape = t.Shape.Map(w.inCells)
	t.Path.Stops = slices.Clone(t.Path.Stops)
	for i, stop := range t.Path.Stops {
		t.Path.Stops[i] = w.scaled(stop)
	}
	t.Path.Speed = w.scaled(geom.V(0, t.Path.Speed)).Y
	if len(t.Path.Stops) == 0 && !t.Traits.Roams() {
		t.Path, t.After = world.Path{}, ""
		if t.Is == level.Enemy { // it must not start to patrol
			t.Path.Stops = []geom.Vec{{}}
		}
	}
	box := t.Bounds()
	if t.Shape == world.Box(box) && box.Size().X > 0 && box.Size().Y > 0 {
		t.Shape = world.Shape{}
	} else {
		col, row := int(box.Min.X), int(box.Min.Y)
		box = geom.R(float64(col), float64(row), 1, 1)
		t.Shape = t.Shape.Map(func(p geom.Vec) geom.Vec { return tidy(p.Sub(box.Min)) })
	}
	w.add(box, t)
}

// add puts a thing into the grid if a character would give it back, and else places it by a rule.
func (w *writer) add(box geom.Rect, t level.Thing) {
	box = geom.Rect{Min: tidy(box.Min), Max: tidy(box.Max)}
	col, row := int(box.Min.X), int(box.Min.Y)
	joins := len(t.Path.Stops) > 0 && t.Is != level.Enemy
	const mostInACell = 4
	cols, _ := w.level.Size()
	if box == geom.R(float64(col), float64(row), 1, 1) && w.level.Has(col, row) && !level.IsTile(t) && !joins && len(w.inCell[row*cols+col]) < mostInACell {
		w.inCell[row*cols+col] = append(w.inCell[row*cols+col], t)
		return
	}
	place := words.Number(box.Min.X) + "," + words.Number(box.Min.Y)
	if size := tidy(box.Size()); size != geom.V(1, 1) {
		place += "," + words.Number(size.X) + "," + words.Number(size.Y)
	}
	w.placeRules = append(w.placeRules, level.Rule{By: level.ByPlace, Match: place, Means: []level.Thing{t}}.String())
}

func (w *writer) grid() []byte {
	cols, rows := w.level.Size()
	text := make([]byte, 0, (cols+1)*rows)
	bySort := map[*level.Part]rune{} // cells with the same tiles share a slice
	for row := range rows {
		for col := range cols {
			parts, things, char := w.level.At(col, row), w.inCell[row*cols+col], '.'
			switch {
			case things != nil:
				char = w.charOf(parts, things)
			case len(parts) > 0:
				char = bySort[&parts[0]]
				if char == 0 {
					char = w.charOf(parts, nil)
					bySort[&parts[0]] = char
				}
			}
			text = utf8.AppendRune(text, char)
		}
		text = append(text, '\n')
	}
	return text
}

// charOf returns the character for the content of a cell, and defines one if there is none.
func (w *writer) charOf(parts []level.Part, things []level.Thing) rune {
	var means []level.Thing
	for _, part := range parts {
		means = append(means, level.Thing{Part: part})
	}
	means = append(means, things...)
	for i, t := range (level.Rule{Means: means}).InCell() {
		if t.Shape != means[i].Shape { // it must not grow a skin
			means[i].Shape = world.Box(geom.R(0, 0, 1, 1))
		}
	}
	meaning := meaningOf(means)
	if w.chars[meaning] == 0 {
		char := w.freeChar(means[len(means)-1].Is)
		w.chars[meaning], w.taken[char] = char, true
		w.charRules = append(w.charRules, fmt.Sprintf("char %c: %s", char, meaning))
	}
	return w.chars[meaning]
}

// freeChar picks an unused character, if it can one that recalls the meaning.
func (w *writer) freeChar(is level.Meaning) rune {
	for _, char := range meaning.Of(is).Look.Chars + "IJKLMNOPQRTUVWXYZghijklmnpqrstuvwxyz0123456789!$%&()*+,-;?@_|" {
		if !w.taken[char] {
			return char
		}
	}
	for w.spare = max(w.spare+1, 'À'); !unicode.IsLetter(w.spare) && !unicode.Is(unicode.Co, w.spare); {
		w.spare++
	}
	return w.spare
}
