package cli

import (
	"crypto/tls"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/testing/browsertest"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func needNPM(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("npm"); err != nil {
		testkit.Missing(t, "npm")
	}
}

// iwer returns the source of the WebXR emulator, which it installs outside the project if need be.
func iwer(t *testing.T) string {
	t.Helper()
	const script = "node_modules/iwer/build/iwer.min.js"
	page := filepath.Join(testkit.Root(t), "web", "fly")
	if source, err := os.ReadFile(filepath.Join(page, script)); err == nil {
		return string(source)
	}
	npm := exec.CommandContext(t.Context(), "npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
	npm.Dir = t.TempDir()
	for _, name := range []string{"package.json", "package-lock.json"} {
		testkit.Must(0, os.WriteFile(filepath.Join(npm.Dir, name), testkit.Must(os.ReadFile(filepath.Join(page, name))), 0o600))
	}
	if output, err := npm.CombinedOutput(); err != nil {
		t.Fatalf("npm ci: %v\n%s", err, output)
	}
	return string(testkit.Must(os.ReadFile(filepath.Join(npm.Dir, script))))
}

// flown sums up some frames. See run in testdata/fly.js.
type flown struct {
	Events                 flight.Event
	Mode                   flight.Mode
	Tumbled                bool
	Rise, Distance, Turned float64
	ViewTilt, EyeStep      float64
}

// flyPage is the flight page, on a stepped clock and with an emulated headset at hand.
type flyPage struct{ *browsertest.Page }

// fly runs statements, the last of which sums up some frames.
func (p flyPage) fly(statements ...string) flown {
	p.T.Helper()
	last := len(statements) - 1
	return browsertest.Eval[flown](p.Page, "(() => {"+strings.Join(statements[:last], ";")+"; return "+statements[last]+"})()")
}

func (p flyPage) want(condition string) {
	p.T.Helper()
	if !browsertest.Eval[bool](p.Page, "Boolean("+condition+")") {
		p.T.Errorf("this is false: %s", condition)
	}
}

// look draws a frame, and checks that it is a picture.
func (p flyPage) look(name string) {
	p.T.Helper()
	if colours := browsertest.Eval[int](p.Page, "wearer.draw()"); colours < 400 {
		p.T.Errorf("%s has only %d colours", name, colours)
	}
	p.Screenshot(name)
}

// part runs a subtest that starts on the perch.
func (p flyPage) part(t *testing.T, name string, test func(t *testing.T, p flyPage)) {
	t.Run(name, func(sub *testing.T) {
		p.T = sub
		defer func() { p.T = t }()
		p.Press("KeyR")
		p.Run("wearer.hold(0.2)")
		test(sub, p)
	})
}

func TestFlyPage(t *testing.T) {
	needNPM(t)
	browsertest.Find(t)
	harness := string(testkit.Must(os.ReadFile("testdata/fly.js")))
	p := flyPage{browsertest.Open(t, serving(t, "fly"), 1120, 600, iwer(t), harness)}
	p.Wait("window.game || !problem.hidden")

	p.part(t, "keyboard", flyByKeyboard)
	p.part(t, "gamepad", flyByGamepad)
	p.part(t, "form", useTheForm)
	p.part(t, "course", watchThePilot)

	p.Click("#enter")
	p.Wait("game.headset")
	p.want("game.stage.renderer.xr.isPresenting")
	for _, bird := range []string{"jackdaw", "arcade"} {
		p.Run("game.choose('" + bird + "')")
		p.part(t, bird+" in VR", flyByHand)
	}
	p.part(t, "crash", flyIntoABuilding)
	p.part(t, "board", useTheBoard)
	p.part(t, "interruptions", interruptTheFlight)
	p.part(t, "calibration", calibrateAndSit)

	most := browsertest.Eval[struct{ Calls, Triangles float64 }](p.Page, "wearer.most")
	t.Logf("the most that an eye drew: %+v", most)
	if most.Calls > 50 || most.Triangles > 300_000 || most.Triangles < 50_000 {
		t.Error("want a city, in at most 50 calls and 300,000 triangles")
	}

	p.Run("await wearer.device.activeSession.end(); wearer.run(0.1)")
	p.Wait("!game.headset && !enter.disabled")
	p.part(t, "keyboard after VR", func(t *testing.T, p flyPage) {
		p.KeyDown("Space")
		if f := p.fly("wearer.run(2)"); f.Rise < 2 {
			t.Errorf("flapping: %+v", f)
		}
	})
}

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
	p.Run(`window.pad = { axes: [0.1, -0.1], buttons: [{ value: 0 }] }; navigator.getGamepads = () => [null, pad]`)
	defer p.Run("delete navigator.getGamepads")
	if f := p.fly("wearer.run(1)"); f.Turned != 0 || f.Events != 0 {
		t.Errorf("a stick at rest: %+v", f)
	}
	if f := p.fly("pad.buttons[0].value = 1", "wearer.run(3)", "pad.axes[0] = 1", "wearer.run(1.5)"); f.Rise < 1 || f.Turned > -20 {
		t.Errorf("A, and the stick to the right: %+v", f)
	}
}

