package cli

import (
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestFeelPrintsEachPresetInItsOwnUnits(t *testing.T) {
	objects := loikka(t, "feel", "--json", "--preset", "smb", "hollow-knight").exits(0).objects()
	for i, want := range []map[string]any{
		{"preset": "smb", "top_speed": 150.0, "stop_distance": 60.1875, "tap_height": 23.125, "jump_height": 66.0, "apex_ticks": 32.0, "run_jump_distance": 142.5},
		{"preset": "hollow-knight", "top_speed": 8.3, "dash_distance": 5.6, "tick_rate": 50.0},
	} {
		for field, value := range want {
			if objects[i][field] != value {
				t.Errorf("%s is %v, want %v", field, objects[i][field], value)
			}
		}
	}
	if only := loikka(t, "feel", "--json", "--set", "jump.height=72").exits(0).objects(); len(only) != 1 || only[0]["jump_height"] != 72.0 {
		t.Errorf("got %v", only)
	}
}

func TestFeelSetsPresetsSideBySideInTiles(t *testing.T) {
	mine := testkit.File(t, "mine.toml", "version = 1\n[run]\nspeed = 80\n")
	out := loikka(t, "feel", "celeste", "celest", mine).exits(2, `the nearest is "celeste"`).out
	if !regexp.MustCompile(`Top speed +tiles/s +11.25 +5.00\n`).MatchString(out) {
		t.Errorf("got\n%s", out)
	}
}

func TestFeelPlots(t *testing.T) {
	path := filepath.Join(t.TempDir(), "feel.png")
	loikka(t, "feel", "--all", "--set", "jump.height=0", "--set", "jump.speed=0", "--png", path).exits(0, "heavy")
	if _, err := png.Decode(strings.NewReader(string(testkit.Must(os.ReadFile(path))))); err != nil {
		t.Error(err)
	}
	loikka(t, "feel", "--png", filepath.Join(path, "under-a-file.png")).exits(2, "under-a-file.png")
}

func TestDocsShowWhatFeelMeasures(t *testing.T) {
	page := string(testkit.Must(os.ReadFile(filepath.Join(testkit.Root(t), "docs", "presets.md"))))
	if table := loikka(t, "feel", "--all").exits(0).out; !strings.Contains(strings.ReplaceAll(page, "\r\n", "\n"), table) {
		t.Errorf("docs/presets.md should show\n%s", table)
	}
}
