package game

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

// markSize is the bytes kept of each tick's checksum. The end has a whole one.
const markSize = 2

// Replay is a run that needs nothing beside it, except a game's own moves and
// rules, which it names. Make one with [Game.Record] or [ParseReplay].
type Replay struct {
	Level  *level.Level
	Params platformer.Params // in the level's units
	Start  State
	Inputs []platformer.Input

	own   []string // the names of the moves, then of the rules and the scripts
	unit  float64  // the tile that powers are given for; 0 in version 1
	marks []byte   // a checksum of each tick
	end   ending
	err   error // why it cannot stand alone
}

var errEdited = errors.New("the game's world was edited, by SetTile, Add, Remove or Drive, and a replay holds only the level")

// ending is how a run ended.
type ending struct {
	Outcome  string  `json:"outcome"`
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Checksum uint32  `json:"checksum"`
}

func endingOf(s *State) ending {
	return ending{s.Outcome.String(), s.Body.Position().X, s.Body.Position().Y, checksum(s)}
}

// checksum covers what a player can see, and not how a State is laid out, which may change.
func checksum(s *State) uint32 {
	var data []byte
	at, v := s.Body.Position(), s.Body.Velocity()
	for _, f := range [...]float64{at.X, at.Y, v.X, v.Y, float64(s.Outcome), float64(s.Bonuses())} {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(f+0)) // +0 turns -0 into 0
	}
	if now := s.life(); *now != (life.State{}) {
		data, _ = binary.Append(data, binary.LittleEndian, now.Overlay.Bits[:]) // it has a fixed size
	}
	return crc32.ChecksumIEEE(binary.LittleEndian.AppendUint64(data, s.Moment.Open))
}

// Record plays the inputs from a state, until they end or the game does, and returns the replay.
func (g *Game) Record(from State, inputs []platformer.Input) *Replay {
	r := &Replay{Level: g.level, Params: g.Controller().Params(), Start: from, own: g.own.names()}
	if g.things.Living || g.level.Edges != (level.Edges{}) || g.level.Rooms() != nil {
		r.unit = g.things.Unit
	}
	if g.edited() {
		r.err = errEdited
	}
	s := from
	for i := 0; i < len(inputs) && s.Outcome == Playing; i++ {
		g.Step(&s, inputs[i])
		r.Inputs, r.marks = append(r.Inputs, inputs[i]), binary.LittleEndian.AppendUint16(r.marks, uint16(checksum(&s)))
	}
	r.end = endingOf(&s)
	return r
}

// Game returns the game that was recorded. own must hold the moves and rules that it had.
func (r *Replay) Game(own Own) (*Game, error) {
	if r.err != nil {
		return nil, r.err
	}
	g, err := newGame(r.Level, r.Params, own, cmp.Or(r.unit, r.Params.Tile))
	if err != nil {
		return nil, err
	}
	if given := g.own.names(); !slices.Equal(given, r.own) {
		return nil, fmt.Errorf("the replay needs its game's own moves and rules, %q, but was given %q", r.own, given)
	}
	return g, nil
}

// Playback is what came of playing a replay.
type Playback struct {
	Same    bool  // it went as recorded, on every tick
	Differs int   // if not, the first tick that did not, from 1
	Ticks   int   // how many were played
	End     State // after the last
}

// Play runs the replay on a game, which is usually that of [Replay.Game].
// If each is not nil, it is called after every tick.
func (r *Replay) Play(g *Game, each func(platformer.Input, *State)) Playback {
	p := Playback{End: r.Start}
	for ; p.Ticks < len(r.Inputs) && p.End.Outcome == Playing; p.Ticks++ {
		g.Step(&p.End, r.Inputs[p.Ticks])
		if each != nil {
			each(r.Inputs[p.Ticks], &p.End)
		}
		mark := r.marks[min(p.Ticks*markSize, len(r.marks)):]
		if p.Differs == 0 && (len(mark) < markSize || binary.LittleEndian.Uint16(mark) != uint16(checksum(&p.End))) {
			p.Differs = p.Ticks + 1
		}
	}
	if p.Differs == 0 && (p.Ticks*markSize != len(r.marks) || endingOf(&p.End) != r.end) {
		p.Differs = max(p.Ticks, 1)
	}
	p.Same = p.Differs == 0
	return p
}
