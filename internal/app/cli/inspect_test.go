package cli

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

const unclearMap = `<map width="2" height="2" tilewidth="8" tileheight="8">
	<layer name="A"><data encoding="csv">0,0,1,1</data></layer><layer name="B"><data encoding="csv">1,0,0,0</data></layer></map>`

func TestInspectJSON(t *testing.T) {
	full, bare := testkit.File(t, "a.txt", "S.GA\n#/=#"), testkit.File(t, "b.txt", "#")
	got := loikka(t, "inspect", "--json", full, "missing.tmx", bare).exits(2, "missing.tmx", `a door needs "a"`).objects()
	for i, want := range []string{"4 2 2 [8 16] [[32 0 16 16]]", "1 1 1 <nil> []"} {
		if fields := fmt.Sprintln(got[i]["width"], got[i]["height"], got[i]["solid"], got[i]["start"], got[i]["goals"]); strings.TrimSpace(fields) != want {
			t.Errorf("got %s, want %s", fields, want)
		}
	}
}

func TestInspectAsksAndTakesTheAnswer(t *testing.T) {
	path := testkit.File(t, "m.tmx", unclearMap)
	loikka(t, "inspect", path).exits(2, "unclear what is solid", "layer A: solid", "layer B: solid")
	legend := testkit.File(t, "m.legend", "layer A: solid  # 2 cells")
	loikka(t, "inspect", path, "--legend", legend, "--start", "1,0").exits(0, "2 fully solid", "by line 1 of the legend", "ignored: layer B", "in cell 1,0", "no goal")
	loikka(t, "inspect", path, "--legend", legend, "--text").exits(0, "..\n##\n")
}

func TestInspectDraws(t *testing.T) {
	dir, own := t.TempDir(), filepath.Join(testkit.Root(t), "levels")
	tmx, ldtk := filepath.Join(own, "foundry.tmx"), filepath.Join(own, "cistern.ldtk")
	loikka(t, "inspect", tmx, ldtk, "--png", filepath.Join(dir, "one.png")).exits(2, "name a folder")
	loikka(t, "inspect", tmx, ldtk, "--png", dir).exits(0)
	for _, name := range []string{"foundry.png", "cistern-Cistern.png"} {
		if _, err := png.DecodeConfig(strings.NewReader(string(testkit.Must(os.ReadFile(filepath.Join(dir, name)))))); err != nil {
			t.Error(err)
		}
	}
}
