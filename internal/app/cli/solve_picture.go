package cli

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/app/cli/picture"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/solve"
)

func drawSolution(g *game.Game, r *solve.Result) *picture.Picture {
	pic, height := picture.New(g.Level()), g.Controller().Params().Body.Height
	middle := func(feet geom.Vec) geom.Vec { return feet.Sub(geom.V(0, height/2)) }
	pic.Caption(fmt.Sprintf("%s: %v", g.Level().Name, r))
	if r.Order != nil {
		drawOrder(pic, r.Order, g.Level().Cell.Y)
	} else if area, ok := r.Reachable(); ok {
		pic.Fill(picture.Faint(picture.Good(), 0.16), area...)
		pic.Caption("Green: the bound, which holds all that the body can ever touch.")
	}
	if r.Finishable == solve.Undecided {
		pic.Fill(picture.Faint(picture.Route(), 0.16), r.Explored()...)
		pic.Caption("Blue: where the search has been.")
		pic.Dot(picture.Caution(), 5, middle(r.Nearest))
		pic.Label(picture.Caution(), middle(r.Nearest), "nearest")
	}

	for _, trap := range r.Traps {
		c := sureness(trap.Proved)
		pic.Fill(picture.Faint(c, 0.3), trap.Area)
		pic.Outline(c, trap.Area)
		pic.Label(c, geom.V(trap.Area.Center().X, trap.Area.Min.Y), map[bool]string{true: "trap", false: "trap?"}[trap.Proved])
	}
	path := r.Path()
	for i := range path {
		path[i] = middle(path[i])
	}
	for len(path) > 0 {
		// No line is drawn across a teleporter's jump.
		end := 1
		for end < len(path) && path[end].Sub(path[end-1]).Len() < 4*g.Level().Cell.Y {
			end++
		}
		pic.Line(picture.Route(), 2, path[:end]...)
		path = path[end:]
	}
	for _, j := range tightJumps(r, g.Controller().Params().TickRate) {
		if r.Order != nil {
			break // the map has labels enough
		}
		pic.Dot(picture.Caution(), 4, middle(j.At))
		pic.Label(picture.Caution(), middle(j.At), words.Count(j.Window(), "tick"))
	}
	for i := 0; r.Bonuses != nil && i < len(r.Bonuses.Missed); i++ {
		pic.Outline(sureness(r.Bonuses.Missed[i].Proved), r.Bonuses.Missed[i].Box)
	}
	for b := r.Blocker; b != nil; b = b.Key {
		from, to := middle(b.From), middle(b.To)
		pic.Line(picture.Bad(), 2.5, from, to)
		pic.Dot(picture.Bad(), 4, from)
		pic.Dot(picture.Bad(), 4, to)
		pic.Label(picture.Bad(), geom.V((from.X+to.X)/2, min(from.Y, to.Y)), string(b.Is))
	}
	return pic
}

// drawOrder colours each room and each floor by what it needs, and numbers what the route takes.
func drawOrder(pic *picture.Picture, order *solve.Order, cell float64) {
	colorOf := func(part solve.Part) color.NRGBA {
		if len(part.Needs) == 0 {
			return picture.Good()
		}
		return pic.Named(strings.Join(part.Needs, " + "))
	}
	for _, room := range order.Rooms {
		c, text := colorOf(room), "needs "+strings.Join(room.Needs, " + ")
		if slices.Contains(order.Unreached, room.Name) {
			c, text = picture.Bad(), "cannot be reached"
		}
		pic.Fill(picture.Faint(c, 0.22), room.Area)
		if c != picture.Good() {
			pic.Label(c, room.Area.Feet(), text)
		}
	}
	for _, floor := range order.Floors {
		pic.Fill(colorOf(floor), geom.Rect{Min: floor.Area.Min, Max: floor.Area.Max.Add(geom.V(0, cell/4))})
	}
	for i, step := range order.Steps {
		pic.Label(pic.Named(step.Name), step.At.Sub(geom.V(0, 2*cell)), fmt.Sprintf("%d. %s", i+1, step.Name))
	}
	pic.Caption("Each floor, and each room, has the colour of what it is proved to need last. Green needs nothing; a floor with no colour is out of reach.")
}

func sureness(proved bool) color.NRGBA {
	if proved {
		return picture.Bad()
	}
	return picture.Caution()
}

// tightJumps returns the tightest jump, and a few more whose window is a tenth of a second or less.
func tightJumps(r *solve.Result, tickRate int) []solve.Jump {
	const most = 12
	jumps := r.Jumps()
	slices.SortStableFunc(jumps, func(a, b solve.Jump) int { return cmp.Compare(a.Window(), b.Window()) })
	count := min(len(jumps), 1)
	for count < min(len(jumps), most) && 10*jumps[count].Window() <= tickRate {
		count++
	}
	return jumps[:count]
}
