package cli

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/testing/browsertest"
)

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
	p.picture("fly-stereo")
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
	p.Run(`wearer.click("b-button"); wearer.press("Tuning"); window.row = wearer.find("Lift"); wearer.aim(7, row); wearer.button("trigger", 1)`)
	if f := p.fly("wearer.run(0.3, (t) => wearer.aim(7 - 20 * t, row - 40 * t))"); f.Events != 0 {
		t.Errorf("pointing: %+v", f)
	}
	p.picture("fly-board")
	p.Run(`wearer.button("trigger", 0); window.lift = game.sim.get("lift"); wearer.run(0.1, () => wearer.aim(12, row))`)
	p.want(`lift > 0.8 && game.sim.get("lift") === lift && game.sim.get("drag") === 1`)
	// The board comes along when the player recentres.
	p.Run("wearer.device.recenter(); wearer.room = wearer.room.translate(2, 0, 0).rotate(0, -90, 0); wearer.hold(0.1)")
	p.Run(`wearer.press("Reset sliders"); wearer.press("Back"); wearer.click("b-button")`)
	p.want(`game.sim.get("lift") === 0.55 && !game.vr.board.visible`)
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
	// The player may be looking along a wing when the room moves.
	recentre := "wearer.hold(1, { look: 60 }); wearer.device.recenter(); wearer.room = wearer.room.rotate(0, -60, 0); wearer.hold(1 / 90, { look: 60 })"
	if f, at := glide(recentre, "{}"); at.Sub(want).Len() > 0.2 || f.Events != 0 {
		t.Errorf("recentred, looking aside: %+v to %v, want %v", f, at, want)
	}
	p.Press("KeyR")
	if f := p.fly("wearer.hold(0.2)", "wearer.flap(2.2)", "wearer.tracking = 'left lost'", "wearer.flap(4)"); math.Abs(f.Turned) > 10 || f.Rise < 2 {
		t.Errorf("one controller lost: %+v", f)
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

// skipTheLesson flies with grips that are 20° off, and have never been measured.
func skipTheLesson(t *testing.T, p flyPage) {
	p.want(`game.vr.card.visible && game.sim.scene.Lesson.Step === 1`)
	p.Run(`wearer.press("Skip")`)
	p.want(`!game.vr.card.visible && JSON.parse(localStorage["loikka-fly"])["lesson vr"] === "done"`)
	for _, grips := range []string{"[20, 0, 0]", "[-20, 0, 0]", "[14, 14, 0]"} {
		p.Press("KeyR")
		p.Run("wearer.grips = " + grips + "; wearer.hold(0.1); wearer.flap(4); wearer.hold(2)")
		p.want(`!game.settings.arms("controllers") && (({ Velocity: v, Heading: h }) => -v.X * Math.sin(h / 57.3) - v.Z * Math.cos(h / 57.3) > 7 && v.Y > -3)(game.sim.scene)`)
	}
	p.Press("KeyR")
	if f := p.fly("wearer.grips = [0, 0, 0]", "wearer.hold(2)"); f.Events != 0 {
		t.Errorf("still arms: %+v", f)
	}
	p.want(`Math.abs(game.settings.arms("controllers").span - 1.5) < 0.001`)
}

// useOtherControllers gives the right hand the gamepad of a Vive wand, with the other kind of haptics.
func useOtherControllers(_ *testing.T, p flyPage) {
	p.Run(`window.wand = { mapping: "xr-standard", axes: [0, 0], buttons: [0, 1, 2].map(() => ({ pressed: false })), rumbles: 0,
			vibrationActuator: { playEffect: () => (wand.rumbles++, Promise.reject(new Error("preempted"))) } };
		Object.defineProperty(wearer.device.controllers.right.inputSource, "gamepad", { value: wand, configurable: true })`)
	defer p.Run("delete wearer.device.controllers.right.inputSource.gamepad")
	for _, open := range []string{"true", "false"} {
		p.Run("for (wand.buttons[2].pressed of [true, false]) wearer.hold(0.1)")
		p.want("game.vr.board.visible === " + open)
	}
	p.want("wearer.flap(2).Rise > 1 && wand.rumbles > 1")
}

// putTheControllersDown goes over to bare hands, whose input sources come and go as the headset sees them.
func putTheControllersDown(t *testing.T, p flyPage) {
	const advice = "game.vr.dashboard.drawn"
	defer p.Run(`wearer.device.primaryInputMode = "controller"`)
	p.Run(`wearer.device.primaryInputMode = "hand"; window.see = (...seen) => ["left", "right"].forEach((side) => (wearer.device.hands[side].connected = seen.includes(side)))`)
	if f := p.fly(`wearer.hold(0.3, { height: 0.3 })`, "see()", "wearer.hold(0.1)", `see("left", "right")`, "wearer.hold(0.3, { height: -0.3 })"); f.Events != 0 || f.Mode != flight.Perched {
		t.Errorf("hands that turn up lower than they were: %+v", f)
	}
	p.Run(`see(); game.notice.seconds = 0; wearer.hold(0.2)`)
	p.want(advice + `.includes("show your bare hands")`)
	if f := p.fly(`see("left", "right")`, "wearer.flap(2)", `see("right")`, "wearer.flap(2)"); math.Abs(f.Turned) > 10 || f.Rise < 1 {
		t.Errorf("one hand out of sight: %+v", f)
	}
	p.want(advice + `.includes("Keep both hands")`)
}

var everyWearer = flag.Bool("wearers", false, "take the lesson in VR with every posture, kind of hand and grip, in each place")

// TestFlyLesson is a newcomer's first visit.
func TestFlyLesson(t *testing.T) {
	type wearer struct{ place, posture, input, grips string }
	wearers := []wearer{{"valley", "seated", "hand", "[20, 0, 0]"}}
	if *everyWearer {
		wearers = nil
		for _, posture := range []string{"standing", "seated"} {
			for _, input := range []string{"controller", "hand"} {
				for _, grips := range []string{"[0, 0, 0]", "[20, 0, 0]", "[-20, 0, 0]", "[0, 20, 20]"} {
					wearers = append(wearers, wearer{"valley", posture, input, grips})
				}
				wearers = append(wearers, wearer{"city", posture, input, "[20, 0, 0]"})
			}
		}
	}
	p := openFly(t, "valley")
	for i, w := range wearers {
		if i > 0 {
			p.reload(`localStorage.clear(); history.replaceState(null, "", "?place=` + w.place + `")`)
		}
		p.Run(fmt.Sprintf("wearer.device.primaryInputMode = %q; wearer.grips = %s; wearer.tracking = 'measured'", w.input, w.grips))
		p.enterVR()
		p.part(t, fmt.Sprint(w), func(t *testing.T, p flyPage) { takeTheLesson(t, p, w.place, w.posture == "seated", i == 0) })
	}
}

func takeTheLesson(t *testing.T, p flyPage, place string, seated, look bool) {
	// fidget is all that a person does on a perch but flap.
	const fidget = `(() => {
		const ease = (t) => (1 - Math.cos(Math.PI * Math.min(t, 1))) / 2, top = wearer.eyes;
		return wearer.run(7, (t) => {
			wearer.eyes = top - 0.45 * (ease(t / 0.6) - ease(Math.max(0, t - 1) / 0.6) + %t * ease(Math.max(0, t - 1.6) / 0.6));
			const low = ease(Math.max(0, t - 2.6) / 0.5) - ease(Math.max(0, t - 4) / 0.5) + ease(Math.max(0, t - 5.5) / 0.4);
			wearer.pose({ height: -0.65 * low, reach: 0.75 - 0.5 * low, look: 50 * Math.sin(t) });
		}, 30) })()`
	if f := p.fly(fmt.Sprintf(fidget, false)); f.Events != 0 {
		t.Errorf("before calibration, it is launched: %+v", f)
	}
	p.want("game.sim.scene.Lesson.Step === 1")
	if look {
		p.Run("wearer.hold(0.7)")
		p.picture("fly-valley-lesson")
	}
	p.Run("wearer.hold(2)")
	if f := p.fly(fmt.Sprintf(fidget, seated)); f.Events != 0 {
		t.Errorf("after calibration, it is launched: %+v", f)
	}
	p.Run(`wearer.hold(0.1); wearer.press("Panel"); wearer.press("Turning"); wearer.press("Close"); wearer.hold(1)`)
	p.want(`game.settings.get("turning") === "smooth" && !game.vr.board.visible && game.sim.scene.Mode === 1 && game.sim.scene.Lesson.Step === 2`)

	type learnt struct {
		Cards          []string
		Events         flight.Event
		Passed         int
		Seconds, Spent float64 // on the race's clock, and in all
	}
	how := map[bool]string{false: "{ stroke: 0.6 }", true: "{ stroke: 0.35 }"}[seated]
	lesson := browsertest.Eval[learnt](p.Page, "wearer.learn((scene) => !scene.Lesson.Step, "+how+")")
	want := []string{"2 of 7: Flap", "3 of 7: Glide", "4 of 7: Turn left", "5 of 7: Turn right", "6 of 7: Land", "6 of 7: Well landed", "7 of 7: The rings"}
	if !slices.Equal(lesson.Cards, want) {
		t.Errorf("the cards were %q", lesson.Cards)
	}
	if look {
		p.Run("wearer.learn((scene) => scene.Race.Passed >= 3, " + how + "); wearer.hold(1 / 90, { sweep: 44, look: -18, nod: -4 })")
		p.look("fly-valley")
	}
	lap := browsertest.Eval[learnt](p.Page, "wearer.learn((scene) => scene.Race.Passed === 12, "+how+")")
	t.Logf("a lap of %.0f s; a lesson of %.0f s, with %v", lap.Seconds, lesson.Spent, lesson.Events)
	if lap.Passed != 12 || lap.Events&flight.Crashed != 0 {
		t.Errorf("the lap: %+v", lap)
	}
	p.want(fmt.Sprintf(`game.settings.taught("vr") && game.settings.best(%q) === %v && (game.settings.get("posture") === "seated") === %t`,
		strings.TrimPrefix(place+" 1 arcade hands", "city "), lap.Seconds, seated))
	p.wantBudget(place, 100)
}
