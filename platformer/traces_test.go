package platformer_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
)

// Each folder of reference traces is named for its preset. They must also match
// when the preset is scaled, also to a tile that is no power of two.
func TestReferenceTraces(t *testing.T) {
	for _, file := range testkit.Glob(t, "feel/traces/*/*.csv", 27) {
		name := filepath.Base(filepath.Dir(file))
		t.Run(name+"/"+filepath.Base(file), func(t *testing.T) {
			rows, _, err := trace.Read(file, trace.WithPositions)
			if err != nil || len(rows) < 30 {
				t.Fatalf("read %d rows: %v", len(rows), err)
			}
			own := must(platformer.Preset(name))
			for _, tile := range []float64{own.Tile, 16, 70} {
				r := onFloor(t, own.Scaled(tile))
				var worst float64
				for i, row := range rows {
					r.step(row.Input)
					off := r.Position().Scale(1 / tile).Sub(row.Position.Scale(1 / own.Tile))
					if worst = max(worst, math.Abs(off.X), math.Abs(off.Y)); worst > 0.005 {
						t.Fatalf("tile %v, tick %d: at %v, want %v", tile, i+1, r.Position(), row.Position.Scale(tile/own.Tile))
					}
				}
				t.Logf("tile %v: at worst %.2g tiles off", tile, worst)
			}
		})
	}
}
