package cli

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/loikka/loikka/internal/testing/browsertest"
	"github.com/loikka/loikka/internal/testing/testkit"
)

// middleOf returns where the middle of an element is in the window.
func (p playPage) middleOf(selector string) [2]float64 {
	p.T.Helper()
	return browsertest.Eval[[2]float64](p.Page, fmt.Sprintf(`((r) => [r.x + r.width / 2, r.y + r.height / 2])($(%q).getBoundingClientRect())`, selector))
}

func TestPageIsPlayedByTouch(t *testing.T) {
	p := playing(t, testkit.File(t, "yard.txt", yard))
	p.Do(chromedp.EmulateViewport(390, 760, chromedp.EmulateTouch, chromedp.EmulateMobile))
	p.reload()
	right, jump := p.middleOf("[data-button=right]"), p.middleOf("[data-button=jump]")
	p.expect(`$("[data-button=dash]").hidden && document.documentElement.scrollWidth === 390`)

	// A slider and the stage are in view together.
	p.Run(`$("[name='jump.height']").scrollIntoView()`)
	p.expect(`$("#stage").getBoundingClientRect().top >= 0`)
	slider := p.middleOf(height + " + [type=range]")
	p.Fingers([2]float64{slider[0] + 40, slider[1]})
	p.Fingers()
	p.Wait(`$("[name='jump.height']").valueAsNumber > 56`)

	p.Fingers(right)
	p.ticks(50)
	p.Fingers(right, jump)
	p.ticks(10)
	p.Screenshot("phone")
	p.until(finished)
}

func TestPageReadsGamepads(t *testing.T) {
	p := playing(t, testkit.File(t, "yard.txt", yard))
	for _, c := range []struct{ mapping, button, held string }{
		{"standard", "0", "jump"}, {"standard", "14", "left"}, {"standard", "5", "dash"}, {"", "14", "–"}, {"", "1", "jump"},
	} {
		p.Run(fmt.Sprintf(`window.pads = [null, {id: "pad", mapping: %q, axes: [0, 0], buttons: Array.from({length: 16}, (_, i) => ({pressed: i === %s}))}]`, c.mapping, c.button))
		p.ticks(2)
		if held := p.text("#state-held"); held != c.held {
			t.Errorf("button %s of the mapping %q holds %s", c.button, c.mapping, held)
		}
	}
	p.expect(says("#toast", "does not know this gamepad"))
}

