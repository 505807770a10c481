package load_test

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/leveltest"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/platformer"
)

func legendOf(text string) *level.Legend {
	return testkit.Must(level.ParseLegend("test.legend", []byte(text)))
}

// The legend of each set of text levels.
var textSets = map[string]string{
	"vglc-smb": "mario", "vglc-kid-icarus": "kid-icarus", "vglc-lode-runner": "lode-runner", "monogame-platformer": "monogame", "jump-examples": "loikka",
}

func gameOf(path string) string { return strings.Split(path, "/")[1] }

// boxes reads a column such as "exit@0,48,32,64;door@1,2,3,4". A text level gives cells.
func boxes(column string) (list []geom.Rect) {
	for mark := range strings.FieldsFuncSeq(column, func(r rune) bool { return r == ';' }) {
		var n []float64
		for field := range strings.SplitSeq(mark[strings.LastIndexByte(mark, '@')+1:], ",") {
			n = append(n, testkit.Must(strconv.ParseFloat(field, 64)))
		}
		if len(n) == 2 {
			n = []float64{16 * n[0], 16 * n[1], 16, 16}
		}
		list = append(list, geom.R(n[0], n[1], n[2], n[3]))
	}
	return list
}

// near allows for the table's rounding.
func near(a, b geom.Vec) bool { return math.Abs(a.X-b.X) <= 0.5 && math.Abs(a.Y-b.Y) <= 0.5 }

func count(lv *level.Level, is level.Meaning) (cells, things int) {
	for parts, n := range lv.Census() {
		if slices.ContainsFunc(parts, func(p level.Part) bool { return p.Is == is }) {
			cells += n
		}
	}
	for _, t := range lv.Things {
		if t.Is == is {
			things++
		}
	}
	return cells, things
}

// solidOf counts what the table calls solid: objects, or the cells of the solid layers, whatever their shape.
func solidOf(t *testing.T, row leveltest.Row, lv *level.Level) int {
	cells, things := count(lv, level.Solid)
	only := func(rules string) *level.Level {
		return testkit.Must(load.File(lv.Name, legendOf("layer *: empty\n"+rules)))[0]
	}
	switch {
	case row["unit"] == "objects":
		return things
	case gameOf(row["path"]) == "jelly-jumper":
		// The table counts every tile of the solid layer, but the game makes those with oneway=true one-way.
		oneWay, _ := count(only("property oneway in ground: one-way"), level.OneWay)
		return cells + oneWay
	case row["solid_layer"] == "Ground+Lava":
		// The table adds the two layers up, and so counts a cell twice where both have a tile.
		ground, lava, both := only("property collides in Ground: ladder"), only("property collides in Lava: ladder"), 0
		cols, rows := lv.Size()
		for i := range cols * rows {
			col, row := i%cols, i/cols
			inGround, inLava := ground.Holds(col, row, level.Ladder), lava.Holds(col, row, level.Ladder)
			if inGround && inLava {
				both++
			}
			if lv.Holds(col, row, level.Solid) && !inGround && !inLava {
				t.Errorf("%s: cell %d,%d is solid, but in neither layer", lv.Name, col, row)
			}
		}
		return cells + both + overhanging(lv)
	}
	return cells + overhanging(lv)
}

// overhanging counts the cells whose only solid is a tile's shape that reaches out of it, and that is therefore a thing.
func overhanging(lv *level.Level) int {
	cells := map[[2]int]bool{}
	for _, note := range lv.Notes {
		if strings.Contains(note, ": solid") && strings.Contains(note, "object") {
			return 0 // the solid things are objects
		}
	}
	for _, t := range lv.Things {
		if col, row := lv.CellAt(t.Bounds().Center()); t.Is == level.Solid && !lv.Holds(col, row, level.Solid) {
			cells[[2]int{col, row}] = true
		}
	}
	return len(cells)
}

