package cli

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/loikka/loikka/internal/app/playserver"
	"github.com/loikka/loikka/internal/testing/testkit"
)

// Nothing here says what is what. The second layer is the ground, and the first a fence that would bar the way.
const namelessMap = `<map orientation="orthogonal" width="10" height="6" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="2" columns="2"><image source="art.png" width="32" height="16"/></tileset>
<layer name="Tile Layer 1" width="10" height="6"><data encoding="csv">
0,0,0,0,0,2,0,0,0,0,0,0,0,0,0,2,0,0,0,0,0,0,0,0,0,2,0,0,0,0,0,0,0,0,0,2,0,0,0,0,0,0,0,0,0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>
<layer name="Tile Layer 2" width="10" height="6"><data encoding="csv">
0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,1,1,1,1,1,1,1,1,1</data></layer>
<objectgroup name="Object Layer 1"><object id="1" name="Pekka" x="16" y="64" width="16" height="16"/>
<object id="2" name="&lt;b&gt;sauna" x="128" y="64" width="16" height="16"/></objectgroup></map>`

var moss = color.RGBA{40, 160, 60, 255}

func namelessGame(t *testing.T) (dir, file string) {
	t.Helper()
	file = testkit.File(t, "map.tmx", namelessMap)
	tiles := image.NewRGBA(image.Rect(0, 0, 32, 16))
	draw.Draw(tiles, tiles.Rect, image.NewUniform(moss), image.Point{}, draw.Src)
	draw.Draw(tiles, image.Rect(0, 0, 16, 16), image.NewUniform(color.RGBA{150, 90, 40, 255}), image.Point{}, draw.Src)
	var data bytes.Buffer
	testkit.Must(0, png.Encode(&data, tiles))
	write(filepath.Join(filepath.Dir(file), "art.png"), data.String())
	return filepath.Dir(file), file
}

func filesIn(dir string) (names []string) {
	for _, entry := range testkit.Must(os.ReadDir(dir)) {
		names = append(names, entry.Name())
	}
	return names
}

func TestFromARefusalToAVerdictByClicking(t *testing.T) {
	dir, file := namelessGame(t)
	loikka(t, "solve", file).exits(2, "it is unclear what is solid")
	p := playing(t, file)
	p.until(says(".verdict", "unclear") + ` && $("#layers select")`)
	p.expect(says("#question", "It is unclear what is solid"))
	answer := func(col, row int, mark, meaning string) {
		t.Helper()
		p.Run(`frame(0)`)
		p.Drag(p.cell(col, row))
		p.set(`#clicked select[name="`+mark+`"]`, meaning)
		p.until(says("#taught", mark+": "+meaning))
	}
	answer(5, 2, "layer Tile Layer 1", "solid") // a wrong click
	answer(3, 5, "layer Tile Layer 2", "solid")
	p.expect(says("#question", "where the player starts"))
	answer(1, 4, "name Pekka", "start")
	answer(8, 4, "name <b>sauna", "goal")
	p.until(says(".verdict", "impossible"))
	p.reload()
	p.press("#tab-teach")
	p.press("#taught button")
	p.until(says(".verdict", "solved"))
	if names := filesIn(dir); len(names) != 2 {
		t.Errorf("before Save, the folder holds %v", names)
	}
	p.press("#save-legend")
	p.until(says("#toast", "Added 3 lines"))
	if names := filesIn(dir); !slices.Equal(names, []string{"art.png", "loikka.legend", "loikka.toml", "map.tmx"}) {
		t.Errorf("the folder holds %v", names)
	}
	loikka(t, "solve", file).exits(0, "solved")
}

// TestTeachPicture takes the screenshot of the docs: Burrow's map, with the names taken off its ground.
func TestTeachPicture(t *testing.T) {
	if os.Getenv("LOIKKA_SHOTS") == "" {
		t.Skip("LOIKKA_SHOTS is not set")
	}
	burrow := filepath.Join(testkit.Root(t), "examples", "burrow")
	read := func(name string) string { return string(testkit.Must(os.ReadFile(filepath.Join(burrow, name)))) }
	t.Chdir(t.TempDir())
	write("tiles.png", read("tiles.png"))
	write("burrow.tmx", regexp.MustCompile(`<tile id.*`).ReplaceAllString(strings.Replace(read("burrow.tmx"), "Terrain", "Tile Layer 1", 1), ""))
	p := playing(t, "burrow.tmx")
	p.Do(chromedp.EmulateViewport(1280, 720))
	p.press("#tab-teach")
	p.until(`$("#layers select")`)
	for _, line := range []string{"tile tiles 1: one-way", "tile tiles 3: hazard", "tile tiles 2: ladder"} {
		p.set("#legend-line", line)
		p.until(says("#taught", line))
	}
	p.press("#whole")
	p.ticks(60)
	p.Drag(p.cell(23, 14))
	p.Wait(`!$(".pending")`)
	p.Run(`$("#restart").click(); $("#clicked select[name^=tile]").focus(); frame(0)`)
	p.Screenshot("teach")
}

