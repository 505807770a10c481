package flat

import (
	"errors"
	"slices"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

// Game is a level and a feel, with the level's rules: goals, hazards, keys, enemies and the rest.
type Game struct{ game *game.Game }

// State is all that changes during a game.
type State struct {
	game   *Game
	state  game.State
	events Event
	report game.Report
}

// Outcome says whether a game goes on, or how it ended.
type Outcome int32

// The outcomes.
const (
	OutcomePlaying Outcome = iota
	OutcomeFinished
	OutcomeHurt
	OutcomeFell
	OutcomeCrushed
)

// GameNew makes a game. The preset is fitted to the level's tiles, and gives the tick rate.
func GameNew(lv *Level, preset *Preset) (*Game, error) {
	if err := lv.complete(); err != nil {
		return nil, err
	}
	g, err := game.New(lv.level, *preset.params)
	lv.used = lv.used || err == nil
	return &Game{g}, err
}

// GameTickRate returns how many steps a game needs in a second.
func GameTickRate(g *Game) int32 { return int32(move.TuningOf(g.game.Controller()).Rate) }

// GameLevel returns a new handle of a game's level.
func GameLevel(g *Game) *Level { return &Level{level: g.game.Level(), used: true} }

// GameWarnings lists what is likely a slip in the level, one to a line.
func GameWarnings(g *Game) string {
	return strings.Join(slices.Concat(g.game.Level().Warnings, g.game.Warnings()), "\n")
}

// GameWorld returns the level's geometry as it is at the start, with a clock of its own, for NPCs and rays.
func GameWorld(g *Game) *World {
	return &World{world: g.game.World(), rate: int(GameTickRate(g)), level: g.game.Level(), game: g}
}

// GameStart returns the state before the first tick.
func GameStart(g *Game) *State { return &State{game: g, state: g.game.Start()} }

// GameStep advances a state by one tick. One whose game is over stays as it is.
// To change the feel, step with another game of the same level.
func GameStep(g *Game, state *State, input Input) (view View, err error) {
	if g.game.Level() != state.game.game.Level() {
		return view, errors.New("the state is of another level than the game")
	}
	e := g.game.StepReporting(&state.state, input.unpack(), &state.report)
	state.game, state.events = g, eventsOf(&e)
	view = state.view()
	view.Impact = e.Impact
	return view, nil
}

func eventsOf(e *game.Events) (set Event) {
	for event := Jumped; event <= Splashed; event <<= 1 {
		set |= event * Event(bit(e.Has(platformer.Event(event))))
	}
	for i, happened := range [...]bool{
		e.TookKey, e.HitSwitch, e.TookBonus, e.SetCheckpoint, e.TookPower, e.Refilled, e.Unlocked, e.Teleported, e.Broke, e.Stomped, e.Fired,
		e.ChangedRoom,
	} {
		set |= TookKey << i * Event(bit(happened))
	}
	return set
}

// StateRespawn goes on after a death, from the last checkpoint or the start.
func StateRespawn(state *State) {
	state.game.game.Respawn(&state.state)
	state.forget()
}

// StateTick returns how many ticks have been played.
func StateTick(state *State) int32 { return int32(state.state.Moment.Tick) & (1<<31 - 1) }

// StateBonuses counts the bonuses taken.
func StateBonuses(state *State) int32 { return int32(state.state.Bonuses()) }

// StateHas reports whether a key or a power of that name is held, or a switch of that name is on.
func StateHas(state *State, name string) bool { return state.game.game.Has(&state.state, name) }

// StateCell returns what is left of the tiles of a cell, as in "door", or nothing.
func StateCell(state *State, col, row int32) string {
	g := state.game.game
	return meaningsOf(slices.DeleteFunc(slices.Clone(g.Level().At(int(col), int(row))), func(p level.Part) bool {
		return !g.HasTile(&state.state, int(col), int(row), p)
	}))
}

// StateMeanings returns what each of the level's things is, such as "key", one to a line.
func StateMeanings(state *State) string {
	return strings.Join(each(state.game.game.Level().Things, func(t level.Thing) string { return string(t.Is) }), "\n")
}

// StateThings returns where each of the level's things is, in their order.
func StateThings(state *State) []Thing {
	g := state.game.game
	things := make([]Thing, len(g.Level().Things))
	for i := range things {
		offset, present := g.Where(&state.state, i)
		things[i] = thingAt(g.Level().Things[i].Bounds().Add(offset), present, g.Shaking(&state.state, i))
	}
	return things
}

// StateShots returns where each enemy's shot is.
func StateShots(state *State) []Box {
	return each(state.game.game.AppendShots(nil, &state.state), boxOf)
}

// Happening is what can befall a thing.
type Happening int32

// The happenings.
const (
	HappeningTaken Happening = iota
	HappeningSwitched
	HappeningOpened
	HappeningBroken
	HappeningCrumbled
	HappeningRevealed
	HappeningReturned
	HappeningEntered
	HappeningStomped
	HappeningFired
	HappeningWounded
)

var happenings = []game.Happening{
	game.Taken, game.Switched, game.Opened, game.Broken, game.Crumbled, game.Revealed, game.Returned, game.Entered, game.Stomped, game.Fired, game.Wounded,
}

// Change is something that befell a thing.
type Change struct {
	X, Y, Width, Height float64
	What                Happening
	Thing               int32 // its number, or -1 for tiles
}

// StateChanges lists what befell the level's things on the last step.
func StateChanges(state *State) []Change {
	return each(state.report.Changes, func(c game.Change) Change {
		b := boxOf(c.Area)
		return Change{b.X, b.Y, b.Width, b.Height, Happening(slices.Index(happenings, c.What)), int32(c.Thing)}
	})
}

func (s *State) inner() *platformer.State { return &s.state.Body }

func (s *State) view() (v View) {
	v.set(move.Of(&s.state.Body), s.events, 0)
	v.Outcome = Outcome(s.state.Outcome)
	return v
}

func (s *State) contacts() (found []Contact, tags []string) {
	for _, c := range s.report.Contacts {
		side := slices.Index([]level.Side{level.Left, level.Right, level.Top, level.Bottom}, c.Side)
		found, tags = append(found, Contact{Side(side), int32(c.Thing), int32(c.Col), int32(c.Row)}), append(tags, c.Tag)
	}
	return found, tags
}

func (s *State) become(other *State) {
	s.game, s.state, s.events = other.game, other.state, other.events
	s.report.Contacts = append(s.report.Contacts[:0], other.report.Contacts...)
	s.report.Changes = append(s.report.Changes[:0], other.report.Changes...)
}

func (s *State) forget() {
	s.events, s.report.Contacts, s.report.Changes = 0, s.report.Contacts[:0], s.report.Changes[:0]
}

func (s *State) load(data []byte) error {
	loaded, err := s.game.game.Load(data)
	if err == nil {
		s.state = loaded
		s.forget()
	}
	return err
}
