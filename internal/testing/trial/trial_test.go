package trial

import (
	"testing"

	"github.com/loikka/loikka/geom"
)

// Package platformer runs the first seeds. These are the ones that a soak found.
func TestRareTrials(t *testing.T) {
	for _, rare := range []struct {
		what        string
		seed, round uint64
	}{
		{"a step where a steep side turns gentle, in one piece or in two", 678, 16},
		{"a dash off a ledge, with the feet reported below the body", 800, 8},
		{"the same, with a tall body", 1610, 13},
		{"a grain past the corner between a steep side and a gentle one", 5529, 36},
		{"a guide into the gap beside a platform that only passes", 43, 63},
		{"the same, with the platform under the body", 1521, 31},
		{"a platform that would carry the body back under a wedge", 664, 86},
	} {
		for _, property := range Properties() {
			tr := New(rare.seed)
			tr.Again(rare.round)
			if err := property.Check(tr); err != nil {
				t.Errorf("%s: %s: %v", rare.what, property.Name, err)
			}
		}
	}
}

func TestOutlineCutsOnlyWhatItOverlaps(t *testing.T) {
	ramp := outline{cellCorners['/'], geom.V(16, 0)}
	for box, want := range map[geom.Rect]bool{
		geom.R(16, 0, 8, 8):     false, // touches the slope
		geom.R(16, 0, 8, 8.001): true,
		geom.R(29, 13, 2, 2):    true, // wholly inside
		geom.R(32, 0, 8, 16):    false,
		geom.R(0, -20, 60, 60):  true, // holds all of it
	} {
		if got := ramp.cutsInto(box); got != want {
			t.Errorf("%v: %v", box, got)
		}
	}
}
