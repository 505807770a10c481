package cli

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/testing/browsertest"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/preset"
)

func flyByKeyboard(t *testing.T, p flyPage) {
	p.KeyDown("Space")
	if f := p.fly("wearer.run(5)"); f.Rise < 8 || f.Events != flight.Flapped|flight.TookOff {
		t.Errorf("Space: %+v", f)
	}
	p.KeyUp("Space")
	p.KeyDown("KeyA")
	if f := p.fly("wearer.run(1.6)"); f.Turned < 20 {
		t.Errorf("A: %+v", f)
	}
	p.KeyUp("KeyA")
	p.Press("KeyR", "Space")
	if f := p.fly("wearer.run(2)"); f.Events != flight.Flapped|flight.TookOff {
		t.Errorf("a tap of Space, between two frames: %+v", f)
	}
}

func flyByGamepad(t *testing.T, p flyPage) {
	p.Run(`window.pad = { axes: [0.1, -0.1], buttons: [{ value: 0 }], rumbles: 0, vibrationActuator: { playEffect: async () => pad.rumbles++ } };
		 navigator.getGamepads = () => [null, pad]`)
	defer p.Run("delete navigator.getGamepads")
	if f := p.fly("wearer.run(1)"); f.Turned != 0 || f.Events != 0 {
		t.Errorf("a stick at rest: %+v", f)
	}
	if f := p.fly("pad.buttons[0].value = 1", "wearer.run(3)", "pad.axes[0] = 1", "wearer.run(1.5)"); f.Rise < 1 || f.Turned > -20 {
		t.Errorf("A, and the stick to the right: %+v", f)
	}
	p.want(`buttons.checkVisibility() && !keys.checkVisibility() && pad.rumbles > 3`)
	p.Press("KeyR")
	if f := p.fly("pad.mapping = 'xr-standard'", "wearer.run(1)"); f.Events != 0 {
		t.Errorf("a headset's controller, listed as a gamepad: %+v", f)
	}
}

func useTheForm(t *testing.T, p flyPage) {
	p.Press("Tab")
	p.Run(`document.querySelector("[name=Flap]").focus()`)
	p.Press("End")
	p.Run("wearer.run(0.1); document.activeElement.blur()")
	p.want(`game.sim.get("flap") === 28 && controls.textContent.includes("28.0")`)
	p.KeyDown("Space")
	p.want("wearer.run(2).Rise > 15") // the preset gives 6
	p.KeyUp("Space")

	p.Run(`URL.createObjectURL = (blob) => (window.saved = blob, "#"); HTMLAnchorElement.prototype.click = () => {}`)
	p.Click(`[name="Save tuning"]`)
	want := flight.Default()
	want.Flap = 28
	if got, err := preset.ParseFlight("saved", []byte(browsertest.Eval[string](p.Page, "saved.text()"))); err != nil || got != want {
		t.Errorf("the saved file reads as %+v, %v", got, err)
	}
	p.Click(`[name="Reset sliders"]`)
	p.want(`game.sim.get("flap") === 7`)

	// A drag that ends where it began fires no change.
	at := browsertest.Eval[[2]float64](p.Page, `(() => {
		const slider = document.querySelector("[name=Lift]");
		slider.scrollIntoView({ block: "center" });
		const { x, y, width, height } = slider.getBoundingClientRect();
		return [x + width / 2, y + height / 2] })()`)
	for _, end := range []float64{0, 20} {
		p.Drag(at, [2]float64{at[0] + 30, at[1]}, [2]float64{at[0] + end, at[1]})
		p.Run(`window.lift = game.sim.get("lift")`)
		p.Press("KeyR", "Space", "ArrowLeft")
		p.want(`wearer.run(1).Events & 2 && game.sim.get("lift") === lift && lift > 0.5`)
	}
	p.Click(`[name="Reset sliders"]`)
	p.Press("KeyP")
	p.want("!panel.open")
	p.Press("KeyP")
}

