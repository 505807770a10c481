package cli

import (
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/loikka/loikka/internal/testing/browsertest"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestPageKeepsWorkAndDropsWhatIsStale(t *testing.T) {
	file, feel := testkit.File(t, "yard.txt", yard), testkit.File(t, "hero.toml", "[run]\nspeed = 150\n")
	browsertest.Find(t)
	url := serving(t, "play", file, "--preset", feel)
	p := openPlay(t, url)

	// A test course gives the user's preset back, even after a reload.
	p.press(`.name[title$="celeste.txt"]`)
	p.reload()
	p.expect(`$("#preset").value === "celeste"`)
	p.press(`.name[title$="yard.txt"]`)
	p.expect(`$("[name='run.speed']").value === "150"`)
	p.set("#preset", "")

	// A saved preset changes only the values that changed in it.
	p.set("[name='jump.height']", "60")
	testkit.Must(0, os.WriteFile(feel, []byte("[run]\nspeed = 160.5\n"), 0o600))
	p.Wait(`$("[name='run.speed']").value === "160.5"`)
	p.expect(`$("[name='jump.height']").value === "60"`)

	// A finished run does not hold the NPC up.
	p.press("#solve")
	p.until(finished)
	p.press("#tab-look")
	recorded := testkit.File(t, "run.replay", p.download("#save-replay"))
	p.press("#tab-npcs")
	p.Drag(p.cell(8, 7))
	p.ticks(1)
	p.expect("!" + finished)

	// A replay plays though the editor was open, and the editor then works again.
	p.press("#tab-edit")
	p.upload(recorded)
	p.Wait(says("#toast", "ends as recorded"))
	p.ticks(10)
	p.expect(says("#tick", "10 / "))
	p.press("#tab-edit")
	p.Drag(p.cell(8, 7))
	p.expect(`!$("#undo").disabled`)

	// The level that another tab has made is not lost.
	p.Run(`localStorage["loikka:/:own"] = '["untitled.txt"]'; localStorage["loikka:/:level:untitled.txt"] = JSON.stringify((await (await fetch("setup.json")).json()).levels[0].level)`)
	p.press("#new-level")
	p.press(`.name[title$="yard.txt"]`)

	// A file that was saved while the page was closed wins over older edits, which an undo brings back.
	p.Do(chromedp.Navigate("about:blank"))
	testkit.Must(0, os.WriteFile(file, []byte("S.....G\n#######\n"), 0o600))
	p.Do(chromedp.Navigate(url))
	p.ready()
	p.expect(`$("#cols").value === "7" && document.querySelectorAll(".name[title^=untitled]").length === 2`)
	p.press("#tab-edit")
	p.press("#undo")
	p.expect(`$("#cols").value === "18" && $(".name.edited")`)
}
