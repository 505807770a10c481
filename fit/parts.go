package fit

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/loikka/loikka/platformer"
)

// This file says what is fitted. Its tables are never changed.

// part is the parameters behind one sort of motion, which are fitted together.
type part struct {
	axes    axes
	seen    func(*evidence) bool
	outset  choice   // first guesses, read off the recordings
	dials   []string // the numbers to tune, where they are not 0
	helpers []string // numbers of another part that are tuned along with them
	notches []string // the rest that level ground can show: counts of ticks, switches and curves
	choices []choice
}

func (p *part) tuned() []string { return slices.Concat(p.dials, p.helpers) }

// choice lists alternatives to p, of which at most one is taken.
type choice func(p *platformer.Params, e *evidence) []change

// change is some keys, each with its new value.
type change map[string]any

func (c change) on(p platformer.Params) platformer.Params {
	for key, value := range c {
		set(&p, key, value)
	}
	return p
}

// undone returns p with what c turns on or off as it was at the start.
func (c change) undone(p platformer.Params, start map[string]any) platformer.Params {
	for key := range c {
		if was := start[key]; !isDial(key) || was == 0.0 {
			set(&p, key, was)
		}
	}
	return p
}

func isDial(key string) bool { return dials()[key] }

var dials = sync.OnceValue(func() map[string]bool {
	keys := map[string]bool{}
	for _, key := range slices.Concat(jumping.dials, running.dials, dashing.dials) {
		keys[key] = true
	}
	return keys
})

// oneOf tries values for a key.
func oneOf(key string, values ...any) choice {
	return func(*platformer.Params, *evidence) (changes []change) {
		for _, value := range values {
			changes = append(changes, change{key: value})
		}
		return changes
	}
}

func onOrOff(key string) choice { return oneOf(key, true, false) }

// shareOf tries shares of another parameter, or of the same one.
func shareOf(key, whole string, shares ...float64) choice {
	return func(p *platformer.Params, _ *evidence) (changes []change) {
		for _, share := range shares {
			changes = append(changes, change{key: share * number(p, whole)})
		}
		return changes
	}
}

// nearbyTicks tries a time at 0, and a few ticks either way.
func nearbyTicks(key string) choice {
	return func(p *platformer.Params, e *evidence) []change {
		changes := []change{{key: 0.0}}
		for _, by := range [...]float64{-3, -2, -1, 1, 2, 3} {
			changes = append(changes, change{key: e.seconds(e.ticks(number(p, key)) + by)})
		}
		return changes
	}
}

// when offers a choice only while it can matter.
func when(matters func(*platformer.Params) bool, c choice) choice {
	return func(p *platformer.Params, e *evidence) []change {
		if !matters(p) {
			return nil
		}
		return c(p, e)
	}
}

func (e *evidence) ticks(seconds float64) float64     { return math.Round(seconds * float64(e.rate)) }
func (e *evidence) seconds(ticks float64) float64     { return ticks / float64(e.rate) }
func (e *evidence) perSecond(perTick float64) float64 { return perTick * float64(e.rate) }

var jumping = &part{
	axes: axes{y: true},
	seen: func(e *evidence) bool { return e.height > 0 && e.launch > 0 },
	outset: func(_ *platformer.Params, e *evidence) (changes []change) {
		speed := e.perSecond(e.launch)
		for _, share := range [...]float64{0.5, 1, 2} {
			changes = append(changes, change{
				"jump.speed": speed, "jump.gravity": share * speed * speed / (2 * e.height), "fall.limit": e.perSecond(max(e.fall, e.launch/2)),
			})
		}
		return changes
	},
	dials: []string{
		"jump.speed", "jump.gravity", "jump.fall_gravity", "jump.cut", "jump.cut_speed", "jump.hang_speed", "jump.hang_gravity",
		"jump.fade", "jump.fade_delay", "fall.limit", "fall.fast_limit", "fall.fast_gravity", "glide.speed", "air_jump.speed",
		"jump.tier1.speed", "jump.tier1.gravity", "jump.tier1.fall_gravity",
		"jump.tier2.speed", "jump.tier2.gravity", "jump.tier2.fall_gravity",
		"jump.tier3.speed", "jump.tier3.gravity", "jump.tier3.fall_gravity",
	},
	notches: []string{"jump.min_hold", "jump.max_hold", "jump.buffer", "jump.buffer_held", "jump.coyote", "jump.air_jumps"},
	choices: []choice{
		oneOf("jump.air_jumps", 0, 1, 2),
		gravityOrders, holds, nearbyTicks("jump.min_hold"), oneOf("jump.cut", 0.0, 0.5, 1.0), apexTicks, fallLimits,
		when(isHeld, nearbyTicks("jump.max_hold")), shareOf("jump.hang_speed", "jump.speed", 0, 0.2, 0.4),
		tiers, shareOf("jump.cut_speed", "jump.speed", 0.3),
		when(isHeld, fades), shareOf("fall.fast_limit", "fall.limit", 1.3), glides,
		when(jumpsInAir, shareOf("air_jump.speed", "jump.speed", 1)), when(jumpsInAir, nearbyTicks("air_jump.delay")),
	},
}

