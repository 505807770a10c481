package cli

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestMend(t *testing.T) {
	high, folder := testkit.File(t, "high.txt", highCliff), t.TempDir()
	out, picture, replay := filepath.Join(folder, "high.txt"), filepath.Join(folder, "high.png"), filepath.Join(folder, "high.replay")
	loikka(t, "mend", high, "--out", out, "--png", picture, "--save", replay).exits(0, "mended with 1 cell, the fewest that can do (proved)", "1. solid at 3,4: solved in", "2. ")
	loikka(t, "solve", out).exits(0)
	loikka(t, "replay", replay, "--json").exits(0, `"finished":true`)
	if _, err := png.Decode(strings.NewReader(string(testkit.Must(os.ReadFile(picture))))); err != nil {
		t.Error(err)
	}
	loikka(t, "mend", high, "--json", "--protect", "0,0,4,6", "--remedies", "1").exits(0, `"edits":[{"cell":[4,1],"to":"empty"}],"least":true`)
	loikka(t, "mend", out, "--json").exits(0, `"edits":[],"least":true`, "it needs no mending")
	loikka(t, "mend", high, "--protect", "0,0,7,6", "--out", out).exits(3, "no remedy was found", "nothing was written")
}

func TestMendTunes(t *testing.T) {
	low, high := testkit.File(t, "low.txt", lowCliff), testkit.File(t, "high.txt", highCliff)
	loikka(t, "mend", low, high, "--tune", "jump.height").exits(0, "jump.height=64 mends 2 levels; it was 56", "with 63.9, ", "high.txt is impossible")
	loikka(t, "mend", low, high, "--tune", "jump.air_jumps", "--json").exits(0, `"settings":{"jump.air_jumps":1}`)
	loikka(t, "mend", low, "--tune", "jump.height").exits(0, "needs no change")
	loikka(t, "mend", high, "--tune", "dash.enabled", "--json").exits(3, `"settings":{}`)
}

func TestMendBadInput(t *testing.T) {
	high, notes := testkit.File(t, "high.txt", highCliff), testkit.File(t, "notes.txt", "my only notes")
	loikka(t, "mend", high, "--out", high).exits(2, "would replace a file that this command also uses")
	loikka(t, "mend", high, "--out", filepath.Dir(high)).exits(2, "would replace a file that this command also uses")
	loikka(t, "mend", high, "--out", notes).exits(2, "is not a text level")
	loikka(t, "mend", high, high, "--out", "one.txt").exits(2, "name a folder")
	loikka(t, "mend", high, "--tune", "jump.heigth").exits(2, "--tune", "jump.height")
	loikka(t, "mend", high, "--tune", "jump.height", "--out", "x.txt").exits(2, "can't be used together")
	loikka(t, "mend", high, "--protect", "1,2,3").exits(2, "--protect", "COL,ROW,WIDTH,HEIGHT")
	loikka(t, "mend", high, "--protect", "70,2").exits(2, "outside the level")
	loikka(t, "mend", high, "--remedies", "0").exits(2, "out of range")
	loikka(t, "mend", "missing.txt", high).exits(2, "missing.txt", "mended with 1 cell")
	if got := string(testkit.Must(os.ReadFile(high))); got != highCliff {
		t.Errorf("the level became\n%s", got)
	}
}

func TestSolveDifficulty(t *testing.T) {
	gap, heat := testkit.File(t, "gap.txt", ".S...................G\n########.......#######"), filepath.Join(t.TempDir(), "heat.png")
	loikka(t, "solve", gap, "--difficulty", "--png", heat).exits(0, "of 3000 tries finish (a model)", "% end at ", "(fell)")
	first := loikka(t, "solve", gap, "--difficulty", "--json").exits(0, `"ends":[{"cell":[`, `"heat":[{"cell":[`).objects()[0]["success"]
	if other := loikka(t, "solve", gap, "--difficulty", "--json", "--budget", "1").exits(3).objects()[0]["success"]; other != first || first == nil {
		t.Errorf("with the usual budget %v finish, and with none %v", first, other)
	}
	loikka(t, "solve", testkit.File(t, "high.txt", highCliff), "--difficulty", "--json").exits(1, `"success":0,`)
	loikka(t, "solve", gap, "--difficulty", "--via", "3,0").exits(2, "--difficulty is of the whole level")
}
