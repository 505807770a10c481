package solvetest

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/solve"
)

// The most cells that a map shows. A larger level is shown around its fault.
const mapCols, mapRows = 120, 48

// sketch is a part of a level as text.
type sketch struct {
	level     *level.Level
	left, top int
	rows      [][]byte
}

// drawMap returns the level as text, with what a result says of it.
func drawMap(g *game.Game, r *solve.Result) string {
	lv, focus := g.Level(), r.Nearest
	switch {
	case len(r.Traps) > 0:
		focus = r.Traps[0].At
	case r.Bonuses != nil && len(r.Bonuses.Missed) > 0:
		focus = r.Bonuses.Missed[0].Box.Center()
	case r.Finishable == solve.Solved && r.Cause == "":
		focus = *lv.Start
	}
	s, key := newSketch(lv, focus), "# solid, = one-way, H ladder, ~ water, ^ deadly, D door, k key or switch, o bonus, S start, G goal"
	switch r.Finishable {
	case solve.Solved:
		key += ", * route"
		for _, feet := range r.Path() {
			s.fill(point(feet, lv), '*', true)
		}
	case solve.Impossible:
		key += ", + within reach, @ nearest, X blocked"
		area, _ := r.Reachable()
		for _, box := range area {
			s.fill(box, '+', true)
		}
	default:
		key += ", + explored, @ nearest"
		for _, box := range r.Explored() {
			s.fill(box, '+', true)
		}
	}
	if r.Finishable != solve.Solved {
		s.fill(point(r.Nearest, lv), '@', false)
	}
	for b := r.Blocker; b != nil; b = b.Key {
		s.fill(point(b.To, lv), 'X', false)
	}
	for i := 0; r.Bonuses != nil && i < len(r.Bonuses.Missed); i++ {
		s.fill(r.Bonuses.Missed[i].Box, 'O', false)
		key = strings.TrimSuffix(key, ", O missed") + ", O missed"
	}
	for _, trap := range r.Traps {
		s.fill(point(trap.At, lv), 'T', false)
		key = strings.TrimSuffix(key, ", T trap") + ", T trap"
	}
	return fmt.Sprintf("%s\nfrom cell %s: %s", bytes.Join(s.rows, []byte{'\n'}), lv.CellName(s.left, s.top), key)
}

// point returns a speck just above some feet.
func point(feet geom.Vec, lv *level.Level) geom.Rect {
	at := feet.Sub(geom.V(0, lv.Cell.Y/8))
	return geom.Rect{Min: at, Max: at}
}

func newSketch(lv *level.Level, focus geom.Vec) *sketch {
	cols, rows := lv.Size()
	col, row := lv.CellAt(focus)
	s := &sketch{level: lv, left: max(min(col-mapCols/2, cols-mapCols), 0), top: max(min(row-mapRows/2, rows-mapRows), 0)}
	for y := range min(rows, mapRows) {
		s.rows = append(s.rows, bytes.Repeat([]byte{'.'}, min(cols, mapCols)))
		for x := range s.rows[y] {
			for _, part := range lv.At(s.left+x, s.top+y) {
				s.rows[y][x] = markOf(part.Is)
			}
		}
	}
	for i := range lv.Things {
		if mark := markOf(lv.Things[i].Is); mark != '.' {
			s.fill(lv.Things[i].Bounds(), mark, false)
		}
	}
	s.fill(point(*lv.Start, lv), 'S', false)
	return s
}

func markOf(is level.Meaning) byte {
	return cmp.Or(map[level.Meaning]byte{
		level.Solid: '#', level.OneWay: '=', level.FirmOneWay: '=', level.Ladder: 'H', level.Water: '~', level.Hazard: '^',
		level.Enemy: '^', level.Door: 'D', level.Key: 'k', level.Switch: 'k', level.Bonus: 'o', level.Goal: 'G',
	}[is], '.')
}

// fill marks the cells that a box reaches well into; if faint is set, only the empty ones.
func (s *sketch) fill(box geom.Rect, mark byte, faint bool) {
	size := box.Size()
	inset := geom.V(min(s.level.Cell.X/4, size.X/2), min(s.level.Cell.Y/4, size.Y/2))
	left, top := s.level.CellAt(box.Min.Add(inset))
	right, bottom := s.level.CellAt(box.Max.Sub(inset))
	for y := max(top-s.top, 0); y <= min(bottom-s.top, len(s.rows)-1); y++ {
		for x := max(left-s.left, 0); x <= min(right-s.left, len(s.rows[y])-1); x++ {
			if !faint || s.rows[y][x] == '.' {
				s.rows[y][x] = mark
			}
		}
	}
}
