package bound

import (
	"cmp"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
)

const (
	// diagonal is the square root of a half, rounded up.
	diagonal fix.Num = 11863284
	// maxPhases bounds a flight's table. Its last phase lasts for ever.
	maxPhases = 1 << 12
	// maxCharges bounds the counts of air jumps and dashes that are told apart. With more, it flies.
	maxCharges = 64
)

// flight bounds every way of going on from one launch. On tick n after it, the
// body moves at most phases[n].X to either side, and its y changes by
// phases[n].Y or more. Neither gets better with n, so a younger flight can do
// all that an older one can.
type flight struct {
	id     int
	phases []fix.Vec
	apex   int // the last phase that rises, or 0

	// gravity is the least on the way up, if that is all that shapes the rise; else 0.
	// A body that still rises on tick n was that much faster on each earlier tick,
	// which tells how long it can go on rising under a ceiling.
	gravity fix.Num
}

// flights is all the ways in which a character can leave a place.
type flights struct {
	all []*flight

	jumps     []*flight // from the ground, one for each tier
	walk      *flight   // off an edge, or any fall from rest
	fromHold  []*flight // from a wall, a ladder or water
	spring    *flight
	bounce    *flight   // off an enemy
	wallSlide *flight   // from a wall slide; nil without one, or if every wall can be climbed anyway
	air       *flight   // nil without air jumps
	dashes    []*flight // the level one first

	// A dash keeps the speed that it starts with. One that starts at slow or less has flights of its own, unless slow is 0.
	slowDashes []*flight
	slow       fix.Num

	full       charges
	upward     fix.Num // the fastest that any of them rises
	coyote     int     // ticks after a walk's first in which it can still jump
	coyoteDrop fix.Num // the furthest that it can fall in that time
	freeDash   bool    // a dash from the ground, in any direction, may be given back before it ends
	spareAir   bool    // an air jump that has been paid for may outlast a refill
	flies      bool    // nothing bounds its height
}

// refilled returns the charges after a refill in the air.
func (fs *flights) refilled() charges {
	return charges{fs.full.airJumps + int8(when(fs.spareAir, 1)), fs.full.dashes}
}

// charges is the air jumps and dashes that are left.
type charges struct{ airJumps, dashes int8 }

func (s charges) covers(o charges) bool { return s.airJumps >= o.airJumps && s.dashes >= o.dashes }

// launch describes the start of a flight.
type launch struct {
	speed fix.Num // upward
	hold  int     // ticks for which that speed can be held
	tier  int     // whose gravity applies; anyTier if that of whichever jump came last
	lock  int     // ticks before it must shed speed
	side  fix.Num // sideways; 0 for the peak

	straight fix.Vec // a straight move that comes first: sideways and upward
	length   int     // its ticks
}

const anyTier = -1

func arcOf(tu *move.Tuning, tier int) *move.Arc {
	return &tu.Jump.Arcs[min(tier, int(tu.Jump.ArcCount)-1)]
}