func TestPageControlsDoWhatTheySay(t *testing.T) {
	const narrow = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="16"><tileset firstgid="1" name="t" tilewidth="8" tileheight="16" tilecount="1" columns="1"/>
		<layer name="solid" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer>
		<objectgroup><object name="start" x="12" y="16"/></objectgroup></map>`
	first, second := testkit.File(t, "yard.txt", yard+"[legend]\nplace 0,7: key red"), testkit.File(t, "yard.txt", ".G.\n___\n.S.\n###\n[legend]\nchar _: underside")
	p := playing(t, first, second, testkit.File(t, "narrow.tmx", narrow))
	p.expect(`new Set([...document.querySelectorAll(".name")].slice(0, 2).map((name) => name.textContent)).size === 2`)

	// A ghost keeps the recording. After a rewind a press takes over, but not after a pause, which a restart ends.
	p.ticks(40)
	p.set("#ghost", "heavy")
	p.expect(says("#tick", "40 / 40"))
	p.set("#timeline", "10")
	p.Press("ArrowRight")
	p.Run(`frame(0)`)
	p.expect(says("#tick", "11 / 11") + `&& !$("#paused").textContent`)
	p.ticks(9)
	p.set("#timeline", "5")
	p.Press("KeyP", "KeyP", "ArrowRight")
	p.ticks(3)
	p.expect(says("#tick", "5 / 20") + "&&" + says("#paused", "Paused"))
	p.Press("KeyP")
	p.ticks(3)
	p.expect(says("#tick", "8 / 20"))
	p.press("#tab-look")
	recorded := testkit.File(t, "run.replay", p.download("#save-replay"))
	p.Press("KeyP", "KeyR")
	p.ticks(2)
	p.expect(says("#tick", "2 / 2"))

	p.press("#tab-tune")
	p.expect(`Number($("[name='jump.height'] + [type=range]").min) > 0`)
	p.Run(`$("[name='jump.height']").focus()`)
	p.Press("Enter", "ArrowUp")
	p.expect(valueIs(height, "56"))
	const curve = `.field:has([name='run.accel.curve'])`
	p.Run(`for (const group of document.querySelectorAll("details")) group.open = group.textContent === "Run"`)
	p.Wait(fmt.Sprintf(`$(%q)`, curve))
	p.set("[name='run.accel.curve']", "own points")
	p.Run(fmt.Sprintf(`$(%q).scrollIntoView()`, curve))
	p.DoubleClick(p.middleOf(curve + " circle"))
	p.expect(fmt.Sprintf(`$(%q).querySelectorAll("circle").length === 2`, curve))

	// The editor knows the level's names, and comes back from the whole view to the level.
	p.press("#whole")
	p.press("#tab-edit")
	p.expect(valueIs("#brush-name option", "red"))
	p.press("#whole")
	if at := p.cell(3, 7); at[1] < 0 || at[1] > 600 {
		t.Errorf("the start is at %v of the window", at)
	}
	p.press(`.name[title$="narrow.tmx"]`)
	p.Run(`window.confirm = (text) => { window.asked = text; return false }`)
	p.press("#save-level")
	p.expect(`asked.includes("8×16") && savedAs.endsWith(".replay")`)

	p.press(".level:nth-child(3) .name")
	p.Wait(`!$("#harder").hidden`)
	p.press("#harder")
	p.expect(`$(".level:has([aria-current=true]) .pending")`)

	// A bad file does not stop the next. A replay has overlays, and an end.
	p.upload(testkit.File(t, "bad.txt", "S§\n##"), recorded)
	p.Wait(says("#toast", "bad.txt:1:2") + "&&" + says("[aria-current=true]", "run"))
	p.ticks(40)
	p.expect(says("#tick", "20 / 20") + "&&" + says("#banner", "has ended"))
	p.redraws("the reach", func() { p.press("#show-reach") })
}

// Firefox needs no driver for this: the page is served with a script that plays, and posts how it went.
func TestPagePlaysInFirefox(t *testing.T) {
	firefox, err := exec.LookPath("firefox-esr")
	if err != nil {
		testkit.Missing(t, "Firefox")
	}
	const script = `<script>` + rigScript + `
		const report = (text) => fetch("report", {method: "POST", body: text});
		addEventListener("error", (event) => report(event.message));
		const until = async (test) => { while (!test()) { frame(99); await new Promise((done) => setTimeout(done, 20)); } };
		addEventListener("load", async () => {
			await until(() => !document.body.classList.contains("loading") || $("#errors").textContent);
			if ($("#errors").textContent) return report($("#errors").textContent);
			dispatchEvent(Object.defineProperty(new KeyboardEvent("keydown", {code: "ArrowRight"}), "target", {value: $("#stage")}));
			await until(() => parseFloat($("#state-feet").textContent) > 100);
			dispatchEvent(new KeyboardEvent("keyup", {code: "ArrowRight"}));
			$("#solve").click();
			await until(() => $("#banner").textContent);
			report($("#banner").textContent);
		});</script>`
	playground, reports := serving(t, "play", testkit.File(t, "yard.txt", yard)), make(chan string, 8)
	target := testkit.Must(url.Parse(playground))
	mux := http.NewServeMux()
	mux.Handle("/", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }})
	mux.HandleFunc("POST /report", func(_ http.ResponseWriter, r *http.Request) { reports <- string(testkit.Must(io.ReadAll(r.Body))) })
	_, page := ask(t, "GET", playground, "")
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, strings.Replace(page, "<title>", script+"<title>", 1))
	})
	host := httptest.NewServer(mux)
	t.Cleanup(host.Close)

	profile := testkit.Must(os.MkdirTemp("", "firefox"))
	browser := exec.CommandContext(t.Context(), firefox, "--headless", "--no-remote", "--profile", profile, host.URL)
	browser.Env = append(os.Environ(), "HOME="+profile)
	testkit.Must(0, browser.Start())
	t.Cleanup(func() {
		_ = browser.Wait()        // it has been ended
		_ = os.RemoveAll(profile) // its helpers may still be writing there
	})
	select {
	case said := <-reports:
		if !strings.HasPrefix(said, "Finished") {
			t.Errorf("the page says %q", said)
		}
	case <-time.After(2 * time.Minute):
		t.Error("the page never finished the level")
	}
}
