package tiled

import (
	"os"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/internal/leveltest"
)

func TestEveryLayerOfThePublicMaps(t *testing.T) {
	expected, rows := leveltest.Expected(t, "tiled/"), 0
	for _, file := range leveltest.Read(t, "layers.tsv", "tiled/") {
		path, first := testkit.Shared(t, "levels/"+file.Path), file.Rows[0]
		s, err := newReader(nil).read(path, testkit.Must(os.ReadFile(path)))
		rows += len(file.Rows)
		if orientation, infinite := strings.CutSuffix(first["kind"], " infinite"); orientation != "orthogonal" {
			if err == nil || !strings.Contains(err.Error(), "this map is "+orientation) {
				t.Errorf("%s: got %v, want a refusal that says %s", file.Path, err, orientation)
			}
		} else if err != nil {
			t.Error(err)
		} else {
			if want := geom.V(float64(first.Int("width"))*s.Cell.X, float64(first.Int("height"))*s.Cell.Y); !infinite && s.Size != want {
				t.Errorf("%s: the size is %v, want %v", file.Path, s.Size, want)
			}
			leveltest.Check(t, s, file.Rows, expected[file.Path])
		}
	}
	t.Logf("%d rows", rows)
}
