package cli

import (
	"context"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

const (
	lowCliff  = "......G\n....###\n.S..###\n#######"
	highCliff = "......G\n....###\n....###\n....###\n.S..###\n#######"
)

func TestSolveVerdicts(t *testing.T) {
	low, high := testkit.File(t, "low.txt", lowCliff), testkit.File(t, "high.txt", highCliff)
	loikka(t, "solve", low).exits(0, "low.txt: solved in", "tightest jump of this route: at")
	loikka(t, "solve", high).exits(1, "high.txt: impossible", "a ledge 4 tiles high at 4,0")
	loikka(t, "solve", high, "--set", "jump.air_jumps=1", "--needs").exits(0, "needs: air jump (proved)")
	loikka(t, "solve", high, "--goal", "3,4").exits(0)
	loikka(t, "solve", low, "--budget", "1").exits(3, "undecided: the budget ran out")
	loikka(t, "solve", low, high, "--budget", "1").exits(3)
	loikka(t, "solve", low, "--slack", "2", "--easiest", "--fastest", "--fewest-keys", "--budget", "50000").
		exits(0, "slack: every jump", "easiest:", "fastest:", "fewest keys: 0 (proved)")
}

func TestSolveBadInput(t *testing.T) {
	low := testkit.File(t, "low.txt", lowCliff)
	loikka(t, "solve", testkit.File(t, "a.txt", "S..\n###")).exits(2, "a.txt: the level has no goal")
	loikka(t, "solve", testkit.File(t, "a.txt", "G..\n###")).exits(2, "a.txt", "the level has no start")
	loikka(t, "solve", low, "--slack=-1").exits(2, "--slack -1 is out of range")
	loikka(t, "solve", low, "--budget", "0").exits(2, "--budget 0 is out of range")
	loikka(t, "solve", low, "--legend", "maryo").exits(2, `"mario"`)
	loikka(t, "solve", low, low, "--csv").exits(2, "several levels")
	loikka(t, "solve", low, low, "--png", "one.png").exits(2, "name a folder")
	loikka(t, "solve", low, "--save", filepath.Join(t.TempDir(), "no", "such.replay")).exits(2, "solved in", "such.replay")
}

func TestSolveGoesOnAfterABadFile(t *testing.T) {
	low, high := testkit.File(t, "low.txt", lowCliff), testkit.File(t, "high.txt", highCliff)
	objects := loikka(t, "solve", "--json", high, "missing.txt", low).exits(2, "missing.txt").objects()
	if len(objects) != 2 || objects[0]["level"] != high || objects[0]["verdict"] != "impossible" || objects[1]["verdict"] != "solved" {
		t.Errorf("got %v", objects)
	}
}

func TestSolveJSON(t *testing.T) {
	pit := testkit.File(t, "pit.txt", "S....G\n##..##\n##..##\n##..##\n##o.##\n######")
	loikka(t, "solve", pit, "--json", "--traps", "--collect", "--needs", "--fewest-keys").exits(1,
		`"verdict":"impossible","finishable":"solved"`, `"missed":[{"cell":[2,4],"x":40,"y":72,"proved":true}]`,
		`"proved":true}],"no_other_traps":true`, `"keys":{"names":[],"proved":true}`, `"needs":[{"move":"coyote time","without":"solved"}]`)
	loikka(t, "solve", testkit.File(t, "low.txt", lowCliff), "--json", "--traps").exits(0, `"traps":[]`, `"tightest_jump":{"cell"`)
	loikka(t, "solve", testkit.File(t, "high.txt", highCliff), "--json").exits(1, `"ticks":0`, `"nearest":{"cell":[3,4]`, `"blocker":{"is":"ledge"`, `"rise":4`)
}

func TestSolveWritesFiles(t *testing.T) {
	low, high, folder := testkit.File(t, "low.txt", lowCliff), testkit.File(t, "high.txt", highCliff), t.TempDir()
	loikka(t, "solve", low, high, testkit.File(t, "low.txt", lowCliff), "--save", folder, "--png", folder, "--traps").exits(1, "high.replay was not written")
	for _, name := range []string{"low.png", "high.png", "low-2.png"} {
		if _, err := png.Decode(strings.NewReader(string(testkit.Must(os.ReadFile(filepath.Join(folder, name)))))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	loikka(t, "replay", filepath.Join(folder, "low-2.replay"), "--json").exits(0, `"same":true`, `"finished":true`)
}

func TestMarioRoutesReachTheGoalThroughTrace(t *testing.T) {
	for _, path := range testkit.Glob(t, "levels/text/vglc-smb/Processed/*.txt", 15) {
		route := loikka(t, "solve", "--legend", "mario", "--preset", "smb", "--csv", path).exits(0, "enemies are left out").out
		traced := loikka(t, "trace", testkit.File(t, "route.csv", route), "--legend", "mario", "--preset", "smb", "--level", path)
		traced.exits(0, "finished on tick")
		if traced.out != route {
			t.Errorf("%s: the trace differs from the route", path)
		}
	}
}

func TestSolveIsTheSameOnAnyNumberOfCores(t *testing.T) {
	args := append([]string{"solve", "--json", "--slack", "1"}, testkit.Must(filepath.Glob(filepath.Join(testkit.Root(t), "levels", "*.txt")))...)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := loikka(t, args...).exits(0, "keep.txt")
	runtime.GOMAXPROCS(5)
	if many := loikka(t, args...); many.out != one.out {
		t.Errorf("one core gave\n%s\nand five gave\n%s", one.out, many.out)
	}
}

// interrupter is an output on which Ctrl-C is pressed at the first line.
type interrupter struct {
	strings.Builder
	cancel func()
}

func (w *interrupter) Write(p []byte) (int, error) {
	w.cancel()
	return w.Builder.Write(p)
}

func TestCtrlCKeepsWhatWasPrinted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out, errs := &interrupter{cancel: cancel}, &strings.Builder{}
	low := testkit.File(t, "low.txt", lowCliff)
	// The second level would use up all of its budget.
	endless := testkit.File(t, "far.txt", "S"+strings.Repeat(".", 80)+"G\n#"+strings.Repeat(".", 80)+"#")
	code := Run(ctx, []string{"solve", "--preset", "celeste", "--budget", "2000000000", "--json", low, endless, low}, out, errs, nil)
	if code != exitInterrupted || strings.Count(out.String(), "\n") != 1 || !strings.Contains(out.String(), `"solved"`) || !errors.Is(ctx.Err(), context.Canceled) {
		t.Errorf("exit %d after\n%s%s", code, out, errs)
	}
}
