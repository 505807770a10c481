package cli

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/testing/testkit"
)

// canyon was exported by Blender 3.4 from testdata/canyon.py.
const canyon = "testdata/canyon.glb"

// changedCanyon returns the scene with a text of its JSON replaced by one as long.
func changedCanyon(t *testing.T, old, with string) []byte {
	t.Helper()
	data := testkit.Must(os.ReadFile(canyon))
	if len(old) != len(with) || !bytes.Contains(data, []byte(old)) {
		t.Fatalf("%q cannot replace %q", with, old)
	}
	return bytes.ReplaceAll(data, []byte(old), []byte(with))
}

func TestLap(t *testing.T) {
	for _, bird := range flight.PresetNames() {
		r := loikka(t, "lap", canyon, "--bird", bird, "--json").exits(0).objects()[0]
		if r["finished"] != true || r["rings"] != 3.0 || r["seconds"].(float64) < 20 || r["missed"] != nil {
			t.Errorf("%s: %v", bird, r)
		}
	}
	loikka(t, "lap").exits(0, "city: arcade finished 12 rings in ")
	loikka(t, "lap", "valley", "--seed", "7", "--bird", "jackdaw").exits(0, "valley: jackdaw finished 12 rings in ")

	scene := func(old, with string) string {
		return testkit.File(t, "scene.glb", string(changedCanyon(t, old, with)))
	}
	inTheButte := scene("[-25,30,-260]", "[-15,30,-170]")
	if r := loikka(t, "lap", inTheButte, "--json").exits(1).objects()[0]; r["finished"] != false || r["rings"] != 1.0 || r["missed"] != "Ring.002" {
		t.Errorf("with a ring inside a rock: %v", r)
	}
	loikka(t, "lap", testkit.File(t, "x.glb", string(testkit.Must(os.ReadFile(canyon))[:5000]))).exits(2, "x.glb: it is cut short")
	loikka(t, "lap", scene(`"Start"`, `"Stort"`)).exits(2, "no node is named Start")
	loikka(t, "lap", scene(`"Ring.`, `"Hoop.`)).exits(2, "it has no rings")
	loikka(t, "lap", canyon, "--bird", testkit.File(t, "stone.toml", "flap = 0\nlift = 0")).exits(1, "could not reach Ring.001, after 0 of 3 rings")
}

func TestPolarTakesATunedFile(t *testing.T) {
	file := loikka(t, "polar", "--json", "--bird", testkit.File(t, "light.toml", "base = 'jackdaw'\nmass = 0.18")).exits(0).objects()[0]
	if set := loikka(t, "polar", "--json", "--bird", "jackdaw", "--set", "mass=0.18").objects()[0]; file["min_sink"] != set["min_sink"] || set["min_sink"] == nil {
		t.Errorf("the file sinks at %v, want %v", file["min_sink"], set["min_sink"])
	}
	loikka(t, "polar", "--bird", testkit.File(t, "first.toml", "base = 'arcade'\ndrag = 2")).exits(0, "first.toml: best glide")
	loikka(t, "polar", "--bird", testkit.File(t, "bad.toml", "base = 'jackdaw'\nmas = 1")).exits(2, "bad.toml:2", `"mass"`)
}

func TestFlyAScene(t *testing.T) {
	file := testkit.File(t, "canyon.glb", string(testkit.Must(os.ReadFile(canyon))))
	p := openFly(t, file, "--bird", testkit.File(t, "heavy.toml", "base = 'harris-hawk'\nmass = 0.8"))
	p.Press("Escape")
	p.KeyDown("Space")
	p.Run(`wearer.run(1.5); window.ground = () => game.stage.scenery.getObjectByName("Ground")`)
	p.KeyUp("Space")
	p.want(`game.rings.length === 3 && ground().material.map.image.width === 16 && game.sim.get("mass") === 0.8 && game.sim.scene.Position.Y > 41`)
	p.picture("fly-scene")

	testkit.Must(0, os.WriteFile(file, []byte("glTF, half written"), 0o600))
	p.Wait(`!problem.hidden && cause.textContent.includes("canyon.glb: it is")`)
	p.want("game.rings.length === 3 && wearer.run(1).Distance > 5")
	testkit.Must(0, os.WriteFile(file, changedCanyon(t, "Ring.003", "Hoop.003"), 0o600))
	p.Wait("problem.hidden && game.rings.length === 2")

	site := t.TempDir()
	loikka(t, "export", site, canyon).exits(0, filepath.Join("fly", "index.html"))
	host := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer host.Close()
	p.Do(chromedp.Navigate(host.URL + "/fly/"))
	p.ready()
	p.want(`game.rings.length === 3 && game.stage.scenery.getObjectByName("Ground").material.map && problem.hidden`)
	loikka(t, "export", site, canyon, file).exits(2, "takes one scene")
	loikka(t, "export", canyon).exits(2, "the folder comes first")
}
