package scene

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// Cell is a painted cell.
type Cell struct {
	Col, Row int32
	Tile     *classify.Tile
}

// Spend counts cells that are about to be read, and reports whether there is no fault so far.
func (s *Scene) Spend(at source.Place, cells int) bool {
	s.cells += cells
	return s.Within(at, s.cells, MaxCells, "the tilemaps have more than %d painted cells")
}

// Tiles adds a tilemap. grid puts the unit square on cell 0,0. Of two cells in one place, the last counts.
func (s *Scene) Tiles(n *Node, grid classify.Transform, cells []Cell) {
	slices.Reverse(cells)
	slices.SortStableFunc(cells, func(a, b Cell) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col)) })
	cells = slices.CompactFunc(cells, func(a, b Cell) bool { return a.Col == b.Col && a.Row == b.Row })
	if len(cells) == 0 {
		return
	}
	n.markColliding()
	colliding := 0
	for _, c := range cells {
		if c.Tile.Body.Is != "" && !c.Tile.Body.Off {
			colliding++
		}
	}
	if colliding > 0 {
		s.Note("tiles with colliders", words.Count(colliding, "cell")+" in "+n.Path)
	}
	const noise, smallest = 1e-6, 0.01
	if size := geom.V(sixDigits(grid.X.X), sixDigits(grid.Y.Y)); min(size.X, size.Y) >= smallest && geom.V(grid.X.Y, grid.Y.X).Len() < noise*size.Len() {
		s.addGrid(n, classify.Transform{Origin: grid.Origin, X: geom.V(size.X, 0), Y: geom.V(0, size.Y)}, cells, colliding > 0)
		return
	}
	s.Note("tilemaps that are turned or mirrored are read as free shapes", n.Path)
	for _, c := range cells {
		place := Compose(grid, Moved(geom.V(float64(c.Col), float64(c.Row))))
		for _, collider := range c.Tile.Colliders {
			body := c.Tile.Body
			if len(collider.Classes) > 0 && body.Is == level.Solid {
				body.Is = level.Meaning(collider.Classes[0])
			}
			s.Shape(n, body, place.Apply(collider.Shape))
		}
	}
}

// sixDigits takes the noise of 32 bits off the size of a cell.
func sixDigits(v float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 6, 64), 64) // what is no number stays so
	return rounded
}

func (s *Scene) addGrid(n *Node, grid classify.Transform, cells []Cell, collides bool) {
	tiles, codes := []*classify.Tile{nil}, map[*classify.Tile]uint32{}
	var runs []classify.Run
	var used geom.Rect
	for i, c := range cells {
		if codes[c.Tile] == 0 {
			codes[c.Tile], tiles = uint32(len(tiles)), append(tiles, c.Tile)
		}
		run := classify.Run{Col: int(c.Col), Row: int(c.Row), Len: 1, Code: codes[c.Tile]}
		if last := len(runs) - 1; last >= 0 && runs[last].Row == run.Row && runs[last].Col+runs[last].Len == run.Col && runs[last].Code == run.Code {
			runs[last].Len++
		} else {
			runs = append(runs, run)
		}
		box := geom.R(float64(c.Col), float64(c.Row), 1, 1)
		if i == 0 {
			used = box
		}
		used = used.Union(box)
	}
	if !s.include(n, grid.Apply(world.Box(used)).Bounds()) {
		return
	}
	l := &classify.Layer{
		Marks: n.Marks, Path: n.Path, Kind: classify.Tiles, At: n.At,
		Cell: geom.V(grid.X.X, grid.Y.Y), Offset: grid.Origin,
		Tile: func(code uint32) (*classify.Tile, error) { return tiles[code], nil },
		Runs: func(yield func(classify.Run) error) (err error) {
			for i := 0; i < len(runs) && err == nil; i++ {
				err = yield(runs[i])
			}
			return err
		},
	}
	n.addMove(&l.Marks)
	if !s.hasTiles {
		s.result.Cell, s.hasTiles = l.Cell, collides
	}
	s.result.Layers = append(s.result.Layers, l)
}

// AddCollider gives a tile one more shape, in shares of its cell. is says how that blocks, or that it only senses.
func AddCollider(t *classify.Tile, is level.Meaning, shape world.Shape) {
	c := classify.Collider{Shape: Identity.Apply(shape)}
	if is == level.OneWay || is == level.Underside {
		c.Classes = []string{string(is)}
	}
	t.Classes = slices.DeleteFunc(t.Classes, func(class string) bool { return class == string(t.Body.Is) })
	if t.Body.Is == "" || t.Body.Is == is {
		t.Body.Is, t.Classes = is, append(t.Classes, c.Classes...)
	} else {
		t.Body.Is = level.Solid
	}
	t.Colliders = append(t.Colliders, c)
}
