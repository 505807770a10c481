package play

import (
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// mostLag is the most ticks that the NPCs catch up on. A longer leap in time is a rewind or a restart.
const mostLag = 30

// npcs is the NPCs of a level: a seeker, which goes to the target, and a crowd, which has a role toward the player.
type npcs struct {
	game  *game.Game
	at    world.Moment
	world *world.World // as the player has left it

	graph                *nav.Graph // built when first needed
	toTarget, crowdField *nav.Field

	seeker npc
	order  targetArgs
	target *geom.Rect
	route  [][]point
	status string
	cells  *cellWalk // set while the seeker goes by cells
	crowd  []npc
	// A patrol goes between the last targets, or else between the ends of the floors.
	visited, ends []geom.Vec
}

type npc struct {
	body  platformer.State
	agent nav.Agent
}

type npcArgs struct {
	gameArgs
	// Keep leaves the NPCs and the target where they are: it is the same level, edited or with another feel.
	Keep bool `json:"keep"`
}

func (n *npcs) load(args npcArgs) (none, error) {
	g, err := args.game()
	if err != nil {
		return none{}, err
	}
	old := *n
	*n = npcs{game: g, seeker: npc{body: g.Start().Body}}
	if !args.Keep || old.game == nil {
		return none{}, nil
	}
	n.seeker.body, n.visited, n.ends = old.seeker.body, old.visited, old.ends
	n.crowd = each(old.crowd, func(c npc) npc { return npc{body: c.body} })
	if old.target == nil {
		return none{}, nil
	}
	old.order.Cell[0], old.order.Cell[1] = g.Level().CellAt(old.target.Center()) // a new size renumbers the rows
	return n.setTarget(old.order)
}

func (n *npcs) needGraph() (err error) {
	if n.graph != nil {
		return nil
	}
	n.graph, err = nav.New(n.game.World(), n.game.Controller(), nav.Options{At: n.at})
	if err == nil {
		n.toTarget, n.crowdField = n.graph.NewField(), n.graph.NewField()
	}
	return err
}

type targetArgs struct {
	Cell    cell `json:"cell"`
	OnCells bool `json:"onCells"`
	cellOptions
}

func (n *npcs) setTarget(args targetArgs) (_ none, err error) {
	area := n.game.Level().CellBox(args.Cell[0], args.Cell[1])
	n.target, n.route, n.cells, n.status = &area, nil, nil, "planning"
	n.order, n.seeker.agent = args, nav.Agent{}
	if !slices.Contains(n.visited, area.Feet()) {
		n.visited = append(n.visited[max(len(n.visited)+1-mostStops, 0):], area.Feet())
	}
	if args.OnCells {
		n.cells, err = newCellWalk(n.game, n.seeker.body.Position(), args.Cell, args.cellOptions)
		return none{}, err
	}
	err = n.needGraph()
	if err == nil {
		n.toTarget.Touch(area)
	}
	return none{}, err
}

type advanceArgs struct {
	State []byte `json:"state"` // the player's
	Crowd int    `json:"crowd"`
	conduct
	// Pace is the nodes that A* expands in a second; 0 for all at once.
	Pace int `json:"pace"`
}

// npcView is the NPCs, for drawing.
type npcView struct {
	Seeker actor     `json:"seeker"`
	Crowd  []actor   `json:"crowd"`
	Target *box      `json:"target,omitempty"`
	Route  [][]point `json:"route"`
	Status string    `json:"status"`
	// Exploring says that a seeker with no route may yet find one.
	Exploring bool    `json:"exploring"`
	Stops     []point `json:"stops"` // of a patrol
	Shunned   *box    `json:"shunned,omitempty"`
	Search    *search `json:"search,omitempty"`
}

// advance brings the NPCs to the player's moment.
func (n *npcs) advance(args advanceArgs) (npcView, error) {
	var hero game.State
	if err := hero.UnmarshalBinary(args.State); err != nil {
		return npcView{}, err
	}
	lag := hero.Moment.Tick - n.at.Tick
	if n.at.Open != hero.Moment.Open {
		n.route = nil
	}
	n.at, n.world = hero.Moment, n.game.WorldAt(&hero)
	if lag < 0 || lag > mostLag {
		lag = 0
	}
	if n.graph != nil {
		n.graph.Update(n.at)
		n.graph.UpdateThings(n.world)
	}
	if err := n.resizeCrowd(args.Crowd, &hero.Body); err != nil {
		return npcView{}, err
	}
	n.at.Tick -= lag
	for range lag {
		n.at.Tick++
		n.seek(args.Pace)
		n.herd(args.conduct, &hero.Body)
	}
	still := func(c npc) actor { return actorOf(&c.body, &c.body, 1) }
	view := npcView{Seeker: still(n.seeker), Crowd: each(n.crowd, still), Route: n.route, Status: n.status}
	if n.target != nil {
		view.Target = new(boxOf(*n.target))
	}
	if n.cells != nil {
		view.Search = n.cells.view()
	} else if n.status == nav.NoRoute.String() {
		view.Exploring = n.toTarget.Searching()
	}
	view.Stops = []point{}
	if len(n.crowd) > 0 && args.Role == "patrol" {
		view.Stops = each(n.stops(), pointOf)
	}
	if len(n.crowd) > 0 && args.Shuns == "seeker" {
		view.Shunned = new(boxOf(n.shunned()))
	}
	return view, nil
}

func workFor(agents int) int { return 2000 + 6*agents }

func (n *npcs) step(c *npc, in platformer.Input) {
	hurt := false
	n.game.Controller().StepTouching(n.world, n.at, &c.body, in, func(_ int, tag string) { hurt = hurt || tag == game.HazardTag })
	if hurt || c.body.Crushed() || c.body.Bounds().Min.Y > n.game.Level().Bounds().Max.Y {
		*c = npc{body: n.game.Start().Body}
	}
}

// seek moves the seeker for one tick. Its target vanishes when touched, and it then waits for the next.
func (n *npcs) seek(pace int) {
	s := &n.seeker
	switch {
	case n.cells != nil && !n.cells.over():
		n.status, n.route = n.cells.advance(&s.body, pace)
	case n.cells != nil || n.graph == nil || n.status == "":
		n.step(s, platformer.Input{})
	default:
		if n.toTarget.Work(workFor(1)) && n.route == nil && s.body.Grounded() {
			n.markRoute()
		}
		n.step(s, s.agent.Steer(n.toTarget, n.at, &s.body))
		if n.status != s.agent.Status().String() {
			n.status, n.route = s.agent.Status().String(), nil // exploring may have found another
		}
	}
	onRoute := n.status == nav.Following.String() || n.status == nav.Venturing.String()
	if n.target != nil && (n.status == nav.Arrived.String() || onRoute && s.body.Bounds().Overlaps(*n.target)) {
		n.target = nil
	}
	if n.target == nil && n.status != "" {
		n.status, n.route = nav.Arrived.String(), [][]point{}
	}
}

func (n *npcs) markRoute() {
	links, _ := n.toTarget.AppendRoute(nil, n.seeker.body.Position())
	n.route = each(links, n.trail)
}

func (n *npcs) trail(link nav.Link) []point {
	const ticksAPoint = 3
	var points []point
	trail := n.graph.AppendTrail(nil, link)
	for i, p := range trail {
		if i%ticksAPoint == 0 || i == len(trail)-1 {
			points = append(points, pointOf(p))
		}
	}
	return points
}

type link struct {
	Kind  string  `json:"kind"`
	Trail []point `json:"trail"`
}

type graph struct {
	Nodes []point `json:"nodes"`
	Links []link  `json:"links"`
}

func (n *npcs) drawGraph(none) (graph, error) {
	if err := n.needGraph(); err != nil {
		return graph{}, err
	}
	return graph{
		each(slices.Collect(n.graph.Nodes()), func(node nav.Node) point { return pointOf(node.Feet) }),
		each(slices.Collect(n.graph.Links()), func(l nav.Link) link { return link{l.Kind.String(), n.trail(l)} }),
	}, nil
}