func lessonOf(t *testing.T, site string) playserver.Lesson {
	t.Helper()
	var setup playserver.Setup
	_, body := ask(t, "GET", site+"setup.json", "")
	testkit.Must(0, json.Unmarshal([]byte(body), &setup))
	return setup.Lesson
}

func TestSavingALegendLosesNothing(t *testing.T) {
	save := func(site string, l playserver.Lesson, want int) {
		t.Helper()
		if status, said := ask(t, "PUT", site+"legend", string(testkit.Must(json.Marshal(l)))); status != want {
			t.Errorf("saving %v gives %d %s", l, status, said)
		}
	}
	const line = `{"add": "layer Tile Layer 2: solid"}`
	dir, file := namelessGame(t)
	old := filepath.Join(dir, "loikka.legend")
	write(old, "# mine\r\nname Pekka: start")

	site := serving(t, "play", file, "--legend", old)
	for _, bad := range []string{`{"add": "layer A: sollid"}`, `{"add": "goal left\ngoal right"}`, `{"add": 1}`, `{"add": "use mario"}`} {
		if status, _ := ask(t, "PATCH", site+"legend", bad); status != 400 {
			t.Errorf("%s gives %d", bad, status)
		}
	}
	ask(t, "PATCH", site+"legend", line)
	save(site, playserver.Lesson{File: filepath.Join(dir, "other")}, 409)
	write(old, "# mine\r\nname Pekka: start\r\ngoal right")
	save(site, lessonOf(t, site), 200)
	const saved = "# mine\r\nname Pekka: start\r\ngoal right\r\nlayer Tile Layer 2: solid\r\n"
	holds(t, old, saved)

	// A legend that was not named is not written to, and a project's file keeps what it has.
	project := filepath.Join(dir, "loikka.toml")
	write(project, "# ours\npreset = \"smb\"\n")
	site = serving(t, "play", file)
	ask(t, "PATCH", site+"legend", line)
	save(site, lessonOf(t, site), 200)
	holds(t, old, saved)
	holds(t, filepath.Join(dir, "loikka-2.legend"), "layer Tile Layer 2: solid\n")
	if got := string(testkit.Must(os.ReadFile(project))); !strings.Contains(got, "# ours\npreset = \"smb\"\n") || !strings.Contains(got, `legend = "loikka-2.legend"`) {
		t.Errorf("the project's file holds %q", got)
	}
}

func TestOnlyTheLevelsImagesAreServed(t *testing.T) {
	dir, file := namelessGame(t)
	site := serving(t, "play", file)
	image := site + "image?level=" + url.QueryEscape(file) + "&n="
	if status, body := ask(t, "GET", image+"0", ""); status != 200 || !strings.HasPrefix(body, "\x89PNG") {
		t.Errorf("the tileset gives %d", status)
	}
	write(filepath.Join(dir, "art.png"), "a secret")
	for n, want := range map[string]int{"0": 204, "1": 404, "-1": 404} {
		if status, body := ask(t, "GET", image+n, ""); status != want || strings.Contains(body, "secret") {
			t.Errorf("image %s gives %d %s", n, status, body)
		}
	}
}

func TestPicturesShowTheArt(t *testing.T) {
	dir, file := namelessGame(t)
	legend, out := testkit.File(t, "a.legend", "layer Tile Layer 2: solid"), filepath.Join(dir, "out.png")
	hasMoss := func(args ...string) bool {
		loikka(t, append([]string{"inspect", file, "--legend", legend, "--png", out}, args...)...).exits(0)
		picture := testkit.Must(png.Decode(bytes.NewReader(testkit.Must(os.ReadFile(out)))))
		for y := range picture.Bounds().Dy() {
			if color.RGBAModel.Convert(picture.At(16+40*5+20, y)) == moss {
				return true
			}
		}
		return false
	}
	if hasMoss() || !hasMoss("--art") {
		t.Error("the art is not drawn just with --art")
	}
	testkit.Must(0, os.Remove(filepath.Join(dir, "art.png")))
	if hasMoss("--art") {
		t.Error("it draws an image that is gone")
	}
}