func (p *limits) flights(flies bool) *flights {
	all := p.all
	fs := &flights{flies: flies || (p.uses&^withFlights).Where(func(m *move.Move) bool { return m.Launches }) != 0}
	add := func(l launch) *flight {
		f := p.flight(l)
		f.id, fs.all = len(fs.all), append(fs.all, f)
		fs.upward = max(fs.upward, -f.phases[0].Y)
		fs.flies = fs.flies || f.phases[len(f.phases)-1].Y <= 0
		return f
	}
	hold := all.longest(func(tu *move.Tuning) uint16 { return tu.Jump.MaxHold })
	jump := func(tier int, other func(*move.Tuning) fix.Num) launch {
		speed := all.most(func(tu *move.Tuning) fix.Num { return max(arcOf(tu, tier).Launch, other(tu)) })
		return launch{speed: speed + p.lift.Y, hold: hold, tier: tier}
	}

	for tier := range all.longest(func(tu *move.Tuning) uint16 { return uint16(tu.Jump.ArcCount) }) {
		low := func(tu *move.Tuning) fix.Num { return when(tu.Dash.Enabled && tier == 0, tu.Dash.LowLaunch) }
		fs.jumps = append(fs.jumps, p.tighten(add(jump(tier, low)), tier))
	}
	fs.walk = add(launch{tier: anyTier, lock: 1})
	fs.coyote = all.longest(func(tu *move.Tuning) uint16 { return tu.Jump.Coyote })
	fs.coyoteDrop = p.coyoteDrop(fs.coyote)

	lock := all.longest(func(tu *move.Tuning) uint16 { return uint16(when(tu.Wall.Jump, fix.Num(tu.Wall.Lock))) })
	leap := jump(0, leapSpeed)
	leap.lock, leap.hold = lock, max(hold, all.longest(func(tu *move.Tuning) uint16 { return tu.Dash.BounceHold }))
	leaps := p.leapsOf(leap)
	fs.fromHold = []*flight{add(leaps[0]), add(launch{speed: all.most(climbSpeed), tier: anyTier, lock: lock})}
	for _, l := range leaps[1:] {
		fs.fromHold = append(fs.fromHold, add(l))
	}
	fs.spring = add(launch{speed: all.most(func(tu *move.Tuning) fix.Num { return tu.Spring.Launch }), lock: lock})
	if p.stomp > 0 {
		fs.bounce = add(launch{speed: p.bases.most(func(tu *move.Tuning) fix.Num { return tu.BounceSpeed(p.stomp) }), lock: 1})
	}

	if (!p.grips || p.tires()) && all.any(func(tu *move.Tuning) bool { return tu.Wall.Slide }) {
		// It starts again at each touch of the wall, so it must not have the play by which it would climb.
		fs.wallSlide = add(launch{tier: anyTier, lock: 1})
		for n, wind := 0, min(p.air.least(func(tu *move.Tuning) fix.Num { return tu.Drift.Y }), 0); n <= fs.wallSlide.apex; n++ {
			fs.wallSlide.phases[n].Y = max(fs.wallSlide.phases[n].Y, wind)
		}
	}

	airJumps := all.longest(func(tu *move.Tuning) uint16 { return uint16(tu.AirJump.Count) })
	if airJumps > 0 {
		fs.air = add(launch{
			speed: all.most(func(tu *move.Tuning) fix.Num { return cmp.Or(tu.AirJump.Launch, tu.Jump.Arcs[0].Launch) }) + p.lift.Y,
			hold:  all.longest(func(tu *move.Tuning) uint16 { return cmp.Or(tu.AirJump.Hold, tu.Jump.MaxHold) }),
		})
		fs.spareAir = all.any(func(tu *move.Tuning) bool { return tu.AirJump.Delay > 0 })
	}
	var dashes int
	if p.dashes {
		dashes = all.longest(func(tu *move.Tuning) uint16 { return uint16(tu.Dash.Charges) })
		for _, l := range p.dashLaunches(p.peak) {
			fs.dashes = append(fs.dashes, add(l))
		}
		if d := &all[0].Dash; p.hasPlainDash() && d.KeepSpeed && d.EightWays && p.peak > max(d.Speed, p.cruise) && p.peak < unbounded {
			// Any speed would be sound. By this one, a flight from the peak has gone most of its way.
			fs.slow = (3*max(d.Speed.Mul(diagonal), p.cruise) + p.peak) / 4
			for _, l := range p.dashLaunches(fs.slow) {
				fs.slowDashes = append(fs.slowDashes, add(l))
			}
		}
		still := all.longest(func(tu *move.Tuning) uint16 { return tu.Dash.Still })
		fs.freeDash = all.any(func(tu *move.Tuning) bool { return int(tu.Dash.Refill) <= still+1 || tu.Drift.Y != 0 })
		fs.coyote += int(when(fs.coyote > 0 && (p.drifts() || p.dashCanBeCut()), fix.Num(still)))
	}
	fs.full = charges{int8(airJumps), int8(dashes)}

	if fs.flies || (airJumps+2)*(dashes+1) > maxCharges || p.bases.any((*move.Tuning).Springs) {
		fly := &flight{phases: []fix.Vec{{X: unbounded, Y: -unbounded}}}
		return &flights{all: []*flight{fly}, walk: fly, spring: fly, bounce: fly, upward: fs.upward, flies: true}
	}
	return fs
}

