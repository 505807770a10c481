package platformer

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

func (p *Params) ticks(seconds float64) uint16 {
	return uint16(math.Round(seconds * float64(p.TickRate)))
}

func (p *Params) speed(perSecond float64) fix.Num {
	return fix.From(perSecond / float64(p.TickRate)).Clamp(move.MaxSpeed)
}

// accel never rounds a rate down to none.
func (p *Params) accel(perSecond2 float64) fix.Num {
	if perSecond2 == 0 {
		return 0
	}
	return max(p.speed(perSecond2/float64(p.TickRate)), 1)
}

// threshold compiles a speed that the visible speed is compared with, so that
// a multiple of the speed step stays one at any scale.
func (p *Params) threshold(perSecond float64) fix.Num {
	if step := p.speed(p.Quirks.SpeedStep); step != 0 {
		return step * fix.Num(math.Round(perSecond/p.Quirks.SpeedStep))
	}
	return p.speed(perSecond)
}

func (c *compiler) ramp(p *Params, r Ramp) move.Ramp {
	if r.Time == 0 || r.Curve == Instant {
		return move.Ramp{}
	}
	// Rounding up lets a ramp of a whole number of ticks end on the last of them.
	return move.Ramp{Step: min(fix.From(1/(r.Time*float64(p.TickRate)))+1, fix.One<<16), Curve: c.curve(r.Curve)}
}

func (c *compiler) control(p *Params, accel, decel, turn Ramp, overspeed float64) move.Control {
	return move.Control{Accel: c.ramp(p, accel), Decel: c.ramp(p, decel), Turn: c.ramp(p, turn), Overspeed: c.ramp(p, Ramp{Time: overspeed})}
}

// compiler turns Params into tunings. It remembers arcs and curves, which surfaces mostly share.
type compiler struct {
	arcs   map[arcKey]move.Arc
	curves map[Curve]*move.Curve
}

func (c *compiler) curve(curve Curve) *move.Curve {
	if _, known := c.curves[curve]; !known {
		points, _ := curve.points() // checked already
		c.curves[curve] = move.NewCurve(points)
	}
	return c.curves[curve]
}

func compile(p *Params) (*move.Tuning, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	c := compiler{map[arcKey]move.Arc{}, map[Curve]*move.Curve{}}
	tu := c.tuning(p)
	if len(p.Surfaces) == 0 {
		return tu, nil
	}
	tu.Tags = slices.Sorted(maps.Keys(p.Surfaces))
	for _, tag := range tu.Tags {
		tu.TagSet = tu.TagSet.With(tag)
	}
	choices := append([]string{""}, tu.Tags...)
	for _, zone := range choices {
		var variants []*move.Tuning
		for _, floor := range choices {
			variant, err := p.touching(floor, zone)
			if err != nil {
				return nil, err
			}
			variants = append(variants, c.tuning(variant))
			variant.leapInto(variants[0], variants[len(variants)-1])
		}
		tu.Variants = append(tu.Variants, variants)
	}
	return tu, nil
}

// touching returns p with the values of the given surfaces; a later one wins.
func (p *Params) touching(tags ...string) (*Params, error) {
	variant := *p
	for _, tag := range tags {
		values := p.Surfaces[tag]
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if err := variant.override(tag, key, values[key]); err != nil {
				return nil, &ParamError{surfacePrefix + tag + "." + key, err}
			}
		}
		if err, ok := errors.AsType[*ParamError](variant.checkTogether()); ok {
			return nil, &ParamError{surfacePrefix + tag + "." + err.Key, err.Err}
		}
	}
	return &variant, nil
}

func (c *compiler) tuning(p *Params) *move.Tuning {
	b, f, q := &p.Body, &p.Fall, &p.Quirks
	tu := &move.Tuning{
		Rate: uint16(p.TickRate),
		// Half the width is rounded down, so that a body as wide as a cell fits one.
		Half: max(fix.From(b.Width)/2, 1), Height: fix.From(b.Height),
		Rules: collide.Rules{
			MaxSlope: fix.Tan(b.MaxSlope), Step: fix.From(b.Step), AirStep: fix.From(b.AirStep),
			Snap: fix.From(b.Snap), DodgeUp: fix.From(p.Jump.Corner),
		},
		Squeeze: fix.From(b.Squeeze), Guide: fix.From(b.Guide), Ignore: uint32(b.Ignore), DropThrough: b.DropThrough,
		ShapedFall: p.Wall.Slide || p.Glide.Enabled || f.FastLimit > 0 || f.FastGravity > 1 || f.HardTime > 0,

		Run: c.run(p), Momentum: p.compileMomentum(), Jump: c.jump(p),
		Fall: move.Fall{
			Limit: max(p.speed(f.Limit), 1), Abrupt: f.Abrupt,
			FastExtra: p.speed(max(f.FastLimit-f.Limit, 0)), FastRate: p.accel(f.FastRate), FastGravity: fix.From(f.FastGravity),
			HardTicks: p.ticks(f.HardTime), HardStun: p.ticks(f.HardStun),
		},
		Drift: fix.Vec{X: p.speed(p.Drift.X), Y: p.speed(p.Drift.Y)},
		Quirks: move.Quirks{
			SpeedStep: p.speed(q.SpeedStep), FallStep: p.speed(q.FallStep), FirstGravity: p.accel(q.FirstGravity),
			GroundTolerance: fix.From(q.GroundTolerance), LateGravity: q.LateGravity, AirLaunch: q.AirLaunch, NoHeading: q.NoHeading,
		},
	}
	p.compileMoves(tu)
	tu.Index()
	return tu
}

func (c *compiler) run(p *Params) move.Run {
	r, a := &p.Run, &p.Air
	run := move.Run{
		Speed: max(p.threshold(r.Speed), 1), Walk: p.threshold(min(p.Walk.Speed, r.Speed)),
		GaitUp: c.ramp(p, p.Walk.Ramp), GaitDown: fix.One,
		Ground: c.control(p, r.Accel, r.Decel, r.Turn, r.Overspeed),
		AirOff: a.Control == AirOff, Coast: a.Coast, AirDelay: p.ticks(a.Delay),
		SkidEnd: fix.From(r.SkidEnd), SkidBoost: fix.From(r.SkidBoost),
		Burst: fix.From(r.Burst), BurstTicks: p.ticks(r.BurstTime), LedgeStop: r.LedgeStop,
	}
	if p.Walk.Unwind > 0 {
		run.GaitDown = c.ramp(p, Ramp{Time: p.Walk.Unwind}).Step
	}
	run.Air = run.Ground
	if a.Control == AirOwn {
		run.Air = c.control(p, a.Accel, a.Decel, a.Turn, a.Overspeed)
	}
	if run.Walk == 0 && run.Burst == 0 {
		for _, control := range []*move.Control{&run.Ground, &run.Air} {
			control.Gains = [2]fix.Num{control.Decel.Gain(run.Speed), control.Accel.Gain(run.Speed)}
		}
	}
	return run
}

func (p *Params) compileMomentum() move.Momentum {
	m := &p.Momentum
	return move.Momentum{
		Enabled: m.Enabled, WalkRate: p.accel(m.WalkRate), RunRate: p.accel(m.RunRate), BrakeRate: p.accel(m.BrakeRate),
		Turn: fix.From(m.Turn), Memory: p.ticks(m.Memory), SkidStop: p.threshold(m.SkidStop),
		AirRun: p.threshold(m.AirRunSpeed), FastSpeed: p.threshold(m.FastSpeed), BrakeSpeed: p.threshold(m.BrakeSpeed),
	}
}
