package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/loikka/loikka/internal/testing/browsertest"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/preset"
)

// yard has a platform above the start, a ledge 3 tiles high before the goal, and a sealed cell at 1,1.
const yard = `###...............
#.#...............
###...............
..................
................G.
.............#####
..===........#####
...S.........#####
##################
`

const (
	finished   = `$("#banner").textContent.startsWith("Finished")`
	solved     = `$(".level:has([aria-current=true]) .solved")`
	impossible = `$(".level:has([aria-current=true]) .impossible")`
)

func TestPagePlaysAndSolves(t *testing.T) {
	p := playing(t, testkit.File(t, "yard.txt", yard))
	p.ticks(5)
	p.KeyDown("Space")
	p.ticks(12)
	p.expect(says("#state-pose", "rising"))
	p.ticks(50)
	p.KeyUp("Space")
	p.KeyDown("ArrowRight")
	p.ticks(4)
	p.KeyUp("ArrowRight")
	p.ticks(20)
	if x, y := p.feet(); y != 96 || x <= 56 || p.text("#state-pose") != "idle" {
		t.Fatalf("after a jump and a step it is %s at %v,%v, not on the platform at 96", p.text("#state-pose"), x, y)
	}

	// A gamepad's stick is analogue.
	p.Run(`window.pads = [{mapping: "standard", axes: [-0.575, 0], buttons: []}]`)
	p.ticks(12)
	p.expect(`$("#state-velocity").textContent.startsWith("-72,")`)
	p.Run(`window.pads = []`)

	// What was played here gives the same bits on the command line.
	p.press("#tab-look")
	ticks, _, _ := strings.Cut(p.text("#tick"), " ")
	recorded := testkit.File(t, "run.replay", p.download("#save-replay"))
	loikka(t, "replay", recorded, "--json").exits(0, `"same":true`, `"ticks":`+ticks+",")
	lastX, lastY := p.feet()

	// Pause, step and rewind.
	p.Press("KeyP")
	p.ticks(10)
	p.expect(says("#tick", ticks+" / "+ticks))
	p.set("#timeline", "17")
	p.expect(says("#state-pose", "rising") + "&&" + says("#tick", "17 / "+ticks))
	_, y17 := p.feet()
	p.press("#step")
	if _, y18 := p.feet(); y18 >= y17 {
		t.Errorf("a step went from %v to %v", y17, y18)
	}
	p.press("#back")
	if _, y := p.feet(); y != y17 {
		t.Errorf("a step back gives %v, not %v", y, y17)
	}
	for _, overlay := range []string{"arcs", "contacts", "graph", "reach", "ruler"} {
		p.redraws(overlay, func() { p.press("#show-" + overlay) })
	}

	p.press("#solve")
	p.until(finished)
	p.expect(solved)

	// A replay opens with its own level, and goes as it went.
	p.upload(recorded)
	p.Wait(says("#toast", "ends as recorded"))
	p.Run(`frame(0)`)
	p.set("#timeline", ticks)
	if x, y := p.feet(); x != lastX || y != lastY {
		t.Errorf("the opened replay ends at %v,%v, not %v,%v", x, y, lastX, lastY)
	}
}