func useTheForm(_ *testing.T, p flyPage) {
	p.Run(`document.querySelector("[name=Flap]").focus()`)
	p.Press("End")
	p.Run("wearer.run(0.1); document.activeElement.blur()")
	p.want(`game.sim.get("flap") === 28 && controls.textContent.includes("28.0")`)
	p.KeyDown("Space")
	p.want("wearer.run(2).Rise > 15") // the preset gives 6
	p.KeyUp("Space")
	p.Click("#controls button")
	p.want(`game.sim.get("flap") === 7 && document.activeElement === document.body`)
	p.Press("KeyP")
	p.want("!panel.open")
	p.Press("KeyP")
}

func watchThePilot(_ *testing.T, p flyPage) {
	p.Click("#controls button:nth-of-type(2)")
	p.Run("wearer.run(18.5)")
	p.look("fly-desktop")
	p.Wait("game.sound.master.gain.value > 0.9 && game.sound.wind.gain.value > 0.2") // 0.03 on the perch
	p.Run("wearer.run(90, undefined, 10)")
	p.want(`readout.textContent.includes("Finished") && game.sim.scene.Race.Passed === 12`)
}

func flyByHand(t *testing.T, p flyPage) {
	if f := p.fly("wearer.run(1.5, (t) => wearer.pose({ twist: 60 * Math.sin(15 * t), nod: 40 * Math.sin(15 * t) }))"); f.Events != 0 {
		t.Errorf("turning the wrists and nodding: %+v", f)
	}
	if f := p.fly("window.pulses = wearer.pulses", "wearer.flap(4)"); f.Rise < 5 || f.Events != flight.Flapped|flight.TookOff {
		t.Errorf("flapping: %+v", f)
	}
	p.want("wearer.pulses - pulses === 6")
	if f := p.fly("wearer.hold(3)", "wearer.hold(2)"); f.Rise >= 0 || f.Distance < -4*f.Rise || math.Abs(f.Turned) > 1 || f.Events != 0 {
		t.Errorf("still wings: %+v", f)
	}
	if f := p.fly("wearer.hold(1.5, { bank: 25 })"); f.Turned > -12 || f.ViewTilt != 0 {
		t.Errorf("tilting right: %+v", f)
	}
	if f := p.fly("wearer.hold(2, { bank: -25 })"); f.Turned < 12 || f.ViewTilt != 0 {
		t.Errorf("tilting left: %+v", f)
	}
}

func flyIntoABuilding(t *testing.T, p flyPage) {
	p.Run("wearer.flap(16/3); wearer.hold(0.5, { sweep: 48, look: 22, nod: -14 })")
	p.look("fly-stereo")
	p.Press("KeyR")
	p.Run("wearer.hold(0.1)")
	// A quarter turn to the left faces the towers.
	if f := p.fly("wearer.run(1, (t) => wearer.device.controllers.left.updateAxes('thumbstick', t < 0.9 && t % 0.3 < 0.15 ? -1 : 0, 0))"); math.Abs(f.Turned-90) > 0.1 {
		t.Errorf("three flicks of the stick: %+v", f)
	}
	f := p.fly("wearer.flap(14, { pitch: -8 })")
	if !f.Tumbled || f.Events&flight.Recovered == 0 || f.ViewTilt != 0 {
		t.Errorf("want a tumble that the view takes no part in: %+v", f)
	}
}

func useTheBoard(t *testing.T, p flyPage) {
	p.Run(`wearer.click("b-button"); window.row = wearer.find("Lift"); wearer.aim(7, row); wearer.button("trigger", 1)`)
	if f := p.fly("wearer.run(0.3, (t) => wearer.aim(7 - 20 * t, row - 40 * t))"); f.Events != 0 {
		t.Errorf("pointing: %+v", f)
	}
	p.look("fly-board")
	p.Run(`wearer.button("trigger", 0); window.lift = game.sim.get("lift"); wearer.run(0.1, () => wearer.aim(12, row))`)
	p.want(`lift > 0.8 && game.sim.get("lift") === lift && game.sim.get("drag") === 1`)
	// The board comes along when the player recentres.
	p.Run("wearer.device.recenter(); wearer.room = wearer.room.translate(2, 0, 0).rotate(0, -90, 0); wearer.hold(0.1)")
	p.Run(`wearer.press("Reset sliders"); wearer.click("b-button")`)
	p.want(`game.sim.get("lift") === 0.55 && !game.board.visible`)
}

