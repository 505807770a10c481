package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/app/playserver"
	"github.com/loikka/loikka/internal/testing/testkit"
)

const commented = "# My hero.\nbase = \"default\"\n\n[run]\nspeed = 150 # felt right\n"

func write(file, text string) { testkit.Must(0, os.WriteFile(file, []byte(text), 0o600)) }

func holds(t *testing.T, file, want string) {
	t.Helper()
	if got := string(testkit.Must(os.ReadFile(file))); got != want {
		t.Errorf("the file holds %q, want %q", got, want)
	}
}

// tunedFrom returns the served parameters with one changed, as JSON.
func tunedFrom(t *testing.T, url, key string, value any) string {
	t.Helper()
	var setup playserver.Setup
	_, body := ask(t, "GET", url+"setup.json", "")
	testkit.Must(0, json.Unmarshal([]byte(body), &setup))
	setup.Params[key] = value
	return string(testkit.Must(json.Marshal(setup.Params)))
}

func TestSavingWritesOnlyWhatWasTuned(t *testing.T) {
	file := testkit.File(t, "hero.toml", commented)
	url := serving(t, "play", "--preset", file, "--set", "jump.height=70", "--set", "run.speed=99")
	status, said := ask(t, "PUT", url+"preset", tunedFrom(t, url, "run.speed", 160))
	if status != 200 || !strings.HasSuffix(said, "1 value changed. What --set gave is not written: jump.height=70.") {
		t.Errorf("%d %s", status, said)
	}
	holds(t, file, strings.Replace(commented, "150", "160", 1))
	if _, setup := ask(t, "GET", url+"setup.json", ""); !strings.Contains(setup, `"jump.height":70`) || !strings.Contains(setup, `"run.speed":160`) {
		t.Error("it no longer serves what was on the page")
	}
}

func TestSavingKeepsEditsThatItHasNotSeen(t *testing.T) {
	file := testkit.File(t, "hero.toml", commented)
	url := serving(t, "play", "--preset", file)
	tuned := tunedFrom(t, url, "run.speed", 160)
	write(file, commented+"sped = 1\n")
	if status, said := ask(t, "PUT", url+"preset", tuned); status != 409 || !strings.Contains(said, "hero.toml:6") {
		t.Errorf("%d %s", status, said)
	}
	holds(t, file, commented+"sped = 1\n")

	write(file, commented+"overspeed = 1\n")
	if status, _ := ask(t, "PUT", url+"preset", tuned, "If-Match", "1"); status != 409 {
		t.Errorf("from an old revision it gives %d", status)
	}
	tuned = tunedFrom(t, url, "run.speed", 160)
	write(file, commented+"overspeed = 2.5\n")
	ask(t, "PUT", url+"preset", tuned)
	holds(t, file, strings.Replace(commented, "150", "160", 1)+"overspeed = 2.5\n")
}

func TestAMissingTilesetIsWatchedFor(t *testing.T) {
	tmx := func(tileset string) string {
		return `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1" source="` + tileset + `"/>
		<layer name="solid" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer>
		<objectgroup><object name="start" x="8" y="16"/></objectgroup></map>`
	}
	const tsx = `<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>`
	file := testkit.File(t, "map.tmx", tmx("a.tsx"))
	write(filepath.Join(filepath.Dir(file), "a.tsx"), tsx)
	url := serving(t, "play", file)
	write(file, tmx("other.tsx"))
	for _, want := range []string{`other.tsx`, `"errors":[]`} {
		if _, setup := ask(t, "GET", url+"setup.json", ""); !strings.Contains(setup, want) {
			t.Errorf("the setup lacks %s", want)
		}
		write(filepath.Join(filepath.Dir(file), "other.tsx"), tsx)
	}
}