// leapsOf cuts the leap off a wall in two, if it can: a kick out of an upward dash is higher than any other, but slower than the peak.
// The other must still outdo each flight in which a wall can keep the peak fresh.
func (p *limits) leapsOf(leap launch) []launch {
	tu := p.all[0]
	d, plain := &tu.Dash, leap
	plain.speed, plain.hold = max(tu.Jump.Arcs[0].Launch, tu.Wall.Launch), int(tu.Jump.MaxHold)
	if !p.relaunches() || !p.dashes || !tu.Wall.Jump || d.BounceSpeed == 0 || p.drag == 0 || p.lift != (fix.Vec{}) || p.drifts() ||
		max(d.ExitSpeed.Mul(d.ExitUp).Mul(diagonal), d.LowLaunch, climbSpeed(tu)) > plain.speed {
		return []launch{leap}
	}
	if p.peak-p.drag*fix.Num(leap.lock) >= tu.Wall.Away {
		plain.lock = 1 // only a wall jump locks the steering, and that is slower all along
	}
	leap.side = max(p.cruise, d.BounceSpeed)
	return []launch{plain, leap}
}

// rise returns the height of the highest jump from the ground.
func (fs *flights) rise() (most fix.Num) {
	for _, f := range fs.jumps {
		most = max(most, f.rise())
	}
	return most
}

func (f *flight) rise() (height fix.Num) {
	for _, phase := range f.phases[:f.apex+1] {
		height -= min(phase.Y, 0)
	}
	return height
}

// climbSpeed returns the fastest that a ladder, water or a wall lets a body go up.
func climbSpeed(tu *move.Tuning) fix.Num { return tu.Limits(tu.Moves(collide.AllKinds) & climbs).Up }

// skipsGravity reports whether a tick can go without gravity, because it comes before the move in one place and after it in the next.
func (p *limits) skipsGravity() bool {
	return p.all.any(func(tu *move.Tuning) bool { return tu.Quirks.LateGravity != p.all[0].Quirks.LateGravity })
}

func (p *limits) drifts() bool {
	return p.all.any(func(tu *move.Tuning) bool { return tu.Drift != fix.Vec{} })
}

// dashLaunches returns the level dash, and any upward ones. The level one also stands for those downward, unless they have their own.
// The body is no faster than from as they start.
func (p *limits) dashLaunches(from fix.Num) []launch {
	all := p.dashing
	// It moves from the earliest end of a wind-up to the latest end of a dash. Wind moves it during the wind-up too.
	length := all.longest(func(tu *move.Tuning) uint16 { return tu.Dash.Still + tu.Dash.Ticks })
	still := all.least(func(tu *move.Tuning) fix.Num { return fix.Num(tu.Dash.Still) })
	length -= int(when(!p.drifts(), still))
	dashes := []launch{{tier: anyTier, lock: 1, straight: fix.Vec{X: p.dashSpeed}, length: length}}
	if !all.any(func(tu *move.Tuning) bool { return tu.Dash.EightWays }) {
		return dashes
	}
	speed := all.most(func(tu *move.Tuning) fix.Num { return tu.Dash.Speed })
	exit := all.most(func(tu *move.Tuning) fix.Num { return tu.Dash.ExitSpeed.Mul(tu.Dash.ExitUp) })
	if p.dashCanBeCut() {
		exit = max(exit, speed)
	}
	up, slant := dashes[0], dashes[0]
	up.straight, up.speed = fix.Vec{Y: speed}, exit
	slant.straight.Y, slant.speed = speed.Mul(diagonal), exit.Mul(diagonal)
	if all.any(func(tu *move.Tuning) bool { return fix.Num(tu.Dash.Still) != still }) {
		slant.straight.Y, slant.speed = speed, exit // it is aimed again at the end of each wind-up
	}
	if !p.hasPlainDash() {
		return append(dashes, up, slant)
	}
	// Each but the one downward ends at the exit speed, and only a level one can have slid.
	d := &all[0].Dash
	down := slant
	down.straight, down.speed = fix.Vec{X: max(speed.Mul(diagonal), when(d.KeepSpeed, from)), Y: -speed.Mul(diagonal - 1)}, -speed.Mul(diagonal-1)
	slant.straight.X, down.side = down.straight.X, max(p.cruise, down.straight.X)
	dashes[0].straight.X = max(speed, when(d.KeepSpeed, from)).Mul(max(d.SlideBoost, fix.One))
	dashes[0].side, slant.side, up.side = max(p.cruise, d.ExitSpeed), max(p.cruise, d.ExitSpeed.Mul(diagonal)), p.cruise
	return append(dashes, up, slant, down)
}

