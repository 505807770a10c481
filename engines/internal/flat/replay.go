package flat

import "github.com/loikka/loikka/game"

// Replay is a run that needs nothing beside it: a level, a feel, a start and the buttons of each tick.
type Replay struct {
	replay *game.Replay
	game   *Game
}

// ReplayRecord plays inputs from a state, which stays as it is, until they end or the game does.
func ReplayRecord(from *State, inputs []Input) *Replay {
	return &Replay{from.game.game.Record(from.state, each(inputs, Input.unpack)), from.game}
}

// ReplayParse reads a replay's file. name is for messages.
func ReplayParse(name string, data []byte) (*Replay, error) {
	r, err := game.ParseReplay(name, data)
	if err != nil {
		return nil, err
	}
	g, err := r.Game(game.Own{})
	return &Replay{r, &Game{g}}, err
}

// ReplayGame returns a new handle of the game that was recorded.
func ReplayGame(replay *Replay) *Game { return replay.game }

// ReplayStart returns the state that a replay starts from.
func ReplayStart(replay *Replay) *State { return &State{game: replay.game, state: replay.replay.Start} }

// ReplayInputs returns the buttons of each tick.
func ReplayInputs(replay *Replay) []Input { return each(replay.replay.Inputs, inputOf) }

// ReplayCheck plays a replay, and returns the first tick that does not go as recorded, from 1, or 0 if all do.
func ReplayCheck(replay *Replay) int32 {
	return int32(replay.replay.Play(replay.game.game, nil).Differs)
}