func watchThePilot(_ *testing.T, p flyPage) {
	p.Click(`[name="Watch the pilot"]`)
	p.Run("wearer.run(18.5, undefined, 10)")
	p.look("fly-desktop")
	p.Wait("game.sound.master.gain.value > 0.9 && game.sound.wind.gain.value > 0.2") // 0.03 on the perch
	p.Run("wearer.run(95, undefined, 10)")
	p.want(`readout.textContent.includes("Finished") && game.sim.scene.Race.Passed === 12 && game.sim.scene.Mode === 1`)
	// Its lap is now a ghost, which leaves the perch when the player does.
	p.want("!game.stage.ghost.visible")
	p.KeyDown("Space")
	p.Run("wearer.run(2.5)")
	p.KeyUp("Space")
	p.want(`game.stage.ghost.visible && game.sim.scene.Race.Passed === 0`)
	p.Run(`const { X, Y, Z } = game.sim.scene.Position; window.gap = game.stage.ghost.bird.position.distanceTo({ x: X, y: Y, z: Z })`)
	p.want("gap > 0.1 && gap < 8")
}

func learnByKeyboard(t *testing.T, p flyPage) {
	p.picture("fly-lesson")
	for _, c := range [][2]string{{"Space", "Flap"}, {"", "Glide"}, {"KeyA", "Turn left"}, {"KeyD", "Turn right"}, {"KeyW", "Land"}, {"", "Well landed"}} {
		if got := browsertest.Eval[string](p.Page, "step.textContent"); !strings.HasSuffix(got, c[1]) {
			t.Fatalf("the card says %q, want %q", got, c[1])
		}
		keys := strings.Fields(c[0])
		p.KeyDown(keys...)
		p.Run("const title = step.textContent; for (let i = 0; i < 450 && step.textContent === title; i++) wearer.run(0.2, undefined, 10)")
		p.KeyUp(keys...)
	}
	p.want(`step.textContent === "6 of 6: The rings" && words.textContent.includes("All 12") && game.sim.scene.Mode === 1`)
	p.Click("#skip")
	p.Run("wearer.run(0.1)")
	p.want("lesson.hidden")
}

func failToEnterVR(_ *testing.T, p flyPage) {
	p.Run(`navigator.xr.requestSession = () => Promise.reject(new DOMException("no", "NotAllowedError"))`)
	p.Click("#enter")
	p.Wait(`!enter.disabled && cause.textContent.includes("not allowed")`)
	p.Click("#dismiss")
	p.want("problem.hidden")

	p.Run(`delete navigator.xr.requestSession; window.realSpace = XRSession.prototype.requestReferenceSpace;
		XRSession.prototype.requestReferenceSpace = () => Promise.reject(new Error("no space"))`)
	p.Click("#enter")
	p.Wait(`!enter.disabled && cause.textContent.includes("no space")`)
	p.want("!wearer.device.activeSession && !game.vr.headset")
	p.Run("XRSession.prototype.requestReferenceSpace = realSpace")
}

// firstRelease is what the first release's page kept in the browser.
const firstRelease = `{"turning":"smooth","vignette":"off","posture":"seated","view":"bird's eyes","arrows":"on","sound":"off",
	"arms":{"span":1.2,"left":[0,0,0.6,0.8],"right":[0,0,-0.6,0.8]},"best 1 arcade keys":1.5,"best 7 jackdaw hands":99}`

