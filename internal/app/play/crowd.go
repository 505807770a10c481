package play

import (
	"cmp"
	"math"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
)

// This file is the crowd, which shares one field.

// conduct is what the crowd does.
type conduct struct {
	Role     string  `json:"role"`     // chase, flee, distance, accompany or patrol
	Distance float64 `json:"distance"` // in cells
	Shuns    string  `json:"shuns"`    // jumps, ladders, seeker or nothing
}

const (
	mostStops   = 3   // of a patrol
	patrolPause = 0.5 // seconds
	shunTicks   = 120 // what a thing that is shunned costs
	shunCells   = 2   // each way from the seeker
)

// floorsOf returns the places from which a character can be reached.
func (n *npcs) floorsOf(hero *platformer.State) []nav.Node {
	survey := n.graph.NewField()
	survey.Chase(n.at, hero)
	survey.Work(math.MaxInt32)
	return slices.DeleteFunc(slices.Collect(n.graph.Nodes()), func(node nav.Node) bool {
		_, reaches := survey.AppendRoute(nil, node.Feet)
		return node.Carried || node.Footing != nav.Ground || !reaches
	})
}

// resizeCrowd makes the crowd that large, spread over the floors from which the player can be reached.
func (n *npcs) resizeCrowd(size int, hero *platformer.State) error {
	n.crowd = n.crowd[:min(max(size, 0), len(n.crowd))]
	if size <= 0 {
		return nil
	}
	if err := n.needGraph(); err != nil || len(n.crowd) == size {
		return err
	}
	floors := n.floorsOf(hero)
	if len(floors) == 0 {
		return nil
	}
	for i := len(n.crowd); i < size; i++ {
		const stride = 40503 // of 65536: the golden share, which spreads any number evenly
		n.crowd = append(n.crowd, npc{body: n.game.Controller().Spawn(floors[(i+1)*stride%65536*len(floors)/65536].Feet)})
	}
	leftward := func(a, b nav.Node) int { return cmp.Compare(a.Feet.X, b.Feet.X) }
	n.ends = []geom.Vec{slices.MinFunc(floors, leftward).Feet, slices.MaxFunc(floors, leftward).Feet}
	return nil
}

// stops returns the places of a patrol: the last targets, or else the two ends of the floors.
func (n *npcs) stops() []geom.Vec {
	if len(n.visited) > 1 {
		return n.visited
	}
	return n.ends
}

// shunned returns the ground around the seeker, in whole cells.
func (n *npcs) shunned() geom.Rect {
	lv := n.game.Level()
	col, row := lv.CellAt(n.seeker.body.Bounds().Center())
	return geom.Rect{Min: lv.CellBox(col-shunCells, row-shunCells).Min, Max: lv.CellBox(col+shunCells, row+shunCells).Max}
}

func (n *npcs) costs(shuns string) (c nav.Costs) {
	switch shuns {
	case "jumps":
		c.Moves = map[nav.Kind]float64{nav.Jump: shunTicks}
	case "ladders":
		c.Moves = map[nav.Kind]float64{nav.Climb: math.Inf(1)}
	case "seeker":
		c.Places = []nav.PlaceCost{{Area: n.shunned(), Ticks: math.Inf(1)}}
	}
	return c
}

// herd moves the crowd for one tick.
func (n *npcs) herd(c conduct, hero *platformer.State) {
	if len(n.crowd) == 0 {
		return
	}
	field, cell := n.crowdField, n.game.Level().Cell.Y
	field.SetCosts(n.costs(c.Shuns))
	switch distance := c.Distance * cell; c.Role {
	case "flee":
		field.Flee(n.at, hero, distance)
	case "distance":
		field.KeepDistance(n.at, hero, distance, distance+2*cell)
	case "accompany":
		field.Accompany(n.at, hero, distance)
	case "patrol":
		field.Patrol(patrolPause, n.stops()...)
	default:
		field.Chase(n.at, hero)
	}
	field.Work(workFor(len(n.crowd)))
	for i := range n.crowd {
		member := &n.crowd[i]
		n.step(member, member.agent.Steer(field, n.at, &member.body))
	}
}
