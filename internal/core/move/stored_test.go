package move

import (
	"encoding/hex"
	"reflect"
	"testing"

	"github.com/loikka/loikka/internal/core/fix"
)

// distinct returns a state in which every number differs. Flags cannot all differ
// at once: each is the given bit of its own number, so four states tell them apart.
func distinct(bit int) State {
	flag := func(n int) bool { return n>>bit&1 != 0 }
	return State{
		Pos: fix.Vec{X: 1, Y: -2}, Vel: fix.Vec{X: 3, Y: -4}, Half: 5, Height: 6, Grade: -7, Sink: 8,
		Gait: 9, Launch: 10, Kept: -11, FastFall: 12, Fatigue: 13, Lift: fix.Vec{X: 14, Y: -15},
		Timers: Timers{
			jumpBuffer: 16, airJumpBuffer: 17, airJumpDelay: 18, dashBuffer: 19, dashCooldown: 20, dashRefill: 21,
			wallLock: 22, keptSpeed: 23, burst: 24, runMemory: 25, liftMemory: 26, stun: 27,
		},
		Rate: 28, AirTicks: 29, FallTicks: 30, JumpAge: 31, ModeAge: 32, SlideTicks: 33, Hold: 34,
		Held: 35, Mode: 36, Rise: 37, Tier: 38, AirJumps: 39, Dashes: 40, Heading: 41, Side: -42, DashX: 43, DashY: -44,
		FacingLeft: flag(1), Placed: flag(2), Grounded: flag(3), Coyote: flag(4), Queued: flag(5), Crushed: flag(6),
		Crouched: flag(7), Skidding: flag(8), Pushing: flag(9), Moving: flag(10), Floating: flag(11), Fast: flag(12),
		Memory: [4]int32{45, -46, 47, 48},
	}
}

// These bytes are a promise: saved games and replays hold them.
func TestVersion1IsFrozen(t *testing.T) {
	const numbers = "0100000000000000feffffffffffffff0300000000000000fcffffffffffffff05000000000000000600000000000000" +
		"f9ffffffffffffff080000000000000009000000000000000a00000000000000f5ffffffffffffff0c00000000000000" +
		"0d000000000000000e00000000000000f1ffffffffffffff10001100120013001400150016001700180019001a001b00" +
		"1c001d001e001f0020002100220023000000242526272829d62bd4"
	for bit, flags := range []string{"010001000100010001000100", "000101000001010000010100", "000000010101010000000001", "000000000000000101010101"} {
		s, golden := distinct(bit), numbers+flags+"2d000000d2ffffff2f00000030000000"
		data := s.AppendVersion1(nil)
		if got := hex.EncodeToString(data); got != golden || len(data) != Version1Size {
			t.Errorf("wrote\n%s, want\n%s", got, golden)
		}
		if got := ReadVersion1(data); got != s {
			t.Errorf("read %+v, want %+v", got, s)
		}
	}
}

func TestEveryFieldIsStored(t *testing.T) {
	s := distinct(0)
	s.Placed, s.Coyote, s.Crushed, s.Skidding, s.Moving, s.Fast = true, true, true, true, true, true
	s = ReadVersion1(s.AppendVersion1(nil))
	for field, value := range reflect.ValueOf(s).Fields() {
		if value.IsZero() {
			t.Errorf("%s is not stored: it needs a new version of the binary form", field.Name)
		}
	}
	for timer := range timerCount {
		if s.Timers[timer] == 0 {
			t.Errorf("timer %d is not stored: it needs a new version of the binary form", timer)
		}
	}
}

func TestStoredNumbersKeepTheirMeaning(t *testing.T) {
	for number, mode := range []Mode{Free, Gliding, WallSliding, Climbing, Hanging, PullingUp, Dashing, OnLadder, Swimming, Steered} {
		if int(mode) != number {
			t.Errorf("mode %d is now %d", number, mode)
		}
	}
	for bit, button := range []Input{Left, Right, Up, Down, JumpButton, RunButton, DashButton, Grab, 1 << AxisShift} {
		if button != 1<<bit {
			t.Errorf("button %d is now %b", bit, button)
		}
	}
	if [...]Rise{NoRise, Held, Thrown} != [...]Rise{0, 1, 2} {
		t.Error("the sorts of rise have new numbers")
	}
}

func TestEveryTimerAgesAlone(t *testing.T) {
	for timer := range timerCount {
		for _, ticks := range []uint16{1, 2, maxTimer} {
			var got, want Timers
			got[timer], want[timer] = ticks, ticks-1
			got.age()
			if got != want {
				t.Errorf("timer %d went from %d to %v", timer, ticks, got)
			}
		}
	}
}