func keepRecords(t *testing.T, p flyPage) {
	p.pick("Flyer", "jackdaw")
	p.reload("")
	p.Run("wearer.run(0.1)")
	p.want(`game.sim.preset.Name === "jackdaw" && lesson.hidden`)

	p.reload(fmt.Sprintf(`localStorage.clear(); localStorage["loikka-fly"] = %q`, firstRelease))
	p.Press("Escape")
	p.want(`game.settings.arms("controllers").span === 1.2 && ["turning", "vignette", "posture", "view", "arrows", "sound"].map((c) => game.settings.get(c)).join() === "smooth,off,seated,bird's eyes,on,off"`)
	// The course is cut down to its first ring, which a few keys can reach.
	p.Run(`game.rings = game.rings.slice(0, 1); window.stored = () => JSON.parse(localStorage["loikka-fly"])`)
	lap := func(meanwhile string) string {
		p.Press("KeyR")
		p.Run(`const { scene } = game.sim, key = (code, down) => dispatchEvent(new KeyboardEvent(down ? "keydown" : "keyup", { code }));
			wearer.run(0.1);
			for (let i = 0; i < 300 && scene.Race.Passed === 0; i++) {
				const { Position: at, Velocity: v } = scene, to = game.rings[0].Middle;
				const left = ((to.X - at.X) * v.Z - (to.Z - at.Z) * v.X) / Math.hypot(to.X - at.X, to.Z - at.Z);
				Object.entries({ Space: i < 9 || at.Y < to.Y, KeyA: left > 0.5, KeyD: left < -0.5 }).forEach(([code, down]) => key(code, down));
				if (i === 20) {` + meanwhile + `}
				wearer.run(0.1, undefined, 10);
			}
			dispatchEvent(new Event("blur"))`)
		return browsertest.Eval[string](p.Page, "hint.textContent")
	}
	for _, c := range [][2]string{
		{"", "Your best is 0:01.50"},
		{`game.sim.set("drag", 0.9); wearer.run(0.1); game.sim.set("drag", 1)`, "No record is kept"},
		// Another tab has written since this one read.
		{`localStorage["loikka-fly"] = JSON.stringify({ ...stored(), "best 1 arcade keys": 500, "best 2 swim keys": 7 })`, "Your best time"},
	} {
		if got := lap(c[0]); !strings.HasPrefix(got, c[1]) {
			t.Errorf("with %q it says %q, want %q", c[0], got, c[1])
		}
	}
	p.want(`stored()["best 1 arcade keys"] < 30 && stored()["best 2 swim keys"] === 7 && stored()["best 7 jackdaw hands"] === 99 && stored().arms.span === 1.2`)
	p.reload("")
	p.Press("Space")
	p.want("wearer.run(1) && game.stage.ghost.visible")
}

func flyByTouch(t *testing.T, p flyPage) {
	p.Do(chromedp.EmulateViewport(390, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.reload("localStorage.clear()")
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		testkit.Must(chromedp.Call(p.Ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}))
	}
	p.Run("wearer.run(0.1)")
	p.want(`flap.checkVisibility() && !keys.checkVisibility() && !panel.open && words.textContent.includes("Flap button")`)
	thumb := &input.TouchPoint{X: 318, Y: 624, ID: new(1.0)}
	touch(input.DispatchTouchEventTypeTouchStart, thumb)
	p.Wait("game.keys.held.size > 0") // touches reach the page a little later
	if f := p.fly("wearer.run(3)"); f.Rise < 4 {
		t.Errorf("Flap: %+v", f)
	}
	touch(input.DispatchTouchEventTypeTouchStart, thumb, &input.TouchPoint{X: 120, Y: 500, ID: new(2.0)})
	touch(input.DispatchTouchEventTypeTouchMove, thumb, &input.TouchPoint{X: 60, Y: 500, ID: new(2.0)})
	p.Wait("game.keys.touch.stick.x < 0")
	if f := p.fly("wearer.run(1.5)"); f.Turned < 20 || f.Events != flight.Flapped {
		t.Errorf("Flap, and a drag to the left: %+v", f)
	}
	p.picture("fly-phone")
	touch(input.DispatchTouchEventTypeTouchCancel)
	p.Wait("game.keys.held.size === 0 && game.keys.touch.stick.x === 0")
	if f := p.fly("wearer.run(2)", "wearer.run(1)"); math.Abs(f.Turned) > 5 || f.Events != 0 {
		t.Errorf("no fingers: %+v", f)
	}

	testkit.Must(chromedp.Call(p.Ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: "HTMLCanvasElement.prototype.getContext = () => null"}))
	p.reload("")
	p.want(`!problem.hidden && cause.textContent.includes("WebGL 2")`)
}
