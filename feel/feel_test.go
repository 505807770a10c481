package feel_test

import (
	"math"
	"slices"
	"testing"

	"github.com/loikka/loikka/feel"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

func controller(name string, pairs ...any) *platformer.Controller {
	return testkit.Must(platformer.New(testkit.With(testkit.Must(platformer.Preset(name)), pairs...)))
}

func measure(name string, pairs ...any) feel.Report { return feel.Measure(controller(name, pairs...)) }

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// The figures were worked out from each game's published rules, and are given to two or three decimals.
func TestHeadlineFiguresOfTheThreeGames(t *testing.T) {
	smb, celeste, knight := measure("smb"), measure("celeste"), measure("hollow-knight")
	ofGait := func(g feel.Gait) []float64 {
		return []float64{
			g.Speed, float64(g.Start.Ticks), g.Stop.Distance, float64(g.Stop.Ticks), g.Jump.Height, g.Jump.Distance, float64(g.Jump.AirTicks),
		}
	}
	others := func(r feel.Report) []float64 {
		return []float64{
			r.Run.Skid.Distance, r.Tap.Height, float64(r.Tap.ApexTicks), r.Jump.Height, float64(r.Jump.ApexTicks), float64(r.Jump.AirTicks), r.Dash,
		}
	}
	for _, c := range []struct {
		name      string
		got, want []float64
		tolerance float64
	}{
		{"smb walking", ofGait(smb.Walk), []float64{90, 40, 28.44, 39, 70.27, 87, 58}, 0.005},
		{"smb running", ofGait(smb.Run), []float64{150, 45, 60.19, 49, 82.5, 142.5, 57}, 0.005},
		{"smb", others(smb), []float64{29.44, 23.125, 10, 66, 32, 53, 0}, 0.005},
		{"celeste running", ofGait(celeste.Run), []float64{90, 6, 3.33, 6, 26.75, 61.92, 39}, 0.005},
		{"celeste", others(celeste), []float64{3.33, 7, 7, 26.75, 20, 39, 40}, 0.005},
		{"hollow-knight running", ofGait(knight.Run), []float64{8.3, 1, 0, 1, 5.586, 8.466, 51}, 0.0005},
		{"hollow-knight", others(knight), []float64{0, 1.256, 4, 5.586, 26, 51, 5.6}, 0.0005},
	} {
		if !slices.EqualFunc(c.got, c.want, func(a, b float64) bool { return math.Abs(a-b) <= c.tolerance }) {
			t.Errorf("%s:\n got %v\nwant %v", c.name, c.got, c.want)
		}
	}
}

func TestCurvesAgreeWithTheFigures(t *testing.T) {
	for _, name := range platformer.PresetNames() {
		r := measure(name)
		for _, c := range []feel.Change{r.Run.Start, r.Run.Stop, r.Run.Turn, r.Walk.Start} {
			var gone float64
			for _, speed := range c.Speeds[1:] {
				gone += speed / float64(r.TickRate)
			}
			near(t, name+": the area under a speed curve", gone, c.Distance, 1e-6)
			near(t, name+": its length", float64(len(c.Speeds)), float64(c.Ticks+1), 0)
		}
		near(t, name+": the speed after a turn", r.Run.Turn.Speeds[r.Run.Turn.Ticks], -r.Run.Speed, 1e-6)
		for _, a := range []feel.Arc{r.Tap, r.Jump, r.Run.Jump} {
			near(t, name+": the top of an arc", -a.Path[a.ApexTicks].Y, a.Height, 0)
			near(t, name+": its end", a.Path[len(a.Path)-1].X, a.Distance, 0)
		}
	}
}

// clears tries a held jump on every tick, from run-ups of many lengths, onto the ground that starts at a corner.
func clears(ctl *platformer.Controller, corner geom.Vec) bool {
	p := ctl.Params()
	w := testkit.Must(world.New(world.Config{}))
	for _, box := range []geom.Rect{geom.R(-1e4, 0, 1e4, 1e4), geom.R(corner.X, corner.Y, 1e4, 1e4)} {
		testkit.Must(w.Add(world.Collider{Kind: world.Solid, Shape: world.Box(box)}))
	}
	const phases = 16
	for phase := range phases {
		runner := ctl.Spawn(geom.V(-2*p.Run.Speed-float64(phase)/phases*p.Run.Speed/float64(p.TickRate), 0))
		for tick := 0; tick < 4*p.TickRate && runner.Position().Y < p.Tile; tick++ {
			ctl.Step(w, world.Moment{}, &runner, platformer.Input{Right: true, Run: true})
			for s, air := runner, 0; s.Position().X > -p.Run.Speed && (air == 0 || !s.Grounded() && s.Position().Y < p.Tile); air++ {
				ctl.Step(w, world.Moment{}, &s, platformer.Input{Right: true, Run: true, Jump: true})
				if s.Grounded() && s.Bounds().Max.X > corner.X {
					return true
				}
			}
			if runner.Pose() == platformer.Pushing {
				break
			}
		}
	}
	return false
}

func TestGapAndLedgeAreWhatAPlayerCanClear(t *testing.T) {
	for _, name := range platformer.PresetNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctl := controller(name)
			r := feel.Measure(ctl)
			slack, mark := r.Run.Speed/float64(r.TickRate)/8, r.Tile/1024
			if !clears(ctl, geom.V(r.Gap-slack, 0)) || clears(ctl, geom.V(r.Gap+2*mark, 0)) {
				t.Errorf("%v is not the widest gap", r.Gap)
			}
			if !clears(ctl, geom.V(0, -r.Ledge)) || clears(ctl, geom.V(0, -r.Ledge-mark)) {
				t.Errorf("%v is not the highest ledge", r.Ledge)
			}
		})
	}
}