func TestPageTunes(t *testing.T) {
	file := testkit.File(t, "hero.toml", "[run]\nspeed = 150\n")
	p := playing(t, testkit.File(t, "yard.txt", yard), "--preset", file)
	p.ticks(5)
	p.Wait(solved + "&&" + says("#figures", "Full jump3.5 tiles"))

	// A slider works by keyboard, and the arcs, the figures and the verdict follow the values.
	p.Run(`$("[name='jump.height'] + [type=range]").focus()`)
	p.redraws("a slider", func() { p.Press("ArrowLeft") })
	p.expect(`$("[name='jump.height']").value === "55"`)
	p.expect(says("#tick", "0 / 0")) // an edit starts a new recording
	p.set("[name='jump.height']", "32")
	p.Wait(impossible + "&&" + says("#figures", "Full jump2 tiles"))
	p.press(".impossible")
	p.expect(says("#toast", "ledge 3 tiles high") + ` && written.includes("out of reach")`)
	p.set("[name='jump.apex_time']", "-1")
	p.expect(says("#essentials", "cannot be negative"))

	p.redraws("a ghost", func() { p.set("#ghost", "celeste") })
	p.Wait(`$("#figures i")`)

	// Every parameter has a control, and every control a label.
	p.Run(`for (const group of document.querySelectorAll("details")) group.open = true`)
	p.Wait(`[...document.querySelectorAll("details")].every((group) => group.childElementCount > 1)`)
	for key := range testkit.Must(preset.Load(file)).All() {
		p.expect(fmt.Sprintf(`$("#groups [name='%s']")`, key))
	}
	if bare := browsertest.Eval[[]string](p.Page, `[...document.querySelectorAll("input, select, button, canvas#stage")]
		.filter((e) => !e.labels?.length && !e.ariaLabel && !(e.tagName === "BUTTON" && e.textContent)).map((e) => e.outerHTML)`); len(bare) > 0 {
		t.Errorf("controls without a label: %q", bare)
	}

	const curve = `.field:has([name='run.accel.curve'])`
	at := browsertest.Eval[[2]float64](p.Page, fmt.Sprintf(`$(%[1]q).scrollIntoView(), (({left, top}) => [left, top])($(%[1]q).getBoundingClientRect())`, curve+" svg"))
	p.Drag([2]float64{at[0] + 100, at[1] + 60}, [2]float64{at[0] + 60, at[1] + 25})
	p.expect(fmt.Sprintf(`/^0\.2\d* 0\.[78]\d*$/.test($(%q).value)`, curve+" [type=text]"))

	p.reload()
	p.expect(`$("[name='jump.height']").value === "32"`)
	p.press("#copy-go")
	p.Wait(`window.copied?.includes("params.Jump.Height = 32\n")`)
	p.press("#save-preset")
	p.Wait(says("#toast", "Saved"))
	if saved := testkit.Must(preset.Load(file)); saved.Jump.Height != 32 || saved.Run.Speed != 150 || saved.Run.Accel.Curve[0] != '0' {
		t.Errorf("the file holds %+v and %+v", saved.Jump, saved.Run)
	}

	// A test course comes with its preset, and with marks.
	p.Wait(`$("#preset").value === ""`)
	p.press(`.name[title$="celeste.txt"]`)
	p.expect(`$("#preset").value === "celeste" && written.includes("10")`)
}

func TestPageSendsNPCs(t *testing.T) {
	p := playing(t, testkit.File(t, "yard.txt", yard))
	p.press("#tab-npcs")
	for _, mode := range []string{"controller", "cells"} {
		p.set("#npc-mode", mode)
		p.Drag(p.cell(1, 1))
		p.until(says("#npc-status", "no route") + ` && written.includes("no route")`)
		for _, col := range []int{15, 8} {
			p.Drag(p.cell(col, 4+(15-col)*3/7))
			p.until(says("#npc-status", "Following"))
			p.until(says("#npc-status", "Waiting for the next"))
		}
	}
	// From 8,7 to 12,7 the first node costs 0, and its estimate and total are 4.
	p.set("#npc-pace", "4")
	p.Drag(p.cell(12, 7))
	p.until(says("#npc-status", "Searching… 2 nodes") + ` && written.join().startsWith("4,0,4,4,1,3")`)

	// The crowd gathers round the player, and hides the sky beside it.
	p.press("#tab-look")
	p.ticks(1)
	hero := p.cell(3, 7)
	teal := fmt.Sprintf(`(({left, top}) => $("#stage").getContext("2d").getImageData(%v - left - 24, %v - top - 12, 48, 24).data)($("#stage").getBoundingClientRect())
		.some((v, i, all) => i %% 4 === 0 && v === 0x12 && all[i + 1] === 0xa5)`, hero[0], hero[1])
	p.expect("!" + teal)
	p.set("#crowd", "5")
	p.until(teal)
	p.set("#crowd-role", "flee")
	p.until("!" + teal)
	p.press("#tab-npcs")
	p.set("#crowd-role", "patrol")
	p.set("#crowd-shuns", "seeker")
	p.set("#npc-mode", "controller")
	p.Drag(p.cell(15, 4))
	p.until(says("#npc-status", "Waiting for the next") + ` && written.join().includes("1,2,3") && $("#crowd-distance-line").hidden`)
	p.Screenshot("crowd")
}

func TestPageEditsAndReloads(t *testing.T) {
	const name = "<img src=x>"
	file := testkit.File(t, name+".txt", yard)
	p := playing(t, file)
	p.expect(fmt.Sprintf(`$(".name").textContent === %q && !$("nav #levels img")`, name))

	p.press("#tab-edit")
	p.Drag(p.cell(12, 7), p.cell(12, 1))
	p.Wait(impossible)
	p.press("#undo")
	p.Wait(solved)
	p.press("#redo")
	p.press("[value=Ladder]")
	p.Drag(p.cell(11, 7), p.cell(11, 1))
	p.press("[value=Key]")
	p.Drag(p.cell(7, 7))
	p.Press("ArrowRight", "Space") // by keyboard, from where the pointer was
	p.reload()
	p.press("#tab-edit")
	saved := p.download("#save-level")
	if !strings.Contains(saved, "...S...aa..H######\n") {
		t.Errorf("the saved level is\n%s", saved)
	}
	loikka(t, "solve", testkit.File(t, "saved.txt", saved)).exits(0)

	// A broken save keeps the last good level, and the next good one replaces it.
	testkit.Must(0, os.WriteFile(file, []byte("S?G\n###\n"), 0o600))
	p.Wait(says("#errors", ":1:2: unknown character '?'"))
	p.expect(`$("#cols").value === "18"`)
	testkit.Must(0, os.WriteFile(file, []byte("S.....G\n#######\n"), 0o600))
	p.Wait(`$("#cols").value === "7" && $("#errors").textContent === ""`)
	p.press("#undo")
	p.expect(`$("#cols").value === "18"`)

	p.upload(testkit.File(t, "other.txt", "S..G\n####\n"))
	p.Wait(says("[aria-current=true]", "other") + "&&" + solved)
}

