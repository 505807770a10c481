package cli

import (
	"bytes"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestPolarMeasuresAndPlotsEveryBird(t *testing.T) {
	path := filepath.Join(t.TempDir(), "polar.png")
	birds := loikka(t, "polar", "--json", "--png", path).exits(0).objects()
	measured := map[any]float64{"jackdaw": 12.6, "harris-hawk": 10.9, "black-vulture": 11.6}
	if len(birds) != len(measured) {
		t.Fatalf("got %v", birds)
	}
	for _, b := range birds {
		ratio, speed, sink := b["best_glide_ratio"].(float64), b["best_glide_speed"].(float64), b["min_sink"].(float64)
		if math.Abs(ratio/measured[b["bird"]]-1) > 0.1 || sink <= 0 || sink >= speed/ratio || len(b["glides"].([]any)) < 20 {
			t.Errorf("got %v", b)
		}
	}

	plot, coloured := testkit.Must(png.Decode(bytes.NewReader(testkit.Must(os.ReadFile(path))))), 0
	for y := range plot.Bounds().Dy() {
		for x := plot.Bounds().Dx() / 2; x < plot.Bounds().Dx(); x++ { // right of the legend
			if r, _, b, _ := plot.At(x, y).RGBA(); max(r, b)-min(r, b) > 0x6000 {
				coloured++
			}
		}
	}
	if coloured < 500 {
		t.Errorf("the curves cover %d pixels", coloured)
	}
}

// Speeds go with the root of the weight, and the glide ratio stays.
func TestPolarOfAHeavierBird(t *testing.T) {
	loikka(t, "polar", "--bird", "jackdaw", "--set", "mass=0.86").exits(0, "jackdaw: best glide 11.9 at 15.9", "sink m/s")
}

func TestPolarRefusesBadInput(t *testing.T) {
	loikka(t, "polar", "--bird", "jakdaw").exits(2, `the nearest is "jackdaw"`)
	loikka(t, "polar", "--bird", "arcade", "--set", "lift=2").exits(2, "arcade: still wings climb")
	loikka(t, "polar", "--set", "mas=1").exits(2, `the nearest is "mass"`)
	loikka(t, "polar", "--set", "mass").exits(2, "KEY=NUMBER")
	loikka(t, "polar", "--set", "mass=NaN").exits(2, "mass: NaN is out of range")
	loikka(t, "polar", "--set", "density=0").exits(2, "a glide needs")
}