func TestWhatCountsTowardAGapOrALedge(t *testing.T) {
	plain := measure("default")
	near(t, "what coyote time adds", plain.Gap-measure("default", "jump.coyote", 0).Gap, 5*144.0/60, 144.0/60)
	near(t, "what a step in the air adds", measure("default", "body.air_step", 3).Ledge-plain.Ledge, 3, 0.4)
	near(t, "what a ledge grab adds", measure("default", "ledge.enabled", true).Ledge-plain.Ledge, 14, 0.4)
	all := measure("default", "jump.air_jumps", 2, "wall.jump", true, "wall.slide", true, "dash.enabled", true)
	near(t, "the gap with other moves on", all.Gap, plain.Gap, 0)
	near(t, "the ledge with other moves on", all.Ledge, plain.Ledge, 0)
}

func TestQuickerTurnsSwingFurther(t *testing.T) {
	instant := measure("hollow-knight").Run.Swing
	near(t, "an instant turn's swing", instant, 8.3*feel.Beat, 1e-5)
	near(t, "what a burst adds", measure("hollow-knight", "run.burst", 2).Run.Swing-instant, 8.3*0.1, 1e-5)
	if quick, slow := measure("default").Run.Swing, measure("default", "run.turn.time", 0.2).Run.Swing; quick <= slow {
		t.Errorf("a quick turn swings %v, a slow one %v", quick, slow)
	}
}

func TestHeavyStartsFarMoreSlowlyThanItStops(t *testing.T) {
	if run := measure("heavy").Run; run.Start.Ticks < 5*run.Stop.Ticks {
		t.Errorf("it starts in %d ticks and stops in %d", run.Start.Ticks, run.Stop.Ticks)
	}
}

// Sliders reach the ends of each range, where a character may never land or stop.
func TestEveryExtremeIsMeasured(t *testing.T) {
	for _, info := range platformer.Describe() {
		for _, value := range []float64{info.Min, info.Max} {
			p := platformer.Default()
			if info.Min < 0 {
				value /= 50 // these never let it rest, and two minutes at their full speed take long
			}
			if info.Scales() {
				value *= p.Tile
			}
			if p.Surfaces = nil; info.Unit == "" || p.Set(info.Key, value) != nil {
				continue
			}
			if ctl, err := platformer.New(p); err == nil {
				r := feel.Measure(ctl)
				if sum := r.Run.Speed + r.Run.Stop.Distance + r.Run.Swing + r.Jump.Height + r.Gap + r.Ledge; math.IsNaN(sum - sum) {
					t.Errorf("%s = %v gives %+v", info.Key, value, r)
				}
			}
		}
	}
}

func BenchmarkMeasure(b *testing.B) {
	ctl := controller("default")
	for b.Loop() {
		feel.Measure(ctl)
	}
}