// hasPlainDash reports whether a dash always runs its course, and nothing but the body's own moves gives it speed.
func (p *limits) hasPlainDash() bool {
	return p.alone && p.drag != 0 && !p.dashCanBeCut() && !p.drifts() && p.lift.X == 0
}

// gravity is the least pull that a flight can be under.
type gravity struct{ rise, fall, hangSpeed, hang, limit fix.Num }

func (p *limits) gravity(tier int) gravity {
	least := func(of func(*move.Arc) fix.Num) fix.Num {
		return p.all.least(func(tu *move.Tuning) fix.Num {
			if tier != anyTier {
				return of(arcOf(tu, tier))
			}
			least := cmp.Or(tu.Quirks.FirstGravity, unbounded)
			for i := range tu.Jump.ArcCount {
				least = min(least, of(&tu.Jump.Arcs[i]))
			}
			return least
		})
	}
	return gravity{
		rise:      least(func(a *move.Arc) fix.Num { return min(a.Rise, a.Fall) }),
		fall:      least(func(a *move.Arc) fix.Num { return a.Fall }),
		hangSpeed: p.all.most(func(tu *move.Tuning) fix.Num { return tu.Jump.HangSpeed }),
		hang:      p.all.least(func(tu *move.Tuning) fix.Num { return tu.Jump.HangGravity }),
		limit: p.all.least(func(tu *move.Tuning) fix.Num {
			if tu.Glide.Enabled {
				return min(tu.Fall.Limit, tu.Glide.Speed)
			}
			return tu.Fall.Limit
		}),
	}
}

// after returns the least vertical speed, a tick later, of any body whose speed is v or more.
func (g gravity) after(v fix.Num) fix.Num {
	next := func(v fix.Num) fix.Num {
		gravity := g.fall
		if v < 0 {
			gravity = g.rise
		}
		if v.Abs() < g.hangSpeed {
			gravity = gravity.Mul(g.hang)
		}
		return v + gravity
	}
	// Gravity changes only at these speeds, so the least result is at v or at one of them.
	return min(next(v), next(max(v, 1-g.hangSpeed)), next(max(v, 0)), g.limit)
}

// held returns the most upward speed that holding a launch keeps up at that age.
func (p *limits) held(l launch, age int) fix.Num {
	return p.all.most(func(tu *move.Tuning) fix.Num {
		j, gone := &tu.Jump, fix.Num(age+1)*fix.One/fix.Num(l.hold)
		faded := j.FadeCurve.At((gone - j.FadeDelay).Div(max(fix.One-j.FadeDelay, 1)))
		return l.speed - l.speed.Mul(j.Fade.Mul(faded))
	})
}

