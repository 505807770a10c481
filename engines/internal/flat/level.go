package flat

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
)

// Point is a place. x points right and y down.
type Point struct{ X, Y float64 }

// Box is an area, from its top left corner.
type Box struct{ X, Y, Width, Height float64 }

// Cell is a place in a grid.
type Cell struct{ Col, Row int32 }

// Grid is the cells of a level or a world.
type Grid struct {
	X, Y                  float64 // the top left corner of cell 0,0
	CellWidth, CellHeight float64
	Cols, Rows            int32
}

func pointOf(v geom.Vec) Point { return Point{v.X, v.Y} }
func boxOf(r geom.Rect) Box    { return Box{r.Min.X, r.Min.Y, r.Size().X, r.Size().Y} }

func area(x, y, width, height float64) (geom.Rect, error) {
	if width < 0 || height < 0 {
		return geom.Rect{}, fmt.Errorf("a size of %v×%v is negative", width, height)
	}
	return geom.R(x, y, width, height), nil
}

// Level is tiles and the things among them, for a game to give its rules.
type Level struct {
	level   *level.Level
	pending *level.Legend // of one that is being built, to complete it with
	used    bool          // by a game, so it must not change
}

func parseLegend(legend string) (*level.Legend, error) {
	if strings.TrimSpace(legend) == "" {
		return nil, nil
	}
	return level.ParseLegend("legend", []byte(legend))
}

// parseMeanings reads the right side of a legend's rule.
func parseMeanings(meaning string) (level.Rule, error) {
	means, err := level.ParseMeanings(meaning)
	return level.Rule{Means: means}, err
}

// LevelParse reads a level that is a grid of characters. name is for messages.
// legend is the text of a legend, such as "use mario", or empty.
func LevelParse(name string, data []byte, legend string) (*Level, error) {
	rules, err := parseLegend(legend)
	if err != nil {
		return nil, err
	}
	lv, err := text.Parse(name, data, rules)
	return &Level{level: lv}, err
}

// LevelNew returns an empty level. legend may give its edges, as in "edge left right: open", or be empty.
func LevelNew(grid *Grid, legend string) (*Level, error) {
	rules, err := parseLegend(legend)
	if err != nil {
		return nil, err
	}
	lv, err := level.New(int(grid.Cols), int(grid.Rows), geom.V(grid.CellWidth, grid.CellHeight))
	if err != nil {
		return nil, err
	}
	lv.Origin = geom.V(grid.X, grid.Y)
	return &Level{level: lv, pending: cmp.Or(rules, new(level.Legend))}, nil
}

var errUsed = errors.New("the level cannot change once a game has been made of it")

// LevelPut adds a meaning to some cells. That is the right side of a legend's rule, such as "ladder + water".
func LevelPut(lv *Level, meaning string, cells []Cell) error {
	rule, err := lv.toAdd(meaning)
	for _, t := range rule.InCell() {
		for i := 0; i < len(cells) && err == nil; i++ {
			err = lv.level.Put(int(cells[i].Col), int(cells[i].Row), t)
		}
	}
	return err
}

// LevelPlace adds a meaning in a box, such as "goal" or "one-way move=4,0". "start" puts the feet at the box's.
func LevelPlace(lv *Level, meaning string, x, y, width, height float64) error {
	rule, err := lv.toAdd(meaning)
	box, negative := area(x, y, width, height)
	err = cmp.Or(err, negative)
	for i := 0; i < len(rule.Means) && err == nil; i++ {
		err = lv.level.Place(box, rule.Means[i])
	}
	return err
}

func (l *Level) toAdd(meaning string) (level.Rule, error) {
	if l.used {
		return level.Rule{}, errUsed
	}
	return parseMeanings(meaning)
}

// complete ends the building of a level.
func (l *Level) complete() error {
	if l.pending == nil || l.level.Start == nil && l.pending.Start == "" && len(l.pending.Rules) == 0 {
		return nil
	}
	legend := l.pending
	l.pending = nil
	return legend.Complete(l.level)
}

// LevelGrid returns a level's size.
func LevelGrid(lv *Level) Grid {
	cols, rows := lv.level.Size()
	return Grid{lv.level.Origin.X, lv.level.Origin.Y, lv.level.Cell.X, lv.level.Cell.Y, int32(cols), int32(rows)}
}

// LevelCell returns what the tiles of a cell are, as in "ladder + water", or nothing for an empty one.
func LevelCell(lv *Level, col, row int32) string { return meaningsOf(lv.level.At(int(col), int(row))) }

func meaningsOf(parts []level.Part) string {
	return strings.Join(each(parts, func(p level.Part) string { return string(p.Is) }), " + ")
}
