package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/app/cli/picture"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
)

type inspectCmd struct {
	Levels []string `arg:"" optional:"" name:"level" help:"Text levels, Tiled maps and worlds, LDtk projects, or scenes of Godot or Unity. FILE#NAME picks one level of a project."`
	levelFlags
	JSON bool   `xor:"form" help:"Print a line of JSON for each level."`
	Text bool   `xor:"form" help:"Print each level as a text level, which reads back the same."`
	PNG  string `placeholder:"FILE" help:"Draw the level. For several levels, name a folder."`
}

func (*inspectCmd) Help() string {
	return `Says what was taken for what and why, and what was ignored. Each line about what was taken
is also a line of a legend: to change one, copy it into a file, edit it, and give that with --legend.

Examples:

  loikka inspect map.tmx --png map.png
  loikka inspect world.ldtk#Cave --legend game.legend
  loikka inspect scenes/cave.tscn
  loikka inspect mario-1-1.txt --legend mario --json`
}

type inspection struct {
	Level    string         `json:"level"`
	Width    int            `json:"width"`
	Height   int            `json:"height"`
	Cell     [2]float64     `json:"cell"`
	Origin   [2]float64     `json:"origin"`
	Solid    int            `json:"solid"`
	Start    *[2]float64    `json:"start"`
	Goals    [][4]float64   `json:"goals"`
	Player   *[2]float64    `json:"player,omitempty"` // the size of its collider in a scene
	Tiles    map[string]int `json:"tiles"`            // cells, by meaning
	Things   map[string]int `json:"things"`           // by meaning
	Rooms    []string       `json:"rooms,omitempty"`
	Layout   []level.Room   `json:"layout,omitempty"` // of the rooms, in cells
	Notes    []string       `json:"notes"`
	Warnings []string       `json:"warnings"`
	Guesses  []string       `json:"guesses"`
	Files    []string       `json:"files"`

	level *level.Level
}

func (c *inspectCmd) Run(a *app) error {
	if err := a.needLevels(c.Levels); err != nil {
		return err
	}
	if _, err := c.legend(); err != nil {
		return err
	}
	shown, names := 0, outputNames{}
	for _, path := range c.Levels {
		levels, err := c.read(path)
		if err != nil {
			a.fail(err)
		}
		if c.PNG != "" && !isFolder(c.PNG) && max(len(c.Levels), len(levels)) > 1 {
			return fmt.Errorf("--png %s names one file, but there are several levels; name a folder that exists, or pick one level", c.PNG)
		}
		for _, lv := range levels {
			if err := a.ctx.Err(); err != nil {
				return err
			}
			shown++
			if shown > 1 && !c.JSON {
				a.printf("\n")
			}
			if err := c.show(a, lv, names); err != nil {
				a.fail(err)
			}
		}
	}
	return nil
}

func (c *inspectCmd) show(a *app, lv *level.Level, names outputNames) error {
	png, err := names.path(c.PNG, lv, pictureFile)
	if err != nil {
		return err
	}
	in := inspect(lv)
	a.warnAbout(lv, in.Warnings)
	switch {
	case c.JSON:
		a.printJSON(in)
	case c.Text && lv.Rooms() != nil:
		return fmt.Errorf("%s: --text: %w", lv.Name, text.ErrWorld)
	case c.Text:
		a.printf("%s", text.Marshal(lv))
	default:
		a.printf("%s", in.String())
	}
	if png == "" {
		return nil
	}
	pic := picture.New(lv)
	pic.Caption(in.headline())
	pic.Caption(in.contents())
	return pic.Save(png)
}

func inspect(lv *level.Level) *inspection {
	in := &inspection{
		Level: lv.Name, Cell: [2]float64{lv.Cell.X, lv.Cell.Y}, Origin: [2]float64{lv.Origin.X, lv.Origin.Y},
		Goals: [][4]float64{}, Tiles: map[string]int{}, Things: map[string]int{},
		Notes: append([]string{}, lv.Notes...), Warnings: append([]string{}, lv.Warnings...), Guesses: append([]string{}, lv.Guesses...), Files: lv.Files,
	}
	in.Width, in.Height = lv.Size()
	in.level, in.Layout = lv, lv.Rooms()
	for _, room := range lv.Rooms() {
		in.Rooms = append(in.Rooms, room.Name)
	}
	if lv.Start != nil {
		in.Start = &[2]float64{lv.Start.X, lv.Start.Y}
	}
	if lv.Player.X > 0 && lv.Player.Y > 0 {
		in.Player = &[2]float64{lv.Player.X, lv.Player.Y}
	}
	for _, goal := range lv.Goals() {
		in.Goals = append(in.Goals, [4]float64{goal.Min.X, goal.Min.Y, goal.Size().X, goal.Size().Y})
	}
	for _, t := range lv.Things {
		in.Things[string(t.Is)]++
	}
	for parts, cells := range lv.Census() {
		if slices.ContainsFunc(parts, level.Part.FillsSolid) {
			in.Solid += cells
		}
		for i, part := range parts {
			if !slices.ContainsFunc(parts[:i], func(p level.Part) bool { return p.Is == part.Is }) {
				in.Tiles[string(part.Is)] += cells
			}
		}
	}
	in.Warnings = append(in.Warnings, slips(lv)...)
	if lv.Misplaced != "" {
		in.Warnings = append(in.Warnings, lv.Misplaced)
	}
	return in
}

