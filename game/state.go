package game

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// MaxBonuses is how many bonuses a [State] can tell apart. A level's further ones are left out, with a warning.
const MaxBonuses = 1024

// Outcome says whether a game goes on, or how it ended.
type Outcome uint8

// The outcomes.
const (
	Playing  Outcome = iota
	Finished         // touched a goal
	Hurt             // touched a hazard or an enemy
	Fell             // out of the bottom of the level
	Crushed
)

// Dead reports whether the game ended badly.
func (o Outcome) Dead() bool { return o != Playing && o != Finished }

var outcomeNames = []string{Playing: "playing", Finished: "finished", Hurt: "hurt", Fell: "fell", Crushed: "crushed"}

// String returns the name of the outcome in lower case.
func (o Outcome) String() string {
	if int(o) >= len(outcomeNames) {
		return fmt.Sprintf("outcome %d", o)
	}
	return outcomeNames[o]
}

// State is all that changes during a game. It has no pointers: copy it for a
// snapshot, and compare it with ==. Get one from [Game.Start].
type State struct {
	Body    platformer.State
	Moment  world.Moment // the tick, and the keys and switches
	Outcome Outcome
	Memory  [4]int32 // for a game's own rules; it starts at 0

	private
}

type private = life.Private

func (s *State) marks() *life.Marks {
	marks, _ := life.Inside(&s.private)
	return marks
}

func (s *State) life() *life.State {
	_, now := life.Inside(&s.private)
	return now
}

func (s *State) hasBonus(n int) bool { return s.marks().Bonuses[n/64]>>(n%64)&1 != 0 }

// ScriptMemory returns what the game's scripts have kept in [Turn.Memory], for drawing it.
func (s *State) ScriptMemory() [32]int32 { return s.life().Memory }

// Bonuses counts the bonuses taken. [Game.Where] tells which.
func (s *State) Bonuses() (n int) {
	for _, word := range s.marks().Bonuses {
		n += bits.OnesCount64(word)
	}
	return n
}

// stateV1 is the start of a state's binary form, which never changes. The body follows.
// In version 2, which only a level with things that change needs, those come between.
type stateV1 struct {
	Version, Outcome uint8
	Tick             int64
	Open, Kept       uint64
	Switches         [16]int32
	Memory           [4]int32
	Checkpoint       int32
	Bonuses          [16]uint64
}

// MarshalBinary returns the state in a form that is the same on every platform,
// and that later versions read.
func (s State) MarshalBinary() ([]byte, error) {
	marks := s.marks()
	head, err := binary.Append(nil, binary.LittleEndian, stateV1{
		Version: 1, Outcome: uint8(s.Outcome), Tick: int64(s.Moment.Tick), Open: s.Moment.Open, Kept: marks.Kept,
		Switches: s.Moment.Switches, Memory: s.Memory, Checkpoint: marks.Checkpoint, Bonuses: marks.Bonuses,
	})
	if *s.life() != (life.State{}) {
		head[0] = 2
		head = s.life().AppendVersion2(head)
	}
	body, bodyErr := s.Body.MarshalBinary()
	return append(head, body...), errors.Join(err, bodyErr)
}

// UnmarshalBinary reads what [State.MarshalBinary] wrote.
func (s *State) UnmarshalBinary(data []byte) error {
	var r stateV1
	size, err := binary.Decode(data, binary.LittleEndian, &r)
	switch {
	case len(data) > 0 && data[0] != 1 && data[0] != 2:
		return fmt.Errorf("a saved game has version %d; this Loikka reads up to 2", data[0])
	case err != nil:
		return errors.New("a saved game is cut short")
	case int(r.Outcome) >= len(outcomeNames) || r.Tick < 0 || r.Tick > math.MaxInt32:
		return errors.New("a saved game is damaged: it holds a value out of range")
	}
	read := State{
		Moment:  world.Moment{Tick: int(r.Tick), Open: r.Open, Switches: r.Switches},
		Outcome: Outcome(r.Outcome), Memory: r.Memory,
	}
	*read.marks(), data = life.Marks{Checkpoint: r.Checkpoint, Kept: r.Kept, Bonuses: r.Bonuses}, data[size:]
	if r.Version == 2 {
		if *read.life(), data, err = life.ReadVersion2(data); err != nil {
			return err
		}
	}
	if err := read.Body.UnmarshalBinary(data); err != nil {
		return err
	}
	*s = read
	return nil
}

// MarshalText returns the binary form as text, so that JSON and the like keep a state whole.
func (s State) MarshalText() ([]byte, error) { return words.Binary(s) }

// UnmarshalText reads what [State.MarshalText] wrote.
func (s *State) UnmarshalText(text []byte) error { return words.FromBinary(s, text) }