func (p *limits) flight(l launch) *flight {
	f := &flight{}
	for range l.length {
		f.phases = append(f.phases, fix.Vec{X: l.straight.X, Y: -l.straight.Y})
	}
	late := p.all.any(func(tu *move.Tuning) bool { return tu.Quirks.LateGravity })
	if late && (l.tier == anyTier || p.skipsGravity()) {
		f.phases = append(f.phases, fix.Vec{X: p.peak, Y: -l.speed}) // one tick adds no gravity
	}
	g, v := p.gravity(l.tier), fix.Vec{X: cmp.Or(l.side, p.peak), Y: -l.speed}
	for age := 0; len(f.phases) < maxPhases || age == 0; age++ {
		f.phases = append(f.phases, v)
		was := v
		v.Y = g.after(v.Y)
		if age+1-int(when(late, 1)) < l.hold {
			v.Y = min(v.Y, -p.held(l, age+1-int(when(late, 1))))
		}
		if age >= l.lock {
			v.X = max(v.X-p.drag, min(p.cruise, v.X))
		}
		if v.X == unbounded-p.drag {
			v.X = unbounded
		}
		if v == was && age >= max(l.lock, l.hold) {
			break
		}
	}
	p.finish(f)
	return f
}

// finish adds drift and play to a flight, and makes each phase as good as all that follow it.
func (p *limits) finish(f *flight) {
	for n := len(f.phases) - 2; n >= 0; n-- {
		f.phases[n] = fix.Vec{X: max(f.phases[n].X, f.phases[n+1].X), Y: min(f.phases[n].Y, f.phases[n+1].Y)}
	}
	drift := func(ts tunings) fix.Vec {
		return fix.Vec{
			X: ts.most(func(tu *move.Tuning) fix.Num { return tu.Drift.X.Abs() }) + margin,
			Y: min(ts.least(func(tu *move.Tuning) fix.Num { return tu.Drift.Y }), 0) - margin,
		}
	}
	if len(f.phases) == 1 {
		f.phases = append(f.phases, f.phases[0])
	}
	// Only the first tick can start on the ground, where a belt acts and the feet may be off by the tolerance.
	f.phases[0] = f.phases[0].Add(drift(p.all))
	f.phases[0].Y -= p.all.most(func(tu *move.Tuning) fix.Num { return tu.Quirks.GroundTolerance })
	for n, wind := 1, drift(p.air); n < len(f.phases); n++ {
		f.phases[n] = f.phases[n].Add(wind)
		if f.phases[n].Y < 0 {
			f.apex = n
		}
	}
}

// tighten narrows a jump from the ground for a character with one top speed and a ballistic rise.
func (p *limits) tighten(f *flight, tier int) *flight {
	tu := p.all[0]
	if p.peak > p.cruise || p.drifts() || p.skipsGravity() || p.all.any(func(tu *move.Tuning) bool {
		return tu.Jump.MaxHold > 0 || tu.Quirks.GroundTolerance != 0 || tu.Dash.Enabled
	}) {
		return f
	}
	g := p.gravity(tier)
	f.gravity = g.rise
	if g.hangSpeed > 0 {
		f.gravity = g.rise.Mul(g.hang)
	}

	// With momentum, a jump from below the speed that counts as running stays below it.
	m := &tu.Momentum
	if len(p.all) == 1 && !p.swims && m.Enabled && tu.Quirks.AirLaunch && tu.Wall.KeepTicks == 0 && tier+1 < int(tu.Jump.ArcCount) &&
		tu.Jump.Arcs[tier+1].From <= m.AirRun && tu.Run.Walk > 0 && tu.Run.Walk < m.AirRun {
		for n := range f.phases {
			f.phases[n].X = min(f.phases[n].X, max(m.AirRun, m.BrakeRate.Mul(m.Turn))+margin)
		}
	}
	return f
}

// coyoteDrop returns the furthest that a body falls in that many ticks after walking off an edge.
func (p *limits) coyoteDrop(ticks int) fix.Num {
	gravity := p.all.most(func(tu *move.Tuning) fix.Num {
		most := tu.Quirks.FirstGravity
		for _, arc := range tu.Jump.Arcs {
			most = max(most, arc.Fall)
		}
		return most.Mul(tu.Fall.FastGravity) + 1
	})
	plunge := p.all.most(func(tu *move.Tuning) fix.Num { return tu.Limits(p.uses &^ withFlights).Down })
	return gravity.Mul(fix.From(float64(ticks*(ticks+1)/2))) + plunge*fix.Num(ticks) + margin
}
