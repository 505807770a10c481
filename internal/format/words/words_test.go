package words

import (
	"math"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	choices := []string{"run.speed", "jump.height", "body.width", "dash.enabled", "tile"}
	for word, want := range map[string]string{
		"jump.hieght": "jump.height", "RUN.SPEED": "run.speed", "height": "jump.height", "dash": "dash.enabled", "tiles": "tile",
		strings.Repeat("x", 1e6): "run.speed",
	} {
		if got := Nearest(word, choices); got != want {
			t.Errorf("the nearest to %.20q is %q, want %q", word, got, want)
		}
	}
}

func TestResembles(t *testing.T) {
	for word, want := range map[string]bool{"jmup": true, "jumps": true, "ju": false, "time": false} {
		if Resembles(word, "jump") != want {
			t.Errorf("%q resembles jump: %v", word, !want)
		}
	}
}

func TestText(t *testing.T) {
	for _, c := range [][2]string{
		{Number(1e21), "1000000000000000000000"}, {Number(1e-7), "0.0000001"}, {Number(math.Copysign(0, -1)), "0"}, {Number(Round(-2.0/3, 2)), "-0.67"},
		{Count(1, "tile"), "1 tile"}, {Count(0, "switch"), "0 switches"}, {Count(2, "enemy"), "2 enemies"}, {Count(2, "key"), "2 keys"},
		{Unknown("way", "lft", []string{"left", "up"}).Error(), `unknown way "lft"; the nearest is "left" (of left, up)`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