func isHeld(p *platformer.Params) bool     { return p.Jump.MaxHold > 0 }
func jumpsInAir(p *platformer.Params) bool { return p.Jump.AirJumps > 0 }

// gravityOrders tries gravity before and after the move. With a hold or a cut, either can pass for the other.
func gravityOrders(p *platformer.Params, e *evidence) []change {
	other := !p.Quirks.LateGravity
	return []change{
		{"quirks.late_gravity": other},
		{"quirks.late_gravity": other, "jump.max_hold": p.Jump.MaxHold + e.seconds(1), "jump.cut": 0.0},
		{"quirks.late_gravity": other, "jump.max_hold": 0.0, "jump.cut": 0.0, "jump.min_hold": e.seconds(1)},
	}
}

// holds keeps the height of the jump, and spends some share of its rise at an even speed.
func holds(p *platformer.Params, e *evidence) (changes []change) {
	j := &p.Jump
	apex, height := j.MaxHold+j.Speed/j.Gravity, j.Speed*(j.MaxHold+j.Speed/j.Gravity/2)
	for _, share := range [...]float64{0, 0.2, 0.4, 0.6, 0.8} {
		hold := e.seconds(e.ticks(share * apex))
		speed := 2 * height / (apex + hold)
		changes = append(changes, change{"jump.max_hold": hold, "jump.speed": speed, "jump.gravity": speed / (apex - hold)})
	}
	return changes
}

// apexTicks moves the apex by a tick. Gravity changes there, so tuning does not cross over by itself.
func apexTicks(p *platformer.Params, e *evidence) (changes []change) {
	rise := e.perSecond(p.Jump.Speed / p.Jump.Gravity)
	for _, to := range [...]float64{math.Floor(rise) - 0.02, math.Ceil(rise) + 0.02} {
		k := rise / max(to, 0.5)
		changes = append(changes, change{"jump.speed": p.Jump.Speed * k, "jump.gravity": p.Jump.Gravity * k * k})
	}
	return changes
}

func fallLimits(_ *platformer.Params, e *evidence) []change {
	return []change{{"fall.limit": 0.85 * e.perSecond(e.fall)}, {"fall.limit": 2 * e.perSecond(max(e.fall, e.launch))}}
}

func fades(p *platformer.Params, _ *evidence) []change {
	return []change{{"jump.fade": 0.5}, {"jump.fade": 0.8, "jump.fade_delay": p.Jump.MaxHold / 4}}
}

func glides(p *platformer.Params, _ *evidence) []change {
	return []change{{"glide.enabled": true, "glide.speed": p.Jump.Speed / 4}}
}

// tiers turns on the next tier, or moves the speed at which one starts.
func tiers(p *platformer.Params, e *evidence) (changes []change) {
	below := p.Jump.Arc
	for i, tier := range [...]platformer.Tier{p.Jump.Tier1, p.Jump.Tier2, p.Jump.Tier3} {
		prefix := fmt.Sprintf("jump.tier%d.", i+1)
		for _, share := range [...]float64{0.3, 0.55, 0.8} {
			c := change{prefix + "from": share * p.Run.Speed}
			if tier.From == 0 {
				c[prefix+"speed"], c[prefix+"gravity"], c[prefix+"fall_gravity"] = below.Speed, below.Gravity, below.FallGravity
			}
			changes = append(changes, c)
		}
		below = tier.Arc
		if tier.From == 0 {
			break
		}
		changes = append(changes, shareOf(prefix+"from", prefix+"from", 0, 0.9, 1.1)(p, e)...)
	}
	return changes
}

// buffers is tried apart from the rest, since a guided replay has no use for a buffer.
func buffers(p *platformer.Params, e *evidence) (changes []change) {
	for ticks := 0.0; ticks <= e.ticks(0.25); ticks += max(e.ticks(1.0/60), 1) {
		changes = append(changes,
			change{"jump.buffer": e.seconds(ticks)}, change{"jump.buffer": e.seconds(ticks), "jump.buffer_held": !p.Jump.BufferHeld})
	}
	return changes
}

var ramps = []string{"run.accel", "run.decel", "run.turn", "air.accel", "air.decel", "air.turn"}

func eachRamp(field string) (keys []string) {
	for _, ramp := range ramps {
		keys = append(keys, ramp+"."+field)
	}
	return keys
}

