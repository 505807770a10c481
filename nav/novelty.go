package nav

import (
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// This file is how a search tells that a run is where an earlier one was.

// spot tells apart the half cells that a run passes, and what it does there.
func (e *explorer) spot(f *fork) uint64 {
	d := f.Pos.Sub(e.lattice.origin).Add(fix.Vec{X: 64 * e.pitch.X, Y: 64 * e.pitch.Y}) // a run may leave the lattice
	spot := e.across.into(2*d.X)<<44 ^ e.down.into(2*(d.Y-1-collide.Seam))<<24 ^ uint64(f.Mode)<<4 ^
		bit(f.Grounded) ^ bit(f.Pushing)<<1 ^ bit(f.Vel.Y < 0)<<2 ^ bit(f.touched != 0)<<3
	if e.timed {
		spot ^= uint64(int(f.ticks)*8/e.second) << 8
	}
	return spot
}

// motion tells apart the ways in which runs pass one spot.
func (e *explorer) motion(f *fork) uint64 {
	across := fix.Num(e.perTop.into(3*f.Vel.X.Abs()+e.top/2)) * f.Vel.X.Sign()
	down := fix.Num(e.perLaunch.into(3*f.Vel.Y.Abs())) * f.Vel.Y.Sign()
	way := uint64(across.Clamp(7)+7) | uint64(down.Clamp(3)+3)<<4 | bit(f.flown)<<7 | e.reserves(f)<<8 | uint64(f.in)<<24
	return way * 0xD6E8FEB86659FD93
}

// reserves returns what a body has spent, in 16 bits.
func (e *explorer) reserves(f *fork) uint64 {
	spent := uint64(f.AirJumps&7) | uint64(f.Dashes&7)<<3 | bit(f.touched != 0)<<6
	if f.Fatigue != 0 && e.tu.Climb.Stamina != 0 {
		spent |= uint64(min(2*f.Fatigue/e.tu.Climb.Stamina, 2)) << 7
	}
	return spent
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// novel reports whether a key is new to this search. A key may be forgotten, which only costs time.
func (e *explorer) novel(key uint64) bool {
	key = scramble(key)
	slot, mark := &e.seen[key>>40&uint64(len(e.seen)-1)], uint32(key>>8)|1
	known := *slot == mark
	*slot = mark
	return !known
}

func scramble(key uint64) uint64 {
	key = (key ^ key>>29) * 0x9E3779B97F4A7C15
	return (key ^ key>>32) * 0xBF58476D1CE4E5B9
}
