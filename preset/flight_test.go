package preset_test

import (
	"strings"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/preset"
)

func TestAFlyersFileIsLaidOverItsBase(t *testing.T) {
	want := testkit.Must(preset.LoadFlight("jackdaw"))
	want.Mass, want.Gain = 0.18, 4
	got, err := preset.LoadFlight(testkit.File(t, "light.toml", "\ufeffMass = 0.18\r\ngain = 4\r\nbase = 'Jackdaw'\r\nversion = 1\r\n"))
	if err != nil || got != want || got.Model != flight.Bird {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestABadFlyersFileIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "f.toml:1: the file holds no parameters",
		"version = 2":           "f.toml:1: the preset has version 2",
		"base = 'jackdow'":      `the nearest is "jackdaw"`,
		"bsae = 'jackdaw'":      `the nearest is "base"`,
		"lift = 1\nmass = -1":   "f.toml:2: mass: -1 is out of range",
		"mass = nan":            "out of range",
		"mass = 'heavy'":        `mass: "heavy" is not a number`,
		"gain = 2":              "only the bird model",
		"[jump]\nheight = 'up'": `f.toml:2: unknown parameter "jump.height"`,
	} {
		if _, err := preset.ParseFlight("f.toml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
