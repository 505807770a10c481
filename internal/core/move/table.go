package move

import (
	"cmp"
	"iter"
	"math/bits"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// Move is a row of Table: what the step and the planners know of a move.
type Move struct {
	Name string // as solve --needs and the docs call it
	Link string // the name of the nav.Kind of a link that uses it

	// Setting the parameter Key to Off, or to the value of the parameter OffAs, takes it away.
	Key, OffAs string
	Off        any

	On      func(*Tuning) bool
	Needs   collide.Kinds              // it is of no use in a level with none of these
	Presses []Input                    // the buttons to try for it, with each direction
	Ready   func(*Tuning, *State) bool // false if they are of no use now; nil for always
	Limits  func(*Tuning) Limits
	Event   Event // tells that it was used, if no mode does

	// A move that launches can take the body higher or further than a jump and a fall do.
	// The bound needs a flight for it, and otherwise takes the body to fly.
	Launches bool
	// One that takes over replaces running and jumping. An unasked one needs no button to start.
	TakesOver, Unasked bool
}

// Limits is the most that some moves can do.
type Limits struct {
	Side     fix.Num // the sideways speed that they can leave the body with
	Up, Down fix.Num // the speeds at which they take it up, a launch aside, and down
	Look     fix.Num // how far beyond the body they look, or shift it
	Rise     fix.Num // roughly what they add to the height of a jump
	Choices  int     // how much they widen a search
}

type modeInfo struct {
	pose     string // package platformer's
	move     Set
	airOnly  bool // on the ground, the pose is the ground's
	foothold bool // the body can stay, and set out from there
	anchored bool // no wind moves it
}

// Foothold reports whether a body in that mode can stay, and set out from there.
func (m Mode) Foothold() bool { return modes[m].foothold }

// Pose returns the pose of the move that has charge, or "".
func (s *State) Pose() string {
	if mode := &modes[s.Mode]; !s.Grounded || !mode.airOnly {
		return mode.pose
	}
	return ""
}

// Has reports whether any of the given moves is in the set.
func (set Set) Has(moves Set) bool { return set&moves != 0 }

// All visits the moves of the set, in the order of Table.
func (set Set) All() iter.Seq2[Set, *Move] {
	return func(yield func(Set, *Move) bool) {
		for left := set & (1<<len(Table) - 1); left != 0; left &= left - 1 {
			if !yield(left&-left, &Table[bits.TrailingZeros32(uint32(left))]) {
				return
			}
		}
	}
}

// Where returns the moves of the set that pass a test.
func (set Set) Where(test func(*Move) bool) (passed Set) {
	for id, m := range set.All() {
		if test(m) {
			passed |= id
		}
	}
	return passed
}

// InUse returns the moves that a tick with those events, which left that state, has used.
func InUse(s *State, events Event) Set {
	if events == 0 {
		return modes[s.Mode].move
	}
	return modes[s.Mode].move | AllMoves.Where(func(m *Move) bool { return m.Event&events != 0 })
}

// index is what Table says of one tuning, in the form that a tick asks for.
type index struct {
	on        Set
	plainMove bool          // no quirk and no drift comes between the velocity and the move
	plainRun  bool          // it has one top speed, and the air differs from the ground only in its Control
	Media     collide.Kinds // ladders and water, if it uses them
	// A move may take over in a level with any of the kinds takeovers, and with no button in one with any of unasked.
	takeovers, unasked collide.Kinds
	buttons            Input // that start the others
}

// Index looks tu up in Table. Call it once, when all else is set.
func (tu *Tuning) Index() {
	r := &tu.Run
	tu.plainMove = tu.Quirks.SpeedStep|tu.Quirks.GroundTolerance == 0 && !tu.Quirks.LateGravity && tu.Drift == fix.Vec{}
	tu.plainRun = !tu.Momentum.Enabled && r.Walk == 0 && r.AirDelay == 0 && !r.AirOff && !r.Coast && !r.LedgeStop
	tu.on = AllMoves.Where(func(m *Move) bool { return m.On(tu) })
	for _, m := range tu.on.Where(func(m *Move) bool { return m.TakesOver }).All() {
		needs := cmp.Or(m.Needs, collide.AllKinds)
		tu.takeovers, tu.Media = tu.takeovers|needs, tu.Media|m.Needs
		if m.Unasked {
			tu.unasked |= needs
			continue
		}
		for _, in := range m.Presses {
			tu.buttons |= in &^ JumpButton // which only acts once the move is under way
		}
	}
}

// Moves returns the moves that tu has and that a level with those kinds gives a use for.
func (tu *Tuning) Moves(level collide.Kinds) Set {
	return tu.on.Where(func(m *Move) bool { return m.Needs == 0 || m.Needs&level != 0 })
}

// Limits returns the most that the given moves can do with tu's values, whether or not tu has them on.
func (tu *Tuning) Limits(moves Set) (most Limits) {
	for _, m := range moves.All() {
		l := m.Limits(tu)
		most = Limits{
			max(most.Side, l.Side), max(most.Up, l.Up), max(most.Down, l.Down), max(most.Look, l.Look),
			most.Rise + l.Rise, most.Choices + l.Choices,
		}
	}
	return most
}

// Ready returns those of the given moves whose buttons are worth trying in that state.
func (tu *Tuning) Ready(s *State, moves Set) Set {
	return moves.Where(func(m *Move) bool { return m.Ready == nil || m.Ready(tu, s) })
}
