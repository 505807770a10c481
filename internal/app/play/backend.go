// Package play is all that the play page simulates, behind calls in JSON.
//
// The page runs three backends. The one on its main thread plays; a worker solves
// levels, and another moves the NPCs, so that no search holds up a frame.
package play

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/level"
)

var errNoLevel = errors.New("no level is loaded")

// Backend answers the page. The zero Backend is ready.
type Backend struct {
	session session
	scene   scene
}

// Call takes a method's name, a space and its arguments. It returns an object with a result or an error.
func (b *Backend) Call(request []byte) []byte {
	name, args, _ := bytes.Cut(request, []byte(" "))
	result, err := b.dispatch(string(name), args)
	var reply []byte
	if err == nil {
		reply, err = json.Marshal(map[string]any{"result": result})
	}
	if err != nil {
		reply, _ = json.Marshal(map[string]string{"error": err.Error()}) // a string always encodes
	}
	return reply
}

// dispatch lists the methods. web/play/protocol.ts has their types.
func (b *Backend) dispatch(name string, args []byte) (any, error) {
	s, n := &b.session, &b.scene
	switch name {
	case "describe":
		return with(args, describe)
	case "set":
		return with(args, setParam)
	case "measure":
		return with(args, measure)
	case "presetText":
		return with(args, presetText)
	case "readLevel":
		return with(args, readLevel)
	case "levelText":
		return with(args, levelText)
	case "edit":
		return with(args, edit)
	case "check":
		return with(args, stage.check)
	case "solve":
		return with(args, solveLevel)
	case "load":
		return with(args, s.load)
	case "openReplay":
		return with(args, s.openReplay)
	case "scene":
		return with(args, n.load)
	}
	switch playing, staged := s.game != nil, n.game != nil; {
	case playing && name == "frame":
		return with(args, s.frame)
	case playing && name == "seek":
		return with(args, s.seek)
	case playing && name == "saveReplay":
		return with(args, s.saveReplay)
	case staged && name == "target":
		return with(args, n.setTarget)
	case staged && name == "advance":
		return with(args, n.advance)
	case staged && name == "graph":
		return with(args, n.drawGraph)
	}
	return nil, fmt.Errorf("there is no method %q, or no level is loaded for it", name)
}

func with[A, R any](data []byte, method func(A) (R, error)) (any, error) {
	var args A
	if err := json.Unmarshal(data, &args); err != nil {
		return nil, err
	}
	return method(args)
}

// none is the arguments or the result of a method that has no use for them.
type none struct{}

// stage is a level and the feel to play it with.
type stage struct {
	Level  *level.Level      `json:"level"`
	Params presettext.Values `json:"params"`
}

func (s stage) game() (*game.Game, error) {
	if s.Level == nil {
		return nil, errNoLevel
	}
	p, err := s.Params.Params()
	if err != nil {
		return nil, err
	}
	return game.New(s.Level, p)
}

func (s stage) check() (none, error) {
	_, err := s.game()
	return none{}, err
}

// The page gets places as arrays, in single precision: that is short, and plenty for drawing.
type (
	point [2]float32
	box   [4]float32 // left, top, width, height
)

func pointOf(v geom.Vec) point { return point{float32(v.X), float32(v.Y)} }

func boxOf(r geom.Rect) box {
	return box{float32(r.Min.X), float32(r.Min.Y), float32(r.Size().X), float32(r.Size().Y)}
}

func each[T, U any](list []T, f func(T) U) []U {
	mapped := make([]U, len(list))
	for i, v := range list {
		mapped[i] = f(v)
	}
	return mapped
}
