package cli

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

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

// picture looks only if pictures are being saved, since each new kind of frame takes seconds to draw in software.
func (p flyPage) picture(name string) {
	p.T.Helper()
	if os.Getenv("LOIKKA_SHOTS") != "" {
		p.look(name)
	}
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

// openFly opens the page that a command line serves.
func openFly(t *testing.T, args ...string) flyPage {
	t.Helper()
	needNPM(t)
	browsertest.Find(t)
	width, height := 640, 400
	if os.Getenv("LOIKKA_SHOTS") != "" {
		width, height = 1120, 600
	}
	harness := string(testkit.Must(os.ReadFile("testdata/fly.js")))
	p := flyPage{browsertest.Open(t, serving(t, append([]string{"fly"}, args...)...), width, height, iwer(t), harness)}
	p.ready()
	return p
}

func (p flyPage) ready() {
	p.T.Helper()
	p.Wait(`window.game || document.getElementById("problem")?.hidden === false`)
}

// reload loads the page again, after some statements.
func (p flyPage) reload(statements string) {
	p.T.Helper()
	p.Run(statements)
	p.Do(chromedp.Reload())
	p.ready()
}

// pick chooses an option in the desktop's panel.
func (p flyPage) pick(name, option string) {
	p.T.Helper()
	p.Run(fmt.Sprintf(`Object.assign(document.getElementsByName(%q)[0], { value: %q }).dispatchEvent(new Event("input")); wearer.run(0.1)`, name, option))
}

func (p flyPage) enterVR() {
	p.T.Helper()
	p.Click("#enter")
	p.Wait("game.vr.headset")
	p.want("game.stage.renderer.xr.isPresenting")
}

func (p flyPage) leaveVR() {
	p.T.Helper()
	p.Run("await wearer.device.activeSession.end()")
	p.Wait("!game.vr.headset && !enter.disabled")
	p.Run("wearer.run(0.1)")
}

// wantBudget checks the most that an eye has drawn since the last check.
func (p flyPage) wantBudget(place string, calls float64) {
	p.T.Helper()
	most := browsertest.Eval[struct{ Calls, Triangles float64 }](p.Page, "wearer.most")
	p.T.Logf("the most that an eye drew in the %s: %+v", place, most)
	if most.Calls > calls || most.Triangles > 300_000 || most.Triangles < 50_000 {
		p.T.Errorf("want a %s, in at most %v calls and 300,000 triangles", place, calls)
	}
	p.Run("wearer.most = { Calls: 0, Triangles: 0 }")
}

func TestFlyPage(t *testing.T) {
	p := openFly(t)
	p.Run("panel.open = true")
	p.part(t, "lesson", learnByKeyboard)
	p.part(t, "keyboard", flyByKeyboard)
	p.part(t, "gamepad", flyByGamepad)
	p.part(t, "form", useTheForm)
	p.part(t, "course", watchThePilot)
	p.part(t, "refusals", failToEnterVR)

	p.enterVR()
	p.part(t, "skipping", skipTheLesson)
	for _, bird := range []string{"jackdaw", "arcade"} {
		p.Run("game.choose('" + bird + "')")
		p.part(t, bird+" in VR", flyByHand)
	}
	p.part(t, "crash", flyIntoABuilding)
	p.part(t, "board", useTheBoard)
	p.part(t, "interruptions", interruptTheFlight)
	p.part(t, "other controllers", useOtherControllers)
	p.part(t, "bare hands", putTheControllersDown)
	p.part(t, "calibration", calibrateAndSit)
	p.wantBudget("city", 50)

	p.leaveVR()
	p.part(t, "keyboard after VR", func(t *testing.T, p flyPage) {
		p.KeyDown("Space")
		if f := p.fly("wearer.run(2)"); f.Rise < 2 {
			t.Errorf("flapping: %+v", f)
		}
		p.KeyUp("Space")
	})
	p.part(t, "records", keepRecords)
	p.part(t, "touch", flyByTouch)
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
	loikka(t, "fly", "vally").exits(2, `the nearest is "valley"`)
	loikka(t, "fly", "absent.glb").exits(2, "absent.glb: ")
	loikka(t, "fly", canyon, "--seed", "2").exits(2, "--seed is for")
}