func TestExportWorksFromAnyPath(t *testing.T) {
	browsertest.Find(t)
	needNPM(t)
	dir, level := t.TempDir(), testkit.File(t, "yard.txt", yard)
	loikka(t, "export", dir, level).exits(0, filepath.Join(dir, "fly", "index.html"))
	if setup := string(testkit.Must(os.ReadFile(filepath.Join(dir, "setup.json")))); strings.Contains(setup, filepath.Dir(level)) {
		t.Error("the site gives away the folder of its level")
	}
	host := httptest.NewServer(http.StripPrefix("/some/path", http.FileServer(http.Dir(dir))))
	t.Cleanup(host.Close)

	p := openPlay(t, host.URL+"/some/path/")
	p.press("#solve")
	p.until(finished)
	p.set("#preset", "celeste")
	if saved := testkit.Must(preset.Parse("saved", []byte(p.download("#save-preset")))); saved.Body.Height != 11 {
		t.Errorf("the saved preset has the body %+v", saved.Body)
	}
	p.expect(`$("#errors").textContent === ""`)

	// The rig's clock stands still, so flight starts up without drawing.
	p.Do(chromedp.Navigate(host.URL + "/some/path/fly/"))
	p.Wait(`window.game?.stage`)
}

// TestPagePictures takes the screenshots of the docs, if LOIKKA_SHOTS names a folder for them.
func TestPagePictures(t *testing.T) {
	if os.Getenv("LOIKKA_SHOTS") == "" {
		t.Skip("LOIKKA_SHOTS is not set")
	}
	url := serving(t, "play")
	for _, size := range [][2]int{{1440, 900}, {1024, 640}} {
		p := playPage{browsertest.Open(t, url, size[0], size[1], rigScript)}
		p.ready()
		shot := func(name string) { p.Screenshot(fmt.Sprintf("%s-%d", name, size[0])) }
		p.Wait(`!$(".pending") && $("#figures dl")`)
		p.set("#ghost", "heavy")
		p.KeyDown("ArrowRight")
		p.ticks(40)
		p.KeyDown("Space")
		p.ticks(14)
		shot("tune")
		p.KeyUp("ArrowRight", "Space")
		p.set("#ghost", "")

		// The solver plays the first two levels, and is caught now and then.
		for _, name := range []string{"bramble", "summit"} {
			p.press(fmt.Sprintf(`.level:has([title$="%s.txt"]) .verdict`, name))
			for i := 0; i < 20 && !browsertest.Eval[bool](p.Page, finished) && size[0] == 1024; i++ {
				p.ticks(55)
				shot(fmt.Sprintf("%s-%02d", name, i))
			}
		}

		p.press(`.name[title$="yard.txt"]`)
		p.press("#tab-npcs")
		p.set("#npc-mode", "cells")
		p.ticks(5)
		p.Drag(p.cell(15, 6))
		p.until(says("#npc-status", "Following"))
		shot("npcs")

		p.press(`.name[title$="keep.txt"]`)
		p.press("#tab-look")
		p.press("#show-graph")
		p.press("#show-contacts")
		p.set("#crowd", "30")
		for range 30 {
			p.Run(`frame(50); await new Promise((done) => setTimeout(done, 100))`)
		}
		shot("inside")
		p.set("#crowd", "0")
		p.press("#show-graph")

		p.press(`.name[title$="works.txt"]`)
		p.press("#tab-edit")
		p.press("#whole")
		shot("edit")
		p.press("#whole")

		p.press("#tab-look")
		p.press("#show-reach")
		p.press("#tab-tune")
		p.press(`.name[title$="/default.txt"]`)
		p.set("[name='jump.height']", "14")
		p.Wait(impossible)
		p.press(".level:has([aria-current=true]) .impossible")
		p.Run(`$("details:nth-child(3)").open = true; await new Promise((done) => setTimeout(done, 300)); $("details:nth-child(3)").scrollIntoView()`)
		shot("blocked")
	}
}
