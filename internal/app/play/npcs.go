package play

import (
	"math"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// mostLag is the most ticks that the NPCs catch up on. A longer leap in time is a rewind or a restart.
const mostLag = 30

// npcs is the NPCs of a level: a seeker, which goes to the target, and a crowd, which chases the player.
type npcs struct {
	game  *game.Game
	at    world.Moment
	world *world.World // as the player has left it

	graph              *nav.Graph // built when first needed
	toTarget, toPlayer *nav.Field

	seeker npc
	order  targetArgs
	target *geom.Rect
	route  [][]point
	status string
	cells  *cellWalk // set while the seeker goes by cells
	crowd  []npc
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
	n.seeker.body = old.seeker.body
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
		n.toTarget, n.toPlayer = n.graph.NewField(), n.graph.NewField()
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
	Search *search   `json:"search,omitempty"`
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
	}
	if err := n.resizeCrowd(args.Crowd, &hero.Body); err != nil {
		return npcView{}, err
	}
	n.at.Tick -= lag
	for range lag {
		n.at.Tick++
		n.seek(args.Pace)
		n.chase(&hero.Body)
	}
	still := func(c npc) actor { return actorOf(&c.body, &c.body, 1) }
	view := npcView{Seeker: still(n.seeker), Crowd: each(n.crowd, still), Route: n.route, Status: n.status}
	if n.target != nil {
		view.Target = new(boxOf(*n.target))
	}
	if n.cells != nil {
		view.Search = n.cells.view()
	}
	return view, nil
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
	n.toPlayer.Chase(n.at, hero)
	n.toPlayer.Work(math.MaxInt32)
	floors := slices.DeleteFunc(slices.Collect(n.graph.Nodes()), func(node nav.Node) bool {
		_, reaches := n.toPlayer.AppendRoute(nil, node.Feet)
		return node.Carried || node.Footing != nav.Ground || !reaches
	})
	for i := len(n.crowd); i < size && len(floors) > 0; i++ {
		const stride = 40503 // of 65536: the golden share, which spreads any number evenly
		n.crowd = append(n.crowd, npc{body: n.game.Controller().Spawn(floors[(i+1)*stride%65536*len(floors)/65536].Feet)})
	}
	return nil
}

func (n *npcs) chase(hero *platformer.State) {
	if len(n.crowd) == 0 {
		return
	}
	n.toPlayer.Chase(n.at, hero)
	n.toPlayer.Work(workFor(len(n.crowd)))
	for i := range n.crowd {
		c := &n.crowd[i]
		n.step(c, c.agent.Steer(n.toPlayer, n.at, &c.body))
	}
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
		n.status = s.agent.Status().String()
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
