package cli

import (
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestFitPrintsAPresetThatOtherCommandsTake(t *testing.T) {
	buttons := testkit.File(t, "buttons.csv", "right,jump\n"+strings.Repeat("1,0\n", 30)+strings.Repeat("1,1\n", 50))
	recording := testkit.File(t, "run.csv", loikka(t, "trace", buttons, "--set", "run.speed=100", "--set", "jump.height=40").exits(0).out)

	fitted := loikka(t, "fit", recording, "--tile", "8").exits(0, "# Error: 0", "Not pinned down:", "run.decel.time", "\nheight = 40\n")
	got := loikka(t, "feel", "--json", testkit.File(t, "fitted.toml", fitted.out)).exits(0).objects()[0]
	if got["top_speed"] != 100.0 || got["jump_height"] != 40.0 || got["apex_ticks"] != 21.0 || got["tile"] != 8.0 {
		t.Errorf("the fit feels like %v", got)
	}
}

func TestFitWarnsOfARecordingThatItCannotExplain(t *testing.T) {
	recording := testkit.File(t, "wall.csv", "right,x,y\n1,0,0\n1,9,0\n1,18,0\n1,27,0\n1,36,0\n1,45,0\n"+strings.Repeat("1,54,0\n", 9))
	got := loikka(t, "fit", recording, "--json").exits(0, "warning: "+recording+": the fit is").objects()[0]
	if got["rms_error"].(float64) < 4 || !strings.Contains(got["preset"].(string), "version = 1") {
		t.Errorf("got %v", got)
	}
}

func TestFitNamesEachBadRecording(t *testing.T) {
	noY, notANumber := testkit.File(t, "a.csv", "right,x\n1,1\n"), testkit.File(t, "b.csv", "x,y\n0,0\n1,NaN\n")
	if r := loikka(t, "fit", noY, notANumber).exits(2, `a.csv:1: there is no column "y"`, "b.csv:3: column y"); r.out != "" {
		t.Errorf("it printed %q", r.out)
	}
	loikka(t, "fit", testkit.File(t, "still.csv", "x,y\n0,0\n")).exits(2, "still.csv: the character never moves")
	loikka(t, "fit", noY, "--tile", "0").exits(2, "--tile: 0 is out of range")
}
