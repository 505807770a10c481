package play

import (
	"slices"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/world"
)

func TestAStrokeTakesOnlyWhatItIsAimedAt(t *testing.T) {
	const hill, bonus = level.Solid, level.Bonus
	for name, c := range map[string]struct {
		brush string
		cell  cell
		left  []level.Meaning
	}{
		"erasing a bonus above the slope": {"empty", cell{1, 0}, []level.Meaning{hill}},
		"erasing the air above the slope": {"empty", cell{2, 0}, []level.Meaning{bonus, hill}},
		"erasing in the hill":             {"empty", cell{5, 2}, []level.Meaning{bonus}},
		"painting the hill's middle":      {"ladder", cell{3, 1}, []level.Meaning{bonus, hill}},
		"painting over the bonus":         {"solid", cell{1, 0}, []level.Meaning{hill}},
	} {
		lv := gameOf(".o....\n......\nS.....\n######\n").Level
		slope := world.Polygon(geom.V(16, 48), geom.V(96, 0), geom.V(96, 48))
		lv.Things = append(lv.Things, level.Thing{Part: level.Part{Is: hill, Shape: slope}})
		lv = testkit.Must(edit(editArgs{levelArgs: levelArgs{lv}, Brush: c.brush, Cells: []cell{c.cell}}))
		if left := each(lv.Things, func(t level.Thing) level.Meaning { return t.Is }); !slices.Equal(left, c.left) {
			t.Errorf("%s leaves %v, not %v", name, left, c.left)
		}
	}
}

func TestResizingKeepsTheBottomLeft(t *testing.T) {
	for size, want := range map[cell]string{{5, 3}: ".....\nS.oG.\n####.\n", {3, 2}: "S.o\n###\n"} {
		lv := testkit.Must(edit(editArgs{levelArgs: levelArgs{gameOf("S.oG\n####\n").Level}, Size: &size}))
		if got := testkit.Must(levelText(levelArgs{lv})); got != want {
			t.Errorf("at %v it is\n%s", size, got)
		}
	}
	for _, size := range []cell{{0, 2}, {4, -1}, {1 << 20, 1 << 20}} {
		if _, err := edit(editArgs{levelArgs: levelArgs{gameOf("S.oG\n####\n").Level}, Size: &size}); err == nil {
			t.Errorf("the size %v is taken", size)
		}
	}
}

func TestAPatrolFollowsItsNewFloor(t *testing.T) {
	lv := gameOf("S.........\n#.####....\n").Level
	reach := func(brush string, cells ...cell) (farthest float64) {
		lv = testkit.Must(edit(editArgs{levelArgs: levelArgs{lv}, Brush: brush, Cells: cells}))
		for _, stop := range lv.Things[0].Path.Stops {
			farthest = max(farthest, stop.X)
		}
		return farthest
	}
	if before, after := reach("enemy", cell{2, 0}), reach("solid", cell{6, 1}, cell{7, 1}); after != before+32 {
		t.Errorf("two more cells of floor take the patrol from %v to %v", before, after)
	}
}

func TestAnEditorsLevelIsEditedAndSavedAsText(t *testing.T) {
	for _, path := range []string{"tiled/jelly-jumper/level1.tmx", "ldtk/ldtk-samples/Typical_2D_platformer_example.ldtk"} {
		for _, lv := range testkit.Must(load.File(testkit.Shared(t, "levels/"+path), nil)) {
			testkit.Must(0, EnsureStart(lv))
			cols, rows := lv.Size()
			things := len(lv.Things)
			lv = testkit.Must(edit(editArgs{levelArgs: levelArgs{lv}, Size: &cell{cols + 1, rows + 1}}))
			lv = testkit.Must(edit(editArgs{levelArgs: levelArgs{lv}, Brush: "goal", Cells: []cell{{cols, 0}}}))
			back := testkit.Must(readLevel(file{"saved.txt", []byte(testkit.Must(levelText(levelArgs{lv})))})).Level
			if len(back.Things) != things+1 || *back.Start != lv.Start.Sub(lv.Origin) {
				t.Errorf("%s comes back with %d things, not %d, and starts at %v", lv.Name, len(back.Things), things+1, back.Start)
			}
			for i := range cols * rows {
				if col, row := i%cols, i/cols+1; !slices.Equal(back.At(col, row), lv.At(col, row)) {
					t.Fatalf("%s: cell %d,%d comes back as %v", lv.Name, col, row, back.At(col, row))
				}
			}
		}
	}
}
