package playserver

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
)

func TestEachEditorsLevelHasObjectsToClick(t *testing.T) {
	points := 0
	for _, file := range []string{"levels/foundry.tmx", "levels/cistern.ldtk", "level/godot/testdata/game/quarry.tscn"} {
		levels := testkit.Must(load.With(filepath.Join(testkit.Root(t), file), level.ReadOptions{Data: true}))
		art, marked := newArtist(levels[0].Data).Art, 0
		testkit.Must(json.Marshal(art))
		for _, l := range art.Layers {
			for _, o := range l.Objects {
				marked += min(len(o.Marks), 1)
				if len(o.Outline) == 0 {
					points++
				}
			}
		}
		if marked == 0 {
			t.Errorf("%s has no object that a line would pick", file)
		}
	}
	if points == 0 {
		t.Error("no object is a point")
	}
}
