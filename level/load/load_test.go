package load_test

import (
	"encoding/binary"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/leveltest"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/levels"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

var editorLevels = []string{"foundry.tmx", "cistern.ldtk"}

func TestFormatIsToldByContent(t *testing.T) {
	for _, name := range append([]string{"works.txt"}, editorLevels...) {
		want, plain := testkit.Must(load.FS(levels.FS(), name, nil))[0], string(testkit.Must(fs.ReadFile(levels.FS(), name)))
		windows := "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n") + "\r\n\r\n"
		for _, data := range [][]byte{[]byte(plain), []byte(windows), testkit.Must(binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(windows))))} {
			got, err := load.FS(fstest.MapFS{"level #1": {Data: data}}, "level #1", nil)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if difference := leveltest.Differ(got[0], want); difference != "" {
				t.Errorf("%s: %s", name, difference)
			}
		}
	}
}

func TestNamesReadTheLevelAgain(t *testing.T) {
	path := testkit.File(t, "a#b.ldtk", string(testkit.Must(fs.ReadFile(levels.FS(), "cistern.ldtk"))))
	first := testkit.Must(load.File(path, nil))[0]
	if again, err := load.File(first.Name, nil); err != nil || again[0].Name != path+"#Cistern" {
		t.Errorf("%s gives %v", first.Name, err)
	}
}

func TestRefusals(t *testing.T) {
	files := fstest.MapFS{"a.txt": {Data: []byte("S")}, "a.png": {Data: []byte("\x89PNG\r\n\x1a\n\x00\x00")}, "a.json": {Data: []byte(`{"name":"x"}`)}, "a.tmx": {}}
	for name, want := range map[string]string{
		"a.txt#Cave": "a.txt: #Cave picks a level of an LDtk project", "b.ldtk#Cave": "b.ldtk: file does not exist",
		"a.png": "a.png: this is not a text file", "a.json": "a.json:1:1: this is not a Tiled map", "a.tmx": "a.tmx:1:1: the file is empty",
	} {
		if _, err := load.FS(files, name, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	large := testkit.File(t, "large.tmx", "")
	if err := os.Truncate(large, 64<<20+1); err != nil {
		t.Fatal(err)
	}
	if _, err := load.File(large, nil); err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
	if _, err := load.Legend("maro"); err == nil || !strings.Contains(err.Error(), `the nearest is "mario"`) {
		t.Errorf("got %v", err)
	}
}

func readsBackAsText(t *testing.T, lv *level.Level) {
	t.Helper()
	again, err := text.Parse("formatted", text.Marshal(lv), nil)
	if err != nil {
		t.Fatalf("%s: %v", lv.Name, err)
	}
	if difference := leveltest.Differ(lv, again); difference != "" {
		t.Errorf("%s, as text: %s", lv.Name, difference)
	}
}

func TestOwnLevelsFromEditors(t *testing.T) {
	for _, name := range editorLevels {
		lv := testkit.Must(load.FS(levels.FS(), name, nil))[0]
		g := testkit.Must(game.New(lv, platformer.Default()))
		if len(lv.Warnings)+len(g.Warnings()) > 0 {
			t.Errorf("%s: %q %q", name, lv.Warnings, g.Warnings())
		}
		for _, is := range []level.Meaning{level.Key, level.Door, level.Switch, level.OneWay, level.Enemy, level.Spring, level.Checkpoint} {
			if _, things := count(lv, is); things == 0 {
				t.Errorf("%s has no %s", name, is)
			}
		}
		readsBackAsText(t, lv)
		if r := solve.Level(g, solve.Options{}); r.Verdict != solve.Solved {
			t.Errorf("%s: %v", name, r)
		}
	}
}
