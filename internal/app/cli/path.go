package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/gridpath"
	"github.com/loikka/loikka/internal/app/cells"
	"github.com/loikka/loikka/internal/app/cli/picture"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
)

type pathCmd struct {
	Level   string `arg:"" placeholder:"LEVEL" help:"The level."`
	Jump    int    `default:"2" placeholder:"CELLS" help:"How high the body jumps; 2 unless given."`
	Width   int    `default:"1" placeholder:"CELLS" help:"How wide the body is. Its place is its bottom left cell."`
	Height  int    `default:"1" placeholder:"CELLS" help:"How tall the body is."`
	TopDown bool   `help:"Turn gravity off, for a maze seen from above."`
	levelFlags
	JSON bool   `help:"Print the result as JSON."`
	PNG  string `placeholder:"FILE" help:"Draw the path, and the cells that A* expanded."`
}

func (*pathCmd) Help() string {
	return `A step is one cell up, down, left or right. In the air, each step up or down allows one sideways.
With several goals, the path leads to the nearest. Exit 0 if there is a path, and 1 if not.

Examples:

  loikka path hills.txt --jump 3 --png path.png
  loikka path maze.txt --top-down --start 1,1 --goal 20,9`
}

type pathResult struct {
	Level    string   `json:"level"`
	Found    bool     `json:"found"`
	Steps    int      `json:"steps"`
	Cells    [][2]int `json:"cells"`
	Expanded struct {
		AStar    int `json:"astar"`
		Dijkstra int `json:"dijkstra"`
	} `json:"expanded"`
}

func (c *pathCmd) Run(a *app) error {
	if c.Width < 1 || c.Height < 1 {
		return fmt.Errorf("--width and --height must be at least 1, not %d and %d", c.Width, c.Height)
	}
	lv, err := c.readOne(c.Level)
	if err != nil {
		return err
	}
	if err := cmp.Or(needStart(lv), needGoal(lv)); err != nil {
		return err
	}
	m, err := cells.Of(lv)
	if err != nil {
		return err
	}
	grid, err := gridpath.New(m.Cols, m.Rows, m.Kind, gridpath.Rules{Jump: c.Jump, Width: c.Width, Height: c.Height, TopDown: c.TopDown})
	if err != nil {
		return err
	}
	a.warnAbout(lv, lv.Warnings)
	a.warnAbout(lv, m.Warnings)

	result, search := pathResult{Level: lv.Name, Cells: [][2]int{}}, grid.NewSearch()
	search.Start(gridpath.Dijkstra, m.Start, m.Goals...)
	search.Finish()
	result.Expanded.Dijkstra = search.Expanded()
	search.Start(gridpath.AStar, m.Start, m.Goals...)
	expanded := map[gridpath.Cell]bool{}
	for node, ok := search.Step(); ok; node, ok = search.Step() {
		if err := a.ctx.Err(); err != nil {
			return err
		}
		if c.PNG != "" {
			expanded[node.Cell] = true
		}
	}
	path := search.AppendPath(nil)
	result.Found, result.Steps, result.Expanded.AStar = search.Found(), max(len(path)-1, 0), search.Expanded()
	for _, cell := range path {
		result.Cells = append(result.Cells, [2]int{cell.Col, cell.Row})
	}

	summary := words.Count(result.Steps, "step")
	if !result.Found {
		a.conclude(exitNo)
		summary = "no path"
		if !grid.Fits(m.Start) {
			summary += fmt.Sprintf(": the body does not fit at the start, %v", m.Start)
		}
	}
	summary = fmt.Sprintf("%s: %s; A* expanded %s, Dijkstra %d", lv.Name, summary, words.Count(result.Expanded.AStar, "node"), result.Expanded.Dijkstra)
	if c.JSON {
		a.printJSON(result)
	} else {
		a.printf("%s%s\n", sketchPath(m, path), summary)
	}
	if c.PNG == "" {
		return nil
	}
	return drawPath(lv, summary, path, expanded).Save(c.PNG)
}

// sketchPath draws a path in text, with the cells around it.
func sketchPath(m *cells.Map, path []gridpath.Cell) string {
	const marginCols, marginRows = 16, 8
	if len(path) == 0 {
		return ""
	}
	marks, first, last := map[gridpath.Cell]byte{}, path[0], path[0]
	for _, c := range path {
		marks[c] = '*'
		first.Col, first.Row = min(first.Col, c.Col), min(first.Row, c.Row)
		last.Col, last.Row = max(last.Col, c.Col), max(last.Row, c.Row)
	}
	for _, goal := range m.Goals {
		if m.Kind(goal) != gridpath.Solid {
			marks[goal] = 'G'
		}
	}
	marks[m.Start] = 'S'
	var text strings.Builder
	for row := max(first.Row-marginRows, 0); row <= min(last.Row+marginRows, m.Rows-1); row++ {
		for col := max(first.Col-marginCols, 0); col <= min(last.Col+marginCols, m.Cols-1); col++ {
			c := gridpath.Cell{Col: col, Row: row}
			text.WriteByte(cmp.Or(marks[c], ".#=H^"[m.Kind(c)]))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func drawPath(lv *level.Level, caption string, path []gridpath.Cell, expanded map[gridpath.Cell]bool) *picture.Picture {
	pic := picture.New(lv)
	pic.Caption(caption)
	var boxes []geom.Rect
	for c := range expanded {
		boxes = append(boxes, lv.CellBox(c.Col, c.Row))
	}
	pic.Fill(picture.Faint(picture.Good(), 0.2), boxes...)
	var points []geom.Vec
	for _, c := range path {
		points = append(points, lv.CellBox(c.Col, c.Row).Center())
	}
	pic.Line(picture.Route(), 2, points...)
	for _, p := range points {
		pic.Dot(picture.Route(), 2.5, p)
	}
	return pic
}