// interruptTheFlight compares glides that are interrupted with one that is not.
// After each interruption the hands are 10 cm lower, which would pass for a stroke.
func interruptTheFlight(t *testing.T, p flyPage) {
	glide := func(interruption, pose string) (f flown, at flight.Vec) {
		p.Press("KeyR")
		p.Run("wearer.tracking = 'measured'; wearer.hold(0.2); wearer.flap(2); wearer.hold(1)")
		f = p.fly(interruption, "wearer.hold(1, "+pose+")")
		return f, browsertest.Eval[flight.Vec](p.Page, "game.sim.scene.Position")
	}
	p.Run("wearer.hold(3)") // the player's frame comes round to the arms
	plain, want := glide("wearer.hold(1)", "{}")
	for name, interruption := range map[string]string{
		"lost":      "wearer.tracking = 'lost'; wearer.flap(1); wearer.tracking = 'measured'",
		"guessed":   "wearer.tracking = 'guessed'; wearer.flap(1); wearer.tracking = 'measured'",
		"menu":      "wearer.hold(1); wearer.device.updateVisibilityState('visible-blurred'); wearer.flap(1); wearer.device.updateVisibilityState('visible')",
		"recentred": `wearer.hold(1); wearer.device.recenter(); wearer.room = wearer.room.translate(0.8, -0.5, 1).rotate(0, 70, 0)`,
	} {
		if f, at := glide(interruption, "{ height: -0.1 }"); at.Sub(want).Len() > 0.01 || f.Events != 0 || f.EyeStep > plain.EyeStep+0.001 {
			t.Errorf("%s: %+v to %v, want %+v to %v", name, f, at, plain, want)
		}
	}
	p.Press("KeyR")
	if f := p.fly("wearer.tracking = 'lost'", "wearer.flap(1)"); f.Events != 0 || f.Mode != flight.Perched {
		t.Errorf("lost on the perch: %+v", f)
	}
	p.Run("wearer.tracking = 'measured'")
}

func calibrateAndSit(t *testing.T, p flyPage) {
	// This player has short arms, and holds the controllers tipped well back.
	const own = "{ reach: 0.55, pitch: 30 }"
	p.Run(`wearer.click("b-button"); wearer.press("Posture"); wearer.press("Calibrate arms"); wearer.hold(3.2, ` + own + ")")
	p.want(`Math.abs(game.sim.get("arm_span") - 1.1) < 0.001 && JSON.parse(localStorage["loikka-fly"]).posture === "seated"`)
	if f := p.fly("wearer.flap(4, " + own + ", 0.3)"); f.Rise < 8 || f.Distance < 15 {
		t.Errorf("short strokes: %+v", f)
	}

	// On the perch, turning round in the room turns the flyer and leaves the city where it is.
	p.Press("KeyR")
	p.Run("wearer.hold(0.1, " + own + "); window.before = game.stage.room.matrixWorld.clone()")
	if f := p.fly("wearer.room = wearer.room.rotate(0, 100, 0)", "wearer.hold(2, "+own+")"); math.Abs(f.Turned-100) > 1 {
		t.Errorf("turning round: %+v", f)
	}
	p.want("game.stage.room.matrixWorld.elements.every((x, i) => Math.abs(x - before.elements[i]) < 1e-6)")
}

func TestFlyOverTLSWithChoices(t *testing.T) {
	needNPM(t)
	url := serving(t, "fly", "--tls", "--bird", "swim", "--seed", "7")
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}} // it signs its own
	response, err := client.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if body := testkit.Must(io.ReadAll(response.Body)); response.TLS == nil || response.Request.URL.RawQuery != "bird=swim&seed=7" || !strings.Contains(string(body), "Enter VR") {
		t.Errorf("%s gave %s: %.200s", url, response.Request.URL, body)
	}
}

func TestFlyRefusesBadInput(t *testing.T) {
	loikka(t, "fly", "--bird", "swimm").exits(2, `the nearest is "swim"`)
	loikka(t, "fly", "--seed=-1").exits(2, "--seed")
}