// slips returns what a game would say of the level, such as that a door has no key. A huge level is not asked, as its world takes long to build.
func slips(lv *level.Level) []string {
	const quickCells, quickThings = 1 << 22, 1 << 16
	if cols, rows := lv.Size(); cols*rows > quickCells && lv.Rooms() == nil || len(lv.Things) > quickThings {
		return nil
	}
	trial := *lv
	trial.Name, trial.Start = "", cmp.Or(lv.Start, &lv.Origin)
	g, err := game.New(&trial, platformer.Default())
	if err != nil {
		return []string{"it cannot be played: " + err.Error()}
	}
	return g.Warnings()
}

func (in *inspection) headline() string {
	if in.Rooms != nil {
		return fmt.Sprintf("%s: %s in %d×%d cells of %g×%g, %d fully solid", in.Level, words.Count(len(in.Rooms), "room"), in.Width, in.Height, in.Cell[0], in.Cell[1], in.Solid)
	}
	return fmt.Sprintf("%s: %d×%d cells of %g×%g, %d fully solid", in.Level, in.Width, in.Height, in.Cell[0], in.Cell[1], in.Solid)
}

func (in *inspection) contents() string {
	var lists []string
	for i, counts := range []map[string]int{in.Tiles, in.Things} {
		var items []string
		for _, is := range slices.Sorted(maps.Keys(counts)) {
			items = append(items, fmt.Sprintf("%d %s", counts[is], is))
		}
		if items != nil {
			lists = append(lists, []string{"tiles: ", "things: "}[i]+strings.Join(items, ", "))
		}
	}
	return cmp.Or(strings.Join(lists, "; "), "the level is empty")
}

func (in *inspection) String() string {
	number := func(v float64) string { return words.Number(words.Round(v, 2)) }
	place := func(x, y float64) string {
		return fmt.Sprintf("%s,%s", number(x), number(y))
	}
	cell := func(x, y float64) string {
		return "cell " + in.level.CellName(in.level.CellAt(geom.V(x, y)))
	}
	lines := []string{in.headline(), in.contents()}
	if in.Origin != [2]float64{} {
		lines = append(lines, "cell 0,0 is at "+place(in.Origin[0], in.Origin[1]))
	}
	if s := in.Start; s == nil {
		lines = append(lines, "no start: mark one, or give --start "+cellForm(in.level))
	} else {
		lines = append(lines, fmt.Sprintf("start at %s, in %s", place(s[0], s[1]), cell(s[0], s[1]-in.Cell[1]/64)))
	}
	if p := in.Player; p != nil {
		tile := platformer.Default().Tile
		lines = append(lines, fmt.Sprintf("the player's collider is %s×%s; a preset whose tile is %g gets that body with --set body.width=%s --set body.height=%s",
			number(p[0]), number(p[1]), tile, number(p[0]/in.Cell[1]*tile), number(p[1]/in.Cell[1]*tile)))
	}
	const mostGoals, mostFiles = 8, 8
	for _, g := range in.Goals[:min(len(in.Goals), mostGoals)] {
		lines = append(lines, fmt.Sprintf("goal at %s, %s×%s, from %s", place(g[0], g[1]), number(g[2]), number(g[3]), cell(g[0], g[1])))
	}
	if more := len(in.Goals) - mostGoals; more > 0 {
		lines = append(lines, "and "+words.Count(more, "more goal"))
	} else if len(in.Goals) == 0 {
		lines = append(lines, "no goal: mark one, or give --goal "+cellForm(in.level))
	}
	const mostRooms = 40
	for _, r := range in.Layout[:min(len(in.Layout), mostRooms)] {
		lines = append(lines, fmt.Sprintf("room %s: %d×%d cells from %d,%d", r.Name, r.Cols, r.Rows, r.Col, r.Row))
	}
	if more := len(in.Layout) - mostRooms; more > 0 {
		lines = append(lines, "and "+words.Count(more, "more room"))
	}
	if more := len(in.Files) - 1 - mostFiles; more > 0 {
		lines = append(lines, fmt.Sprintf("also read: %s, and %s", strings.Join(in.Files[1:1+mostFiles], ", "), words.Count(more, "more file")))
	} else if len(in.Files) > 1 {
		lines = append(lines, "also read: "+strings.Join(in.Files[1:], ", "))
	}
	return strings.Join(slices.Concat(lines, in.Notes, guessLines(in.Guesses)), "\n  ") + "\n"
}

// guessLines leaves out the advice after a semicolon, which the warnings give.
func guessLines(guesses []string) (lines []string) {
	for _, guess := range guesses {
		guess, _, _ = strings.Cut(guess, "; ")
		lines = append(lines, "guess: "+guess)
	}
	return lines
}
