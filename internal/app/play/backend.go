// Package play is all that the play page simulates, behind calls in JSON.
//
// The page runs several copies. The one on its main thread plays; a worker solves
// levels, one mends them, and another moves the NPCs, so that no search holds up a frame.
package play

import (
	"errors"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/app/rpc"
	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/level"
)

var errNoLevel = errors.New("no level is loaded")

// Methods returns what the page can call, on a simulation of its own.
func Methods() rpc.Methods {
	s, n := &session{}, &npcs{}
	return rpc.Methods{
		"describe":   rpc.Func(describe),
		"set":        rpc.Func(setParam),
		"essentials": rpc.Func(essentials),
		"ghost":      onceLoaded(&s.game, s.setGhost),
		"measure":    rpc.Func(measure),
		"presetText": rpc.Func(presetText),
		"readLevel":  rpc.Func(readLevel),
		"levelText":  rpc.Func(levelText),
		"edit":       rpc.Func(edit),
		"check":      rpc.Func(gameArgs.check),
		"solve":      rpc.Func(routes{}.solve),
		"mend":       rpc.Func(mendLevel),
		"tune":       rpc.Func(tuneLevels),
		"load":       rpc.Func(s.load),
		"openReplay": rpc.Func(s.openReplay),
		"frame":      onceLoaded(&s.game, s.frame),
		"seek":       onceLoaded(&s.game, s.seek),
		"saveReplay": onceLoaded(&s.game, s.saveReplay),
		"loadNPCs":   rpc.Func(n.load),
		"target":     onceLoaded(&n.game, n.setTarget),
		"advance":    onceLoaded(&n.game, n.advance),
		"graph":      onceLoaded(&n.game, n.drawGraph),
	}
}

// onceLoaded makes a method that is refused while there is no game.
func onceLoaded[A, R any](g **game.Game, method func(A) (R, error)) rpc.Method {
	return rpc.Func(func(args A) (result R, err error) {
		if *g == nil {
			return result, errNoLevel
		}
		return method(args)
	})
}

type none = rpc.None

// gameArgs is a level and the feel to play it with.
type gameArgs struct {
	Level  *level.Level      `json:"level,omitempty"`
	Params presettext.Values `json:"params"`
}

func (s gameArgs) game() (*game.Game, error) {
	if s.Level == nil {
		return nil, errNoLevel
	}
	p, err := s.Params.Params()
	if err != nil {
		return nil, err
	}
	return game.New(s.Level, p)
}

func (s gameArgs) check() (none, error) {
	_, err := s.game()
	return none{}, err
}

// The page gets places as arrays, in single precision: that is short, and plenty for drawing.
type (
	point [2]float32
	cell  [2]int     // column, row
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
