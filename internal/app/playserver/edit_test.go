package playserver

import (
	"math/rand"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/preset"
)

var layouts = []struct{ text, key, value, want string }{
	{"# mine\nbase = \"celeste\"\n\n[jump] # high\nheight = 30 # px\n", "jump.height", "32.5", "# mine\nbase = \"celeste\"\n\n[jump] # high\nheight = 32.5 # px\n"},
	{"[jump]\nheight = 30 # px\n\n# fast\n[run]\nspeed = 9", "jump.coyote", "0.2", "[jump]\nheight = 30 # px\ncoyote = 0.2\n\n# fast\n[run]\nspeed = 9"},
	{"\ufeff[run]\r\nspeed = 9\r\n", "dash.enabled", "true", "\ufeff[run]\r\nspeed = 9\r\n\r\n[dash]\r\nenabled = true\r\n"},
	{"Run.Speed=9\n[jump]\n", "run.accel.time", "1", "Run.Speed=9\nrun.accel.time = 1\n[jump]\n"},
	{"\"run.speed\" = 9\n", "run.speed", "8", "\"run.speed\" = 8\n"},
	{"jump = {height = 30} # all\n", "jump.cut", "1", "jump = {height = 30, cut = 1} # all\n"},
	{"[run.accel]\ncurve = [\n [0.5, 0.7], # quick\n] # shape\n", "run.accel.curve", "linear", "[run.accel]\ncurve = \"linear\" # shape\n"},
	{"[run.accel]\ntime = 1\n", "run.speed", "9", "[run.accel]\ntime = 1\n\n[run]\nspeed = 9\n"},
	{"[surface.Goo]\nrun.speed = 9\n", "surface.goo.run.speed", "8", "[surface.Goo]\nrun.speed = 9\n\n[surface.goo]\nrun.speed = 8\n"},
	{"# rate\n[run]\nspeed\u00a0= 9\n", "tick_rate", "50", "tick_rate = 50\n# rate\n[run]\nspeed\u00a0= 9\n"},
}

func TestOnlyWhatChangedIsWritten(t *testing.T) {
	for _, c := range layouts {
		p := testkit.With(testkit.Must(preset.Parse("p", []byte(c.text))), c.key, c.value)
		if got, err := editPreset("p", []byte(c.text), presettext.ValuesOf(p)); string(got) != c.want {
			t.Errorf("%q with %s: got %q and %v, want %q", c.text, c.key, got, err, c.want)
		}
	}
}

func TestAnyFeelFitsIntoAnyLayout(t *testing.T) {
	r := rand.New(rand.NewSource(1))
	for _, c := range layouts {
		p := testkit.Must(platformer.Preset(platformer.PresetNames()[r.Intn(6)])).Scaled([]float64{8, 16, 32}[r.Intn(3)])
		if r.Intn(2) == 0 {
			delete(p.Surfaces, "ice")
		}
		// editPreset reads back what it wrote, and fails unless that is the feel.
		got, err := editPreset("p", []byte(c.text+"\n# the end\n"), presettext.ValuesOf(p))
		if err != nil || !strings.Contains(string(got), "\n# the end") {
			t.Errorf("%q: got %q and %v", c.text, got, err)
		}
	}
}
