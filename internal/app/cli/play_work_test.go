package cli

import (
	"fmt"
	"os"
	"strings"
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
	p.press(`.name[title$="yard.txt"]`)
	p.Drag(p.cell(8, 7))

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

const height, speed = "[name='jump.height']", "[name='run.speed']"

func valueIs(selector, value string) string {
	return fmt.Sprintf(`$(%q).value === %q`, selector, value)
}

func TestPageLosesNoTuning(t *testing.T) {
	file, feel := testkit.File(t, "yard.txt", yard), testkit.File(t, "hero.toml", commented)
	browsertest.Find(t)
	url := serving(t, "play", file, "--preset", feel)
	p := openPlay(t, url)

	// What the first release kept is taken over. It did not have body.squeeze.
	p.Run(`const { params } = await (await fetch("setup.json")).json();
		delete params["body.squeeze"];
		let hash = 0x811c9dc5;
		for (const char of JSON.stringify(params)) hash = Math.imul(hash ^ char.charCodeAt(0), 0x01000193);
		localStorage["loikka:/:params:" + (hash >>> 0).toString(36)] = JSON.stringify({ ...params, "jump.height": 60 })`)
	p.reload()
	p.expect(valueIs(height, "60"))

	// A test course has a feel of its own.
	p.press(`.name[title$="celeste.txt"]`)
	p.set(speed, "77")
	p.press("#save-preset")
	p.Wait(says("#toast", "your own feel"))
	saved := commented + "\n[jump]\nheight = 60\n"
	holds(t, feel, saved)
	p.press(`.name[title$="yard.txt"]`)
	p.expect(valueIs(speed, "150"))

	// Tuning outlasts a change of the file while the page is closed, and what that replaced stays away.
	p.set(speed, "120")
	p.set(height, "64")
	for _, text := range []string{strings.Replace(saved, "150", "155.5", 1), saved} {
		p.Do(chromedp.Navigate("about:blank"))
		write(feel, text)
		p.Do(chromedp.Navigate(url))
		p.ready()
		p.expect(valueIs(height, "64") + "&& !(" + valueIs(speed, "120") + ")")
	}

	// Each of two tabs adds to the other's work.
	p.press("#tab-edit")
	other := playPage{p.NewTab(url, 1024, 640, rigScript)}
	other.ready()
	other.set(speed, "130")
	other.press("#tab-edit")
	other.Drag(other.cell(7, 7))
	p.Wait(valueIs(speed, "130") + `&& !$("#undo").disabled`)
	p.set(height, "66")
	p.set("#cols", "20")
	other.reload()
	other.expect(valueIs(height, "66") + "&&" + valueIs(speed, "130"))
	other.press("#tab-edit")
	if level := other.download("#save-level"); !strings.Contains(level, "...S...#.....#####..\n") {
		t.Errorf("the level is\n%s", level)
	}

	// A level that was made here makes way for a file of its name.
	other.Run(fmt.Sprintf(`localStorage["loikka:/:own"] = JSON.stringify([%q]); localStorage.removeItem("loikka:/:base:" + %[1]q)`, file))
	other.reload()
	other.press(`.name[title$="yard 2.txt"]`)
	other.expect(valueIs("#cols", "20"))

	// With no server, saving downloads.
	other.press("#tab-tune")
	other.Run(`window.fetch = () => Promise.reject(new TypeError("Failed to fetch"))`)
	other.press("#save-preset")
	other.Wait(says("#toast", "downloaded instead"))
	other.expect(`saved.size > 0 && savedAs === "preset.toml"`)
}
