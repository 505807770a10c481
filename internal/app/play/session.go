package play

import (
	"fmt"

	"github.com/loikka/loikka/camera"
	"github.com/loikka/loikka/game"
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
	dynamic []int // the things that can move or go away
}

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
	var ghost *game.Game
	if args.Ghost != nil {
		ghost, err = gameArgs{args.Level, args.Ghost}.game()
		if err != nil {
			return nil, err
		}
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

func (s *session) show(lv *level.Level) {
	s.camera, s.dynamic = camera.Camera{}, nil
	for i := range lv.Things {
		if t := &lv.Things[i]; t.Changes() || t.Until != "" || meaning.Of(t.Is).Form == meaning.Counted {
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
	Level *level.Level `json:"level"`
	Note  string       `json:"note"`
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
	return openedReplay{g.Level(), note}, nil
}
