package cli

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/app/cli/picture"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/difficulty"
)

// measure returns what comes of a person's tries, or nil if that is not asked for or cannot be told.
func (c *solveCmd) measure(a *app, g *game.Game, r *solve.Result) *difficulty.Result {
	switch {
	case !c.Difficulty:
		return nil
	case r.Finishable == solve.Impossible:
		return &difficulty.Result{}
	}
	return difficulty.Measure(g, difficulty.Options{Seed: c.Seed, Route: r.Inputs, Progress: func(int) bool { return a.ctx.Err() == nil }})
}

func (c *solveCmd) triesLines(lv *level.Level, r *solve.Result, tries *difficulty.Result) []string {
	switch {
	case !c.Difficulty:
		return nil
	case r.Finishable == solve.Impossible:
		return []string{"difficulty: no try can finish (proved)"}
	case tries == nil:
		return []string{"difficulty: undecided, for no route was found"}
	}
	lines := []string{fmt.Sprintf("difficulty: %v (a model)", tries)}
	for _, line := range tries.Details(lv) {
		lines = append(lines, "  "+line)
	}
	return lines
}

// triesObject is the fields that --difficulty adds.
type triesObject struct {
	Success float64     `json:"success"`
	Tries   int         `json:"tries"`
	Rough   bool        `json:"rough,omitempty"`
	Ends    []endObject `json:"ends"`
	Heat    []endObject `json:"heat"`
}

type endObject struct {
	cellObject
	Cause difficulty.Cause `json:"cause,omitempty"`
	Share float64          `json:"share"`
}

// cellObject is a cell, counted within its room if the level has rooms.
type cellObject struct {
	Room string `json:"room,omitempty"`
	Cell [2]int `json:"cell"`
}

func cellObjectOf(lv *level.Level, col, row int) cellObject {
	var room level.Room
	if i := lv.RoomNear(col, row); i >= 0 {
		room = lv.Rooms()[i]
	}
	return cellObject{room.Name, [2]int{col - room.Col, row - room.Row}}
}

func triesObjectOf(lv *level.Level, r *difficulty.Result) *triesObject {
	if r == nil {
		return nil
	}
	o := &triesObject{words.Round(r.Success, 4), r.Tries, r.Rough, []endObject{}, []endObject{}}
	for _, end := range r.Ends {
		o.Ends = append(o.Ends, endObject{cellObjectOf(lv, end.Col, end.Row), end.Cause, words.Round(end.Share, 4)})
	}
	for _, cell := range hotCells(r) {
		o.Heat = append(o.Heat, endObject{cellObjectOf(lv, cell.X, cell.Y), "", words.Round(r.Heat[cell], 4)})
	}
	return o
}

func hotCells(r *difficulty.Result) []image.Point {
	return slices.SortedFunc(maps.Keys(r.Heat), func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
}

// drawTries draws the way that the person means to take, and a heat map of where tries end.
func drawTries(g *game.Game, r *difficulty.Result) *picture.Picture {
	lv := g.Level()
	pic, hottest := picture.New(lv), 0.0
	pic.Caption(fmt.Sprintf("%s: %v (a model)", lv.Name, r))
	pic.Caption("Blue: the safest way that was found. Orange: where tries end; the deeper, the more.")
	path := slices.Clone(r.Path)
	for i := range path {
		path[i].Y -= g.Controller().Params().Body.Height / 2
	}
	pic.Line(picture.Route(), 2, path...)
	for _, share := range r.Heat {
		hottest = max(hottest, share)
	}
	for _, cell := range hotCells(r) {
		pic.Fill(picture.Faint(picture.Caution(), 0.15+0.85*math.Sqrt(r.Heat[cell]/hottest)), lv.CellBox(cell.X, cell.Y))
	}
	for _, end := range slices.Backward(r.Ends[:min(len(r.Ends), 8)]) {
		if box := lv.CellBox(end.Col, end.Row); end.Share >= 0.005 {
			pic.Label(picture.Caution(), geom.V(box.Center().X, box.Min.Y), fmt.Sprintf("%.0f%% %s", 100*end.Share, end.Cause))
		}
	}
	return pic
}
