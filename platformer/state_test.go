package platformer_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

func reloaded(t *testing.T, s platformer.State) (again platformer.State) {
	t.Helper()
	if err := again.UnmarshalBinary(must(s.MarshalBinary())); err != nil {
		t.Fatalf("%v: %+v", err, s)
	}
	return again
}

// playground has a bit of everything, and is closed.
func playground(t *testing.T, p platformer.Params) *rig {
	return scene{t, 1}.grid(p.Scaled(tile), `
		########################
		#.....77.......wwww....#
		#..............wwww....#
		#...===..#H#...........#
		#.........H....--...#..#
		#..u......H.........#..#
		#.....rr..H..P......#..#
		#.../#\...H.....~~~~#..#
		#ii/###\mmHbbs##~~~~...#
		########################`,
		moving(oneWay(block(200, 60, 32, 4)), 70, 30, 0.7),
		moving(polygon(world.Solid, 20, 40, 50, 33.3, 44, 50), 0, 60, 0.4),
	)
}

// masher presses buttons at random, the same on every platform.
type masher struct {
	source rand.PCG
	held   input
}

func (m *masher) next() input {
	in := &m.held
	for i, held := range [...]*bool{&in.Left, &in.Right, &in.Run, &in.Jump, &in.Grab, &in.Up, &in.Down, &in.Dash} {
		odds := uint64(20)
		if *held && i >= 5 {
			odds = 5
		}
		if m.source.Uint64()%odds == 0 {
			*held = !*held
		}
	}
	return *in
}

func withEveryMove(p platformer.Params) platformer.Params {
	p.Dash.Enabled, p.Wall.Slide, p.Wall.Jump, p.Climb.Enabled, p.Ledge.Enabled = true, true, true, true, true
	p.Crouch.Enabled, p.Glide.Enabled, p.Jump.AirJumps, p.Platform.Keep, p.Fall.FastGravity = true, true, 1, 1, 2
	return p
}

// A hash changes with any bit of the motion of any tick. Pin new ones only for a change of behaviour that is meant.
func TestPinnedHash(t *testing.T) {
	pinned := map[string]string{
		"default":       "9826420f06f15b45",
		"eased":         "69f9a707fe0cef6b",
		"heavy":         "5b18d7f8bef5ad2b",
		"smb":           "34690909c53a5586",
		"celeste":       "14c8622cc542c87b",
		"hollow-knight": "4ce59f854d46837f",
	}
	for _, name := range platformer.PresetNames() {
		hash := fnv.New64a()
		for _, p := range []platformer.Params{preset(name), withEveryMove(preset(name))} {
			r, buttons := playground(t, p), masher{}
			for range 10_000 {
				r.at.Tick++
				events := r.ctl.Step(r.w, r.at, &r.State, buttons.next())
				pos, vel := r.Position(), r.Velocity()
				for _, v := range [...]float64{pos.X, pos.Y, vel.X, vel.Y, events.Impact} {
					_, _ = hash.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(v)))
				}
			}
		}
		if got := fmt.Sprintf("%016x", hash.Sum64()); got != pinned[name] {
			t.Errorf("%q: %q, was %q", name, got, pinned[name])
		}
	}
}

func TestPlaygroundShowsEveryPose(t *testing.T) {
	r, buttons, seen := playground(t, withEveryMove(platformer.Default())), masher{}, map[platformer.Pose]bool{}
	for range 10_000 {
		r.step(buttons.next())
		seen[r.Pose()] = true
	}
	for _, pose := range strings.Fields("idle running skidding pushing crouching rising falling gliding wall-sliding climbing hanging dashing on-ladder swimming") {
		r.expect(seen[platformer.Pose(pose)], "it is "+pose+" at some time")
	}
}

