package cli

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestTraceOnTheFloorMatchesARecording(t *testing.T) {
	file := testkit.Glob(t, "feel/traces/smb/*.csv", 1)[0]
	want, _, _ := trace.Read(file, trace.WithPositions)
	printed := loikka(t, "trace", file, "--preset", "smb").exits(0).out
	got, _, err := trace.Parse("output", []byte(printed), trace.WithPositions)
	if err != nil || len(got) != len(want) || len(got) == 0 {
		t.Fatalf("%d rows for %d: %v", len(got), len(want), err)
	}
	for i := range want {
		if off := got[i].Position.Sub(want[i].Position).Len(); math.IsNaN(off) || off > 0.005*16 {
			t.Fatalf("tick %d is off by %v", i+1, off)
		}
	}
	if again := loikka(t, "trace", testkit.File(t, "again.csv", printed), "--preset", "smb").exits(0).out; again != printed {
		t.Error("a trace that is fed back in changes")
	}
}

func TestTraceEndsWithTheGame(t *testing.T) {
	buttons := testkit.File(t, "in.csv", "right\n"+strings.Repeat("1\n", 200))
	for level, want := range map[string]string{"S..G\n####": "finished on tick 18", "S..^\n####": "hurt on tick 18"} {
		r := loikka(t, "trace", buttons, "--level", testkit.File(t, "l.txt", level)).exits(0, want)
		if rows := strings.Count(r.out, "\n") - 1; rows != 18 {
			t.Errorf("%d rows", rows)
		}
	}
	loikka(t, "trace", buttons, "--level", testkit.File(t, "l.txt", "....\n####"), "--start", "3,0", "--goal", "3,0").exits(0, "finished on tick 1")
}

func TestBadInputNamesTheFileTheLineAndTheCause(t *testing.T) {
	buttons := testkit.File(t, "in.csv", "right\n1\n")
	file := func(name, content string) string { return testkit.File(t, name, content) }
	for _, c := range [][]string{
		{"--level", file("l.txt", "S.\n#?"), "l.txt:2:2: unknown character '?'"},
		{"--level", file("l.txt", "..\n##"), "l.txt:1: the level has no start"},
		{"--preset", file("p.toml", "[jump]\nhight = 3"), `p.toml:2: jump.hight: no such key; the nearest is "jump.height"`},
		{"--preset", file("p.toml", "[jump]\ncoyote = -3"), "p.toml:2: jump.coyote: a time cannot be negative"},
		{"--preset", file("p.toml", "[jump]\nheight = nan"), "p.toml:2: jump.height: NaN"},
		{"--preset", "celest", `the nearest is "celeste"`},
		{"--set", "jump.hight=3", `the nearest is "jump.height"`},
		{"--set", "jump.height", "KEY=VALUE"},
		{"--start", "1", "COL,ROW"},
		{"--start", "1,1", "need --level"},
	} {
		if r := loikka(t, "trace", buttons, c[0], c[1]).exits(2, c[2]); r.out != "" {
			t.Errorf("with %s it printed %q", c[0], r.out)
		}
	}
	loikka(t, "trace", file("t.csv", "right,axis\n1,0\n1,NaN\n")).exits(2, "t.csv:3", "NaN")
	loikka(t, "trace", buttons, "--level", file("l.txt", "S.\n##"), "--goal", "5,0").exits(2, "outside the level")
}

func TestReplay(t *testing.T) {
	file, picture := filepath.Join(t.TempDir(), "run.replay"), filepath.Join(t.TempDir(), "run.png")
	route := loikka(t, "solve", testkit.File(t, "l.txt", "S...G\n##.##"), "--save", file, "--csv").exits(0).out
	if got := loikka(t, "replay", file, "--csv", "--png", picture).exits(0, "the same").out; got != route {
		t.Errorf("the replay's trace is\n%s", got)
	}
	if data := testkit.Must(os.ReadFile(picture)); !strings.HasPrefix(string(data), "\x89PNG") {
		t.Error("the picture is no PNG")
	}
	if got := loikka(t, "replay", file, "--json").exits(0).objects()[0]; got["same"] != true || got["finished"] != true || got["ticks"] != float64(strings.Count(route, "\n")-1) {
		t.Errorf("the result is %v", got)
	}
	changed := strings.Replace(string(testkit.Must(os.ReadFile(file))), `"run.speed":144`, `"run.speed":14`, 1)
	loikka(t, "replay", testkit.File(t, "changed", changed)).exits(1, "differs from the recording at tick 1")
	loikka(t, "replay", picture).exits(2, "no replay")
}
