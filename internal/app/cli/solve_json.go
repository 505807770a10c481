package cli

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/solve"
)

// solveObject is a result as JSON. A list that was asked for is there even if it is empty.
type solveObject struct {
	Level      string        `json:"level"`
	Verdict    solve.Verdict `json:"verdict"`
	Finishable solve.Verdict `json:"finishable"`
	Ticks      int           `json:"ticks"`
	Summary    string        `json:"summary"`
	Work       int           `json:"work"`
	Project    string        `json:"project,omitempty"`
	Guesses    []string      `json:"guesses,omitempty"`

	Cause   solve.Cause    `json:"cause,omitempty"`
	Nearest *placeObject   `json:"nearest,omitempty"`
	Blocker *blockerObject `json:"blocker,omitempty"`

	Rooms          []string     `json:"rooms,omitzero"`
	Order          []string     `json:"order,omitzero"`
	Steps          []stepObject `json:"steps,omitzero"`
	UnreachedRooms []string     `json:"unreached_rooms,omitzero"`

	Tightest     *jumpObject    `json:"tightest_jump,omitempty"`
	Keys         *keysObject    `json:"keys,omitempty"`
	Bonuses      *bonusesObject `json:"bonuses,omitempty"`
	Needs        []needObject   `json:"needs,omitzero"`
	Traps        []provedPlace  `json:"traps,omitzero"`
	NoOtherTraps *bool          `json:"no_other_traps,omitempty"`

	*triesObject
}

type placeObject struct {
	cellObject
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

type provedPlace struct {
	placeObject
	Proved bool `json:"proved"`
}

type blockerObject struct {
	Is solve.Obstacle `json:"is"`
	placeObject
	Width float64        `json:"width,omitempty"`
	Rise  float64        `json:"rise,omitempty"`
	Name  string         `json:"name,omitempty"`
	Key   *blockerObject `json:"key,omitempty"`
}

type stepObject struct {
	Name string        `json:"name"`
	Is   level.Meaning `json:"is"`
	placeObject
	Tick      int           `json:"tick"`
	Without   solve.Verdict `json:"without"`
	Unreached bool          `json:"unreached"`
	After     []string      `json:"after"`
	Opens     []string      `json:"opens"`
	Works     int           `json:"works"`
}

type jumpObject struct {
	placeObject
	Tick   int `json:"tick"`
	Window int `json:"window"`
	Early  int `json:"early"`
	Late   int `json:"late"`
}

type keysObject struct {
	Names  []string `json:"names"`
	Proved bool     `json:"proved"`
}

type bonusesObject struct {
	Total  int           `json:"total"`
	Missed []provedPlace `json:"missed"`
}

type needObject struct {
	Move    string        `json:"move"`
	Without solve.Verdict `json:"without"`
}

func placeOf(lv *level.Level, r *solve.Result, at geom.Vec) placeObject {
	col, row := r.Cell(at)
	return placeObject{cellObjectOf(lv, col, row), words.Round(at.X, 3), words.Round(at.Y, 3)}
}

// listed returns a list that JSON has even if it is empty.
func listed(names []string) []string { return append([]string{}, names...) }

func blockerOf(lv *level.Level, r *solve.Result, b *solve.Blocker) *blockerObject {
	if b == nil {
		return nil
	}
	return &blockerObject{b.Is, placeOf(lv, r, b.To), b.Width, b.Rise, b.Name, blockerOf(lv, r, b.Key)}
}

func (c *solveCmd) object(lv *level.Level, r *solve.Result) solveObject {
	o := solveObject{
		Level: lv.Name, Verdict: r.Verdict, Finishable: r.Finishable, Ticks: len(r.Inputs), Summary: r.String(), Work: r.Work,
		Guesses: lv.Guesses, Cause: r.Cause, Blocker: blockerOf(lv, r, r.Blocker),
	}
	if r.Finishable != solve.Solved {
		o.Nearest = new(placeOf(lv, r, r.Nearest))
	}
	if j, ok := r.Tightest(); ok {
		o.Tightest = &jumpObject{placeOf(lv, r, j.At), j.Tick, j.Window(), j.Early, j.Late}
	}
	if r.Keys != nil {
		o.Keys = &keysObject{append([]string{}, r.Keys.Names...), r.Keys.Proved}
	}
	if r.Bonuses != nil {
		o.Bonuses = &bonusesObject{r.Bonuses.Total, []provedPlace{}}
		for _, m := range r.Bonuses.Missed {
			o.Bonuses.Missed = append(o.Bonuses.Missed, provedPlace{placeOf(lv, r, m.Box.Center()), m.Proved})
		}
	}
	if c.Needs && r.Finishable == solve.Solved {
		o.Needs = []needObject{}
		for _, need := range r.Needs {
			o.Needs = append(o.Needs, needObject(need))
		}
	}
	if lv.Rooms() != nil {
		o.Rooms = listed(r.Rooms())
	}
	if order := r.Order; order != nil {
		o.Order, o.Steps = []string{}, []stepObject{}
		for _, step := range order.Steps {
			o.Order = append(o.Order, step.Name)
		}
		for _, s := range slices.Concat(order.Steps, order.Others) {
			o.Steps = append(o.Steps, stepObject{s.Name, s.Is, placeOf(lv, r, s.At), s.Tick, s.Without, s.Unreached, listed(s.After), listed(s.Opens), s.Works})
		}
		if lv.Rooms() != nil {
			o.UnreachedRooms = listed(order.Unreached)
		}
	}
	if c.Traps {
		o.Traps, o.NoOtherTraps = []provedPlace{}, &r.NoOtherTraps
		for _, trap := range r.Traps {
			o.Traps = append(o.Traps, provedPlace{placeOf(lv, r, trap.At), trap.Proved})
		}
	}
	return o
}