func TestStepAllocatesNothing(t *testing.T) {
	for _, name := range platformer.PresetNames() {
		r := playground(t, withEveryMove(preset(name)))
		start := r.State
		ctl, touch := must(platformer.New(r.ctl.Params(), jetpack{})), func(int, string) {}
		// Each run is the same, so one allocation in the step shows, and a stray one of the runtime's does not.
		if n := testing.AllocsPerRun(5, func() {
			var buttons masher
			r.State, r.at = start, world.Moment{}
			for range 1000 {
				r.at.Tick += 2
				ctl.Step(r.w, r.at, &r.State, buttons.next())
				ctl.StepTouching(r.w, r.at, &r.State, buttons.next(), touch)
			}
		}); n != 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}

func TestSavedStateCarriesOnTheSameInAnyGoroutine(t *testing.T) {
	r, buttons := playground(t, withEveryMove(preset("celeste"))), masher{}
	var group sync.WaitGroup
	for range 40 {
		ghost, at, same := reloaded(t, r.State), r.at, buttons
		for range 50 {
			r.step(buttons.next())
		}
		want := r.State
		group.Go(func() {
			for range 50 {
				at.Tick++
				r.ctl.Step(r.w, at, &ghost, same.next())
			}
			if ghost != want {
				t.Errorf("tick %d: %+v, want %+v", at.Tick, ghost, want)
			}
		})
	}
	group.Wait()
}

// These bytes are a promise: saved games and replays hold them.
func TestStateOfVersion1Opens(t *testing.T) {
	const saved = "010000000300000000000000fbffffffff0000000000000000000000fbffffffff00000006000000000000000e00000000000000" +
		"00000000000000000000000000000000000000000000000005000000000000000000000000000000000000000000000000000000" +
		"00000000000000000000000000000000000000000000000000000000000000000000000000000000003c00000000000100000000" +
		"0000001000000000010100000000000001010000000000000000000001000000020000000300000004000000"
	var s platformer.State
	if err := s.UnmarshalBinary(must(hex.DecodeString(saved))); err != nil {
		t.Fatal(err)
	}
	if s.Position() != geom.V(3, -5) || s.Velocity() != geom.V(0, -300) || s.Facing() != -1 || !s.Held().Jump || s.Memory() != [4]int32{1, 2, 3, 4} {
		t.Errorf("read %+v", s)
	}
}

func TestDamagedStateIsRefusedOrSafe(t *testing.T) {
	r := playground(t, withEveryMove(platformer.Default()))
	r.hold(5, jumpRight)
	good, before := must(r.MarshalBinary()), r.State
	for cause, data := range map[string][]byte{
		"empty": nil, "version 9": append([]byte{9}, good[1:]...), "bytes": good[:20],
		"damaged": append([]byte{1}, bytes.Repeat([]byte{0x7f}, len(good)-1)...),
	} {
		if err := r.UnmarshalBinary(data); err == nil || !strings.Contains(err.Error(), cause) || r.State != before {
			t.Errorf("got %v, want %q and the state untouched", err, cause)
		}
	}
	for i := range 2 * len(good) {
		data := bytes.Clone(good)
		if data[i/2] ^= 0x80 >> (i % 2 * 7); r.UnmarshalBinary(data) == nil {
			r.hold(3, input{Right: true, Up: true, Grab: true})
		}
	}
}

func TestZeroStateAndBadNumbersAreSafe(t *testing.T) {
	r := onFloor(t, tuned())
	r.State = platformer.State{}
	r.walk(3, right)
	for _, bad := range []float64{math.NaN(), math.Inf(1), -1e300} {
		r.Teleport(geom.V(bad, bad))
		r.Knock(geom.V(bad, bad), bad)
		r.hold(3, right)
		r.State = reloaded(t, r.State)
	}
}

func TestTeleportFindsTheFloorAndKeepsTheVelocity(t *testing.T) {
	r := scene{t, 1}.floor(tuned(), block(500, -50, 100, 50))
	r.hold(20, right)
	r.Teleport(geom.V(520, -48)) // a little inside
	r.expect(r.step(jumpRight).Has(platformer.Jumped), "it can jump at once")
	r.near("speed", r.vel().X, 144)
}

func TestParametersChangeInMidAir(t *testing.T) {
	for _, rate := range tickRates {
		r := onFloor(t, tuned())
		r.hold(20, right)
		r.hold(10, jumpRight)
		r.ctl = must(platformer.New(tuned("tick_rate", rate)))
		r.step(jumpRight)
		r.near("speed", r.vel().X, 144)
		r.within("height", -r.hold(rate/2, jumpRight), 56, 2)
	}

	r := scene{t, 1}.floor(tuned(), block(6, -50, 10, 50))
	r.hold(5, jump)
	r.ctl = must(platformer.New(tuned("body.width", 20)))
	r.step(jump)
	r.near("x of a body that has grown into a wall", r.pos().X, -4)
}

func TestSensorsAreTouchedAtAnySpeed(t *testing.T) {
	bothWays(t, func(sc scene) {
		sensor := func(id int, c world.Collider) world.Collider {
			c.Kind, c.ID, c.Tag = world.Sensor, id, "coin"
			return c
		}
		r := sc.floor(tuned(),
			sensor(1, block(100, -5, 0.01, 1)), sensor(2, block(100, -20, 50, 6)), sensor(3, moving(block(700, -5, 1, 1), -5000, 0, 600)))
		r.throw(16000, 0)
		touched := map[int]string{}
		r.ctl.StepTouching(r.w, world.Moment{Tick: 1}, &r.State, right, func(id int, tag string) { touched[id] = tag })
		r.expect(maps.Equal(touched, map[int]string{1: "coin", 3: "coin"}), "it touches what it crosses, and not what it grazes")
	})
}

func TestOwnMoveSteersWithCollision(t *testing.T) {
	r := scene{t, 1}.floor(tuned(), block(-20, -40, 40, 10))
	r.ctl = must(platformer.New(tuned(), jetpack{}))
	r.hold(20, input{Extra: jetButton})
	r.isAt(0, -16)
	r.expect(r.Pose() == platformer.OwnMove && r.Memory()[0] == 20 && r.Held().Extra == jetButton, "the move has charge")
	r.saw(platformer.Bumped, 12)
	r.land(idle)
}

func TestClockMakesTheSameTicksOfAnyFrames(t *testing.T) {
	for _, frame := range []time.Duration{time.Millisecond, 8 * time.Millisecond, 40 * time.Millisecond, 250 * time.Millisecond} {
		clock, ticks := platformer.Clock{TickRate: 60}, 0
		for range time.Minute / frame {
			ticks += clock.Advance(frame)
		}
		if ticks != 3600 || clock.Alpha() != 0 {
			t.Errorf("frames of %v make %d ticks and %v in a minute", frame, ticks, clock.Alpha())
		}
	}
	clock := platformer.Clock{TickRate: 40}
	if pause, back := clock.Advance(time.Hour), clock.Advance(-time.Second); pause != 10 || back != 0 {
		t.Errorf("a pause makes %d ticks, and a step back in time %d", pause, back)
	}
	clock.Advance(37500 * time.Microsecond)
	if got := clock.Between(geom.V(0, 0), geom.V(4, -2)); got != geom.V(2, -1) {
		t.Errorf("half a tick on, it is drawn at %v", got)
	}
}
