package platformer

import (
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
)

type namedPreset struct {
	name   string
	params func() Params
}

func presets() []namedPreset {
	return []namedPreset{
		{"default", Default}, {"eased", eased}, {"heavy", heavy},
		{"smb", smb}, {"celeste", celeste}, {"hollow-knight", hollowKnight},
	}
}

// PresetNames lists the built-in presets.
func PresetNames() (names []string) {
	for _, p := range presets() {
		names = append(names, p.name)
	}
	return names
}

// Preset returns a built-in preset, in its own units. Fit it to a level with [Params.Scaled].
func Preset(name string) (Params, error) {
	for _, p := range presets() {
		if p.name == name {
			return p.params(), nil
		}
	}
	return Params{}, words.Unknown("preset", name, PresetNames())
}

// Default returns a quick and forgiving feel for 16-unit tiles at 60 ticks a
// second. It climbs ladders and swims. The other moves are off, but have values
// that play well once they are turned on.
func Default() Params {
	return withSurfaces(withMoves(Params{
		TickRate: 60, Tile: 16,
		Body: Body{Width: 12, Height: 14, MaxSlope: 50, Step: 4, Snap: 4, DropThrough: true, Squeeze: 4},
		Run:  Run{Speed: 144, Accel: linear(0.12), Decel: linear(0.08), Turn: linear(0.06), Overspeed: 0.3, BurstTime: 0.1},
		Walk: Walk{Ramp: linear(0.3), Unwind: 0.2},
		Air:  Air{Control: AirOwn, Accel: linear(0.18), Decel: linear(0.25), Turn: linear(0.12), Overspeed: 0.6},
		Momentum: Momentum{
			WalkRate: 240, RunRate: 360, BrakeRate: 320, Turn: 2, SkidStop: 40, Memory: 0.15,
			AirRunSpeed: 100, FastSpeed: 105, BrakeSpeed: 120,
		},
		Jump: Jump{
			Arc:     Arc{Height: 56, ApexTime: 0.35, Speed: 312, Gravity: 914, FallGravity: 1.5},
			MinHold: 0.05, FadeCurve: Linear, Cut: 0.5, HangGravity: 0.5, Coyote: 0.1, Buffer: 0.1, Corner: 4,
			Tier1: offTier(), Tier2: offTier(), Tier3: offTier(),
		},
		Fall: Fall{Limit: 360, FastGravity: 1, HardStun: 0.5},
	}))
}

func linear(seconds float64) Ramp { return Ramp{seconds, Linear} }

func offTier() Tier { return Tier{Arc: Arc{ApexTime: 0.35, FallGravity: 1.5}} }

// withSurfaces gives p the usual surfaces, in proportion to its own feel.
func withSurfaces(p Params) Params {
	speed := p.Run.Speed
	p.Surfaces = map[string]map[string]any{
		"ice":        {"run.accel.time": 1.0, "run.decel.time": 1.5, "run.turn.time": 0.9},
		"mud":        {"run.speed": speed / 2, "run.overspeed": 0.05},
		"belt-left":  {"drift.x": -speed / 2},
		"belt-right": {"drift.x": speed / 2},
		"wind-left":  {"drift.x": -speed / 2},
		"wind-right": {"drift.x": speed / 2},
		"spring":     {"spring.height": 7 * p.Tile},
	}
	if m := p.Momentum; m.Enabled {
		p.Surfaces["ice"] = map[string]any{
			"momentum.walk_rate": m.WalkRate / 3, "momentum.run_rate": m.RunRate / 3, "momentum.brake_rate": m.BrakeRate / 3,
		}
	}
	return p
}

// bare is the default for another tile and tick rate with every aid off, for a preset to build on.
func bare(tile float64, tickRate int) Params {
	p := Default().Scaled(tile)
	p.TickRate = tickRate
	p.Body.Step, p.Body.Snap = 0, 0
	p.Jump = Jump{FadeCurve: Linear, HangGravity: 1, Tier1: offTier(), Tier2: offTier(), Tier3: offTier()}
	return p
}

// eased blends toward its target speed by a share that grows with each tick,
// which draws an S; and its jump is a force that fades while held.
func eased() Params {
	// blend returns the ramp in which tick n closes the share n×step of what is left.
	blend := func(step float64, ticks int) Ramp {
		var points []geom.Vec
		left := 1.0
		for n := 1; n < ticks; n++ {
			left = float64(left * (1 - float64(float64(n)*step)))
			points = append(points, geom.V(words.Round(float64(n)/float64(ticks), 6), words.Round(1-left, 6)))
		}
		return Ramp{float64(ticks) / 50, Points(points...)}
	}
	p := bare(1, 50)
	p.Body.Width, p.Body.Height = 1, 1
	p.Run = Run{Speed: 12, Accel: blend(0.04, 17), Decel: blend(0.04, 17), Turn: blend(0.16, 6), SkidEnd: 0.1, SkidBoost: 0.6, BurstTime: 0.1}
	p.Walk = Walk{Speed: 6, Ramp: linear(0.5), Unwind: 1.0 / 3}
	p.Air.Control = AirGround
	j := &p.Jump
	j.Arc = Arc{ApexTime: 0.55, Speed: 13, Gravity: 90, FallGravity: 1}
	j.MinHold, j.MaxHold, j.Fade, j.FadeDelay = 0.08, 0.52, 0.831132, 0.0795
	j.Coyote, j.BufferDistance, j.BufferHeld, j.Corner = 0.1, 0.2, true, 0.2
	p.Fall.Limit, p.Fall.Abrupt = 20, true
	return withSurfaces(p)
}

// heavy is slow to get going and quick to stop.
func heavy() Params {
	p := Default()
	p.Body.Width, p.Body.Height = 14, 15
	p.Run.Speed, p.Run.Accel, p.Run.Decel, p.Run.Turn = 168, Ramp{1.2, EaseOut}, Ramp{0.15, Exponential}, linear(0.3)
	p.Air.Accel, p.Air.Turn, p.Air.Coast, p.Air.Delay = linear(1), linear(0.5), true, 0.1
	p.Jump.Height, p.Jump.ApexTime, p.Jump.FallGravity, p.Jump.Cut = 52, 0.38, 2.2, 0.25
	p.Fall.Limit = 480
	return withSurfaces(p)
}