func checkRow(t *testing.T, row leveltest.Row, lv *level.Level) {
	t.Helper()
	cols, rows := lv.Size()
	tile, isText := fmt.Sprintf("%gx%g", lv.Cell.X, lv.Cell.Y), row["tile"] == "1x1"
	if cols != row.Int("width") || rows != row.Int("height") || tile != row["tile"] && !isText {
		t.Errorf("%s: %d×%d cells of %s, want %s×%s of %s", lv.Name, cols, rows, tile, row["width"], row["height"], row["tile"])
	}
	if got := solidOf(t, row, lv); got != row.Int("solid") {
		t.Errorf("%s: %d solid, want %s", lv.Name, got, row["solid"])
	}
	// Two text legends put a start and a goal at the sides, where the table has none.
	bySides := slices.Contains([]string{"vglc-smb", "vglc-kid-icarus"}, gameOf(row["path"]))
	starts, goals := boxes(row["start"]), boxes(row["goal"])
	if has := lv.Start != nil; has != (len(starts) > 0 || bySides) || len(starts) > 0 && !near(*lv.Start, starts[0].Feet()) {
		t.Errorf("%s: the start is %v, want %s", lv.Name, lv.Start, row["start"])
	}
	got := lv.Goals()
	if gameOf(row["path"]) == "aaaaxy" {
		// The table has no goal, but the map has one object of class Goal, named FinalGoal.
		goals = []geom.Rect{geom.R(2048, 4704, 32, 31)}
	}
	if gameOf(row["path"]) == "hawkthorne" && len(starts) > 0 {
		// The table counts every door to another level, but the one that the start is at leads back.
		beside := geom.Rect{Min: starts[0].Min.Sub(lv.Cell.Scale(0.5)), Max: starts[0].Max.Add(lv.Cell.Scale(0.5))}
		goals = slices.DeleteFunc(goals, beside.Overlaps)
	}
	if gameOf(row["path"]) == "ldtk-samples" && len(goals) == 0 {
		goals = waysOut(lv)
	}
	if bySides && len(got) != 1 || !bySides && !slices.EqualFunc(got, goals, func(a, b geom.Rect) bool { return near(a.Min, b.Min) && near(a.Size(), b.Size()) }) {
		t.Errorf("%s: the goals are %v, want %s", lv.Name, got, row["goal"])
	}
	if isText {
		grid := string(testkit.Must(os.ReadFile(lv.Name)))
		if marks := cols*rows - strings.Count(grid, map[bool]string{true: "-", false: "."}[bySides]); marks != row.Int("nonempty") {
			t.Errorf("%s: %d cells have marks, want %s", lv.Name, marks, row["nonempty"])
		}
	}
}

// waysOut returns the doors and teleporters that refer to another level, which the table does not count as goals.
func waysOut(lv *level.Level) (ways []geom.Rect) {
	for _, layer := range testkit.Must(load.With(lv.Name, level.ReadOptions{Data: true}))[0].Data.Layers {
		for _, o := range layer.Objects {
			if to, _ := cmp.Or(o.Fields.Get("destination"), o.Fields.Get("link")).(level.Ref); to.Level != "" {
				ways = append(ways, o.Shape.Bounds())
			}
		}
	}
	return ways
}

func checkFile(t *testing.T, file leveltest.File, levels []*level.Level) {
	t.Helper()
	for _, row := range file.Rows {
		i := slices.IndexFunc(levels, func(lv *level.Level) bool { return row["level"] == "" || strings.HasSuffix(lv.Name, "#"+row["level"]) })
		if i < 0 {
			t.Fatalf("%s has no level %s", file.Path, row["level"])
		}
		checkRow(t, row, levels[i])
		readsBackAsText(t, levels[i])
		lv := *levels[i]
		lv.Start = &lv.Origin
		if _, err := game.New(&lv, platformer.Default()); err != nil {
			t.Error(err)
		}
	}
}

func TestPublicTextLevels(t *testing.T) {
	for _, file := range leveltest.Read(t, "expected.tsv", "text/") {
		levels, err := load.File(testkit.Shared(t, "levels/"+file.Path), testkit.Must(load.Legend(textSets[gameOf(file.Path)])))
		if err != nil {
			t.Fatal(err)
		}
		checkFile(t, file, levels)
	}
}

// With no legend, each map is read as the table says or stops with candidates. With a legend, all are read.
func TestPublicGames(t *testing.T) {
	stopped, files := map[string]int{}, map[string]int{}
	for _, file := range slices.Concat(leveltest.Read(t, "expected.tsv", "tiled/"), leveltest.Read(t, "expected.tsv", "ldtk/")) {
		path, name := testkit.Shared(t, "levels/"+file.Path), gameOf(file.Path)
		files[name]++
		levels, err := load.File(path, nil)
		if err != nil {
			stopped[name]++
			_, lines, found := strings.Cut(err.Error(), "--legend:\n")
			if !found {
				t.Fatalf("no candidates in %v", err)
			}
			if _, err := load.File(path, legendOf(lines)); err != nil {
				t.Errorf("with the lines that were offered: %v", err)
			}
			levels = testkit.Must(load.File(path, testkit.Must(load.Legend("testdata/"+name+".legend"))))
		}
		checkFile(t, file, levels)
	}
	t.Logf("files of each game: %v; of those, stopped: %v", files, stopped)
	if len(files) != 12 || len(stopped) > 1 {
		t.Errorf("of %d games, these need a legend: %v", len(files), stopped)
	}
}

func TestWrongLegendSuggestsTheRightOne(t *testing.T) {
	for set, right := range textSets {
		files, _ := filepath.Glob(testkit.Shared(t, "levels/text/"+set+"/*.txt"))
		deeper, _ := filepath.Glob(testkit.Shared(t, "levels/text/"+set+"/*/*.txt"))
		if files = append(files, deeper...); len(files) < 3 {
			t.Fatalf("%s has %d levels", set, len(files))
		}
		for _, name := range level.LegendNames() {
			legend := testkit.Must(level.NamedLegend(name))
			for _, file := range files {
				_, err := load.File(file, legend)
				if fits := strings.HasPrefix(name, right); fits && err != nil {
					t.Error(err)
				} else if !fits && (err == nil || !strings.HasSuffix(err.Error(), "--legend "+right)) {
					t.Errorf("%s with the legend %s: got %v, want an error that suggests %s", file, name, err, right)
				}
			}
		}
	}
}
