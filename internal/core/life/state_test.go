package life_test

import (
	"hash/crc32"
	"testing"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/life"
)

// Every field has a value of its own, so that two that change places change the bytes.
func TestVersion2IsFrozen(t *testing.T) {
	s := life.State{Head: life.Head{Touched: 1, Pad: 2, Feel: 3, KeptFeel: 4, KeptLocks: [4]uint64{5, 6, 7, 8}, ActorCount: 2, ShotCount: 1, TimerCount: 3}}
	s.Overlay.Set(2048, true)
	s.Overlay.SetHole(9, true)
	s.Memory[31] = -10
	s.Actors[0] = life.Actor{Offset: fix.Vec{X: 11, Y: 12}, Bit: 13, Fall: 14, Way: -1, Clear: 15, Sees: true}
	s.Actors[1] = life.Actor{Way: 1, Sloped: true}
	s.Shots[0] = life.Shot{Middle: fix.Vec{X: 16, Y: 17}, Thing: 18, Way: 1}
	s.Timers[2] = life.Timer{Bit: 19, Ticks: 20}
	data := s.AppendVersion2(nil)
	if sum := crc32.ChecksumIEEE(data); sum != 0x6b1a288a {
		t.Errorf("the bytes have the sum %#x", sum)
	}
	if read, rest, err := life.ReadVersion2(data); read != s || len(rest) > 0 || err != nil {
		t.Errorf("it reads back otherwise: %v", err)
	}
	for n := range data {
		if _, _, err := life.ReadVersion2(data[:n]); err == nil {
			t.Errorf("its first %d bytes are taken for a state", n)
		}
	}
}