var running = &part{
	axes: axes{x: true},
	seen: func(e *evidence) bool { return e.speed > 0 },
	outset: func(p *platformer.Params, e *evidence) (changes []change) {
		for _, slower := range [...]float64{1, 3, 9} {
			c := change{"run.speed": e.perSecond(e.speed), "walk.speed": e.perSecond(e.speed) * p.Walk.Speed / p.Run.Speed}
			for _, key := range eachRamp("time") {
				c[key] = slower * number(p, key)
			}
			changes = append(changes, c)
		}
		return changes
	},
	dials: append(eachRamp("time"),
		"run.speed", "walk.speed", "walk.ramp.time", "walk.unwind", "run.overspeed", "air.overspeed",
		"run.skid_boost", "run.burst", "jump.boost", "momentum.walk_rate", "momentum.run_rate", "momentum.brake_rate", "momentum.turn",
	),
	notches: append(eachRamp("curve"), "air.control", "air.coast", "momentum.enabled"),
	choices: slices.Concat(
		[]choice{gaits, shareOf("jump.boost", "run.speed", 0.3), models},
		forRamps(),
		[]choice{
			when(hasRamps, onOrOff("air.coast")), when(hasRamps, oneOf("air.control", "own", "ground", "off")),
			when(hasRamps, oneOf("run.skid_boost", 0.4)), when(hasRamps, oneOf("run.burst", 1.3)),
			when(hasBurst, nearbyTicks("run.burst_time")), onOrOff("quirks.air_launch"),
			when(hasMomentum, shareOf("momentum.skid_stop", "run.speed", 0, 0.15, 0.3, 0.45)),
			when(hasMomentum, shareOf("momentum.air_run_speed", "run.speed", 0, 0.5, 0.65, 0.8)),
			when(hasMomentum, onOrOff("quirks.no_heading")), when(hasMomentum, nearbyTicks("momentum.memory")),
		},
	),
}

func hasMomentum(p *platformer.Params) bool { return p.Momentum.Enabled }
func hasRamps(p *platformer.Params) bool    { return !p.Momentum.Enabled }
func hasBurst(p *platformer.Params) bool    { return hasRamps(p) && p.Run.Burst > 0 }

// gaits tries a walk below the speed found so far, a run above it, and the speed as it looks.
func gaits(p *platformer.Params, e *evidence) []change {
	speed := p.Run.Speed
	return []change{
		{"walk.speed": 0.6 * speed},
		{"walk.speed": speed, "run.speed": 1.5 * speed},
		{"run.speed": e.perSecond(e.speed), "walk.ramp.time": 0.3},
	}
}

// models tries the other model of running, at about the same pace, and running with no ramps at all.
func models(p *platformer.Params, e *evidence) []change {
	speed, instant := p.Run.Speed, change{"momentum.enabled": false}
	for _, key := range eachRamp("time") {
		instant[key] = e.seconds(1e-6)
	}
	rate := speed / max(p.Run.Accel.Time, e.seconds(1))
	if p.Momentum.Enabled {
		return []change{{"momentum.enabled": false}, instant}
	}
	return []change{instant, {
		"momentum.enabled": true, "momentum.walk_rate": rate, "momentum.run_rate": rate, "momentum.brake_rate": rate,
	}}
}

// forRamps gives each ramp a choice of curves. One that takes under a tick shows no slope, so it also gets new times.
func forRamps() (choices []choice) {
	for _, ramp := range ramps {
		choices = append(choices, when(hasRamps, func(_ *platformer.Params, e *evidence) []change {
			changes := []change{{ramp + ".time": e.seconds(3)}, {ramp + ".time": 0.5}}
			for _, curve := range infos()[ramp+".curve"].Choices {
				changes = append(changes, change{ramp + ".curve": curve})
			}
			return changes
		}))
	}
	return choices
}

var dashing = &part{
	axes:    both,
	seen:    func(e *evidence) bool { return e.dash.speed > 0 },
	outset:  dashes,
	dials:   []string{"dash.speed", "dash.exit_speed", "dash.exit_up", "dash.jump_speed"},
	helpers: []string{"run.overspeed", "run.decel.time"},
	notches: []string{"dash.enabled", "dash.time", "dash.windup", "dash.cooldown"},
	choices: []choice{
		onOrOff("dash.enabled"), dashes, nearbyTicks("dash.windup"), nearbyTicks("dash.time"), oneOf("dash.ways", 2, 8),
		oneOf("dash.cooldown", 0.0, 0.2, 0.4, 0.6, 1.0), nearbyTicks("dash.cooldown"), nearbyTicks("dash.buffer"),
		onOrOff("dash.exit_gravity"), shareOf("dash.jump_speed", "dash.speed", 1),
	},
}

// dashes tries the dash as it looks. Its last fast tick may be that of its exit.
func dashes(_ *platformer.Params, e *evidence) (changes []change) {
	speed := e.perSecond(e.dash.speed)
	for _, ways := range [...]int{2, 8} {
		for ticks, exit := range [...]float64{speed / 2, speed} {
			changes = append(changes, change{
				"dash.enabled": true, "dash.ways": ways, "dash.speed": speed, "dash.exit_speed": exit,
				"dash.windup": e.seconds(float64(e.dash.still)), "dash.time": e.seconds(float64(e.dash.ticks - ticks)),
			})
		}
	}
	return changes
}
