package game

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc64"
	"slices"
)

// ErrOtherLevel is the cause of the error for a state that was saved in another level, or in this one before it was changed.
var ErrOtherLevel = errors.New("the state was saved in another level, or this one has changed since")

// saveMark starts a state that names its level. No version of a bare state starts so.
const saveMark = "loikka\x01"

// Save returns a state's binary form, with a fingerprint of the level.
func (g *Game) Save(s State) ([]byte, error) {
	data, err := s.MarshalBinary()
	return append(binary.LittleEndian.AppendUint64([]byte(saveMark), g.fingerprint()), data...), err
}

// Load reads what [Game.Save] wrote. If that was in another level, it returns the state and
// [ErrOtherLevel]: the body may be in a wall, and the wrong things may count as taken.
// It also reads what [State.MarshalBinary] wrote, which names no level.
func (g *Game) Load(data []byte) (s State, err error) {
	rest, marked := bytes.CutPrefix(data, []byte(saveMark))
	if !marked || len(rest) < 8 {
		err = s.UnmarshalBinary(data)
		return s, err
	}
	if err := s.UnmarshalBinary(rest[8:]); err != nil {
		return s, err
	}
	if binary.LittleEndian.Uint64(rest) != g.fingerprint() {
		return s, ErrOtherLevel
	}
	return s, nil
}

// fingerprint covers the level's grid and things, and not its name or its start.
func (g *Game) fingerprint() uint64 {
	lv, hash := g.level, crc64.New(crc64.MakeTable(crc64.ECMA))
	cols, rows := lv.Size()
	out := json.NewEncoder(hash)
	_ = out.Encode([]any{cols, rows, lv.Cell, lv.Origin, append(lv.Things[:0:0], lv.Things...)}) // all that makes a game is JSON
	if lv.Rooms() != nil {
		for at, parts := range lv.Tiles() {
			_ = out.Encode([]any{at, parts})
		}
		return hash.Sum64()
	}
	for i := range cols * rows {
		if parts := lv.At(i%cols, i/cols); i == 0 || !slices.Equal(parts, lv.At((i-1)%cols, (i-1)/cols)) {
			_ = out.Encode([]any{i, parts})
		}
	}
	return hash.Sum64()
}
