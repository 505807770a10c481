package play

import (
	"slices"
	"testing"

	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
)

func TestEssentialsAreThoseThatAct(t *testing.T) {
	for name, c := range map[string]struct {
		has   []essential
		lacks []string
	}{
		"default": {[]essential{{"run.speed", "Top speed"}, {"jump.height", "Jump height"}}, []string{"walk.speed", "walk.ramp.time", "jump.speed", "momentum.walk_rate"}},
		"eased":   {[]essential{{"walk.speed", "Walking speed"}, {"run.speed", "Top speed, with run held"}}, []string{"jump.height", "jump.apex_time"}},
		"smb":     {[]essential{{"momentum.run_rate", "Speeding up, with run held"}, {"jump.speed", "Launch speed"}}, []string{"run.accel.time", "jump.height"}},
	} {
		got := testkit.Must(essentials(feelArgs{presettext.ValuesOf(testkit.Must(platformer.Preset(name)))}))
		missing := slices.ContainsFunc(c.has, func(e essential) bool { return !slices.Contains(got, e) })
		if missing || slices.ContainsFunc(got, func(e essential) bool { return slices.Contains(c.lacks, e.Key) }) {
			t.Errorf("%s: %v", name, got)
		}
	}
}
