package preset_test

import (
	"fmt"
	"log"
	"reflect"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/preset"
)

func Example() {
	p, err := preset.Parse("hero.toml", []byte(`
version = 1
base = "celeste"

[jump]
air_jumps = 1
`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Run.Speed, p.Jump.AirJumps)

	_, err = preset.Parse("hero.toml", []byte("[jump]\nheigt = 64"))
	fmt.Println(err)
	// Output:
	// 90 1
	// hero.toml:2: jump.heigt: no such key; the nearest is "jump.height"
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	for _, name := range platformer.PresetNames() {
		p := testkit.Must(preset.Load(name)).Scaled(70)
		delete(p.Surfaces, "mud")
		testkit.Must(0, p.Set("surface.Odd \"tag\"\n.run.accel.curve", "0.2 0.7"))
		if got := testkit.Must(preset.Parse(name, preset.Marshal(p))); !reflect.DeepEqual(got, p) {
			t.Errorf("%s reads back as\n%+v, want\n%+v", name, got, p)
		}
	}
}

func TestWaysToSayTheSame(t *testing.T) {
	want := platformer.Default().Scaled(32)
	want.Jump.Height, want.Run.Accel.Curve = 100, "0.25 0.5"
	for _, file := range []string{
		"tile = 32\n[jump]\nheight = 100\n[run.accel]\ncurve = '0.25 0.5'",
		"jump.height\u00a0= 100.0\r\nrun.accel.curve = [[0.25, 0.5]]\r\ntile = 32\r\n",
		"\ufeffVersion = 1\nBase = 'Default'\nTILE = '32'\nJump = {Height = 1e2}\n'run.accel.curve' = '0.25 0.5' # mine",
	} {
		if got, err := preset.Parse("p", []byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q reads otherwise: %v", file, err)
		}
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"":                                      "p:1: the file holds no parameters",
		"\n[jump]\n\ncoyote = -1":               "p:4: jump.coyote: a time cannot be negative",
		"[run]\nspeed = nan":                    "p:2: run.speed: NaN",
		"[run]\nspeed = inf":                    "p:2: run.speed: +Inf is out of range",
		"[run]\nspeed = [1, 2]":                 "p:2: run.speed:",
		"[run]\nspeed = 1,5":                    "p:2:",
		"\njump = {\nheigt = 1}":                `p:2: jump.heigt: no such key; the nearest is "jump.height"`,
		"[jmup]\nheight = 3":                    `p:2: jmup.height: no such key; the nearest is "jump.height"`,
		"vresion = 1":                           `p:1: vresion: no such key; the nearest is "version"`,
		"x = 1\nversion = 2":                    `p:2: the preset has version 2`,
		"base = 'celest'":                       `p:1: unknown preset "celest"; the nearest is "celeste"`,
		"[wall]\njump = 'maybe'":                "p:2: wall.jump: \"maybe\" is neither true nor false",
		"[jump]\nair_jumps = 1.5":               "p:2: jump.air_jumps: 1.5 is not a whole number",
		"[jump]\nheight = 1\nHeight = 2":        "p:3: jump.height is given on line 2 already",
		"[jump]\nheight = 1\nheight = 2":        "p:3",
		"[run]\nspeed = 9\n[dash]\nways = 3":    "p:4: dash.ways",
		"[surface.ice]\nrun.sped = 1":           `p:2: surface.ice.run.sped: no such key; the nearest is "run.speed"`,
		"[[jump]]\nheight = 1":                  "p:1: jump: no such key",
		"a = " + strings.Repeat("[", 100_000):   "p:",
		strings.Repeat("# a comment\n", 50_000): "limit",
	} {
		if _, err := preset.Parse("p", []byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", file, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(preset.Marshal(platformer.Default()))
	f.Add([]byte("base = 'smb'\ntile = 1\njump = {height = 4}\nrun.accel.curve = [[0.25, 0.5]]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := preset.Parse("p", data)
		if err != nil {
			return
		}
		if again, err := preset.Parse("p", preset.Marshal(p)); err != nil || !reflect.DeepEqual(again, p) {
			t.Fatalf("it does not read back: %v", err)
		}
	})
}
