package play

import (
	"fmt"

	"github.com/loikka/loikka/camera"
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/life"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

// session is the level that is being played.
type session struct {
	timeline
	camera  camera.Camera
	dynamic []int  // the things that can move or go away
	doors   []tile // the tiles that can go away
}

// tile is a column, a row, and which of that cell's tiles.
type tile [3]int

// buttons is an input as the page gives it: a bit for each button, and above them the axis.
type buttons move.Input

func (b buttons) input() platformer.Input { return platformer.Input(move.Input(b).Unpack()) }

func buttonsOf(in platformer.Input) buttons { return buttons((*move.Buttons)(&in).Pack()) }

type loadArgs struct {
	gameArgs                   // without a level, the same one goes on from where it is
	Ghost    presettext.Values `json:"ghost,omitempty"`
	Route    []buttons         `json:"route,omitempty"`
}

// load starts a new recording, and returns the game's warnings.
func (s *session) load(args loadArgs) (warnings []string, err error) {
	goesOn := args.Level == nil
	if goesOn && s.game != nil {
		args.Level = s.game.Level()
	}
	g, err := args.game()
	if err != nil {
		return nil, err
	}
	ghost, err := ghostOf(g, args.Ghost)
	if err != nil {
		return nil, err
	}
	from := snapshot{hero: g.Start()}
	if goesOn && s.now.hero.Outcome == game.Playing && s.rate == g.Controller().Params().TickRate {
		from.hero = s.now.hero
	} else {
		s.show(g.Level())
	}
	from.placeGhost(g, ghost)
	s.timeline = newTimeline(g, ghost, from, each(args.Route, buttons.input))
	return g.Warnings(), nil
}

func ghostOf(g *game.Game, feel presettext.Values) (*game.Game, error) {
	if feel == nil {
		return nil, nil
	}
	return gameArgs{g.Level(), feel}.game()
}

type ghostArgs struct {
	Params presettext.Values `json:"params,omitempty"`
}

// setGhost gives the recording another ghost, or none, from its start.
func (s *session) setGhost(args ghostArgs) (none, error) {
	ghost, err := ghostOf(s.game, args.Params)
	if err != nil {
		return none{}, err
	}
	old, from := s.timeline, s.snapshots[0]
	from.placeGhost(s.game, ghost)
	s.timeline = newTimeline(s.game, ghost, from, s.inputs)
	s.stopsAtEnd = old.stopsAtEnd
	return s.seek(old.tick)
}

func (s *session) show(lv *level.Level) {
	s.camera, s.dynamic, s.doors = camera.Camera{}, nil, nil
	for at, parts := range lv.Tiles() {
		for n, part := range parts {
			if part.Until != "" {
				s.doors = append(s.doors, tile{at.X, at.Y, n})
			}
		}
	}
	for i := range lv.Things {
		if t := &lv.Things[i]; t.Changes() || t.Until+t.While != "" || meaning.Of(t.Is).Form == meaning.Counted {
			s.dynamic = append(s.dynamic, i)
		}
	}
}

func (s *session) seek(tick int) (none, error) {
	s.windTo(tick)
	return none{}, nil
}

func (s *session) saveReplay(none) (string, error) {
	data, err := s.replay().Marshal()
	return string(data), err
}

type file struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

type openedReplay struct {
	Level  *level.Level      `json:"level"`
	Params presettext.Values `json:"params"`
	Note   string            `json:"note"`
}

// openReplay puts a replay on the timeline, with its own level and parameters.
func (s *session) openReplay(f file) (openedReplay, error) {
	replay, err := game.ParseReplay(f.Name, f.Data)
	if err != nil {
		return openedReplay{}, err
	}
	g, err := replay.Game(game.Own{})
	if err != nil {
		return openedReplay{}, fmt.Errorf("%s: %w", f.Name, err)
	}
	note := f.Name + " plays with its own parameters, and ends as recorded."
	if played := replay.Play(g, nil); !played.Same {
		note = fmt.Sprintf("%s no longer goes as recorded, from tick %d on.", f.Name, played.Differs)
	}
	s.show(g.Level())
	s.timeline = newTimeline(g, nil, snapshot{hero: replay.Start}, replay.Inputs)
	s.stopsAtEnd = true
	return openedReplay{g.Level(), presettext.ValuesOf(replay.Params.Scaled(life.Of(g).Unit)), note}, nil
}
