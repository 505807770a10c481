package cli

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/loikka/loikka/internal/testing/browsertest"
)

// rigScript puts the page on a stepped clock, and keeps what it downloads, copies and writes on the canvas.
const rigScript = `{
	let now = 0, waiting = [];
	window.requestAnimationFrame = (f) => waiting.push(f);
	window.frame = (ms) => { now += ms; waiting.splice(0).forEach((f) => f(now)); };
	window.$ = (selector) => document.querySelector(selector);
	window.confirm = () => true;
	const create = URL.createObjectURL;
	URL.createObjectURL = (blob) => create(window.saved = blob);
	HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download; };
	if (navigator.clipboard) navigator.clipboard.writeText = async (text) => { window.copied = text; };
	const { fillText, setTransform } = CanvasRenderingContext2D.prototype;
	CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) { window.written?.push(text); fillText.call(this, text, ...rest); };
	CanvasRenderingContext2D.prototype.setTransform = function (...m) {
		if (this.canvas.id === "stage") { window.written = []; window.matrix = m; }
		setTransform.call(this, ...m);
	};
	navigator.getGamepads = () => window.pads ?? [];
}`

// playPage is the playground in a browser.
type playPage struct{ *browsertest.Page }

func openPlay(t *testing.T, url string) playPage {
	t.Helper()
	p := playPage{browsertest.Open(t, url, 1024, 640, rigScript)}
	p.ready()
	return p
}

func playing(t *testing.T, args ...string) playPage {
	t.Helper()
	browsertest.Find(t)
	return openPlay(t, serving(t, append([]string{"play"}, args...)...))
}

func (p playPage) ready() {
	p.T.Helper()
	p.Wait(`!document.body.classList.contains("loading")`)
	p.Run(`frame(0)`)
}

func (p playPage) reload() {
	p.T.Helper()
	p.Do(chromedp.Reload())
	p.ready()
}

// ticks plays that many ticks at 60 a second, a few in each frame.
func (p playPage) ticks(n int) {
	p.T.Helper()
	p.Run(fmt.Sprintf(`for (let n = %d; n > 0; n -= 5) frame(Math.min(n, 5) * 1000 / 60 + 1e-6)`, n))
}

// until plays on, with time for the workers, until a condition holds.
func (p playPage) until(condition string) {
	p.T.Helper()
	p.Wait(`(frame(99), ` + condition + `)`)
}

func (p playPage) text(selector string) string {
	p.T.Helper()
	return browsertest.Eval[string](p.Page, fmt.Sprintf(`$(%q).textContent`, selector))
}

func says(selector, text string) string {
	return fmt.Sprintf(`$(%q)?.textContent.includes(%q)`, selector, text)
}

func (p playPage) expect(condition string) {
	p.T.Helper()
	if !browsertest.Eval[bool](p.Page, "Boolean("+condition+")") {
		p.T.Errorf("this is false: %s", condition)
	}
}

// set gives a control a value, as typing or choosing would.
func (p playPage) set(selector, value string) {
	p.T.Helper()
	p.Run(fmt.Sprintf(`const e = $(%q); e.value = %q; for (const kind of ["input", "change"]) e.dispatchEvent(new Event(kind, {bubbles: true})); frame(0)`, selector, value))
}

// press clicks a control, and draws a frame.
func (p playPage) press(selector string) {
	p.T.Helper()
	p.Click(selector)
	p.Run(`frame(0)`)
}

func (p playPage) feet() (x, y float64) {
	p.T.Helper()
	xText, yText, _ := strings.Cut(p.text("#state-feet"), ", ")
	x, xErr := strconv.ParseFloat(xText, 64)
	y, yErr := strconv.ParseFloat(yText, 64)
	if xErr != nil || yErr != nil {
		p.T.Fatalf("the feet are at %q", p.text("#state-feet"))
	}
	return x, y
}

// cell returns where the middle of a text level's cell is in the window.
func (p playPage) cell(col, row int) [2]float64 {
	p.T.Helper()
	return browsertest.Eval[[2]float64](p.Page, fmt.Sprintf(
		`(({left, top}) => [left + matrix[4] + matrix[0] * 16 * %d.5, top + matrix[5] + matrix[3] * 16 * %d.5])($("#stage").getBoundingClientRect())`, col, row))
}

func (p playPage) picture() string {
	p.T.Helper()
	return browsertest.Eval[string](p.Page, `frame(0), $("#stage").toDataURL()`)
}

// redraws checks that something changes what is on the canvas, while no time passes.
func (p playPage) redraws(what string, change func()) {
	p.T.Helper()
	before := p.picture()
	if p.picture() != before {
		p.T.Fatalf("before %s, the canvas changes by itself", what)
	}
	p.Run(`window.before = $("#stage").toDataURL()`)
	change()
	p.Wait(`(frame(0), $("#stage").toDataURL() !== before)`)
}

func (p playPage) download(selector string) string {
	p.T.Helper()
	p.press(selector)
	return browsertest.Eval[string](p.Page, `saved.text()`)
}

func (p playPage) upload(paths ...string) {
	p.T.Helper()
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), paths))
}
