package cli

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

const shortWalk = "......\n......\nS....G\n######\n"

// inFolder makes a folder of files the working folder.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		testkit.Must(0, os.MkdirAll(filepath.Dir(name), 0o700))
		testkit.Must(0, os.WriteFile(name, []byte(content), 0o600))
	}
}

func TestNoOutputReplacesAnInputOrAFileOfAnotherKind(t *testing.T) {
	files := map[string]string{
		"a.txt": shortWalk, "b.txt": shortWalk, "empty.legend": "", "hero.toml": "base = 'smb'\n", "map.json": `{"type": "map"}`,
		"out/a.replay": "notes", "out/b.png": "notes", "art.png": "\x89PNG\r\n\x1a\n", "old.replay": `{"loikka_replay": 1}`,
	}
	inFolder(t, files)
	testkit.Must(0, os.Symlink("a.txt", "link.replay"))
	for _, line := range []string{
		"solve --save a.txt b.txt", "solve a.txt --save a.txt", "solve a.txt --save ./out/../a.txt", "solve a.txt --save link.replay",
		"solve a.txt --save map.json", "solve a.txt --save art.png", "solve a.txt --png old.replay",
		"solve a.txt --preset hero.toml --png hero.toml", "solve a.txt --legend empty.legend --save empty.legend",
		"solve a.txt --save out", "solve a.txt b.txt --png out", "solve a.txt --save both --png both",
		"inspect a.txt --png a.txt", "inspect a.txt b.txt --png out", "nav a.txt --png b.txt", "path a.txt --png a.txt",
		"feel --png hero.toml", "polar --png a.txt", "replay old.replay --png old.replay",
	} {
		if r := loikka(t, strings.Fields(line)...); r.code != 2 || !strings.Contains(r.err, "would replace") {
			t.Errorf("%s: exit %d: %s", line, r.code, r.err)
		}
		for name := range maps.Keys(files) {
			if string(testkit.Must(os.ReadFile(name))) != files[name] {
				t.Fatalf("%s changed %s", line, name)
			}
		}
	}
}

func TestAnOutputReplacesAnEarlierOneOrAnEmptyFile(t *testing.T) {
	inFolder(t, map[string]string{"a.txt": shortWalk, "route": "", "picture": ""})
	for range 2 {
		loikka(t, "solve", "a.txt", "--save", "route", "--png", "picture").exits(0)
		loikka(t, "solve", "a.txt", "--preset", "smb", "--save", "smb").exits(0)
	}
	loikka(t, "replay", "route").exits(0)
	loikka(t, "solve", "a.txt", "--save", os.DevNull, "--png", os.DevNull).exits(0)
}

func TestExportReplacesNoFileOfTheUsers(t *testing.T) {
	inFolder(t, map[string]string{"game/setup.json": "mine"})
	loikka(t, "export", "game").exits(2, "setup.json", "a folder of its own")
	if got := string(testkit.Must(os.ReadFile("game/setup.json"))); got != "mine" {
		t.Errorf("setup.json is now %.40q", got)
	}
}

func TestWildcardsWorkWhereTheShellLeavesThem(t *testing.T) {
	inFolder(t, map[string]string{
		"[old] levels/a.txt": shortWalk, "[old] levels/b.txt": shortWalk, "[old] levels/._a.txt": "\x00\x05", "[old] levels/c.md": "notes",
	})
	if got := loikka(t, "solve", "[old] levels/*.txt", "--json").exits(0).objects(); len(got) != 2 {
		t.Errorf("got %v", got)
	}
	loikka(t, "inspect", "*/?.txt").exits(0, "a.txt", "b.txt")
	loikka(t, "path", "*/b*").exits(0, "b.txt")
	loikka(t, "path", "*/*.txt").exits(2, "matches 2 files")
	loikka(t, "solve", "*.tmx").exits(2, "*.tmx")
}
